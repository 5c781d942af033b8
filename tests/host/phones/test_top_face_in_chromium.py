import pytest
from playwright.async_api import expect

from prompts.faces import load_faces
from tests.support.browser import LONG_NAMES, button, card, press, shown, tab_to
from tests.support.party import FOUR, OWN_DECK, Party

pytestmark = pytest.mark.asyncio(loop_scope="session")

BY_DESCRIPTION = {face.description: face.number for face in load_faces()}


async def face_made_by(party, phones, maker):
    """What the others see across the table: the face that the maker's phone describes."""
    description = load_faces()[party.state.hands[maker] - 1].description
    await expect(phones[maker].locator(".secret p")).to_have_text(description)
    return BY_DESCRIPTION[description]


async def next_turn(party, number):
    await party.until(lambda: party.state.round >= number or party.state.phase == "over")
    return party.state.phase != "over"


async def test_the_big_contest_with_a_blind_player_by_keyboard_alone(pages):
    async def key(phone, control):
        await tab_to(phone, control)
        await expect(control).to_be_enabled()
        await phone.keyboard.press("Enter")

    players = FOUR
    async with Party("contest", notes={**OWN_DECK, "by_clues": ["Di"]}) as party:
        screen, phones = await pages.screen(party), {}
        for name in players:
            phone = phones[name] = await pages.open(f"http://{party.invitation.address}/", has_touch=False)
            await tab_to(phone, phone.get_by_label("Room code"))
            await phone.keyboard.type(party.invitation.code + "\n")
            await pages.inspect(phone, "phone-seats", "Who are you?")
            await key(phone, button(phone, name))
            await expect(phone.locator("#who b")).to_have_text(name)
        await party.begin()
        await pages.inspect(screen, "screen-top-face-starter", "most original")
        await key(phones["Ana"], button(phones["Ana"], "Ana"))

        di, turn = phones["Di"], 1
        while await next_turn(party, turn):
            maker = party.state.active
            face = await face_made_by(party, phones, maker)
            if maker == "Di":
                await expect(di.locator("#announcer")).to_contain_text(load_faces()[face - 1].description)
            else:
                await pages.inspect(di, "phone-top-face-clues", f"Which is {maker}’s face?")
                await expect(di.locator("#announcer")).to_contain_text(f"{maker}'s face is one of")
                assert await di.locator(".card").count() == len(party.state.riddles["Di"].shortlist)
                await key(di, card(di, face))
            await expect(button(phones[maker], "TOP FACE!")).to_be_visible()
            await pages.inspect(phones[maker], "phone-top-face-secret")
            await key(phones[maker], button(phones[maker], "TOP FACE!"))
            finder = phones["Ben" if maker == "Ana" else "Ana"]
            await expect(finder.locator("h1")).to_contain_text(f"Find {maker}’s face!")
            if turn == 2:
                await pages.inspect(screen, "screen-contest", f"Find {maker}’s face!")
            await narrow_down_to(finder, face)
            await pages.inspect(finder, "phone-top-face-narrowed")
            await key(finder, card(finder, face))
            turn += 1

        await party.asked("again")
        assert party.all("winner")[0]["players"] == ["Di"], "a claim from the window beats any finger"
        await expect(di.locator("h1")).to_have_text("Di wins!")


async def narrow_down_to(phone, face):
    if not await phone.get_by_label("Eyes", exact=True).is_visible():
        await tab_to(phone, phone.get_by_text("Narrow by feature"))
        await phone.keyboard.press("Enter")
    eyes = phone.get_by_label("Eyes", exact=True)
    await tab_to(phone, eyes)
    while await eyes.input_value() != load_faces()[face - 1].features["eyes"]:
        await phone.keyboard.press("ArrowDown")
    assert await phone.locator("button.card").count() <= 6


