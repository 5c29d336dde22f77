"""Looking up the rules, and changing them."""

from typing import Annotated

import typer

from cli import paths, rule_files
from cli.output import console, layout
from cli.output import rules as render
from cli.params import argument, option, switch
from cli.recording import record
from cli.registry import answers, group, reads, records
from cli.table import Answer, Table
from ledger.domain import names
from ledger.domain.errors import Refusal
from ledger.mechanics.rules.adopting import Adopt, ChangeSetting
from ledger.mechanics.rules.custom_moves import WriteMove
from ledger.rulesets import loader, settings
from projections.rulebook import rulebook
from projections.words import wording

group("ruleset", "Check, adopt, write or print a table's own rules.")


@reads("rules", "Rules")
def rules(
    table: Table,
    words: Annotated[
        list[str] | None,
        argument(
            "[TOPIC]", "Anything in the rules; or items, tags, playbooks, monsters, spells, fields.", "move"
        ),
    ] = None,
    game: Annotated[
        str | None,
        option(
            "--game", "GAME", "Read this game's rules rather than the campaign's.", parser=paths.with_home
        ),
    ] = None,
) -> Answer:
    """List the moves in order of precedence, or look anything up.

    Example: pbta rules fight
    """
    ruleset = loader.load(game, table.folder).rules if game else table.state().rules
    if not words:
        moves = [{"id": key, "name": move.name, "group": move.group} for key, move in ruleset.moves.items()]
        return Answer(
            {"name": ruleset.name, "credit": ruleset.credit, "moves": moves}, render.overview(ruleset)
        )
    topics = rulebook.find_topics(ruleset, " ".join(words))
    data = rulebook.topic_data(ruleset, topics[0]) | {"also": [topic.id for topic in topics[1:]]}
    return Answer(data, (line for topic in topics for line in render.topic(ruleset, topic)))


@reads("gm", "Look", 7)
def gm(table: Table) -> Answer:
    """Show the GM's lists, and the moves that conditions open.

    Example: pbta gm
    """
    state = table.state()
    openings = rulebook.openings(state)
    return Answer({"lists": state.rules.gm, "conditions": openings}, render.worksheet(state.rules, openings))


@records("setting", "Rules", also="players")
def setting(
    table: Table,
    name: Annotated[str | None, argument("[NAME]", "Which setting; all if left out.", "setting")] = None,
    value: Annotated[str | None, argument("[VALUE]", "Its value from now on.")] = None,
) -> Answer | ChangeSetting:
    """List the house rulings and the table's habits with dice, or change one.

    Example: pbta setting miss-xp 1
    """
    if name and value is not None:
        return ChangeSetting(name, value)
    holders = table.state().settable()
    found, rows = [], []
    for key in [names.match_id(name, holders, "setting")] if name else holders:
        holder = holders[key]
        now, words, text = (
            settings.current(holder, key),
            settings.choices(holder, key),
            holder.settings[key].text,
        )
        found.append({"name": key, "value": now, "text": text})
        rows.append((key, settings.shown(now), wording.aside(text, names.either(words) if words[2:] else "")))
    return Answer(found[0] if name else found, layout.table(rows))


@answers("ruleset check", "Rules")
def check(
    table: Table, file: Annotated[str, argument("FILE.toml", "The ruleset.", parser=paths.with_home)]
) -> Answer:
    """Report every fault in a ruleset at once.

    Example: pbta ruleset check house.toml
    """
    loaded = loader.load(file, table.folder)
    ruleset, warnings = loaded.rules, loader.warnings(loaded)
    verdict = "can be played, but check it" if warnings else "is sound"
    return Answer(
        {"ok": True, "name": ruleset.name, "moves": len(ruleset.moves), "warnings": warnings},
        [
            f"{file} {verdict}: {ruleset.name}, with {wording.plural(len(ruleset.moves), 'move')}.",
            *(line for text in warnings for line in layout.wrap(text, "! ")),
        ],
    )


