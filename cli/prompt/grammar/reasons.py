"""Why a sheet changed, in the user's own words: `for the ferry`, `from the climb`, `: is he lying?`."""

from cli.prompt.grammar import english, finders
from cli.prompt.grammar.finders import led
from cli.prompt.grammar.frames import Slot
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import SPAN, either
from cli.prompt.grammar.tokens import Tokens


def reason(scope: Scope, name: str = "--for") -> Slot:
    """It has no word that a second clause would need. `to tolly` is no reason, but who gets it."""

    def names_no_one(tokens: Tokens, at: int) -> bool:
        after = next((n for n in range(at + 1, len(tokens)) if tokens[n].stem not in english.ARTICLES), None)
        return after is None or tokens[after].is_possessive or not any(scope.anyone.find(tokens, after))

    words = finders.text(scope, "", without=lambda token: token.starts_a_deed)
    after_a_colon = finders.text(scope, "", to_the_end=True).where(
        lambda tokens, at: tokens[at - 1].key == ":"
    )
    why = either(
        "for and a reason",
        finders.QUOTED,
        led("for", words),
        led("on", words).where(names_no_one),
        led("from to because as after when", words, kept=True).where(names_no_one),
        after_a_colon.where(
            lambda tokens, at: all(token.kind in ("word", "pause") for token in tokens[at:])
        ).dearer(3 * SPAN),
    )
    return Slot(name, why, "for")
