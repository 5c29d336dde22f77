"""Reading exports back as other programs would."""

import csv
import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import yaml
from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def exported(pbta, form, flags=""):
    pbta(f"export {form} -o out --force {flags}")
    return Path("out").read_text(encoding="utf-8")


class Page(HTMLParser):
    """Each element as (tag, attributes, text), in the order in which they open."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs), []))
        if tag not in ("meta", "link", "input", "hr", "br", "img"):
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        if tag not in ("hr", "br"):
            assert self._open.pop()[0] == tag

    def handle_data(self, data):
        for _, _, text in self._open:
            text.append(data)

    @property
    def tags(self):
        return {tag for tag, _, _ in self.elements}

    def texts(self, *tags, css=None):
        return [
            " ".join("".join(text).split())
            for tag, attrs, text in self.elements
            if tag in tags and (css is None or css in attrs.get("class", "").split())
        ]


def rendered(markdown):
    return Page(MARKDOWN.render(markdown))


def split_note(text):
    """A note's front matter and its body."""
    opener, _, rest = text.partition("\n")
    front, _, body = rest.partition("\n---\n")
    assert opener == "---"
    return yaml.safe_load(front), body


def csv_rows(pbta, flags=""):
    exported(pbta, "csv", flags)
    with Path("out").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sql(statement, path="out"):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def files_in(folder="."):
    """Every file's bytes, hidden ones included."""
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
