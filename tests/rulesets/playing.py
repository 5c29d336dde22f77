"""Plays everything that a ruleset offers. A refusal is a fair answer; any other error is a failure."""

from pathlib import Path

from cli.prompt.execute import execute
from cli.prompt.reading import Reading
from cli.table import Table
from ledger.domain.errors import Refusal
from ledger.history.corrections.replaying import Judge, gives
from ledger.mechanics.rules.adopting import New
from ledger.rulesets import settings


def decided_differently(view):
    """The entries that come out otherwise when their stored command is decided again."""
    found = []
    for number in range(2, view.head + 1):
        entry = view.entry(number)
        again = Judge(view.state(upto=number - 1), view.entry).decide(number, entry.command, entry.overruled)
        if not gives(again, entry.events) or again.command != entry.command:
            found.append(number)
    return found


class Player:
    def __init__(self, rules, random):
        self.rules, self.random = rules, random
        self.table = Table(Path("played.pbta"), scripted=True)

    def play(self):
        """Returns how many entries were recorded, and those that can't be decided again."""
        with self.table.finishing:
            campaign = self.table.begin(self.table.path)
            campaign.submit(New("Played", self.rules))
            result = campaign.transaction(self._everything, dry_run=True)
            self.table.close()
        self.table.path.unlink()
        return result

    def say(self, *words):
        """Run a command, and draw its answer."""
        try:
            list(execute(self.table, Reading((tuple(map(str, words)),))).lines)
        except Refusal:
            return False
        return True

    def insist(self, *words):
        return self.say(*words) or self.say(*words, "--force")

    def _everything(self):
        self._cast()
        for name in self.random.sample(sorted(self.rules.settings), min(len(self.rules.settings), 2)):
            self._setting(name)
        self._setting("own")
        self._bookkeeping()
        self._harm()
        for name, move in self.rules.moves.items():
            self._move(name, move)
        self.say("session", "end")
        self._look()
        return self.table.view.head, decided_differently(self.table.view)

    def _cast(self):
        self.say("add", "pc", "Ann")
        self.say("add", "pc", "Bo")
        for book in list(self.rules.playbooks)[:1]:
            self.say("add", "pc", "Cy", "--playbook", book)
        for kind in self.rules.fields:
            self.say("add", kind, f"A {kind}")
        self.say("session", "start")
        self.say("goal", "add", "Ann", "Win", "--need", "Luck")
        self.say("bond", "Ann", "Bo", "Old friends")
        self.say("trait", "Ann", "Keen", "--quality", "quick")
        for item in list(self.rules.items)[:3]:
            self.insist("item", "buy", "Ann", item)

    def _setting(self, name):
        if name in self.rules.settings:
            self.say("setting", name, self.random.choice(settings.choices(self.rules, name) or (0, 1, 24)))

    def _bookkeeping(self):
        fields = self.rules.fields["pc"]
        for name in self.random.sample(sorted(fields), min(len(fields), 8)):
            member = {"": "", "character": ".Bo", "stat": ".c", "move": ".a", "name": ".wolf"}[
                fields[name].per
            ]
            self.say(self.random.choice(("gain", "gain", "spend", "clear", "set")), "Ann", name + member, 1)
        for name in self.rules.moves if self.rules.rolls.advanced else ():
            self.say("mark", "Ann", f"{self.rules.rolls.advanced}.{name}")

    def _harm(self):
        for kind in self.rules.fields:
            self.say("hit", "Ann", f"A {kind}", "--mod", 3)
        for item in list(self.rules.items)[:3]:
            self.say("hit", "Bo", "Ann", "--with", item)
        self.say("harm", "Ann")
        self.say("harm", "Ann", 2, "--from", "Bo", "--injury", "a cut")
        self.say("harm", "Bo", 30)
        self._pick()
        self.say("heal", "Ann", "--by", "Bo")

    def _move(self, name, move):
        flags = ["--target", self.random.choice(("Bo", "Bo", "A npc")), "--about", "wolf"]
        flags += ["--goal", "1.1"] * move.goal + ["--stake", 2] * bool(move.stake)
        flags += [word for n in range(move.choose_first) for word in ("--pick", n + 1)]
        flags += [word for modifier in move.modifiers[:1] for word in ("--if", modifier.id)]
        if any(effect.do == "produce" for effect in move.effects):
            flags += ["--item", next(iter(self.rules.items), "nothing")]
        for band in (-50, 0, 3, 50) if move.roll else (0,):
            line = ["move", "Ann", name, *flags, *(["--dice", 7, "--mod", band] if move.roll else [])]
            if self.insist(*line) or self.insist(*line, "--mark", "keen"):
                self._pick()
                if move.secret:
                    self.say("reveal", "last")

    def _pick(self):
        for _ in range(4):
            if self.table.state().choices:
                number = self.random.choice((1, 2, 3))
                picks = (number, f"{number}:Bo", f"{number}:keen", f"{number}:Bo=new", 1, "none")
                any(self.say("pick", pick) for pick in picks)

    def _look(self):
        for words in ("status", "sheet", "gm", "setting", "rules", "log", "rolls", "recap", "luck"):
            self.say(words)
        for kind in ("markdown", "html", "partylog"):
            self.say("export", kind, "-o", f"played.{kind}", "--force")
        for character in self.table.state().active():
            self.say("sheet", character.name)
        for topic in ("items", "tags", "playbooks", "fields", *self.rules.moves, *list(self.rules.items)[:3]):
            self.say("rules", topic)
