"""Dealing and taking harm: `troll hits kesh 1,2,5`, `maren takes 2 harm`, `kesh loses footing`."""

from collections.abc import Iterator
from contextlib import suppress

from cli.prompt.reader.deed import Meant, Mismatch, Said, deed, flags, insist, meant, together
from cli.prompt.reader.deeds.rolls import is_harm
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR, GUESS, SLIGHT
from cli.prompt.reading import Command
from ledger.domain import world
from ledger.mechanics.harm.events import BlowStruck
from projections.table import offers

_HOW = "SOAKS_ONE QUOTED PIERCING ENTRY|WHICH"
_SOAKING = "soak absorb mark tap use with lose reduce"
_NOUNS = ("harm", "damage", "dmg", "hurt", "wound")
_HARM_DIE = 6


def first_named(said: Said) -> Mention:
    """Return whichever of those picked the clause speaks of first."""
    every = (*said["WHO"], *said.found("WHO"))
    return min(said["WHO"], key=lambda one: min(other.start for other in every if other.value == one.value))


def _does(said: Said, person: Mention, verb: Mention) -> bool:
    """Whether only small words stand between them, and those are not `is` or `gets`, as in `is hit`."""
    between = said.chart.between(person, verb)
    is_passive = any(token.means("be get") for token in between) and not verb.first.key.endswith("ing")
    return person.end <= verb.start and not (is_passive or any(token.is_a_word for token in between))


def _opponent(said: Said, who: str) -> str:
    """Return the other side: whoever else the line has named, or the other party to the latest move."""
    named = {one.value for one in said.chart.sure("WHO") if one.end <= said.places.start} - {who}
    if len(named) == 1:
        return named.pop()
    made = said.context.last_move
    sides = list(map(said.context.state.name, (made.who, made.target))) if made and made.target else []
    return sides[1 - sides.index(who)] if who in sides else ""


def _sides(said: Said, amount: Mention | None) -> Iterator[tuple[str, str, int]]:
    """Yield who deals it, if anyone does, and who takes it, with the cost of supposing so."""
    people, source = said["WHO"], said.after("from by")
    insist(all(world.is_a_creature(one.of) for one in people))
    taker = next((one for one in people for verb in said["TAKE"] if _does(said, one, verb)), None)
    if people[1:]:
        insist(all(one.cost < GUESS for one in people) or any(not verb.start for verb in said["STRIKE"]))
        lists = ({part.value for part in one.parts} for one in said.found("WHO"))
        insist(not any(names.issuperset(said.values("WHO")) for names in lists))
        struck, dealer = said.after("to on ->"), source or first_named(said)
        victim = taker or struck or next(one for one in people if one is not dealer)
        is_in_the_story = said.passed and (taker or (amount and amount.follows("for")))
        is_a_foe = any(one.of != "pc" for one in people)
        is_told = source or struck or said["STRIKE"] or (is_in_the_story and is_a_foe)
        yield next(one.value for one in people if one is not victim), victim.value, 0 if is_told else GUESS
        return
    person = people[0]
    verbs = (verb for verb in said.found("STRIKE") if not verb.loose and _does(said, person, verb))
    strikes = [verb.first.key for verb in verbs if verb.first.key not in _NOUNS]
    if (source or strikes) and not taker:
        if other := _opponent(said, person.value):
            yield person.value, other, 0
        if amount and any(word.endswith(("hit", "shot", "cut", "struck", "ed")) for word in strikes):
            yield "", person.value, SLIGHT  # ila hit for 3
        return
    is_its_object = not (person.first.opens or person.last.is_possessive or not person.places or said["TAKE"])
    is_passive = amount and amount.follows("for") and said.chart.after(person).means("be get")
    is_apart = amount and said.passes(person, said.first("TAKE") or amount)
    is_rolled = said.has("roll") and not (said["TAKE FACES SUM CALLED"] or is_its_object)
    cost = GUESS * bool(is_apart and not (is_passive or is_its_object))
    may_deal = person.of == "pc" and said.rules.harm.style == "points" and not said["TAKE STRIKE"]
    if may_deal and not is_its_object and (other := _opponent(said, person.value)):
        yield person.value, other, cost  # after her move, `ava 6 damage` may be either
        cost += CLEAR if person.is_implied else SLIGHT
    yield "", person.value, cost + GUESS * (is_rolled or person.follows("with"))


