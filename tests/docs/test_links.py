import re

import pytest

from tests.docs.manual import PAGES, ROOT, prose


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    folder, broken = ROOT if page == "README.md" else ROOT / "docs", []
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = folder / (path or page)
        if not target.exists() or (anchor and anchor not in anchors(target.name)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert {"README.md", *re.findall(r"\(docs/([\w-]+\.md)", PAGES["README.md"])} == set(PAGES)


@pytest.mark.parametrize("page", PAGES)
def test_every_make_target_script_and_test_that_is_named_exists(page):
    text, makefile = PAGES[page], (ROOT / "Makefile").read_text()
    targets = re.findall(r"(?:^|`)make ([\w-]+)", text, re.MULTILINE)
    paths = re.findall(r"(?<![\w/.])(?:benchmarks|examples|tests|tools)/[\w/.-]*\w", text)
    paths += [f"tools/{name.replace('.', '/')}.py" for name in re.findall(r"-m tools\.([\w.]*\w)", text)]
    assert [target for target in targets if f"\n{target}:" not in makefile] == []
    assert [path for path in paths if not (ROOT / path).exists()] == []
