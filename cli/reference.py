"""Writes docs/reference/commands.md from the commands' own help: `make reference`."""

from collections.abc import Iterator

from cli import app, registry
from cli.usage import arguments_of

_INTRO = """\
# Commands

Generated from `pbta COMMAND --help` by `make reference`.

`pbta [-c FILE] COMMAND …` works on the campaign that `-c` names. Without `-c` it uses `PBTA_CAMPAIGN`, or
else the only `*.pbta` in the folder. It exits with 0 when done, 1 when it refuses or a check fails, and 2
when the command line is malformed. Only `--mod` and flags marked as repeatable can be given twice.

A name can be typed in any case, with spaces for hyphens, or as a unique prefix. For a character or a move,
one distinctive word of the name is enough. In a shell, type entry #82 as `82`, and put dice such as
`"b[3d6]"` in quotes.

`PBTA_AUTHOR` sets the author that is stored in each entry, which is otherwise your login name.
`pbta --install-completion` sets up Tab in your shell.

Many commands share these flags. **The recording flags** are those from `--secret` to `--sure`.

| Shared flag | Meaning |
|---|---|
| `--secret` | Keep the entry from the players' view |
| `--open` | Let all see it, though it is [prep](../guides/secrets.md#prep) or holds a secret name |
| `--force` | Overrule a refusal, as a ruling; keep the entries that it disturbs as played |
| `--after ENTRY` | Put the entry just after that one, or with `s2` at the end of session 2 |
| `--replay` | [Work out again](../guides/corrections.md#replay) the later entries that it would disturb |
| `--thrown ENTRY=FACES` | Give dice that a replayed entry turns out to need |
| `--cascade` | Take back the later entries that it would disturb, and that are not replayed |
| `--dry-run` | Show what would happen, and record nothing |
| `--sure` | Take the command as it stands, though it is [in doubt](../guides/prompt.md#when-it-isnt-sure) |
| `--players` | Show only what the players may see |
| `--as WHO` | Show what one player may see: that, and the [notes to them](../guides/world.md#notes) |
| `--json` | Answer in [JSON](json.md) |"""
_RECORDING = "`--secret` `--open` `--force` `--after` `--replay` `--thrown` `--cascade` `--dry-run` `--sure`"


def _command(name: str) -> Iterator[str]:
    command = app.command(name)
    text, _, example = command.help.replace("\b\n", "").partition("\n\nExample: ")
    arguments = arguments_of(command)
    common = registry.common_flags(name)
    flags = [p for p in command.params if p not in arguments and p.name not in common]
    borrowed = [p for p in flags if p.help.startswith("As in ")]
    own = [p for p in flags if p not in borrowed]
    shared = " ".join(f"`{p.opts[0]}`" for p in command.params if p.name in common)
    yield f"\n### {' '.join((name, *(p.metavar for p in arguments)))}\n\n{text}\n\n    {example.strip()}\n"
    if arguments or own:
        yield "| | |\n|---|---|"
        yield from (f"| `{p.metavar}` | {p.help} |" for p in arguments)
        for p in own:
            usage = ", ".join((*p.opts, *p.secondary_opts)) + ("" if p.is_flag else f" {p.metavar}")
            yield f"| `{usage}`{' (repeatable)' if p.multiple else ''} | {p.help} |"
        yield ""
    if borrowed:
        names = " ".join(f"`{name}`" for p in borrowed for name in (*p.opts, *p.secondary_opts))
        yield f"These are as in the entry's own command: {names}.\n"
    if shared:
        yield f"Also {shared.replace(_RECORDING, 'the recording flags, and')}."


def reference() -> str:
    """Return the text of the page."""
    lines = [_INTRO]
    for task, names in registry.TASKS.items():
        lines.append(f"\n## {task}")
        lines += (line for name in names if name not in registry.ALIASES for line in _command(name))
    return "\n".join(lines).replace("\n\n\n", "\n\n") + "\n"


if __name__ == "__main__":
    print(reference(), end="")
