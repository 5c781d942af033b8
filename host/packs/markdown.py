"""A Markdown page as the lines of a plain list."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from host.packs.labels import bare, kind_named, says_replace

if TYPE_CHECKING:
    from markdown_it.token import Token

_BACK_MATTER = re.compile(r"(table of )?contents|credits?|sources?|references|licen[cs]e|contributing|see also")


def is_markdown(text: str, path: Path) -> bool:
    return path.suffix.casefold() in (".md", ".markdown") or bool(re.search(r"]\((http|#)|\*\*\w[^*\n]*\*\*", text))


def plain_lines(lines: list[str]) -> list[str]:
    """The line numbers stay. Whatever stands around the list becomes a comment."""
    from markdown_it import MarkdownIt  # slow to import

    # In a typed list, an indent is not code and a rule does not make a heading of the lines above it.
    tokens = MarkdownIt().disable(["code", "lheading"]).parse("\n".join(lines))
    plain = list(lines)
    in_back_matter = False
    in_preface = any(token.type == "list_item_open" for token in tokens)
    for place, token in enumerate(tokens):
        if token.type == "html_block" and token.map:
            plain[slice(*token.map)] = [""] * (token.map[1] - token.map[0])
        if token.type != "inline" or not token.map:
            continue
        parts = [part for part in token.children or () if part.type != "text" or part.content]
        texts = _words(parts).split("\n")
        following = tokens[place + 2].type if place + 2 < len(tokens) else ""
        above_a_list = following.endswith("list_open")
        is_item = tokens[place - 2].type == "list_item_open"
        if is_heading := tokens[place - 1].type == "heading_open":
            in_back_matter = bool(_BACK_MATTER.fullmatch(bare(texts[0])))
        in_preface = in_preface and not is_item and not kind_named(texts[0])
        if is_item:
            texts = _unwrapped(texts, lines[token.map[0] + 1 : token.map[1]])
            is_group = above_a_list and (texts[0].endswith(":") or _is_emphasised(parts))
            is_aside = is_group or (_link(parts) or "").startswith("#")
        else:
            is_aside = _is_emphasised(parts) or ((in_preface or above_a_list) and _is_prose(texts[-1]))
        texts += [""] * (token.map[1] - token.map[0] - len(texts))
        for number, text in zip(range(*token.map), texts, strict=False):
            is_ours = kind_named(text.partition(":")[0]) or says_replace(text)
            if "](" in lines[number] and not (is_item or is_heading or in_back_matter):
                plain[number] = lines[number] if text.strip() and "](http" in lines[number] else ""  # a credit
                continue
            is_comment = is_heading or in_back_matter or (is_aside and not is_ours)
            has_bullet = text and ((is_item and number == token.map[0]) or lines[number].startswith(">"))
            plain[number] = f"# {text}" if is_comment else f"- {text}" if has_bullet else text
    return plain


def _words(parts: Sequence["Token"]) -> str:
    shown = (part for part in parts if part.type not in ("image", "html_inline"))
    return "".join("\n" if part.type.endswith("break") else part.content for part in shown)


def _unwrapped(texts: list[str], continuations: list[str]) -> list[str]:
    """An indented line goes on with its bullet."""
    return [" ".join(texts)] if all(line.startswith((" ", "\t")) for line in continuations) else texts


def _is_prose(text: str) -> bool:
    return text.endswith((".", "!", ":")) and text.count(" ") > 2


def _is_emphasised(parts: Sequence["Token"]) -> bool:
    outside = [part for part in parts if part.level == 0]
    return len(outside) == 2 and outside[0].type in ("strong_open", "em_open")


def _link(parts: Sequence["Token"]) -> str | None:
    return next((str(part.attrs["href"]) for part in parts if part.type == "link_open"), None)
