"""Downloading the exports and a backup."""

import io
import zipfile
from pathlib import Path
from urllib.parse import unquote
from urllib.request import ProxyHandler, build_opener

import pytest

from cli.commands.exports import FORMATS
from cli.web.downloads import KINDS, Downloads
from ledger.domain.errors import Refusal
from tests.web.hands import Hand


@pytest.fixture
def downloads(vale):
    vale.play("move Bryn evade --about Marigold \n move Ila evade --about Zugzwang --secret")
    return Downloads(next(Path().glob("*.pbta")))


def contents(file):
    if not file.name.endswith(".zip"):
        return file.data
    archive = zipfile.ZipFile(io.BytesIO(file.data))
    assert all(name.startswith(file.name.removesuffix(".zip") + "/") for name in archive.namelist())
    return b"".join(map(archive.read, archive.namelist()))


@pytest.mark.parametrize("kind", [*FORMATS, "backup"])
def test_a_file_has_the_secrets_only_if_its_name_says_so(downloads, kind):
    for secrets in ("", "yes"):
        file = downloads.prepare("Vale", {"kind": kind, "secrets": secrets})
        is_whole = bool(secrets) or kind in ("jsonl", "backup")
        assert file.name == f"vale-{'with-secrets' if is_whole else 'for-players'}{KINDS[kind].suffix}"
        assert b"Marigold" in contents(file) and (b"Zugzwang" in contents(file)) == is_whole


def test_a_damaged_campaign_gives_no_backup(downloads):
    file = next(Path().glob("*.pbta"))
    file.write_bytes(file.read_bytes().replace(b"Marigold", b"Marygold"))
    with pytest.raises(Refusal, match=r"No file was made\..*damaged"):
        downloads.prepare("Vale", {"kind": "backup"})


def test_only_the_gms_seat_can_fetch_one(downloads, serve, paths):
    seated, watching = serve("--play"), serve("--gm")
    ready = seated.ask(f"{paths()[None]}file?kind=jsonl")[2]
    link = ready.partition('href="')[2].partition('"')[0].replace("&amp;", "&")
    for server, path in ((seated, paths()["Bryn"]), (watching, watching.home)):
        for asked in (link, "file?kind=csv", "download?kind=csv", "download?kind=backup"):
            assert server.ask(path + asked)[0] == 403
    assert seated.ask(f"/{link}")[0] == 404 and seated.ask(f"{paths()[None]}file?kind=../x")[0] == 422
    assert "Zugzwang" in seated.ask(paths()[None] + link)[2]


def test_a_files_name_is_safe_whatever_the_title(pbta, serve, paths):
    pbta("""new '../Höhle: "a"; b=c/..' --game fantasy""")
    link = f"{serve('--play').address}{paths()[None]}download?kind=csv"
    with build_opener(ProxyHandler({})).open(link) as response:
        saved_as = unquote(response.headers["Content-Disposition"])
    assert saved_as == "attachment; filename*=UTF-8''höhle-a-b-c-for-players.csv"


def test_the_gm_saves_an_export_and_a_backup_that_opens(vale, downloads, serve, paths, new_page):
    gm = Hand(new_page(width=360, height=700, bypass_csp=True), serve("--play").address + paths()[None])

    def saved():
        faults.extend(gm.faults())
        with gm.page.expect_download() as download:
            gm.find("Save", "link").click()
        download.value.save_as(path := Path("saved", download.value.suggested_filename))
        gm.close()
        return path

    gm.go("Table")
    faults = gm.faults()
    gm.tap("Make the file")
    gm.sees("only what the players know. Left out: 1 secret entry.", "dialog")
    assert "Marigold" in saved().read_text("utf-8")
    gm.tap("A backup")
    gm.sees(fingerprint := vale("verify")["fingerprint"], "dialog")
    assert vale(f"-c {saved().as_posix()} verify")["fingerprint"] == fingerprint and faults == []


@pytest.mark.parametrize("kind", ["html --story", "markdown --story"])
def test_the_story_alone_has_the_notes_and_no_sheets(vale, downloads, kind):
    vale.play("note 'The ford is open' \n note Zugzwang --secret")
    data = downloads.prepare("Vale", {"kind": kind}).data
    assert (b"The ford is open" in data, b"Zugzwang" in data, b"Wealth" in data) == (True, False, False)
