"""The manual's examples run, and its reference is the program's own help."""

import io
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import get_args

import pytest

import ledger
import projections
from cli import app, registry
from cli.reference import reference
from ledger.entry import Correction
from ledger.mechanics import EVENTS
from ledger.rulesets.move import Effect
from ledger.rulesets.types import RulesetPart
from projections.index.labels import event_name
from projections.index.schema import TABLES
from tests.driver import PROGRAM, ROOT, Pbta

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
PYTHON = ROOT / "docs/reference/python.md"
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
EXAMPLE = re.compile(r"^(\$ pbta|pbta>) (.*?)(?=^\$ pbta |^pbta> |\Z)", re.DOTALL | re.MULTILINE)


@pytest.fixture(scope="module")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.pbta"
    Pbta()(["-c", path, "demo"])
    return path


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_a_pages_examples_print_what_it_shows(pbta, monkeypatch, demo_file, page):
    """`$ pbta` is the shell, and `pbta>` the prompt. A block whose first line is `# NAME.ext` is a file."""
    if "$ pbta new " not in page.read_text("utf-8"):
        shutil.copy(demo_file, "demo.pbta")
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if named := re.match(r"# (\S+\.(?:toml|play))\n", text):
            Path(named[1]).write_text(text, "utf-8")
        for where, example in EXAMPLE.findall(text) if language == "console" else ():
            line, *shown = example.replace("\\\n", " ").splitlines()
            monkeypatch.setattr("sys.stdin", io.StringIO(line if where == "pbta>" else ""))
            result = pbta.run("play" if where == "pbta>" else shlex.split(line, comments=True))
            printed = (result.out + result.err).splitlines()
            assert result.code == 0 or shown, f"{line}: {result.err}"
            assert [want for want in shown if not any(want.strip() in got for got in printed)] == [], printed


def test_each_line_in_the_readmes_table_works_after_its_session(pbta, monkeypatch):
    text = (ROOT / "README.md").read_text("utf-8")
    session = re.findall(r"^pbta> (.*)", text, re.MULTILINE)[:-2]
    table = text.partition("| Type at the prompt |")[2].partition("\n\n")[0]
    lines = re.findall(r"`(.*?)`", table)
    assert len(lines) > 10
    pbta("new Vale")
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(session)))
    pbta.text("play")
    for number, line in enumerate(lines):
        shutil.copy("vale.pbta", f"{number}.copy")
        monkeypatch.setattr("sys.stdin", io.StringIO(line))
        assert pbta.text(f"-c {number}.copy play"), line


def test_the_python_examples_run_and_their_assertions_hold(pbta):
    blocks = [text for language, text in BLOCK.findall(PYTHON.read_text("utf-8")) if language == "python"]
    for text in blocks:
        exec(compile(text, PYTHON.name, "exec"), {})
    assert pbta.get("Bryn", "wealth") == 3


def test_the_python_page_names_all_that_the_packages_offer():
    words = set(re.findall(r"\w+", PYTHON.read_text("utf-8")))
    assert {*ledger.__all__, *projections.__all__} <= words


def test_each_request_takes_the_arguments_that_the_python_page_gives_it():
    section = PYTHON.read_text("utf-8").partition("### Requests")[2].partition("### Errors")[0]
    calls = re.findall(r"`([A-Z]\w+)\((.*?)\)`", section)
    assert len(calls) == 21
    for name, arguments in calls:
        positional, _, keywords = (re.findall(r"(\w+)(?:=\S+)?", part) for part in arguments.partition("*"))
        parts = getattr(ledger.requests, name).__struct_fields__
        assert (list(parts[: len(positional)]), set(keywords) - set(parts)) == (positional, set()), name


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text("utf-8")))
    assert [link for link in links if not resolves(link)] == []


