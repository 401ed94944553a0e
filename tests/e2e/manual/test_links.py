"""The manual's links lead somewhere, and its list of pages leads everywhere."""

import re

from support.tutorial_steps import SOURCE

PAGES = [*SOURCE.glob("*.md"), *SOURCE.glob("doc/**/*.md")]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text())


def links(page):
    """Each as the file that it names and its anchor."""
    text = re.sub(r"`[^`]*`", "", prose(page))
    targets = re.findall(r"\]\(([^)]*)\)", text) + re.findall(r'<img src="([^"]*)"', text)
    parts = [target.partition("#") for target in targets if "://" not in target]
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_anchor_resolves():
    found = [(page, *link) for page in PAGES for link in links(page)]
    broken = [f"{page.name}: {target}#{anchor}" for page, target, anchor in found
              if not target.exists() or anchor and anchor not in anchors(target)]
    assert found and not broken, "\n".join(broken)


def test_the_contents_list_every_page():
    contents = SOURCE / "doc/README.md"
    listed = {target for target, _ in links(contents)}
    translations = set(SOURCE.glob("doc/games/*/*.md"))
    assert set(SOURCE.glob("doc/**/*.md")) - translations - listed == {contents}


def test_every_page_that_the_source_names_is_there():
    """Leaves out sql/, since a released migration never changes."""
    files = [file for folder in ("contrib", "src", "templates", "tests")
             for file in (SOURCE / folder).rglob("*") if file.is_file()]
    named = {page.decode() for file in files
             for page in re.findall(rb"\bdoc/(?:turnpost/)?([\w/-]+\.md)", file.read_bytes())}
    assert named and not [page for page in named if not (SOURCE / "doc" / page).exists()]
