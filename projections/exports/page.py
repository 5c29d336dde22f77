"""One HTML page that needs nothing else: chronicle, sheets, goals, charts and the roll audit."""

from collections.abc import Iterator

from ledger import ids
from ledger.state import Character
from projections import history, listing, luck
from projections.exports import charts, templates
from projections.exports.chronicle import Chronicle
from projections.exports.text import printable
from projections.scope import Scope


def _others(scope: Scope) -> dict[str, list[Character]]:
    """Every sheet but the PCs', by heading. The party's own has none, and comes first."""
    others = [character for character in scope.cast if character.kind != "pc"]
    groups = {"": [character for character in others if character.id == ids.PARTY]}
    for name, belongs in listing.GROUPS.items():
        groups[name.title()] = [character for character in others if belongs(character.kind)]
    return {title: members for title, members in groups.items() if members}


def document(scope: Scope) -> Iterator[str]:
    environment = templates.environment()
    stream = environment.get_template("page.html").stream(
        **templates.assets(environment, ["style.css"], ["page.js"]),
        scope=scope,
        title=scope.now.title,
        chapters=Chronicle(scope).chapters(),
        party=[character for character in scope.cast if character.kind == "pc"],
        others=_others(scope),
        luck=luck.luck(scope.timeline, scope.filter, "character"),
        charts=charts.over_time(scope),
        plot=(charts.WIDTH, charts.HEIGHT),
        rolls=history.log(scope.timeline, scope.filter, rolls_only=True),
    )
    stream.enable_buffering(500)
    return map(printable, stream)