def _how(said: Said, victim: str) -> Command:
    """Return the flags for how the harm is taken. `and is scared` may be something further, and no soak."""
    state, sheet = said.context.state, said.context.sheet(victim)
    soaks, marks, is_announced = list[str](), list[str](), said.is_terse or said.has(_SOAKING)
    for name in said.values("SOAK FIELD"):
        field = said.context.field(victim, name)
        is_further = field and field.group == "condition" and not is_announced
        if name in offers.soaks(state, sheet) and not is_further:
            soaks.append(name)
        elif name in offers.harm_marks(state, sheet) and is_announced:
            marks.append(name)
        else:
            insist(name == said.rules.bound("armor"))
    spelt = {one.first.key for one in said.found("FIELD")} & {*offers.harm_marks(state, sheet)}
    insist(soaks or marks or not said["SOAKS_ONE"], not is_announced or spelt <= {*soaks, *marks})
    pierces = bool(said["PIERCING TAG"])
    return flags(soak=soaks, mark=marks, injury=said.one("QUOTED"), ap=pierces, on=said.one("ENTRY WHICH"))


def _is_in_english(said: Said) -> bool:
    """`orc hits ana 3` and `ana deals 3` give the harm, where the shorthand `orc hit ana 3` gives the die."""
    is_inflected = any(verb.first.key.endswith("s") for verb in said["STRIKE"])
    return "deal" in said.values("STRIKE") or (is_inflected and bool(said["WHO"][1:]))


@deed(
    "HARM|N|DICE WHO2",
    f"TAKE STRIKE2 ITEM TAG+ FACES|SUM|CALLED WORKING WHY SOAK|FIELD+ {_HOW}",
    "ARMORED ROLL UNIT MEANS TOTAL",
    scattered=True,
)
def _harm(said: Said) -> Iterator[Meant]:
    """Only some verbs say by themselves that a number is harm. Any dice are its own, or the harm roll's."""
    context, amount = said.context, said["HARM N DICE"][0]
    number, dice = amount.part("DICE", "SIGNED", "N").lstrip("+"), amount.part("DICE")
    is_taken = any(one.first.means("take suffer") and 0 <= amount.start - one.end < 3 for one in said["TAKE"])
    is_struck = said["STRIKE"] and (amount.follows("for") or _is_in_english(said))
    is_named = amount.part("UNIT") == "harm" or said.has(" ".join(_NOUNS))
    insist(is_taken or is_struck or is_named, number[0] != "-")
    if amount.kind == "N":
        counts = any(one.start == amount.end and one.first.key[-1] == "s" for one in said["WHO FIELD ITEM"])
        insist(not counts, not is_harm(said, amount))
        insist(said.one("TAKE") != "soak", not amount.follows("with on" if is_named else "with on roll"))
        insist(is_taken or amount.follows("for") or not said.found("TOTAL"))
    verbs = (*said.found("TAKE"), *(verb for verb in said.found("CHANGE") if verb.value == "clear"))
    insist(said["TAKE"] or not any(said.chart.after(verb) is amount.first for verb in verbs))
    weapons = (one for one in said["ITEM"] if not one.follows("from with by"))
    insist(all(said["STRIKE"] and not said.passes(amount, one) for one in weapons))
    insist(not said.found("HEAL"), said["STRIKE"] or not (said.found("BACK") and said.has("get")))
    insist(not any(why.holds(one) for why in said["WHY"] for one in said.chart.sure("WHO")))
    tags = (said.rules.tags[tag] for tag in said.values("TAG"))
    insist(all(tag.pierces and not tag.counted for tag in tags))
    total, faces = said.number("CALLED"), said.number("FACES SUM")
    for attacker, victim, cost in _sides(said, amount):
        insist(not (attacker and context.crowd(attacker)[1:]))
        with suppress(Mismatch):
            how, sheet = _how(said, victim), context.sheet(victim)
            taken = ("harm", victim, total if dice and total else number, *flags(from_=attacker), *how)
            can_soak = attacker and sheet.kind == "pc" and said.rules.harm.style == "boxes"
            if attacker and amount.kind == "N" and not (is_taken or is_named or how or total or faces):
                yield from (one.costing(cost) for one in _as_the_die(said, attacker, victim, amount))
            elif dice and not (attacker or total or faces):  # `ogre damage d10`, as on its sheet
                named = (one.value for one in said.found("TEXT_FIELD") if one.end == amount.start)
                yield from (meant("set", victim, name, dice).costing(cost) for name in named)
            if (total or faces) and not dice:
                for move in filter(said.rules.answers_a_blow, offers.moves(context.state, sheet)):
                    roll = meant("move", victim, move, dice=faces, total=total)
                    yield together([meant(*taken), roll]).costing(cost)
            elif can_soak and not (how or dice or said["TAKE"]):
                yield _waiting_blow(said, attacker, victim, int(number)).costing(cost)
            else:
                yield meant(*taken, dice=faces).costing(cost)


