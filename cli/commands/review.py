"""The end-of-session move, asked at a terminal one PC at a time."""

from cli.output import console, layout, remedies
from cli.table import Table
from ledger import Refusal, requests
from projections.table.review import Question, Review, reviews


def _ask(question: Question) -> str:
    if question.about:
        console.say(layout.wrap(question.about, "  "))
    console.say(layout.table(question.listed, "    "))
    try:
        return input(console.harmless(f"  {question.text}{' [y/N]' if question.yes_or_no else ''} ")).strip()
    except EOFError:
        console.say([""])
        raise Refusal(
            "unanswered",
            "The session is still under way, and no answers were recorded.",
            "To end it without the questions: pbta session end --quick",
        ) from None


def _interview(review: Review) -> requests.Move | None:
    title = f"{review.character.name} · {review.move.name}   (Enter skips a question)"
    console.say([console.Styled(title, "bold")])
    questions = review.interview()
    try:
        question = next(questions)
        while True:
            question = questions.send(_ask(question))
    except StopIteration as end:
        request: requests.Move | None = end.value
        return request


def ask_everyone(table: Table) -> list[requests.Move]:
    """Ask each PC the end-of-session questions, and return their moves, already tried out."""
    campaign, view = table.campaign, table.view
    answered: list[requests.Move] = []
    for review in reviews(view.state(), view.for_players.state()):
        while request := _interview(review):
            try:
                campaign.transaction(lambda: list(map(campaign.submit, [*answered, request])), dry_run=True)
            except Refusal as refusal:
                console.complain(*remedies.lines(refusal)[:2], "Once more:")
            else:
                answered.append(request)
                break
    return answered
