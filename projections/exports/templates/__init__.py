"""The markup, styles and script that the HTML export and the live view share."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import cos, sin, tau

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from ledger.domain import ids, limits
from projections.exports import direction
from projections.exports.markdown import goal_facts, goal_status
from projections.sheets.lore import NOTES_ON_A_PAGE
from projections.story.chronicle import kind_of
from projections.words import wording
from projections.words.prose import Mention, MoveName, Prose

_TONES = {"miss": "miss", "weak": "weak", "strong": "strong", "best": "strong"}


def environment(*packages: str) -> Environment:
    """Return the environment of these templates, and of those in other packages that build on them."""
    found = Environment(
        loader=ChoiceLoader([PackageLoader(package, "") for package in (__name__, *packages)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    found.filters.update(signed=wording.signed, band=wording.band, tone=_TONES.get, plural=wording.plural)
    found.filters.update(own=_own, isolated=_isolated, written=_written)
    found.tests.update(all_d6=_is_all_d6, highlighted=lambda text: text.endswith("*"))
    found.globals.update(
        kind_of=kind_of,
        goal_facts=goal_facts,
        goal_status=goal_status,
        wedges=_wedges,
        anchor_of=anchor_of,
        serial=ids.serial,
        most_notes=NOTES_ON_A_PAGE,
        most_boxes=limits.BOXES,
    )
    return found


def anchor_of(who: str) -> str:
    """Return the id of a character's sheet on the page."""
    return f"sheet-{ids.serial(who)}"


def assets(templates: Environment, styles: Sequence[str], scripts: Sequence[str]) -> dict[str, str]:
    """Return a page's inline style and script, and a policy under which nothing else can load or run."""
    style, code = _joined(templates, styles), _joined(templates, scripts)
    policy = (
        f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(code)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"style": Markup(style), "script": Markup(code), "policy": policy}


def prose(anchor_of: Callable[[str], str | None], pieces: Prose, is_a_note: bool = False) -> Markup:
    """Return a sentence as HTML, with a link on each name that has an anchor."""
    drawn = [_piece(p, anchor_of(p.id) if isinstance(p, Mention) else None, is_a_note) for p in pieces]
    return _directed("".join(pieces), "".join(drawn)) if is_a_note else Markup("".join(drawn))


def _written(text: str) -> Markup:
    """Someone's own lines, for an element in which each takes its direction from its first letter."""
    return _directed(text, escape(text))


def _directed(text: str, html: str) -> Markup:
    if not direction.has_right_to_left(text):
        return Markup(html)
    lines = zip(text.split("\n"), str(html).split("\n"), strict=True)
    return Markup("\n".join(direction.lead(line) + drawn for line, drawn in lines))


@lru_cache(maxsize=2048, typed=True)
def _piece(text: str, anchor: str | None, is_a_note: bool) -> str:
    if anchor:
        return f'<a class="who" href="#{anchor}">{escape(text)}</a>'
    if isinstance(text, Mention):
        return f"<b>{escape(text)}</b>"
    if isinstance(text, MoveName):
        return f"<i>{escape(text)}</i>"
    return escape(text if is_a_note else _isolated(text))


def _own(words: str) -> str:
    """A name, or someone's own words, which take their direction from themselves."""
    if not direction.has_right_to_left(words):
        return words
    return Markup('<bdi dir="{}">{}</bdi>').format(
        "rtl" if direction.runs_right_to_left(words) else "ltr", words
    )


def _isolated(line: str) -> str:
    """A line in the program's words, with any right-to-left ones in it kept from reordering the rest."""
    if not direction.has_right_to_left(line):
        return line
    return Markup().join(
        _own(piece) if is_own else escape(piece) for piece, is_own in direction.phrases(line)
    )


def _is_all_d6(expression: str) -> bool:
    return set(re.findall(r"d(\d+|F)", expression)) <= {"6", "66"}


def _joined(templates: Environment, names: Sequence[str]) -> str:
    """With the plain newlines that a browser hashes, though Git on Windows checks files out with others."""
    assert templates.loader
    return "".join(templates.loader.get_source(templates, name)[0] for name in names).replace("\r\n", "\n")


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _wedges(count: int, hours: bool) -> Iterator[str]:
    """The SVG path of each segment of a clock. A countdown has three quarters and then three hours."""
    edges = (
        [0, 3 / 12, 6 / 12, 9 / 12, 10 / 12, 11 / 12, 1] if hours else [n / count for n in range(count + 1)]
    )
    points = [f"{10 * sin(tau * edge):.2f} {-10 * cos(tau * edge):.2f}" for edge in edges]
    for index in range(count):
        yield f"M0 0L{points[index]}A10 10 0 0 1 {points[index + 1]}Z"
