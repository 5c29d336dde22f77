"""What a reader gets out of a campaign, in the few forms that these tests compare."""

from pathlib import Path

from tests.exports.reading import exported, files_in, rendered


def chronicle(pbta, flags=""):
    """Each heading, note and line of play in the Markdown export, as plain text, up to the sheets."""
    told = rendered(exported(pbta, "markdown", flags)).texts("h2", "h3", "p", "li")
    return told[: told.index("Characters")]


def told(pbta, flags=""):
    return "\n".join(chronicle(pbta, flags))


def recap(pbta, flags=""):
    return "\n".join(beat["text"] for beat in pbta(f"recap {flags}")["story"])


def notes_on(pbta, who, flags=""):
    return [note["text"] for note in pbta(f"sheet '{who}' {flags}")["notes"]]


def names(rows):
    return [row["name"] for row in rows]


def each(pbta, field, *characters):
    return [pbta.get(who, field) for who in characters]


def warnings(pbta, line):
    return " ".join(pbta(line)["warnings"])


def everything(pbta, flags):
    """All that these flags let someone read, refusals included, as one text."""
    readers = [
        "log", "sheet", "status", "recap", "recap --session 1", "gm", "rolls", "goal show", "diff 2",
        "find z --all", "sheet z", "sheet nobody", "log z", "sheet party", "query 'select * from entries'",
        *(f"list {what}" for what in ("cast", "places", "factions", "threats", "secrets")),
        *(f"{reader} '{name}'" for name in names(pbta(f"sheet {flags}")) for reader in ("sheet", "log")),
    ]  # fmt: skip
    results = [pbta.run(f"{reader} {flags} {form}") for reader in readers for form in ("", "--json")]
    Path("seen").mkdir(exist_ok=True)
    for form in ("markdown", "html", "partylog", "csv", "sqlite", "obsidian"):
        pbta(f"export {form} -o seen/{form} --force {flags}")
    files = (name + data.decode(errors="replace") for name, data in files_in("seen").items())
    return "\n".join((*(result.out + result.err for result in results), *files))
