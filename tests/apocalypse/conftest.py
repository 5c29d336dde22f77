import shutil
from contextlib import chdir

import pytest

from tests.driver import Pbta


@pytest.fixture(scope="package")
def _made_once(tmp_path_factory):
    file = tmp_path_factory.mktemp("apocalypse") / "waste.pbta"
    with chdir(file.parent):
        for line in (
            "new Waste --game apocalypse",
            "add pc Keeler --set cool=1 --set hard=2 --set hot=-2 --set sharp=-1 --set weird=3"
            " --set barter=4",
            "add pc Marie --set hx.Keeler=2",
            "add npc Dremmer --set weapon=2",
            "session start",
        ):
            Pbta()(f"-c {file.name} {line}")
    return file


@pytest.fixture
def waste(pbta, _made_once):
    """Keeler, with a different number in each stat; Marie, with Hx+2 for him; and Dremmer. Next is #6."""
    shutil.copy(_made_once, _made_once.name)
    return pbta