@records("ruleset adopt", "Rules")
def adopt(
    table: Table,
    file: Annotated[
        str | None,
        argument(
            "[FILE.toml]",
            "The ruleset, or another campaign; the newest built-in rules if left out.",
            parser=paths.with_home,
        ),
    ] = None,
    add: Annotated[
        bool, switch("--add", "Lay the file on the present rules, rather than replace them.")
    ] = False,
) -> Answer:
    """Play by other rules from now on, after seeing what changes.

    With no file, it takes the newest version of the built-in game, under the table's own additions. The
    past stays as played, and changed settings are kept.

    Example: pbta ruleset adopt house.toml
    """
    state = table.state()
    source = table.view.source(state)
    if file:
        loaded = rule_files.load(table, file, loader.Loaded(state.rules, source) if add else None)
    else:
        loaded = loader.newest(state.rules, source)
    changes = rulebook.adoption(state, loaded.rules)
    shown = [*changes, *(line for text in loader.warnings(loaded) for line in layout.wrap(text, "! "))]
    if file and source and not add and any(change.startswith("removes") for change in changes):
        shown += layout.wrap("This replaces the last house file. To keep that too, adopt with --add.", "! ")
    asking = bool(changes) and table.can_ask and not table.flags.dry_run
    if asking:
        console.say(shown)
        if not typer.confirm("Adopt these changes?"):
            raise Refusal("declined", "The rules stay as they were.", "Run it again to adopt them.")
    answer = record(table, Adopt(*loaded))
    return Answer(answer.data | {"rule_changes": changes}, [*(() if asking else shown), *answer.lines])


@records("ruleset enable", "Rules")
def enable(
    table: Table,
    rule: Annotated[str, argument("RULE", "miss-xp, harm-track or improvement.")],
    number: Annotated[
        int,
        argument("[N]", "XP for a miss; boxes of harm; XP for an improvement. The game's own if left out."),
    ] = 0,
) -> Answer:
    """Give a game a rule that most have: XP on a miss, a harm track, or an improvement when XP is full.

    Example: pbta ruleset enable miss-xp
    """
    from ledger.mechanics.rules.enabling import enabling

    state = table.state()
    request = enabling(state, table.view.source(state), rule, number)
    changes = rulebook.adoption(state, request.rules) if isinstance(request, Adopt) else []
    answer = record(table, request)
    return Answer(answer.data | {"rule_changes": changes}, [*changes, *answer.lines])


@records("ruleset move", "Rules")
def write_move(
    name: Annotated[str, argument("NAME", "What the move is called.")],
    stat: Annotated[
        str, option("--stat", "STAT", "What it rolls; or several to choose from: cool,hard.")
    ] = "",
    when: Annotated[str, option("--when", "TEXT", "What sets it off, or the letter's own words.")] = "",
    strong: Annotated[str, option("--strong", "TEXT", "What happens on 10+.")] = "",
    weak: Annotated[str, option("--weak", "TEXT", "What happens on 7-9.")] = "",
    miss: Annotated[str, option("--miss", "TEXT", "What happens on a miss.")] = "",
    options: Annotated[list[str] | None, option("--option", "TEXT", "Something to pick from.")] = None,
    counts: Annotated[
        str, option("--picks", "2,1,0", "How many are picked on 10+, 7-9 and a miss; 1,1,0 if left out.")
    ] = "",
    who: Annotated[str, option("--who", "WHO", "A character who has it from now on.", "who")] = "",
    playbook: Annotated[
        str, option("--playbook", "NAME", "The playbook that offers it, which may be a new one.", "playbook")
    ] = "",
    hold: Annotated[
        str, option("--hold", "3,1,0", "The hold on 10+, 7-9 and a miss, which is spent on the options.")
    ] = "",
    swaps: Annotated[
        list[str] | None, option("--swap", "MOVE=STAT", "Whoever has it rolls that move with this stat.")
    ] = None,
    no_roll: Annotated[
        bool, switch("--no-roll", "It has no dice. --strong says what it always does.")
    ] = False,
) -> WriteMove:
    """Write a custom move, a playbook's move or a love letter, with no file.

    Example: pbta ruleset move "Ford the River" --strong "You cross dry" --weak "You lose something"
    """
    return WriteMove(
        name,
        stat,
        when,
        strong,
        weak,
        miss,
        tuple(options or ()),
        counts,
        who,
        hold,
        tuple(swaps or ()),
        no_roll,
        playbook,
    )


@reads("ruleset show", "Rules")
def show(
    table: Table,
    part: Annotated[
        str, argument("[ID]", "A move, field, item or the like; or a path: fields.pc.xp", "move")
    ] = "",
) -> Answer:
    """Print the campaign's rules, or one part, as TOML that loads again.

    Example: pbta ruleset show fight
    """
    from ledger.rulesets import printing

    ruleset = table.state().rules
    text = printing.part(ruleset, part) if part else printing.whole(ruleset)
    return Answer({"toml": text}, text.split("\n")[:-1])