async def test_the_infernal_race_for_eight_long_names(pages):
    first, finder, *rest = LONG_NAMES[3:] + LONG_NAMES[:3]
    async with Party("race", LONG_NAMES, notes=OWN_DECK, easy_mode=True, open_scores=True) as party:
        screen, phones, others = (
            await pages.screen(party),
            await pages.seat(party, first, finder),
            await party.sit(*rest),
        )
        await party.begin()
        await pages.inspect(phones[finder], "phone-top-face-starter", "most original")
        await press(phones[finder], first)
        await press(phones[first], "Ready")
        await party.asked("guess")
        passed = await face_made_by(party, phones, first)
        await press(phones[first], "Pass")
        await party.until(lambda: party.state.hands[first] != passed)
        wrong = (number for number in party.state.grid[::3] if number not in party.state.last_drawn)
        for other in others.values():
            await other.act("point", deal=party.state.deals, card=next(wrong), off_centre=0)
        await expect(screen.locator(".finger")).to_have_text([shown(name) for name in rest])
        await pages.inspect(screen, "screen-race")
        await pages.inspect(phones[finder], "phone-race-grid")
        await pages.inspect(phones[first], "phone-race-maker")
        await press(phones[first], "Swap")
        await party.until(lambda: not party.state.claims)
        await card(phones[finder], await face_made_by(party, phones, first)).tap()
        await party.until(lambda: party.state.finds and party.question)
        await run_the_sand_out(party)
        await pages.inspect(screen, "screen-race-last-card", "last card")
        await expect(screen.locator(".roster li", has_text=finder).locator("em")).to_have_text("1")
        await card(phones[finder], await face_made_by(party, phones, first)).tap()
        await party.until(lambda: party.all("scores"))
        while (await party.asked("ready", "again")).wait == "ready":
            await party.answer("ready", "ready")
            await run_the_sand_out(party)
            await party.answer("guess", "nobody")
        assert party.all("scores")[-1]["scores"] == dict.fromkeys(rest, 0) | {first: 2, finder: 2}
        await pages.inspect(screen, "screen-top-face-winner", f"{first} and {finder} share the win!")
        await pages.inspect(phones[first], "phone-top-face-winner", f"{first} and {finder} share the win!")


async def run_the_sand_out(party):
    await party.silence("shout" if party.state.variant == "all-nuts" else "guess")
    await party.until(lambda: party.state.phase in ("last_guess", "shout"))


async def test_all_nuts_for_eight_long_names(pages):
    first, second, third, *rest = LONG_NAMES
    async with Party("all-nuts", LONG_NAMES, notes=OWN_DECK, easy_mode=True, open_scores=True) as party:
        screen, phones, others = (
            await pages.screen(party),
            await pages.seat(party, first),
            await party.sit(second, third, *rest),
        )
        await party.begin()
        phone, number = phones[first], 1
        while await next_turn(party, number):
            await face_made_by(party, phones, first)
            await pages.inspect(phone, f"phone-all-nuts-ready-{min(number, 2)}", "Learn your faces")
            await pages.inspect(screen, f"screen-all-nuts-ready-{min(number, 2)}", "Learn your faces")
            await press(phone, "Ready")
            for other in others.values():
                await other.act("ready")
            await pages.inspect(phone, "phone-all-nuts-sand", "Make your face")
            await expect(screen.locator(".hourglass")).to_have_text("")
            await run_the_sand_out(party)
            await party.asked("shout")
            await expect(screen.locator("h1")).to_contain_text("Make your face")
            await press(phone, "TOP FACE!")
            await party.asked("matches")
            for picker, maker in zip(rest, rest[1:] + rest[:1], strict=True):
                await others[picker].act("point", card=party.state.hands[maker], off_centre=0)
            await expect(phone.locator(".finger")).to_have_count(len(rest))
            await pages.inspect(phone, "phone-all-nuts-picks", "Grab two cards!")
            await pages.inspect(screen, "screen-all-nuts-picks", "Grab two cards!")
            for maker in (second, third):
                await card(phone, party.state.hands[maker]).tap()
            for other in others.values():
                await other.act("done")
            number += 1
        await party.asked("again")
        each_round = {first: 2, second: 2, third: 2} | dict.fromkeys(rest, 3)
        assert party.all("scores")[-1]["scores"] == {name: points * (number - 1) for name, points in each_round.items()}
        await pages.inspect(screen, "screen-shared-win", "share the win!")


async def test_with_the_box_a_player_who_cannot_speak_shouts_and_reports_by_phone(pages):
    players = ("Ana", "Cy", *LONG_NAMES[2:])
    async with Party("contest", players, notes={"box": True, "own_deck": False}, open_scores=True) as party:
        screen, (ana,) = await pages.screen(party), (await pages.seat(party, "Ana")).values()
        await party.begin()
        await press(ana, "Ana")
        await press(ana, "TOP FACE!")
        await expect(button(ana, "Cy got it")).to_be_visible()
        await pages.inspect(ana, "phone-boxed")
        await press(ana, "Cy got it")
        await expect(screen.locator("main")).to_contain_text("Cy found Ana’s face")
        await pages.inspect(screen, "screen-boxed")
        await expect(ana.locator("#who")).to_contain_text("1 point")
