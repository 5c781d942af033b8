"""Real Chromium at the size of a phone or a TV. Any error in a page, or request to another host, fails the test."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

from tests.support.party import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True}  # the smallest that is promised
TV = {"viewport": {"width": 1280, "height": 720}}
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
NO_TRAFFIC_OF_ITS_OWN = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
AXE_VIOLATIONS = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html.slice(0, 200)}`));
}"""
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
HOLD_TIMERS = """() => {
    const { setTimeout, clearTimeout } = window;
    const [held, start] = [new Map(), performance.now()];
    let count = 1e6;
    performance.now = () => start;
    window.setTimeout = (action, wait) => held.set(++count, [action, wait]) && count;
    window.clearTimeout = (id) => held.delete(id) || clearTimeout(id);
    window.pass = (time) => held.forEach(([action, wait], id) => wait <= time && held.delete(id) && action());
    window.releaseTimers = () => {
        delete performance.now;
        Object.assign(window, { setTimeout, clearTimeout }).pass(Infinity);
    };
}"""
LONG_NAMES = (
    "Christopher Anderson",
    "Christopher Robinson",
    "Bartholomew",
    "Maria Magdalena de los Santos Fernandez",
    "Wolfeschlegelsteinhausenbergerdorff Sr",
    "Wolfeschlegelsteinhausenbergerdorff Jr",
    "Great-Grandmother Wilhelmina",
    "Anastasia+Maximilian",
)

expect.set_options(timeout=PATIENCE * 1000)


def installed_chromium():
    """The headless shell costs far less for each page. None leaves it to Playwright's own."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@asynccontextmanager
async def launched_chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(
            executable_path=installed_chromium(), args=["--disable-gpu", *NO_TRAFFIC_OF_ITS_OWN]
        )


@asynccontextmanager
async def chromium():
    """For a test on its own. Those in tests/host/phones share a browser, through the fixture `pages`."""
    async with launched_chromium() as browser, Pages(browser) as pages:
        yield pages


class Pages:
    def __init__(self, browser):
        self.browser = browser
        self.faults = []
        self._inspected = set()

    async def __aenter__(self):
        return self

    async def __aexit__(self, failure, *_):
        await asyncio.gather(*(context.close() for context in self.browser.contexts))
        assert failure or not self.faults, "\n".join(self.faults)

    async def open(self, link, device=PHONE, **options):
        context = await self.browser.new_context(**{**device, "reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", self._note_error)  # also of a page that this one opens
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or self.faults.append(request.url))
        await page.goto(link)
        return page

    def _note_error(self, message):
        host_has_gone = re.search("WebSocket connection to|net::ERR_(CONNECTION|SOCKET|EMPTY)", message.text)
        if message.type == "error" and not host_has_gone:
            self.faults.append(message.text)

    async def screen(self, party, **options):
        return await self.open(party.invitation.link("screen"), TV, **options)

    async def seat(self, party, *names, **options):
        phones = {}
        for name in names:
            phones[name] = await self.open(party.invitation.link(), **options)
            await press(phones[name], shown(name))
            await expect(phones[name].locator("#who b")).to_have_text(shown(name))
        return phones

    async def inspect(self, page, name, title=None):
        """Once for each name: no axe violation, and nothing cut or out of reach. SCREENSHOTS=FOLDER keeps a picture."""
        if title:
            await expect(page.locator("h1")).to_contain_text(title)
        if name in self._inspected:
            return
        self._inspected.add(name)
        await page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        if folder := os.environ.get("SCREENSHOTS"):
            await page.screenshot(path=Path(folder, f"{name}.png"))
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(Axe().axe_script)
        self.faults += [f"{name}: {violation}" for violation in await page.evaluate(AXE_VIOLATIONS, RULES)]
        for _ in range(20):  # frames may still be on their way, so only a fault that stays counts
            if not (faults := await page.evaluate(LAYOUT_FAULTS)):
                break
            await page.wait_for_timeout(250)
        self.faults += [f"{name}: {fault}" for fault in faults]


def shown(name):
    return name.replace("+", " & ")


def card(phone, number):
    return button(phone, re.compile(rf"^{number}\. "))


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


async def press(page, name):
    await button(page, name).click()


async def type_to_the_host(phone, text):
    await open_menu(phone)
    await phone.get_by_label("Type instead of speaking").fill(text)
    await phone.keyboard.press("Enter")


async def open_menu(phone, section=None):
    if not await phone.locator(".menu[open]").count():
        await phone.get_by_text("Commands and settings").click()
    if section and not await phone.locator(".section[open] > summary", has_text=section).count():
        await phone.locator(".section > summary", has_text=section).click()


async def from_menu(phone, section, label, **fields):
    """Fields go by their slots. The two of `players` are `one` and `other`."""
    await open_menu(phone, section)
    await button(phone.locator("#menu"), label).click()
    for name, value in fields.items():
        field = phone.locator(f"#menu [name={name}]")
        await (field.fill(str(value)) if name in ("text", "number") else field.select_option(label=value))
    if fields:
        await press(phone, "Tell the host")
    await expect(phone.locator(".menu[open]")).to_have_count(0)


async def write(phone, target, text):
    await phone.get_by_label("Your compliment").fill(text)
    await phone.get_by_role("radio", name=shown(target), exact=True).check()


async def hand_in(phone, target, text):
    await write(phone, target, text)
    await press(phone, "Hand it in")


async def double_tap(page, control, between=None):
    """200 ms apart on the page's own clock, however busy the machine is. `between` waits for the first to show."""
    await control.tap(trial=True)
    box = await control.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await page.evaluate(HOLD_TIMERS)
    await page.touchscreen.tap(*point)
    if between:
        await between()
    await page.evaluate("window.pass(200)")
    await page.touchscreen.tap(*point)
    await page.evaluate("window.releaseTimers()")


async def tab_to(page, control):
    """By keyboard alone."""
    await expect(control).to_be_visible()
    for _ in range(100):
        if await control.evaluate("control => control === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")
