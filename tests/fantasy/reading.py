"""Ways of reading a campaign that the tests of several subjects share."""

import shlex


def sheet(pbta, who, flags=""):
    return pbta(f"sheet {shlex.quote(who)} {flags}")


def values(pbta, who, *names):
    fields = sheet(pbta, who)["fields"]
    return tuple(fields[name] for name in names)


def lines(pbta, who, kind):
    """The bonds, keys, wards and so on of one kind, as name → text."""
    return {line["name"]: line["text"] for line in sheet(pbta, who)["features"] if line["kind"] == kind}


def carrying(pbta, who):
    return {item["name"]: item["count"] for item in sheet(pbta, who)["items"]}


def warnings(answer):
    return " ".join(answer["warnings"])


def prose(pbta, line):
    """What a command prints, with its line breaks and alignment taken out."""
    return " ".join(pbta.text(line).split())
