"""The main paths in the two other engines. WebKitGTK shares Safari's engine, but is not an iPhone."""

import pytest

from tests.support.browser import LAYOUT_FAULTS, LONG_NAMES
from tests.support.other_browsers import firefox, webkit
from tests.support.party import OWN_DECK, Party

FIRST, SECOND, *REST = LONG_NAMES
# Plays every animation again, step by step, so that the result does not depend on the moment of looking.
WIDEST_OVERHANG_IN_MOTION = """
    const elements = [...document.querySelectorAll("main *")];
    elements.forEach(({ style }) => (style.animationName = "none"));
    document.getAnimations(); // applies the change, or nothing would start again
    elements.forEach(({ style }) => (style.animationName = ""));
    const animations = document.getAnimations();
    const overhangs = Array.from({ length: 10 }, (_, step) => {
        animations.forEach((each) => (each.currentTime = (each.effect.getComputedTiming().endTime * step) / 10));
        return document.documentElement.scrollWidth - innerWidth;
    });
    animations.forEach((each) => each.finish());
    return Math.max(...overhangs);
"""


async def join(open_window, party):
    others = await party.sit(SECOND, *REST)
    screen = await open_window(party.invitation.link("screen"), 1280, 720)
    phone = await open_window(party.invitation.link(), 360, 560)
    await phone.tap(FIRST)
    await phone.shows("You’re in")
    await party.begin()
    return screen, phone, others


async def assert_all_fits(*windows):
    for window in windows:
        await window.until("return document.fonts.status === 'loaded'")
        assert await window.evaluate(WIDEST_OVERHANG_IN_MOTION) <= 0
        assert await window.evaluate(f"dispatchEvent(new Event('resize')); return (\n{LAYOUT_FAULTS})()") == []


@pytest.mark.parametrize("engine", [firefox, webkit])
async def test_a_round_of_facade_and_of_all_nuts(engine, tmp_path):
    async with engine(tmp_path) as open_window:
        async with Party("facade", LONG_NAMES, flags="off") as party:
            screen, phone, others = await join(open_window, party)
            await phone.type("Your compliment", "Fine soup")
            await phone.tap(SECOND)
            await phone.tap("Hand it in")
            await phone.shows("Sealed")
            for player, other in others.items():
                await other.act("hand_in", round=1, target=player, text="I am a treasure. " * 17, anyway=True)
            await party.asked("veto_window")
            await screen.shows("Fine soup", ".letters")
            await assert_all_fits(screen, phone)
            await phone.tap("Go on")
            await phone.shows("3 petals", ".score")
        await phone.shows("The host has stopped")
        async with Party("all-nuts", LONG_NAMES, notes=OWN_DECK) as party:
            screen, phone, others = await join(open_window, party)
            await phone.shows("Learn your faces")
            await phone.tap("Ready")
            for other in others.values():
                await other.act("ready")
            await party.silence("shout")
            await party.until(lambda: party.state.phase == "shout" and party.question)
            await phone.tap("TOP FACE!")
            await phone.shows("Grab two cards!")
            await phone.tap(f"{party.state.hands[SECOND]}. ")
            await screen.shows(FIRST, ".finger")
            await assert_all_fits(screen, phone)
            await party.until(lambda: party.state.claims)  # a finger shows a moment before it counts
            await party.answer("matches", "that's all")
            await phone.shows("1 point", ".score")