def _dealt(said: Said, blow: Meant) -> int | None:
    """Return the harm that a blow would come to, if it can be struck."""
    events = decision.events if (decision := said.context.decision(blow.commands[0])) else ()
    return next((event.harm for event in events if isinstance(event, BlowStruck)), None)


def _as_the_die(said: Said, attacker: str, victim: str, number: Mention) -> Iterator[Meant]:
    """Without `for` or `deals`, a number may as well be the die, if that would come to anything else."""
    blow = meant("hit", attacker, victim, with_=said.one("ITEM"), dice=number.value)
    dealt = None if number.follows("for") or "deal" in said.values("STRIKE") else _dealt(said, blow)
    if dealt is not None and (said["ITEM"] or dealt != int(number.value)):
        yield blow.costing(0, "the die")


def _waiting_blow(said: Said, attacker: str, victim: str, harm: int) -> Meant:
    """Return a blow of just so much, which waits for its victim to say how they take it."""
    blow = meant("hit", attacker, victim, dice=str(min(max(harm, 1), _HARM_DIE)))
    dealt = _dealt(said, blow)
    return blow if dealt is None or dealt == harm else meant(*blow.commands[0], mod=f"{harm - dealt:+}")


@deed(
    "STRIKE|ITEM|DICE+ WHO2", "FACES|SUM|N|CALLED TAG+ SIGNED+ SOAK+ ENTRY|WHICH", "ROLL UNIT", scattered=True
)
def _blow(said: Said) -> Iterator[Meant]:
    """A weapon in hand is a verb too: `rook knifes dremmer`."""
    people, result, style = said["WHO"], said.first("FACES SUM N CALLED"), said.rules.harm.style
    is_in_hand = any(one.of == "carried" and one.start == people[0].end for one in said["ITEM"])
    insist(said["STRIKE"] or said["DICE"] or (is_in_hand and people[1:]), not said["ITEM"][1:])
    insist(people[1:] or said.has("back") or said.one("STRIKE") == "deal")
    counted = (tag for tag in said["TAG"] if tag.value[0].isdigit())
    insist(all("-" in said.chart.text(tag.start, tag.end) for tag in counted))
    if result:
        is_the_die = said["DICE"] or (said.is_terse and not _is_in_english(said))
        insist(style != "clock", not is_harm(said, result), result.kind != "N" or is_the_die)
        insist(said.one("DICE").isalnum() or not (result.kind == "CALLED" or result.follows("= ->")))
    may_be_a_move = result and style == "points" and not (said.has("hit deal damage") or said["DICE"])
    is_vague = said.passed and not (result and said["STRIKE"])
    for attacker, victim, cost in _sides(said, None):
        insist(attacker, not any(one.last.is_possessive and one.value == victim for one in people))
        blow = meant(
            *("hit", attacker, victim),
            with_=said.one("ITEM") or _only_weapon(said, attacker),
            dice=result.number if result else "",
            tag=said.values("TAG"),
            mod=said.values("SIGNED"),
            soak=said.values("SOAK"),
            on=said.one("ENTRY WHICH"),
        )
        yield blow.costing(cost if said["STRIKE"] else 0).unsure(is_vague, may_be_a_move)


