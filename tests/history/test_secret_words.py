"""Two campaigns that differ only in the words of their secrets give the players the same bytes."""

from pathlib import Path

from ledger import requests as r
from ledger.mechanics.bonds import AddBond, AddKey
from ledger.mechanics.characters.cast import Rename, Retire
from ledger.mechanics.features import Remove
from ledger.mechanics.goals.pursuit import AddGoal, AddNeeds, MeetNeed
from ledger.mechanics.harm.injuries import NoteInjury
from ledger.mechanics.inventory.getting import ItemRequest
from ledger.mechanics.inventory.handing import DropItem, StowItem
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.traits import TraitRequest
from tests.history.random_play import PARTY, RandomPlay
from tests.visibility.views import seen_by_players

BYSTANDER = PARTY[2]
"""No private note is written to this one."""

READERS = [f"find {words} --all" for words in ("z", "zname1ox", "znote1ox", "zabout1ox", "foe")]
READERS += [f"{reader} {who}" for who in PARTY for reader in ("sheet", "log")]
READERS += [f"why {who} {field}" for who in PARTY for field in ("xp", "forward")]


class Plotting(RandomPlay):
    """Each secret's words start alike in both campaigns, so that open entries can use it by a prefix."""

    ending = ""

    def prefix(self, kind):
        return f"z{kind}{self.random.randint(1, 2)}"

    def words(self, kind):
        return self.prefix(kind) + self.ending

    def pc(self):
        return self.random.choice(PARTY[:2])

    def reader(self):
        return self.pc()

    def secret(self):
        pc, words = self.pc, self.words
        return self.random.choice(
            (
                lambda: r.Add(self.random.choice(("npc", "npc", "pc")), words("name")),
                lambda: Rename(self.foe(), words("name")),
                lambda: r.Note(words("note")),
                lambda: r.Note(words("note"), self.random.choice((pc(), self.hidden_character())), to=pc()),
                lambda: r.Add(self.random.choice(("place", "faction", "threat")), words("name")),
                lambda: r.Add("npc", words("name"), {"about": words("about")}, copies=2),
                lambda: r.Set(
                    self.who(), self.random.choice(("about", "player", "1", "cast")), words("about")
                ),
                lambda: r.Time(words("date")),
                lambda: self.random.choice((r.Scene, r.StartSession))(words("title")),
                lambda: AddKey(pc(), words("key"), words("text")),
                lambda: AddBond(pc(), words("bond"), words("text")),
                lambda: NoteInjury(pc(), words("injury"), words("place")),
                lambda: r.Harm(pc(), 1, injury=words("injury")),
                lambda: ItemRequest(pc(), words("item"), armor=1, tags=list(self.state.rules.tags)[5:7]),
                lambda: TraitRequest(pc(), words("trait"), 2, [words("quality")], [words("question")]),
                lambda: TraitRequest(pc(), "Keen", 2, [words("quality")], [words("question")]),
                lambda: Learn(pc(), "metamorphosis", words("form")),
                lambda: r.Move(pc(), "metamorphosis", about=words("form")),
                lambda: r.Move(
                    pc(), self.random.choice(("hexing", "summoning")), "6,6", about=words("spell")
                ),
                lambda: r.Move(pc(), "warding", picks=["1", "2"], about=words("spell")),
                lambda: AddGoal(pc(), words("goal"), [words("need")]),
                lambda: AddNeeds("1", [words("need")]),
                lambda: r.Change("gain", pc(), "xp", reason=words("reason")),
            )
        )()

    def use_of_a_secret(self):
        pc, prefix, pick = self.pc, self.prefix, self.random.choice
        boxes = pick(("trait", "quality", "form"))
        review = next((name for name, move in self.state.rules.moves.items() if move.ends_session), "")
        subject = pick((prefix("name"), prefix("bond")))
        return pick(
            (
                lambda: r.Change("mark", pc(), "xp", reason=pick(("1", "2"))),
                lambda: r.Change("spend", pc(), "insight", reason=pick(("1", "2"))),
                lambda: r.Change(pick(("mark", "clear", "spend")), pc(), prefix(boxes)),
                lambda: r.Change("gain", pc(), f"hx.{prefix('name')}"),
                lambda: r.Move(pc(), "observe", "5,5", about=pick(("1", "2"))),
                lambda: r.Move(pc(), "metamorphosis"),
                lambda: r.Move(pc(), "help", target=pc(), mark=prefix(boxes)),
                lambda: r.Move(pc(), "rest-and-relax", "6,6", picks=["trait"]),
                lambda: r.Move(pc(), "push-yourself", picks=[prefix(boxes)]),
                lambda: r.Move(pc(), "recover", "6,6", picks=[pick(("wounded", "maimed:a cane"))]),
                lambda: r.Move(pc(), "heal", "6,6", target=pc()),
                lambda: r.Move(pc(), pick(list(self.state.rules.moves)), target=prefix("name")),
                lambda: r.Move(pc(), review, picks=[f"acted:{subject}", f"rewrite:{subject}=Anew"]),
                lambda: r.Move(pc(), review, picks=[f"key:{prefix('key')}=Meddler"]),
                lambda: r.Move(pc(), "pursue-a-goal", "6,6", goal=pick(("1.1", "1.2", "2.1"))),
                lambda: AddBond(pc(), self.hidden_character(), "Watched"),
                lambda: TraitRequest(pc(), "Keen", qualities=[pick(("quick", "sly"))]),
                lambda: NoteInjury(pc(), prefix("injury"), state=pick(("stable", "healed"))),
                lambda: r.Hit(pc(), pick((self.who(), prefix("name"))), prefix("item"), mod=1),
                lambda: r.Hit(prefix("name"), pc(), mod=2),
                lambda: r.Harm(pc(), 2, soaks=[prefix(boxes)]),
                lambda: DropItem(pc(), prefix("item"), to=pick(("", pc()))),
                lambda: Remove(pc(), prefix(pick(("key", "bond", "trait", "spell", "form")))),
                lambda: MeetNeed(pick(("1.1", "1.2", "1.3", "2.1"))),
                lambda: Retire(prefix("name")),
                lambda: r.Note(f"{self.foe()} was seen", about=self.hidden_character()),
                lambda: r.Hit(f"{pc()},{self.hidden_character()}", self.crowd(), mod=1),
                lambda: StowItem(pc(), prefix("item"), wear=pick((False, True))),
                lambda: DropItem(pc(), "all", to=pick(("party", pc()))),
            )
        )()

    def hidden_character(self):
        return next((c.id for c in self.state.active() if c.name.startswith("zname")), "Nobody")

    def reword_a_secret(self):
        entry = self.view.entry(self.recent())
        if entry.secret and entry.original.secret and not entry.first(MoveMade):
            fix = r.Fix(entry.number, {"text": self.words("name")}, self.words("why"))
            self.attempt(fix, force=True, secret=entry.prep)  # or a name that they have met is corrected

    def plot(self, steps):
        for _ in range(steps):
            luck = self.random.random()
            if luck < 0.25:
                self.attempt(self.secret(), secret=True)
            elif luck < 0.65:
                self.attempt(self.use_of_a_secret(), force=self.random.random() < 0.2)
            elif luck < 0.72:
                self.correct()
            elif luck < 0.75:
                self.reword_a_secret()
            elif not isinstance(request := self.request(), r.Reveal):
                self.attempt(request, secret=self.random.random() < 0.1)

    def field(self):
        """Never one whose id would spell a secret."""
        return self.random.choice(list(self.state.rules.fields["pc"]))


def seen_by_each(pbta):
    seen = seen_by_players(pbta, "plot.pbta", READERS)
    for reader in ("log", "recap", "sheet Ash", "find z --all", "list secrets"):
        seen[f"{reader} as Cy"] = pbta.run(f"{reader} --as {BYSTANDER}")
    pbta.run(f"export html -o out --force --as {BYSTANDER}")
    return seen | {"html as Cy": Path("out").read_bytes()}


def test_the_words_of_secrets_make_no_difference_to_the_players(pbta, game_and_seed, tmp_path, monkeypatch):
    views = []
    for ending in ("mandrake", "ox"):
        (tmp_path / ending).mkdir()
        monkeypatch.chdir(tmp_path / ending)
        table = Plotting.start(Path("plot.pbta"), *game_and_seed)
        table.ending = ending
        table.plot(700)
        table.campaign.close()
        assert ending in pbta.text("log")
        views.append(seen_by_each(pbta))
    first, second = views
    assert first.keys() == second.keys()
    for name in first:
        assert first[name] == second[name], name