def test_the_pages_that_the_source_names_exist():
    files = [
        file
        for package in ("ledger", "projections", "cli", "bench")
        for file in (ROOT / package).rglob("*")
        if file.suffix in (".py", ".toml")
    ]
    named = {page for file in files for page in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_the_reference_is_up_to_date():
    assert (ROOT / "docs/reference/commands.md").read_text("utf-8") == reference(), "run: make reference"


def test_the_reference_explains_each_shared_flag_that_it_names():
    text = reference()
    named = set(re.findall(r"--[\w-]+", " ".join(re.findall(r"^Also `.*", text, flags=re.MULTILINE))))
    assert named == set(re.findall(r"^\| `(--[\w-]+)", text.partition("\n## ")[0], flags=re.MULTILINE))


def test_the_help_and_the_page_of_query_name_every_table():
    for text in (app.command("query").help, (ROOT / "docs/reference/query.md").read_text("utf-8")):
        assert set(TABLES) <= set(re.findall(r"\w+", text))


def test_the_rulesets_page_names_every_key_and_every_effect():
    def parts(base):
        return [part for one in base.__subclasses__() for part in (one, *parts(one))]

    keys = {key for part in parts(RulesetPart) for key in part.__struct_fields__} - {"is_a_track"}
    effects = set(get_args(Effect.__annotations__["do"]))
    code = re.findall(r"`(.+?)`", (ROOT / "docs/reference/rulesets.md").read_text("utf-8"))
    assert len(keys) > 150 and len(effects) > 30
    assert (keys | effects) - set(re.findall(r"[\w-]+", " ".join(code))) == set()


def test_every_page_is_listed_in_the_readme():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_every_event_is_in_the_format_page():
    page = (ROOT / "docs/reference/format.md").read_text("utf-8")
    assert [
        name for name in map(event_name, (*EVENTS, *get_args(Correction))) if f"`{name}`" not in page
    ] == []


TABLE = """\
new Vale
add pc Bryn --playbook warden --set wealth=9
add pc Ila --playbook hedge-witch
add npc Ogre --set hp=4
add clock Flood
session start
goal add Bryn Tower --need Leave --need Stone
bryn roughed-up
bryn gear
session end
bryn fight 3,4
"""
IN_A_SESSION = ("session end", "session absent", "session present")


@pytest.mark.parametrize("name", [name for name in registry.COMMANDS if name != "serve"])
def test_each_commands_help_has_an_example_that_works(pbta, monkeypatch, name):
    monkeypatch.setattr("sys.stdin", io.StringIO("bryn xp\n"))
    Path("notes.play").write_text("bryn xp\n")
    Path("table.play").write_text(TABLE + ("session start\n" if name in IN_A_SESSION else ""))
    shutil.copy(ROOT / "campaigns/house.toml", "house.toml")
    pbta("run table.play")
    if name in ("heal", "highlight"):
        Path("table.play").write_text("new A --game apoc\nadd pc Keeler --set harm=2\nadd pc Marie\n")
        pbta("-c apocalypse.pbta run table.play")
    assert "Example: pbta " in pbta.text(f"{name} --help")
    for example in app.command(name).help.partition("Example: ")[2].split("&&"):
        assert pbta.text(example.strip().removeprefix("pbta "))


def test_the_tours_mechanic_takes_its_three_files_and_no_others(tmp_path):
    copy = tmp_path / "copy"
    for package in ("ledger", "projections", "cli"):
        shutil.copytree(ROOT / package, copy / package)
    tour = (ROOT / "docs/internals/inside.md").read_text("utf-8")
    files = re.findall(r"```py\n# (\S+)\n(.*?)```", tour, re.DOTALL)
    for path, text in files:
        (copy / path).write_text(text, "utf-8")

    def pbta(*words):
        environment = os.environ | {"PYTHONPATH": str(copy), "PYTHONIOENCODING": "utf-8"}
        done = subprocess.run([*PROGRAM, *words], capture_output=True, encoding="utf-8", env=environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    Path("vale.play").write_text("""
        new Vale --game fantasy
        add pc Bryn
        swear Bryn "I will ring it"
        fix last --text "I will see it rung"
        swear Bryn "I serve the drowned" --secret
    """)
    pbta("run", "vale.play")
    assert len(files) == 3 and pbta("get", "Bryn", "xp").startswith("2")
    for view in (("sheet", "Bryn"), ("find", "will"), ("log",)):
        seen = pbta(*view, "--players")
        assert "I will see it rung" in seen and "ring it" not in seen and "drowned" not in seen
