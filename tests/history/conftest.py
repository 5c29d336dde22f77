import os

import pytest

from tests.history.random_play import GAMES, RandomPlay
from tests.history.snapshots import snapshot_every

SEEDS = range(int(os.environ.get("PBTA_SEEDS", "3")))


@pytest.fixture(
    params=[(game, seed) for game in GAMES for seed in SEEDS], ids=lambda pair: "{}-{}".format(*pair)
)
def game_and_seed(request, monkeypatch):
    """A failure replays from the seed in the test's name."""
    snapshot_every(4, monkeypatch)
    return request.param


@pytest.fixture
def table(game_and_seed):
    play = RandomPlay.start("random.pbta", *game_and_seed)
    yield play
    play.campaign.close()
