"""Reading Partylog by the rules that its readers keep: labelled fences, and the latest value of a label."""

import re
from collections import defaultdict

from tests.exports.reading import MARKDOWN


class Log:
    def __init__(self, text):
        fences = [token for token in MARKDOWN.parse(text) if token.type == "fence"]
        notation = "".join(fence.content for fence in fences if fence.info == "partylog")
        rolls = re.findall(r"^d\((.+?)\): .* = (-?\d+) -> ", notation, re.MULTILINE)
        self.rolls = [(who, int(total)) for who, total in rolls]
        self.speakers = re.findall(r'^([^:\n]+): *".*"$', notation, re.MULTILINE)
        clocks = re.findall(r"\[Clock:([^]]+) (\d+)/(\d+)]", notation)
        self.clocks = {name: (int(ticks), int(size)) for name, ticks, size in clocks}
        self.goals = dict(re.findall(r"\[Goal:([^]|]+)\|([^]]+)]", notation))
        self.sheets = defaultdict(dict)
        for kind, body in re.findall(r"\[(PC|N|L):([^]]+)]", notation):
            name, *parts = body.split("|")
            sheet = self.sheets[kind].setdefault(name, {})
            for part in parts:
                label, value = _label_and_value(part.lstrip("+-"))
                if part.startswith("-"):
                    del sheet[label.lower()]
                else:
                    sheet[label.lower()] = value


def _label_and_value(part):
    if ":" in part:
        return part.split(":", 1)
    number = re.fullmatch(r"(.+) (-?\d+(?:/\d+)?)", part)
    return number.groups() if number else (part, "")
