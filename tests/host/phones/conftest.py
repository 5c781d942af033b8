import pytest_asyncio

from tests.support.browser import Pages, launched_chromium


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with launched_chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def pages(browser):
    """For a test that is marked to run on the session's loop."""
    async with Pages(browser) as pages:
        yield pages
