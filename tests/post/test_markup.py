import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from moothall.post.markup import FORMATS, Block, split, written

MARKDOWN = MarkdownIt("js-default", {"html": True})
MARKS = r"[b] [/b] [url=x] ** _ ` <i> &amp; # - 1. > | ~~ \ ![a](b) === @all http://x.example a b"
TEXTS = st.lists(st.sampled_from([*MARKS.split(), " ", "\n"]), max_size=8).map("".join).filter(str.strip)


@pytest.mark.rule("P.47")
@settings(max_examples=80, deadline=None, derandomize=True)
@given(TEXTS, st.sampled_from(["title", "heading", "paragraph", "item"]))
def test_a_players_text_stays_text(text, kind):
    tokens = MARKDOWN.parse(written([Block(kind, text)], FORMATS["markdown"]))
    (inline,) = [token for token in tokens if token.type == "inline"]
    assert {child.type for child in inline.children} == {"text"}
    assert "".join(child.content for child in inline.children).replace("\u2060", "") == " ".join(text.split())
    bbcode = written([Block("item", text, text)], FORMATS["bbcode"])
    assert re.findall(r"\[.*?\]|@\w|://|<|\n", bbcode) == ["[b]", "[/b]"]


@pytest.mark.parametrize("style", FORMATS.values(), ids=FORMATS)
def test_a_long_report_is_split_whole_and_within_the_limit(style):
    blocks = [Block("title", "Turn 1"), Block("paragraph", "long*word " * 300), Block("item", "", "x" * 900)]
    for n in range(40):
        blocks += [Block("heading", f"Heading{n}"), Block("item", f"item{n} " * 9, "Lead:", "#112233")]
    parts = split(blocks, style, 500)
    assert max(map(len, parts)) <= 500
    assert all(part.endswith(f"(Part {n} of {len(parts)})") for n, part in enumerate(parts, 1))
    assert not any("Heading" in part.splitlines()[-3] for part in parts)
    text = "".join(parts)
    assert (text.count("word"), text.count("x"), text.count("item")) == (300, 900, 360)
    assert all(part.count("[b]") == part.count("[/b]") for part in parts)
    assert split(blocks[:1], style, 500) == [written(blocks[:1], style)]
