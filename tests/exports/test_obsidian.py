import json
import posixpath
import re
from pathlib import Path

from projections.exports import markdown
from projections.exports.vault import MANIFEST
from tests.exports.hostile import NAMES, SECRET, TITLE
from tests.exports.reading import files_in, rendered, split_note

LINK = re.compile(r"(?<!\\)\[\[([^\]|]*)(?:\|[^\]]*)?\]\]")


def vault(pbta, flags=""):
    pbta(f"export obsidian -o vault {flags}")
    found = files_in("vault").items()
    return {name[:-3]: split_note(data.decode()) for name, data in found if name.endswith(".md")}


def targets(notes, name):
    """Where a note's links lead. Only one that starts with `./` or `../` can't lead into a larger vault."""
    links = LINK.findall(notes[name][1])
    assert all(link.startswith(("./", "../")) for link in links)
    paths = (posixpath.join(posixpath.dirname(name), link.removesuffix(".md")) for link in links)
    return list(map(posixpath.normpath, paths))


def test_a_note_for_each_session_character_and_goal(tale):
    notes = vault(tale)
    assert set(notes) == {
        "Vale", "Sessions/Prologue", "Sessions/Session 1", "Sessions/Interlude 1", "Sessions/Session 2",
        "Sessions/Interlude 2", "Characters/Bryn", "Characters/Ila", "Goals/Build a boat",
    }  # fmt: skip
    assert notes["Sessions/Session 2"][0].items() >= {"session": 2, "date": "2026-03-14"}.items()
    assert notes["Goals/Build a boat"][0].items() >= {"who": "Bryn", "status": "under way"}.items()
    assert targets(notes, "Characters/Ila") == ["Sessions/Prologue", "Sessions/Session 1"]
    assert set(targets(notes, "Vale")) == set(notes) - {"Vale"}


def test_links_work_whatever_the_names_and_the_limits(hostile):
    for flags in ("", "--force --who Bryn --gm", "--force --session 1"):
        notes = vault(hostile, flags)
        assert {target for name in notes for target in targets(notes, name)} == set(notes)


def test_a_name_like_a_files_leads_to_its_own_note(tale):
    tale("add npc Bryn.md --open")
    assert {"./Characters/Bryn", "./Characters/Bryn.md.md"} <= set(LINK.findall(vault(tale)["Vale"][1]))


def test_threats_and_clocks_have_a_folder_that_goes_when_they_do(tale):
    tale.play("add threat Flood --secret\nadd clock Doom --secret")
    notes = vault(tale, "--gm")
    assert [notes[f"Threats/{name}"][0]["type"] for name in ("Flood", "Doom")] == ["threat", "threat"]
    vault(tale, "--force")
    assert not Path("vault/Threats").exists()


def test_a_name_inside_a_web_address_is_no_link(tale):
    tale("note 'Ila is at https://example.invalid/Bryn_the_Bold' --open")
    body = vault(tale)["Sessions/Interlude 2"][1]
    assert "[[../Characters/Ila|Ila]] is at <https://example.invalid/Bryn_the_Bold>" in body


def test_names_stay_text_in_front_matter_bodies_and_file_names(hostile):
    notes = vault(hostile)
    people = {front["title"]: name for name, (front, _) in notes.items() if front["type"] == "character"}
    assert set(people) == {"Bryn", *NAMES}
    assert {front["campaign"] for front, _ in notes.values()} == {TITLE}
    for name, (front, body) in notes.items():
        assert rendered(body).tags <= {"h1", "h2", "p", "ul", "li", "strong", "em", "br", "hr", "a"}
        assert set(rendered(body).texts("a")) <= {"https://example.invalid"}
        assert rendered(body).texts("h1") == [front["title"]]
        stem = Path(name).name
        assert not re.search(r'[<>:"\\|?*#^]|^\.|^CON$', stem)
        assert len(stem.encode()) < 200
    assert sorted(path.name for path in Path().iterdir() if path.name != ".state") == [
        "hostile.pbta",
        "vault",
    ]


def test_an_empty_folder_is_filled_and_any_other_needs_force(tale):
    Path("vault").mkdir()
    assert "Vale" in vault(tale)
    assert "--force" in tale.refused("export obsidian -o vault")
    assert "a file" in tale.refused("export obsidian -o vault/Vale.md --force")


def test_force_updates_only_the_notes_that_nobody_has_touched(tale):
    Path("vault/Characters").mkdir(parents=True)
    own = {"Characters/Ila.md": b"Mine from before", "Ideas.md": b"Mine too"}
    for name, data in own.items():
        Path("vault", name).write_bytes(data)
    assert tale("export obsidian -o vault --force")["kept"] == ["Characters/Ila.md"]

    own["Sessions/Session 1.md"] = Path("vault/Sessions/Session 1.md").read_bytes() + b"My remark"
    Path("vault/Sessions/Session 1.md").write_bytes(own["Sessions/Session 1.md"])
    tale("rename Bryn Brynja")
    for _ in range(2):
        said = tale.text("export obsidian -o vault --force")
        assert "Sessions/Session 1.md" in said
        found = files_in("vault")
        assert found.items() >= own.items()
        assert "Characters/Bryn.md" not in found
        assert b"Brynja" in found["Sessions/Session 2.md"]


def test_the_players_view_replaces_the_secrets_of_an_earlier_export(hostile):
    vault(hostile, "--gm")
    vault(hostile, "--force")
    assert SECRET not in repr(files_in("vault"))


def test_a_manifest_cannot_reach_outside_the_vault(tale):
    vault(tale)
    Path("diary.md").write_bytes(Path("vault/Vale.md").read_bytes())
    manifest = Path("vault", MANIFEST)
    manifest.write_text(json.dumps({"../diary.md": json.loads(manifest.read_text())["Vale.md"]}))
    vault(tale, "--force")
    assert Path("diary.md").exists()


def test_a_failure_leaves_no_vault_and_changes_no_note(tale, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    vault(tale)
    tale("rename Bryn Brynja")
    before = files_in()
    monkeypatch.setattr(markdown, "goal_lines", full_disk)
    for folder in ("vault", "other"):
        assert "No space left" in tale.refused(f"export obsidian -o {folder} --force")
    assert files_in() == before
    assert not Path("other").exists()
