"""A campaign whose every name and note tries to become markup, and whose secrets are easy to spot."""

SECRET = "Zugzwang"
TITLE = "<b>Vale</b>: #1 & *more*"
NAMES = [
    "<img src=x onerror=alert(1)>",
    "=SUM(1,2)",
    "../../up",
    "CON",
    "a/b",
    "a:b",
    "[[Bryn]] | **x** `y` $z$",
    'Zoë "the\\" O\'Neil: {{7*7}}',
    "1. 名" + "字" * 70,
    "a) => b -> c",
]
NOTES = [
    "<script>alert(2)</script>",
    "# Not a heading",
    "- not a list",
    "> not a quote",
    "```",
    "---",
    "![pic](x.png) [link](javascript:alert(3)) <https://example.invalid>",
    "&lt; &amp; \\* ~~struck~~ ==lit== %%hidden%% #tag",
    "[PC:Bryn|XP+9] @(Bryn) => wins",
    "two lines\n===\n    and no code\n\n| a | b |\n|---|---|",
]


def play_hostile(pbta):
    def run(*words):
        pbta.text(list(words))

    run("new", TITLE, "--game", "fantasy")
    run("add", "pc", "Bryn", "--set", "supplies=3")
    run("session", "start", NAMES[0], "--date", "2026-03-07")
    run("scene", NOTES[0])
    for name in NAMES:
        run("add", "pc", name)
        run("move", name, "get-answers", "--dice", "3,4", "--about", f"+{name};=1+1")
        run("goal", "add", name, f"To {name}"[:70], "--need", NOTES[6])
    for note in NOTES:
        run("note", "--", note)
    run("bond", "Bryn", "Home", NOTES[0])
    run("note", "A bell\x07 and a turn\u202e around")

    run("add", "npc", f"{SECRET} the Spy", "--secret")
    run("add", "clock", f"{SECRET} rising", "--secret")
    run("note", f"{SECRET} did it", "--secret")
    run("scene", f"The {SECRET} room", "--secret")
    run("move", "Bryn", "get-answers", "--dice", "6,6", "--about", f"Where is {SECRET}?", "--secret")
    run("goal", "add", "Bryn", f"Find {SECRET}", "--need", f"Ask about {SECRET}", "--secret")
    run("bond", "Bryn", SECRET, f"I serve {SECRET}", "--secret")
    run("gain", "Bryn", "wealth", "7777", "--secret")
    run("note", f"{SECRET} was never here", "--secret")
    run("undo", "--why", f"{SECRET} was")
