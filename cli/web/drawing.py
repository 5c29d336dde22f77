"""The templates of the live pages, with every style sheet and script that lies beside them."""

import hashlib
from importlib.resources import files
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from projections.exports import templates
from projections.exports.text import printable
from projections.words import wording
from projections.words.prose import run_together
from projections.words.untyped import untyped

_FOLDER = "cli.web.templates"
_SHARED_STYLES = ("style.css", "live.css")


def _named(suffix: str) -> list[str]:
    return sorted(file.name for file in files(_FOLDER).iterdir() if file.name.endswith(suffix))


_templates = templates.environment(_FOLDER)
_templates.filters.update(
    query=urlencode, untyped=untyped, modifier=wording.modifier, capital=wording.capital, kind=wording.kind
)
_templates.filters.update(run_together=run_together)
_ASSETS = templates.assets(_templates, list(dict.fromkeys((*_SHARED_STYLES, *_named(".css")))), _named(".js"))
POLICY = f"{_ASSETS['policy']}; connect-src 'self'"
functions = _templates.globals
"""What the templates may call, by name."""


def part(template: str, macro: str, /, *arguments: Any, **named: Any) -> Markup:
    """Return what one macro of a template draws."""
    return Markup(printable(getattr(_templates.get_template(template).module, macro)(*arguments, **named)))


class Drawn(NamedTuple):
    """A drawn page.

    Its `version` depends on the text alone, so players can't tell when a secret is recorded.
    """

    title: str
    html: str
    version: str


def versioned(title: str, html: str) -> Drawn:
    """Return a page with its version."""
    return Drawn(title, html, hashlib.sha256(html.encode()).hexdigest()[:24])


def whole(title: str, body: str, version: str = "") -> str:
    """Return a whole page around this body. With a `version`, it follows the news."""
    page = _templates.get_template("live.html")
    return page.render(_ASSETS, policy=POLICY, title=printable(title), body=Markup(body), version=version)
