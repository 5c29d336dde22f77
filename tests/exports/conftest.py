import shutil

import pytest

from tests.driver import Pbta
from tests.exports.hostile import play_hostile


def _prepared(tmp_path_factory, name, play):
    folder = tmp_path_factory.mktemp(name)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.delenv("PBTA_CAMPAIGN", raising=False)
        play(Pbta())
    (path,) = folder.glob("*.pbta")
    return path


def _play_tale(pbta):
    """Two sessions and the days around them, with a correction of each kind. Entries are numbered here."""
    lines = {
        1: "new Vale --game fantasy",
        2: "add pc Bryn --set wealth=20 --set supplies=4",
        3: "add pc Ila --set supplies=2",
        4: "session start Arrival --date 2026-03-07",
        5: "scene 'The gate'",
        6: "note 'Rain on the wall, and Ila shivering.'",
        7: "move Bryn fight --dice 3,3 --if protected",
        8: "gain Ila xp 2",
        9: "pick blow --on 7",
        10: "move Ila evade --dice 1,2",
        11: "undo",
        12: "move Ila evade --dice 9 --mod -1",
        13: "session end",
        14: "note 'A quiet week goes by.' --open",
        15: "session start Below --date 2026-03-14",
        16: "scene 'The cellar'",
        17: "move Bryn overcome --dice 1,1",
        18: "fix 17 --dice 6,5",
        19: "spend Bryn supplies 1",
        20: "mark Bryn roughed-up 2",
        21: "session end",
        22: "goal add Bryn 'Build a boat' --need Timber --need Tar",
        23: "goal done 1.1",
    }
    for number, line in lines.items():
        assert pbta(line)["entry"] == number


@pytest.fixture(scope="session")
def _tale_file(tmp_path_factory):
    return _prepared(tmp_path_factory, "tale", _play_tale)


@pytest.fixture(scope="session")
def _hostile_file(tmp_path_factory):
    return _prepared(tmp_path_factory, "hostile", play_hostile)


@pytest.fixture
def tale(pbta, _tale_file):
    shutil.copy(_tale_file, "vale.pbta")
    return pbta


@pytest.fixture
def hostile(pbta, _hostile_file):
    shutil.copy(_hostile_file, "hostile.pbta")
    return pbta
