"""Starting a campaign, and seeing where it stands."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cli.params import argument, option, reads, records
from cli.render import entries
from cli.render.layout import flow, heading, wrap
from cli.table import SUFFIX, Answer, Table
from ledger.campaign import Campaign
from ledger.commands import New
from ledger.history.corrections import Options
from ledger.rules import loader
from projections import wording
from projections.choices import open_choices, waiting_blows


@records
def new(
    table: Table,
    title: Annotated[
        str, argument("TITLE", "The campaign's name. Its file is named after it, unless -c names one.")
    ],
    game: Annotated[
        str, option("--game", "GAME", "fantasy (the default), apocalypse, or a ruleset: FILE.toml.")
    ] = "fantasy",
) -> Answer:
    """Start a campaign, in a new file.

    Example: pbta -c ashfall.pbta new Ashfall --game apocalypse
    """
    command, path = New(title, *loader.load(game, table.folder)), table.path_for(title)
    if table.scripted:
        table.begin(path).record(command)
    else:
        Campaign.create(path, command, author=table.author, options=Options(secret=table.flags.secret))
    lines = [f"#1   {title} begins, in {path}"]
    if not table.scripted:
        crowded = table.chosen or len(list(Path().glob(f"*{SUFFIX}"))) > 1
        lines.append(f"     Next: pbta {f'-c {path} ' * bool(crowded)}add pc NAME")
    return Answer({"entry": 1, "undone": False, "title": title, "file": str(path)}, lines)


@reads
def status(table: Table) -> Answer:
    """See where the campaign stands, and what is open.

    Example: pbta status
    """
    view = table.view
    state, newer = view.state(), loader.newer_builtin(view.state().rules)
    choices, blows = open_choices(state), waiting_blows(state)
    party = [character.name for character in state.active("pc")]

    def lines() -> Iterator[str]:
        yield heading(f"{state.title} · {state.rules.name}")
        yield from wrap(f"{wording.plural(view.head, 'entry', 'entries')} in {table.campaign.path}")
        if state.session:
            yield from wrap(
                f"Session {state.session} is under way" + f"; scene: {state.scene}" * bool(state.scene)
            )
        else:
            yield f"No session is under way; {wording.plural(len(state.sessions), 'has', 'have')} been played"
        yield from flow(party or ["nobody yet: pbta add pc NAME"], "Party  ", ", ")
        yield from entries.open_things(choices, blows, "Open   ")
        if newer:
            yield f"Version {newer} of the built-in rules is available: pbta ruleset adopt"

    data = {
        "title": state.title,
        "game": state.rules.name,
        "entries": view.head,
        "session": state.session,
        "sessions": len(state.sessions),
        "scene": state.scene,
        "party": party,
        "choices": choices,
        "blows": blows,
        "newer_ruleset": newer,
        "fingerprint": table.campaign.fingerprint,
    }
    return Answer(data, lines())
