import re
from pathlib import Path

import pytest

from host.understanding.questions import Act, Question
from host.understanding.understanding import Understanding

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / target).resolve() if target else page, anchor


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}


@pytest.mark.parametrize("words", sorted(set(re.findall(r'"(Host, [^"]+)"', prose(ROOT / "docs" / "guide.md")))))
def test_what_the_guide_says_always_works_is_an_exact_phrase(words):
    found = Understanding(("Ana", "Ben", "Cy", "Di")).by_template(words, Question("writing"))
    assert isinstance(found, Act) and found.is_command
