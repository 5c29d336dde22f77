from pathlib import Path

import pytest

_MADE = {}


@pytest.fixture
def vale(request, pbta):
    """The usual Vale, played once and then copied, since hundreds of tests here start from it."""
    file = Path("vale.pbta")
    if file not in _MADE:
        request.getfixturevalue("vale")
        _MADE[file] = file.read_bytes()
    else:
        file.write_bytes(_MADE[file])
    return pbta
