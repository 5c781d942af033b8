"""The system's Firefox and WebKit, which Playwright cannot drive, over the W3C's two WebDriver protocols."""

import asyncio
import json
import os
import shutil
import socket
from contextlib import asynccontextmanager, suppress
from itertools import count

import httpx
import psutil
from websockets.asyncio.client import connect

from tests.support.party import PATIENCE

NO_TRAFFIC_OF_ITS_OWN = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
WHERE_TO_TAP = """
    const named = (control) => (control.ariaLabel ?? control.textContent).startsWith(%s);
    const control = [...document.querySelectorAll("button:enabled, label")].find(named);
    control?.scrollIntoView({ block: "nearest" });
    const box = control?.getBoundingClientRect();
    const point = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return box && control.contains(document.elementFromPoint(...point)) && point;
"""


class Window:
    """A subclass gives `evaluate(body)` and `perform(actions)`."""

    async def until(self, body):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := await self.evaluate(body)):
                    await asyncio.sleep(0.05)
        except TimeoutError:
            raise AssertionError(f"{body} in: {await self.evaluate('return document.body.innerText')}") from None
        return result

    async def shows(self, text, selector="h1"):
        await self.until(f"return document.querySelector('{selector}')?.textContent.includes({json.dumps(text)})")

    async def tap(self, label):
        x, y = await self.until(WHERE_TO_TAP % json.dumps(label))
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        await self.perform([{"type": "pointer", "id": "finger", "actions": steps}])

    async def type(self, label, text):
        await self.tap(label)
        steps = [{"type": f"key{way}", "value": letter} for letter in text for way in ("Down", "Up")]
        await self.perform([{"type": "key", "id": "keys", "actions": steps}])


class FirefoxWindow(Window):
    def __init__(self, call, context):
        self._call, self._context = call, context

    async def evaluate(self, body):
        expression = f"JSON.stringify((() => {{ {body} }})() ?? null)"
        answer = await self._call(
            "script.evaluate", expression=expression, target={"context": self._context}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def perform(self, actions):
        await self._call("input.performActions", context=self._context, actions=actions)


class WebKitWindow(Window):
    def __init__(self, call, handle):
        self._call, self._handle = call, handle

    async def evaluate(self, body):
        await self._call("window", handle=self._handle)
        return await self._call("execute/sync", script=body, args=[])

    async def perform(self, actions):
        await self._call("actions", actions=actions)


@asynccontextmanager
async def _listening(folder, *command):
    """Runs the command with a free port for `{port}`, and ends it with all that it has started."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.DEVNULL)
    words = (str(word).replace("{port}", str(port)) for word in command)
    process = await asyncio.create_subprocess_exec(
        *words, env={"PATH": os.environ["PATH"], "HOME": str(folder)}, **quiet
    )
    try:
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                await asyncio.sleep(0.05)
        yield port
    finally:
        for each in reversed([parent := psutil.Process(process.pid), *parent.children(recursive=True)]):
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        await process.wait()


@asynccontextmanager
async def firefox(folder):
    """Gives `open_window(link, width, height)`."""
    (folder / "user.js").write_text(NO_TRAFFIC_OF_ITS_OWN)
    program, numbers = shutil.which("firefox-esr") or "firefox", count()
    async with (
        _listening(folder, program, "--headless", "--profile", folder, "--remote-debugging-port={port}") as port,
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=PATIENCE, ping_interval=None) as line,
    ):

        async def call(method, **params):
            await line.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            answer = json.loads(await asyncio.wait_for(line.recv(), PATIENCE))
            assert answer["type"] == "success", answer
            return answer["result"]

        async def open_window(link, width, height):
            context = (await call("browsingContext.create", type="window"))["context"]
            await call("browsingContext.setViewport", context=context, viewport={"width": width, "height": height})
            await call("browsingContext.navigate", context=context, url=link, wait="complete")
            return FirefoxWindow(call, context)

        await call("session.new", capabilities={})
        yield open_window


@asynccontextmanager
async def webkit(folder):
    """As `firefox`. WebKitGTK has no headless mode, so it gets a display of its own."""
    display = "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24"
    async with (
        _listening(folder, *display, "WebKitWebDriver", "--port={port}") as port,
        httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as driver,
    ):
        session = (await driver.post("/session", json={"capabilities": {}})).json()["value"]["sessionId"]

        async def call(command, **params):
            answer = await driver.post(f"/session/{session}/{command}", json=params)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        async def open_window(link, width, height):
            window = WebKitWindow(call, (await call("window/new", type="window"))["handle"])
            across, down = await window.evaluate("return [outerWidth - innerWidth, outerHeight - innerHeight]")
            await call("window/rect", x=0 if width > height else 1400, y=0, width=width + across, height=height + down)
            await call("url", url=link)
            return window

        yield open_window
