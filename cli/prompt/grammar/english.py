"""The English that every game shares: its small words, and the forms that a word can take."""

import re
from functools import cache, lru_cache
from typing import Any

from ledger.domain import names


@cache
def _stemmer() -> Any:
    from snowballstemmer.english_stemmer import EnglishStemmer  # a terse line needs none

    return EnglishStemmer()


def _table(text: str) -> dict[str, str]:
    """From `go: goes went; take: took`, each form with its word."""
    rows = (row.split(":") for row in text.split(";"))
    return {form: word.strip() for word, forms in rows for form in forms.split()}


_IRREGULAR = _table("""
    be: is are was were been am being; become: became; bend: bent; bite: bit bitten; break: broke;
    burn: burnt; buy: bought; catch: caught; choose: chose chosen; come: came; deal: dealt; die: dies died;
    do: does did; drink: drank; eat: ate; feel: felt; fight: fought; find: found; flee: fled;
    forget: forgot forgotten; get: got gotten; give: gave given; go: goes went gone; have: has had; hide: hid;
    hold: held; keep: kept; learn: learnt; leave: left; lend: lent; lose: lost; make: made; mean: meant;
    meet: met; pay: paid; run: ran; see: saw seen; sell: sold; shake: shook; shoot: shot; slay: slew slain;
    spend: spent; stand: stood; steal: stole stolen; strike: struck; swing: swung; take: took taken;
    tell: told; throw: threw thrown; wear: wore; win: won;
    not: no never without cannot isnt arent doesnt dont didnt wasnt cant wont hasnt;
    self: yourself himself herself themselves themself myself itself;
    and: n; armor: armour armours; defense: defence; npc: npcs; pc: pcs; versus: vs v; with: w
""")


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """What all the forms of a word have in common."""
    word = names.unaccented(word)
    is_its_own = not word.isalpha() or word.endswith("ful")  # useful is no form of use
    return word if is_its_own else str(_stemmer().stemWord(_IRREGULAR.get(word, word)))


@lru_cache(maxsize=16384)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a name or a phrase, cut up as those of a line are."""
    text = re.sub(r"(?i)['’]s\b", "", re.sub(r"(?i)\bcan['’]t\b|n['’]t\b", " not", text))
    signs = re.findall(r"(?<!\w)[-+−]\d+|\d+|[^\W\d_]+(?:['’][^\W\d_]+)*|&", text)
    return tuple(word.replace("−", "-") if word[-1].isdigit() else names.fold(word) for word in signs)


class Words:
    """A set of words, written with spaces between them, that holds each in all of its forms."""

    def __init__(self, *texts: str) -> None:
        self.text = " ".join(texts)

    @property
    def words(self) -> list[str]:
        """Return the words as they were listed."""
        return self.text.split()

    def __contains__(self, stemmed: str) -> bool:
        return stemmed in _stems(self.text)


@lru_cache(maxsize=512)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


_ARTICLES = "a an the her his their its my our your some that this these those"
_PRONOUNS = "she he they him them i we you me us someone somebody something"
_PREPOSITIONS = "of to in on at by for with from into onto against versus as"

ARTICLES = Words(_ARTICLES)
PRONOUNS = Words(_PRONOUNS, "it that this")
PLACES = Words("in into on down under inside behind near during after while at over along across")
PARTICLES = Words("in on")
GLUE = Words(_ARTICLES, _PRONOUNS, _PREPOSITIONS, "and or be what")
"""What holds a name together, and need not be typed."""

IDLE = Words(
    _ARTICLES,
    _PRONOUNS,
    "it and be now just then also too still already again both really finally so ok okay alright please",
    "but there here very quite who which",
)
"""What can stand anywhere, and changes nothing."""

RUN_UP = Words("to try attempt go start decide manage proceed have do each")
"""What can stand between someone and their verb."""

JOINERS = Words("and then but")
NEGATIONS = Words("not nothing nobody")
HEDGES = Words(
    "not if unless might may would could should will shall can maybe perhaps almost nearly want wish",
    "instead except half halve double twice each either or miss fail total minus plus than by from when",
    "bonus penalty modifier reroll again secret hidden private nothing nobody all only",
    "party stash kitty suppose tomorrow later until",
)
"""What may change a line's sense, and so is never passed over."""

DEEDS = Words("take suffer mark clear gain spend lose give drop buy sell pay heal deal die use")
"""Verbs that start a clause of their own."""

QUESTIONS = Words("do be can could should would will how what who why which where when")
PERSONS = Words("she he they")

EVERYDAY = Words("act fire turn open end drop lay attack jump watch guard command supply study track cast")
"""Verbs that may stand for a move, but only with its dice beside them."""

VAGUE = Words(
    "it take get give make go do have put come keep let see say know thing way one more less most much well",
    "good better best bad worse first next now just out up off down back over own other any all only harm",
    "damage pick choose roll mark clear spend use gain lose move hit self new long little",
)
"""Too common for one of them alone to call anything to mind."""

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
NUMBERS = names.NUMBER_WORDS | {
    "zero": 0, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100,
}  # fmt: skip

SMALL = frozenset((*GLUE.words, *IDLE.words, "is", "no", "not", "up", "out"))
"""Words that carry no meaning alone."""

COMMON = frozenset((*SMALL, *VAGUE.words, *HEDGES.words, *_IRREGULAR))
"""Words that are themselves, and not the start of a longer one."""
