import pytest

from tests.support.table import Evening, start_writing


async def players_after(*lines):
    async with Evening("facade", ()) as table:
        await table.say(*lines)
        await start_writing(table)
        return table.last("start")["players"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Hi, I'm Lucy, this is Ben, that's Grandma and he's Hannah."],
        ["I'm Lucy", "Hi, I'm Ben", "Grandma", "and I'm Hannah"],
        ["Lucy and Ben", "Lucy, Ben, Grandma and Hannah"],
        ["Lucy, Ben, Grandma and Anna", "Not Anna, Hannah"],
        ["Lucy, Ben, Tom, Grandma and Hannah", "Tom isn't playing"],
    ],
)
async def test_names_come_as_people_give_them(lines):
    assert await players_after(*lines) == ["Lucy", "Ben", "Grandma", "Hannah"]


async def test_one_at_a_time_goes_on_until_that_is_everyone():
    assert await players_after("Ana", "Ben", "Cy", "Di", "no", "Eve") == ["Ana", "Ben", "Cy", "Di", "Eve"]


@pytest.mark.parametrize(
    ("name", "reason"), [("Host", "my own name"), ("Myself", "pick yourself"), ("\u3164", "blank")]
)
async def test_a_name_that_cannot_work_is_refused_with_the_reason_and_the_rest_are_kept(name, reason):
    async with Evening("facade", ()) as table:
        assert reason in await table.say(f"Ana, Ben, {name}, Cy")
        assert "Ana, Ben, Cy and Di" in await table.say("Di")
