"""Looking up a rule, a name or any words."""

from contextlib import suppress

from markupsafe import Markup

from cli.web.drawing import functions, part
from cli.web.page import Page
from cli.web.tabs import read
from ledger.domain import limits
from ledger.domain.errors import Refusal
from projections.index import search
from projections.rulebook import rulebook
from projections.rulebook.rule_words import effects_told, results_told
from projections.words import wording

_FOUND = 30

functions.update(effects_told=effects_told, results_told=results_told, item_notes=wording.item_notes)


@read("lookup")
def lookup(page: Page) -> Markup:
    """Draw what the rules and the campaign have for some words; with none, the rules' contents."""
    words, rules = page.one("words")[: limits.NAME], page.state.rules
    topics: list[rulebook.Topic] = []
    found = search.Found([], [])
    if words:
        with suppress(Refusal):
            topics = rulebook.find_topics(rules, words)
        with suppress(Refusal):
            found = search.find(page.view, words, last=_FOUND)
    names, entries = found.names[-_FOUND:], found.entries[::-1]
    return part("lookup.html", "found", rules, words, topics, names, entries, found.total, page.visitor.is_gm)
