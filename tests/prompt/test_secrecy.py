"""A secret flag that is nearly right never yields a public entry."""

import shlex

import pytest

from tests.prompt.conftest import readings_in

FLAGS = [
    "-secret", "—secret", "–secret", "--Secret", "--secret.", "--secert", "--sec", "-s",
    "--secret=true", "#secret", "(secret)", "[secret]", "*secret*", "- secret", "— secret",
    "--hidden", "--private", "--gm", "(gm only)",
]  # fmt: skip


@pytest.mark.parametrize("flag", FLAGS)
@pytest.mark.parametrize(
    "line", ["note the abbot did it", "scene The crypt", "ana fights 3,4", "add npc Spy", "ana xp"]
)
def test_at_the_prompt(pbta, ford, line, flag):
    ford.says(f"{line} {flag}")
    entry = pbta("show last")
    assert entry["secret"] and flag.strip("-") not in entry["text"].split()


@pytest.mark.parametrize("flag", [flag for flag in FLAGS if " " not in flag])
def test_in_a_shell(pbta, ford, flag):
    entry = pbta(["note", "the", "abbot", flag, "did", "it"])
    assert (entry["secret"], entry["text"]) == (True, "the abbot did it")


@pytest.mark.parametrize(
    "line",
    [
        "Secret: the abbot did it",
        "secret the abbot did it",
        "secret note: the abbot did it",
        "note secret: the abbot did it",
        "note (secret) the abbot did it",
        "note the abbot -secret did it",
        "note the abbot did it—secret",
        "gm only: the abbot did it",
        "—secret the abbot did it",
    ],
)
def test_a_note_in_any_words(pbta, ford, line):
    ford.says(line)
    assert [(entry["secret"], entry["text"]) for entry in pbta("log -n 1")] == [(True, "the abbot did it")]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("secret: orc is dead", "note"),
        ("secret orc has 3 sons", "note"),
        ("secret orc takes 2 harm", "harm"),
        ("secretly tick winter", "change"),
        ("ana secretly observes 3,4", "move"),
        ("ana spends 2 wealth for a bribe secert", "change"),
        ("new secret npc Spy", "character"),
        ("2d6 ambush secret", "dice"),
        ("time 3 days secret", "time"),
    ],
)
def test_a_deed_can_be_secret_too(pbta, ford, line, kind):
    ford.says(line)
    entry = pbta("show last")
    assert (entry["kind"], entry["secret"]) == (kind, True)


def test_a_flag_in_quotes_is_text(pbta, ford):
    ford.says('note "it says -secret on the door"')
    assert pbta("log --players -n 1")[0]["text"] == "it says -secret on the door"


WITH_A_TEXT = [
    "note {}",
    "scene {}",
    "time {}",
    "add npc {}",
    "add npc Hob --set about={}",
    "rename orc {}",
    "set orc about {}",
    "bond ana will {}",
    "key ana Greed {}",
    "trait ana {}",
    "trait ana Keen --question {}",
    "injury ana {}",
    "harm ana 1 --injury {}",
    "gain ana wealth 1 --for {}",
    "tick winter --for {}",
    "item add ana {} --load 1",
    "goal add ana {} --need Stone",
    "goal add ana Tower --need {}",
    "move ana observe --dice 3,4 --about {}",
    "dice 1d6 {}",
    "dice 1d6 --for {}",
    "fix 7 --name {}",
    "undo 7 --why {}",
]


@pytest.mark.parametrize("text", ['"the zebra secret"', '"Secret: the zebra"'])
@pytest.mark.parametrize("form", WITH_A_TEXT)
def test_no_text_that_ends_or_begins_with_the_word_is_published(pbta, ford, form, text):
    line = form.format(text)
    in_a_shell = readings_in(pbta.refused(line))
    (in_secret,), (as_it_is,) = ford.doubts(line)
    assert len(in_a_shell) == 2 and "--secret" in shlex.split(in_a_shell[0][0])
    assert "--secret" not in as_it_is
    ford.says(in_secret)
    entry = pbta("show last")
    assert entry["secret"] and "zebra secret" not in pbta.text("log")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("the abbot did it secret", "the abbot did it"),
        ("the abbot did it, secret!", "the abbot did it"),
        ("the abbot did it secret 🤫", "the abbot did it"),
        ("the abbot did it secert", "the abbot did it"),
        ("the abbot did it in secret", "the abbot did it"),
        ("the abbot did it. Hidden", "the abbot did it."),
        ("the abbot did it, GM's eyes only", "the abbot did it"),
        ("the abbot did it, hidden from the players", "the abbot did it"),
        ("the abbot did it, secret for now", "the abbot did it"),
        ("the abbot did it, don't tell the players", "the abbot did it"),
        ("the abbot did it, this is a secret", "the abbot did it, this is a secret"),
        ("the abbot did it, keep hidden", "the abbot did it, keep hidden"),
        ("it's the abbot! secret", "it's the abbot!"),
        ("secret the abbot did it", "the abbot did it"),
        ("private - the abbot did it", "the abbot did it"),
        ("hidden door behind the abbot", "hidden door behind the abbot"),
    ],
)
def test_each_reading_of_a_nearly_secret_note_records_what_it_says(pbta, ford, text, kept):
    (in_secret,), (as_it_is,) = ford.doubts(f"note {text}")
    ford.says(f"{in_secret} \n {as_it_is}")
    pbta.play(f"{in_secret} \n {as_it_is}")
    assert [(e["secret"], e["text"]) for e in pbta("log -n 4")] == [(True, kept), (False, text)] * 2


@pytest.mark.parametrize(
    "line",
    [
        "scene the crypt secret",
        "scene - the crypt secret",
        "cut to the crypt secret",
        "remember the crypt, gm only",
        "1d6 secret crypt",
        "new npc Hob, keeps the crypt, gm only",
        "ana spends 2 wealth for the crypt hidden",
        "ana finds a crypt key private",
    ],
)
def test_nor_is_it_in_other_words(pbta, ford, line):
    assert ford.refuses(line)


@pytest.mark.parametrize(
    "line",
    [
        "note it is the abbot's secret",
        "note the door is hidden",
        "note a secret door opens",
        "note he keeps it secret --open",
        "add place 'Hidden Valley' --sure \n scene Hidden Valley",
    ],
)
def test_the_story_may_speak_of_secrets(pbta, ford, line):
    ford.says(line)
    assert not pbta("show last")["secret"]


@pytest.mark.parametrize("line", ["note Bells", "scene Dawn", "ana fights 3,4", "ana xp", "new npc Hob"])
def test_open_is_a_flag_of_any_line(ford, line):
    assert (
        ford.reads(f"{line} --open").replace(" --open", "", 1)
        == ford.reads(line)
        != ford.reads(f"{line} --open")
    )
