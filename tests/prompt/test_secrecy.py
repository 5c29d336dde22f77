"""A secret flag that is nearly right never yields a public entry."""

import pytest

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
