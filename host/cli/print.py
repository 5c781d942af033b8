"""Write the Top Face! cards, a night's keepsakes or the rules, for printing on A4 or Letter."""

from argparse import ArgumentParser, Namespace
from datetime import date
from pathlib import Path

from host.errors import UserError
from host.faces.printing import printable_packs
from host.games.rules_sheet import printable_rules, sheet_count
from host.keepsake.booklet import booklet, folders_by_day, sheets_in
from host.storage.folders import keepsakes_folder
from host.storage.settings import load_settings
from prompts.wording import Wording

FILE_NAMES = {"cards": "top-face-cards.html", "keepsakes": "partyhost-keepsakes.html", "rules": "partyhost-rules.html"}
CARD_SHEETS = 6


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "what",
        nargs="?",
        type=str.lower,
        choices=list(FILE_NAMES),
        default="cards",
        help="both packs of cards (the default); everybody's keepsakes, a page each; or the rules in large type",
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE.html",
        help=f"where to write it (default: {', '.join(FILE_NAMES.values())}, in this folder)",
    )
    parser.add_argument(
        "--date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="whose keepsakes (default: the latest night's)"
    )


def run(arguments: Namespace) -> int:
    path: Path = arguments.out or Path(FILE_NAMES[arguments.what])
    if path.suffix.lower() not in {".html", ".htm"}:
        raise UserError(
            f"The {arguments.what} are a web page, so {path} must end in .html. A browser can save it as a PDF."
        )
    if arguments.date and arguments.what != "keepsakes":
        raise UserError("--date chooses a night's keepsakes, so it needs: partyhost print keepsakes")
    page, sheets = _page(arguments)
    try:
        if path.resolve().parent.parent == keepsakes_folder().resolve() and path.exists():
            raise UserError(f"{path} is somebody's keepsake. Choose another file.")
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error
    print(Wording().line("paper.written", path=path, count=sheets))
    return 0


def _page(arguments: Namespace) -> tuple[str, int]:
    """With its number of sheets."""
    if arguments.what == "cards":
        return printable_packs(), CARD_SHEETS
    if arguments.what == "rules":
        settings = load_settings()
        return printable_rules(settings.host_name, settings.shout or Wording().line("table.shout")), sheet_count()
    days = folders_by_day()
    day = str(arguments.date or max(days, default=""))
    try:
        sheets = sheets_in(days.get(day, ()))
    except OSError as error:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not sheets and (others := [other for other in days if other != day]):
        raise UserError(f"There are no keepsakes from {day}. With --date, try {', '.join(others[-5:])}.")
    if not sheets:
        raise UserError(f"There are no keepsakes in {keepsakes_folder()} yet. A game of Facade makes them.")
    return booklet(sheets), len(sheets)
