"""What the index should hold and answer, worked out without it."""

import re
from contextlib import closing

import pytest
from msgspec.structs import replace

from ledger.domain import fields
from projections.entries.narrator import Narrator
from projections.exports import audit, markdown, page
from projections.index import history, labels, notes, projector, reading, schema, search, store, why
from projections.luck import luck
from projections.story.selection import Selection
from projections.words.letters import plain


def audiences(campaign):
    """The GM's view, the players', and that of one player."""
    pcs = campaign.view(players=True).state().active("pc")
    readers = [campaign.view(players=True, reader=(pc.id,)) for pc in pcs[:1]]
    return [campaign.view(), campaign.view(players=True), *readers]


def contents(index):
    """All that an index holds, less the numbers that only say when a row was written."""
    found = {}
    for table, columns in (schema.WORDED | schema.FOLDED).items():
        kept = ", ".join(f"[{name}]" for name in columns if name not in ("id", "batch"))
        order = "entry, who, field" if table == "outcomes" else "entry, rowid"
        found[table] = index.execute(f"SELECT {kept} FROM {table} ORDER BY {order}").fetchall()
    index.execute("CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, search_fts, instance)")
    return found | {"terms": index.execute("SELECT * FROM terms").fetchall()}


def check_equals_a_replay(view):
    with reading.index_of(view) as kept, closing(store.connect()) as fresh:
        projector.catch_up(fresh, view)
        ours, theirs = contents(kept), contents(fresh)
    for table in theirs:
        assert ours[table] == theirs[table], table


def _from_digests(view):
    return [
        "".join(markdown.document(Selection(view))),
        "".join(markdown.document(Selection(view), mechanics=True)),
        "".join(markdown.document(Selection(view, only_story=True))),
        "".join(page.document(Selection(view))),
        luck(view, history.Filter(), "session"),
    ]


def check_digests(view):
    """The exports and luck, against the same with nothing kept."""
    ours = _from_digests(view)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "from_a_file", lambda *_: None)
        assert ours == _from_digests(view)
    rolls = [replace(one, deeds=[], details=[]) for one in history.between(view, rolls_only=True) if one.roll]
    assert [row.view for _, row in audit.rows(Selection(view))] == rolls


def _with_corrections(view, passes):
    wanted, found = set(), []
    for entry, account in zip(view.entries(), history.between(view), strict=True):
        if entry.number in wanted or passes(entry, account):
            wanted.update((entry.undone_by, *entry.revised_by))
            found.append(account)
    return found


def check_filters(view):
    narrator, everything = Narrator(view), list(history.between(view))
    for who in view.state().characters:
        expected = _with_corrections(view, lambda s, _, who=who: who in labels.concerned(narrator, s))
        assert list(history.log(view, history.Filter(who=who))) == expected
    for session in view.state().sessions:
        expected = _with_corrections(view, lambda _, told, number=session.number: told.session == number)
        assert list(history.log(view, history.Filter(sessions=frozenset([session.number])))) == expected
    for move in {account.move for account in everything} - {""}:
        expected = [one for one in history.between(view, rolls_only=True) if one.move == move]
        assert list(history.log(view, history.Filter(move=move), rolls_only=True)) == expected


def words_said(view):
    said = " ".join(part for account in history.between(view) for part in account.words())
    return sorted(set(re.findall("[a-z]{3,}", said.lower())) - {"and"})


def check_searches(view, words):
    narrator, state = Narrator(view), view.state()
    texts = {}
    for entry in view.story():
        if entry.events and not entry.undone_by:
            told = narrator.told(entry.number, entry.events)
            named = (*narrator.named_in(entry), *(n.id for deed in told.deeds for n in deed.mentions()))
            sheets = [state.characters[who] for who in named if who in state.characters]
            every_name = (name for sheet in sheets for name in (sheet.name, *sheet.former_names))
            texts[entry.number] = plain(" ".join((*told.words(), *every_name)))
    for word in words:
        part = word[1:]  # any part of a word will do for the log
        expected = _with_corrections(view, lambda _, a, part=part: _has(a, part))
        assert expected and list(history.log(view, history.Filter(text=part))) == expected, word
        start = word.rstrip("s") or word
        expected = [number for number, text in texts.items() if re.search(rf"\b{start}", text)]
        assert [account.entry for account in search.find(view, start).entries] == expected, word


def _has(account, letters):
    return letters in re.sub("['’\"“”‘]", "", " ".join(account.words()).lower().replace("&", "and"))


def check_why(view, choose=list):
    state = view.state()
    asked = [
        (sheet.id, name)
        for sheet in state.all_ever()
        for name in {*sheet.values, *fields.every(state, sheet)}
    ]
    held = sorted((who, name) for who, name in asked if name in state.characters[who].values)
    for who, name in (*choose(held), *choose(sorted(set(asked) - set(held)))):
        expected = [(entry.number, value) for entry, value in why.replayed(view, who, name)]
        assert [(step.entry, step.value) for step in why.why(view, who, name)] == expected, (who, name)


def check_notes(view):
    narrator = Narrator(view)
    written = [s for s in view.story() if s.events and not s.undone_by and narrator.account(s).kind == "note"]
    for sheet in view.state().characters.values():
        expected = {entry.number for entry in written if sheet.id in narrator.named_in(entry)}
        assert {note.entry for note in notes.lore_of(view, sheet).notes} == expected
