import pytest

from host.storage.settings import RANGES
from tests.support.table import Evening, play_round


@pytest.mark.parametrize(("name", "value"), [(name, value) for name, ends in RANGES.items() for value in ends])
async def test_a_round_can_be_played_at_either_end_of_each_setting(name, value):
    async with Evening("facade", **{name: value}) as table:
        await play_round(table, "To Ben: you make good soup", "myself", "Ana", "Ana")
        assert table.last("scores")["round"] == 1
