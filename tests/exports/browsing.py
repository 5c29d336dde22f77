"""The exported page in a browser, and on paper."""

import re
from pathlib import Path


def play_many(pbta, lines):
    Path("many.play").write_text("\n".join(lines), encoding="utf-8")
    pbta("run many.play")


def visit(page, pbta, flags=""):
    pbta(f"export html -o page.html {flags}")
    page.goto(Path("page.html").absolute().as_uri())


def shown(page):
    return page.locator("#rolls tbody tr:visible td:first-child").all_inner_texts()


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def make_traceable(page, selector):
    """A PDF's text is compressed, but its links are not: so these elements become links to their own text."""
    page.eval_on_selector_all(
        selector,
        """found => found.forEach(element => {
            const link = document.createElement("a");
            link.href = `printed:${encodeURIComponent(element.textContent)}`;
            link.append(...element.childNodes);
            element.append(link);
        })""",
    )


def traced_in(pdf):
    return [found.decode() for found in re.findall(rb"/URI \(printed:([^)]*)\)", pdf)]