def _only_weapon(said: Said, attacker: str) -> list[str]:
    """Their only one, where a blow would be refused without."""
    has_its_harm = said.context.number(attacker, said.rules.bound("weapon")) or said["TAG SIGNED"]
    items = said.context.sheet(attacker).items
    weapons = [key for key, held in items.items() if offers.is_a_weapon(held.item)]
    is_armed = said.rules.harm.style == "clock" and said.has("shoot fire hit attack blast")
    return weapons if is_armed and len(weapons) == 1 and not has_its_harm else []


@deed("SOAK|FIELD|TAKE|STRIKE+", f"WHO2 {_HOW}", "UNIT MEANS ALL")
def _settle(said: Said) -> Iterator[Meant]:
    """`kesh loses footing`. With no one named, it is the blow of the only one for whom any waits."""
    state, source = said.context.state, said.after("from by")
    struck = {state.name(blow.who) for blow in state.blows}
    victims = [one.value for one in said["WHO"] if one is not source] or list(struck)
    insist(len(victims) == 1)
    blows = state.waiting_for(said.context.sheet(victims[0]).id)
    theirs = [str(blow.entry) for blow in blows if source and state.name(blow.by) == source.value]
    is_an_order = not said["TAKE"] and any(verb.first.key == "harm" for verb in said["STRIKE"])
    insist(blows or (is_an_order and said["SOAK FIELD"]), theirs or not source)
    insist(is_an_order or said["TAKE"] or said.has(_SOAKING) or not said["STRIKE FIELD"])
    how = _how(said, victims[0])
    insist("--soak" in how or is_an_order or said.one("TAKE") == "take")
    yield meant("harm", victims[0], *how, on=theirs[-1:]).unsure(said.passed[bool(how) :])


@deed("FATE WHO", "WHY")
@deed("FELL WHO2", "WHY ITEM")
def _fate(said: Said) -> Iterator[Meant]:
    """`the troll dies`, `ila kills the troll`. Nobody dies of a prefix, or by `dying to know`."""
    verb, people = said["FATE FELL"][0], said["WHO"]
    after, is_felled = said.chart.after(verb), verb.kind == "FELL"
    fallen = [one for one in people if (one.start >= verb.end) == is_felled and not one.follows("by")]
    insist(len(fallen) == 1, verb.first.key != "dying", after.key != "to", verb.cost < CLEAR)
    insist(world.is_a_creature(fallen[0].of), not (verb.loose and fallen[0].of == "pc"))
    is_another = fallen[0].last.is_possessive if is_felled else after.means("it him them")
    is_a_place = said.has("down") and any(at >= verb.end for at in said.passed) and not is_felled
    is_a_place |= verb.last.key == "dead" and after.means("on in at")
    is_vague = is_another or is_a_place or said.has("try attempt") or fallen[0].follows("of")
    by = [f"by {one.value}" for one in people if one is not fallen[0]]
    yield meant("mark", fallen[0].value, verb.value, for_=by).costing(SLIGHT).unsure(is_vague)
