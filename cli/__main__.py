"""The `pbta` program: runs one command, and turns its outcome into an exit code."""

import gc
import os
import sys


def run(words: list[str]) -> int:
    import typer

    from cli import app, console
    from cli.table import Answer, Table
    from ledger.errors import LedgerError

    console.prepare_streams()
    table = Table()
    asks_of_root = (
        not words
        or "_PBTA_COMPLETE" in os.environ
        or any(w.endswith(("-completion", "--help", "-h")) for w in words)
    )
    try:
        answer = app.root(completion=asks_of_root).main(
            words or ["--help"], "pbta", standalone_mode=False, obj=table
        )
        if not isinstance(answer, Answer):
            return int(answer or 0)
        app.show(table, answer)
        return 0 if answer.ok else 1
    except LedgerError as error:
        console.complain(error.message, *error.hints)
        return 1
    except typer.TyperException as error:
        console.complain(*app.usage_error(error))
        return 2
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader has all it wants
        return 0
    except OSError as error:
        console.complain(f"The system refused: {error}.", "Anything recorded is safe. See: pbta status")
        return 1
    finally:
        table.close()


def main() -> None:
    gc.set_threshold(100_000)  # start-up and replay allocate much and leave no cycles worth hunting
    code = run(sys.argv[1:])
    gc.freeze()  # spares the collection at exit
    sys.exit(code)


if __name__ == "__main__":
    main()
