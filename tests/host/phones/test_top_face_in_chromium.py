import re

from playwright.async_api import expect

from prompts.faces import load_faces
from tests.support.browser import button, chromium, press, tab_to
from tests.support.party import FOUR, OWN_DECK, Party

BY_DESCRIPTION = {face.description: face.number for face in load_faces()}


def card(phone, number):
    return button(phone, re.compile(rf"^{number}\. "))


async def face_made_by(party, phones, maker):
    """What the others see across the table: the face that the maker's phone describes."""
    description = load_faces()[party.state.hands[maker] - 1].description
    await expect(phones[maker].locator(".secret p")).to_have_text(description)
    return BY_DESCRIPTION[description]


async def next_turn(party, number):
    await party.until(lambda: party.state.round >= number or party.state.phase == "over")
    return party.state.phase != "over"


async def test_the_big_contest_with_a_blind_player_by_keyboard_alone():
    async def key(phone, control):
        await tab_to(phone, control)
        await expect(control).to_be_enabled()
        await phone.keyboard.press("Enter")

    players = FOUR
    async with Party("contest", notes={**OWN_DECK, "by_clues": ["Di"]}) as party, chromium() as pages:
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
        await pages.inspect(phones["Ana"], "phone-top-face-starter", "most original")
        await key(phones["Ana"], button(phones["Ana"], "Ana"))

        di, turn = phones["Di"], 1
        while await next_turn(party, turn):
            maker = party.state.active
            face = await face_made_by(party, phones, maker)
            if maker == "Di":
                await expect(di.locator("#announcer")).to_contain_text(load_faces()[face - 1].description)
            else:
                await pages.inspect(di, "phone-top-face-clues", f"Which is {maker}’s face?")
                await expect(di.locator("#announcer")).to_contain_text(f"{maker}’s face.")
                assert await di.locator(".card").count() == len(party.state.riddles["Di"].shortlist) < 12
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
        await pages.inspect(screen, "screen-top-face-winner", "Di wins!")
        await pages.inspect(di, "phone-top-face-winner", "Di wins!")


async def narrow_down_to(phone, face):
    if not await phone.get_by_label("Eyes", exact=True).is_visible():
        await tab_to(phone, phone.get_by_text("Narrow by feature"))
        await phone.keyboard.press("Enter")
    eyes = phone.get_by_label("Eyes", exact=True)
    await tab_to(phone, eyes)
    while await eyes.input_value() != load_faces()[face - 1].features["eyes"]:
        await phone.keyboard.press("ArrowDown")
    assert await phone.locator(".card").count() <= 6


async def test_the_infernal_race():
    players = (*FOUR, "Eve")
    async with Party("race", players, notes=OWN_DECK) as party, chromium() as pages:
        screen, phones = await pages.screen(party), await pages.seat(party, *players)
        await party.begin()
        await press(phones["Ben"], "Ana")
        for turn, maker in enumerate(players, start=1):
            await next_turn(party, turn)
            finder = "Cy" if maker != "Cy" else "Di"
            await press(phones[maker], "Ready")
            await party.asked("guess")
            if turn == 1:
                await pass_then_swap(party, pages, phones, screen)
            await card(phones[finder], await face_made_by(party, phones, maker)).tap()
            await party.until(lambda: party.state.finds and party.question)
            await run_the_sand_out(party)
            await pages.inspect(screen, "screen-race-last-card", "last card")
            await card(phones[finder], await face_made_by(party, phones, maker)).tap()
        await party.asked("again")
        assert party.all("scores")[-1]["scores"] == {"Ana": 2, "Ben": 2, "Cy": 10, "Di": 4, "Eve": 2}
        await pages.inspect(screen, "screen-race-winner", "Cy wins!")


async def pass_then_swap(party, pages, phones, screen):
    first = await face_made_by(party, phones, "Ana")
    await press(phones["Ana"], "Pass")
    await party.until(lambda: party.state.hands["Ana"] != first)
    second = await face_made_by(party, phones, "Ana")
    wrong = (number for number in (8, 15, 22, 30) if number != second)
    for guesser in ("Ben", "Di", "Eve"):
        await card(phones[guesser], next(wrong)).tap()
    await expect(screen.locator(".finger")).to_have_count(3)
    await pages.inspect(screen, "screen-race")
    await pages.inspect(phones["Ben"], "phone-race-grid")
    await pages.inspect(phones["Ana"], "phone-race-maker")
    await press(phones["Ana"], "Swap")
    await party.until(lambda: party.state.hands["Ana"] != second)


async def run_the_sand_out(party):
    await party.silence("shout" if party.state.variant == "all-nuts" else "guess")
    await party.until(lambda: party.state.phase in ("last_guess", "shout"))


async def test_all_nuts():
    async with Party("all-nuts", notes=OWN_DECK) as party, chromium() as pages:
        screen, phones = await pages.screen(party), await pages.seat(party, *FOUR)
        await party.begin()
        ana, number = phones["Ana"], 1
        while await next_turn(party, number):
            faces = {player: await face_made_by(party, phones, player) for player in FOUR}
            await pages.inspect(ana, "phone-all-nuts-ready", "Learn your faces")
            for phone in phones.values():
                await press(phone, "Ready")
            await pages.inspect(ana, "phone-all-nuts-sand", "Make your face")
            if number == 2:
                await pages.inspect(screen, "screen-all-nuts", "Make your face")
            await expect(screen.locator(".hourglass")).to_have_text("")
            await run_the_sand_out(party)
            await party.asked("shout")
            await expect(screen.locator("h1")).to_contain_text("Make your face")
            await press(phones["Di"], "TOP FACE!")
            await pages.inspect(ana, "phone-all-nuts-picks", "Grab two cards!")
            duds = (dud for dud in party.state.grid if dud not in faces.values())
            picks = {"Ana": (faces["Ben"], faces["Cy"]), "Ben": (faces["Ana"], next(duds))}
            for player, phone in phones.items():
                for pick in picks.get(player) or (next(duds), next(duds)):
                    await card(phone, pick).tap()
            number += 1
        await party.asked("again")
        assert party.all("scores")[-1]["scores"] == {"Ana": 8, "Ben": 6, "Cy": 4, "Di": 0}
        await pages.inspect(ana, "phone-all-nuts-winner", "Ana wins!")


async def test_with_only_a_laptop_the_face_shows_while_the_others_shut_their_eyes():
    async with Party("contest", notes=OWN_DECK) as party, chromium() as pages:
        screen = await pages.screen(party)
        await party.begin()
        await party.answer("starter", "Ana")
        await pages.inspect(screen, "screen-eyes-shut", "Eyes shut, all but Ana")
        await expect(screen.locator(".peek")).to_have_count(0)
        await party.silence("ready")
        face = load_faces()[party.state.hands["Ana"] - 1]
        await expect(screen.locator(".peek")).to_contain_text(face.description)
        await pages.inspect(screen, "screen-peek")
        await party.answer("ready", "ready")
        await party.answer("shout", "top face")
        await party.answer("guess", f"Ben, {face.number}")
        await party.until(lambda: party.all("scores"))
        assert party.all("scores")[0]["scores"] == {"Ana": 1, "Ben": 2, "Cy": 0, "Di": 0}


async def test_with_the_box_a_player_who_cannot_speak_shouts_and_reports_by_phone():
    async with Party("contest", notes={"box": True, "own_deck": False}) as party, chromium() as pages:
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
