"""One HTML page that needs nothing else: chronicle, sheets, goals, charts and the roll audit."""

from collections.abc import Iterator

from projections import history, luck
from projections.exports import charts, templates
from projections.exports.chronicle import Chronicle
from projections.exports.text import printable
from projections.scope import Scope


def document(scope: Scope) -> Iterator[str]:
    environment = templates.environment()
    stream = environment.get_template("page.html").stream(
        **templates.assets(environment, "page.js"),
        scope=scope,
        title=scope.now.title,
        chapters=Chronicle(scope).chapters(),
        party=[character for character in scope.cast if character.kind == "pc"],
        others=(scope.sheet(c) for c in scope.cast if c.kind != "pc"),
        luck=luck.luck(scope.timeline, scope.filter, "character"),
        charts=charts.over_time(scope),
        plot=(charts.WIDTH, charts.HEIGHT),
        rolls=history.log(scope.timeline, scope.filter, rolls_only=True),
    )
    stream.enable_buffering(500)
    return map(printable, stream)
