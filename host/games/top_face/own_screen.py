"""The numbered faces in this computer's browser, to look at or to print."""

import asyncio

from host.commands.printouts import browse, hand_over
from host.faces.printing import printable_packs
from host.runtime.table import Table
from host.storage.folders import cards_path


async def open_screen(table: Table) -> bool:
    """False if the link has to be opened by hand. Raises UserError."""
    from host.phones.room import open_room

    room = table.phones = await open_room(table, None, screen_only=True)
    link = room.invitation.link("screen")
    table.show("top_face.screen.link", link=link)
    return await browse(link)


async def open_print_page(table: Table) -> None:
    await hand_over(table, "cards", cards_path(), await asyncio.to_thread(printable_packs))
