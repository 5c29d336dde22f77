"""A seat's page without the browser or the network."""

import os
import re
from html import unescape
from urllib.parse import parse_qs, parse_qsl, urlsplit

from cli.web import pages, replies, tabs
from cli.web.joining import Door
from projections.table.forms import Asked, form_for


def as_values(given):
    return {
        name: [*map(str, value)] if isinstance(value, list) else [str(value)] for name, value in given.items()
    }


class Phone:
    def __init__(self, room, who):
        self.room = room
        path = next(place.path for place in room.places() if (place.pc and place.pc.name) == who)
        self.visitor = room.admit(path)

    @property
    def view(self):
        return self.room.file.view(self.visitor.seat)

    def tab(self, name, **asked):
        """One tab's page, with its body even if that is slow."""
        asked |= {"tab": name}
        html = pages.Pages(self.room).board(self.visitor, asked).html
        loads = [urlsplit(unescape(address)) for address in re.findall('data-loads="(.*?)"', html)]
        return html + "".join(self.read(one.path, **dict(parse_qsl(one.query))) for one in loads)

    def board(self):
        """Every live tab."""
        own = tabs.tabs_of("gm" if self.visitor.is_gm else "player")
        drawn = pages.Pages(self.room)
        return "".join(drawn.board(self.visitor, {"tab": tab.name}).html for tab in own)

    def read(self, name, /, **asked):
        return str(pages.read(self.view, self.visitor, name, {key: str(one) for key, one in asked.items()}))

    def form(self, **values):
        return form_for(Asked(self.view, self.visitor.seat, as_values(values)))

    def post(self, route, values, key=None):
        return replies.reply(route, self.room, self.visitor, as_values(values), key or os.urandom(8).hex())

    def fill(self, opened, /, **values):
        """Send a form as it was when it was opened."""
        return self.post("tap", {**opened.fixed, "basis": opened.basis, **values})

    def does(self, **values):
        reply = self.fill(self.form(**values), **values)
        assert reply.get("done"), reply["html"]
        return reply


def forms_in(html):
    """The values behind each button that opens a form."""
    queries = (part.partition('"')[0] for part in str(html).split('data-form="')[1:])
    return [parse_qs(query.replace("&amp;", "&")) for query in dict.fromkeys(queries)]


def thumb(form, random):
    """Values that someone might give, without reading."""
    values, presses = {}, []
    for control in (*form.controls, *form.finish, *(one for one in form.more if random.random() < 0.15)):
        offered = [option.value for option in control.options]
        if control.kind in ("buttons", "last-die"):
            presses += [(control.name, value) for value in offered]
        elif control.kind == "any":
            values[control.name] = random.sample(offered, min(random.choice((0, 1, 2)), len(offered)))
        elif offered:
            values[control.name] = random.choice(offered)
        elif control.kind == "number":
            values[control.name] = random.choice((*control.default, "1", "2"))
        elif control.name != "faces":
            values[control.name] = random.choice(("", "Words"))
    return values | dict(random.sample(presses, min(len(presses), 1)))


def taps_in(html):
    """The values behind each button that records at once."""
    return forms_in(html.replace("data-form=", "").replace("data-tap=", "data-form="))


def as_shown(form):
    """The values that a form sends if nothing in it is touched."""
    shown = (one for one in (*form.controls, *form.more) if one.kind != "buttons")
    return {control.name: list(control.default) for control in shown}


class Newcomer:
    """A phone at the table's own link."""

    def __init__(self, room):
        self.room = room
        self.cookie = ""

    @property
    def door(self):
        return Door(self.room, self.cookie)

    def page(self):
        return str(self.door.page().html)

    def post(self, route, key=None, **values):
        reply, cookie = self.door.reply(route, as_values(values), key or os.urandom(16).hex())
        self.cookie = cookie or self.cookie
        return reply

    def is_told(self, verdict):
        return Phone(self.room, None).post("arrange", {"guest": self.door.guest().id, "verdict": verdict})
