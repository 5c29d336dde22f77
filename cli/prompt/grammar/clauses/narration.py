"""What leads up to a deed, and is none itself: the first half of `ila slips on the ice and takes 1 harm`."""

from cli.prompt.grammar.frames import NARRATION, Clause, Frame, Shape


@Frame()
def _narration(clause: Clause) -> Shape | None:
    opens_the_line = clause.named.is_said and clause.named.start <= 1 and not clause.start
    if not opens_the_line or clause.is_the_last or clause.named.end == len(clause.tokens):
        return None
    return Shape(
        [],
        lambda filled: [(NARRATION,)] if filled.passed else [],
        "by from",
        lambda at: at >= clause.named.end,
    )
