"""The rules of every game in large type, to print. The words are in prompts/rules.toml."""

from html import escape
from pathlib import Path
from string import Template

from host.storage.folders import KEEPSAKE_SIGNATURE
from prompts import document


def sheet_count() -> int:
    return len(document("rules")["sheets"])


def printable_rules(host_name: str, shout: str) -> str:
    def worded(text: str) -> str:
        return escape(text.format(host=host_name, shout=shout))

    rules, sheets = document("rules"), ""
    for sheet in rules["sheets"]:
        steps = "".join(f"<li>{worded(step)}</li>" for step in sheet["steps"])
        sheets += (
            f"<section><h1>{worded(sheet['title'])}</h1><p>{worded(sheet['opening'])}</p><ol>{steps}</ol></section>"
        )
    page = Template(Path(__file__).with_name("rules_sheet.html").read_text("utf-8"))
    return page.substitute(signature=KEEPSAKE_SIGNATURE, title=worded(rules["title"]), sheets=sheets)
