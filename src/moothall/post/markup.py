"""A post for a forum, written as BBCode, Markdown or text.

No tag reaches beyond its line, so a post can be cut between any two lines and still hold together.
"""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, structs

SHORTEST_PART = 500
Kind = Literal["title", "heading", "paragraph", "item", "picture"]


class Block(Struct, frozen=True):
    """`lead` comes first, in bold, after a swatch of `colour`. A picture's `text` is its address."""

    kind: Kind
    text: str
    lead: str = ""
    colour: str = ""


class Format(NamedTuple):
    name: str
    media_type: str
    escaped: Callable[[str], str]
    patterns: dict[str, str]


def _bbcode(text: str) -> str:
    """Forums agree on no way to escape a bracket, so it gives way to one that only looks like it."""
    return _unmentioned(text).translate(str.maketrans("[]<", "［］＜"))


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[-+=#]", r"\\\g<0>", _unmentioned(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _unmentioned(text: str) -> str:
    """A House of @everyone must not call everyone, nor a name become a link."""
    return re.sub(r"(?i)@(?=\w)|:(?=//)|\bwww(?=\.)", "\\g<0>\u2060", text)


FORMATS = {
    "bbcode": Format(
        "BBCode",
        "text/plain",
        _bbcode,
        {
            "title": "[b][u]{}[/u][/b]",
            "heading": "[b]{}[/b]",
            "item": "• {}",
            "picture": "[img]{}[/img]",
            "lead": "[b]{}[/b]",
            "swatch": "[color={}]■[/color] ",
        },
    ),
    "markdown": Format(
        "Markdown",
        "text/markdown",
        _markdown,
        {"title": "# {}", "heading": "## {}", "item": "- {}", "picture": "![Map]({})", "lead": "**{}**"},
    ),
    "text": Format("Text", "text/plain", str, {"heading": "== {} ==", "item": "- {}", "picture": "Map: {}"}),
}


def _line(block: Block, style: Format) -> str:
    def marked(kind: str, text: str) -> str:
        return style.patterns.get(kind, "{}").format(text)

    def plain(text: str) -> str:
        return style.escaped(" ".join("".join(c if c.isprintable() else " " for c in text).split()))

    if block.kind == "picture":
        return marked("picture", block.text)
    coloured = "swatch" in style.patterns and re.fullmatch("#[0-9A-Fa-f]{6}", block.colour)
    swatch = marked("swatch", block.colour) if coloured else ""
    lead = marked("lead", plain(block.lead)) if block.lead.strip() else ""
    return marked(block.kind, swatch + " ".join(filter(None, (lead, plain(block.text)))))


def written(blocks: Sequence[Block], style: Format) -> str:
    text = ""
    for place, block in enumerate(blocks):
        listed = block.kind == blocks[place - 1].kind == "item"
        text += ("" if not place else "\n" if listed else "\n\n") + _line(block, style)
    return text


def split(blocks: Sequence[Block], style: Format, longest: int) -> list[str]:
    """Numbered posts of at most `longest` characters. A heading stays with what it heads."""
    if len(whole := written(blocks, style)) <= longest:
        return [whole]
    room = max(longest, SHORTEST_PART) - len("\n\n(Part 9999 of 9999)")
    parts: list[list[Block]] = [[]]
    for block in (piece for each in blocks for piece in _pieces(each, style, room // 2)):
        part = parts[-1]
        if part and len(written([*part, block], style)) > room:
            parts.append([part.pop()] if part[-1].kind == "heading" and len(part) > 1 else [])
        parts[-1].append(block)
    return [f"{written(part, style)}\n\n(Part {n} of {len(parts)})" for n, part in enumerate(parts, 1)]


def _pieces(block: Block, style: Format, room: int) -> Iterator[Block]:
    """A block that is too long, cut between words."""
    size = len(block.lead) + len(block.text)
    if block.kind == "picture" or size < 2 or len(_line(block, style)) + 1 < room:
        yield block
        return
    for text in textwrap.wrap(f"{block.lead} {block.text}".strip(), (size + 1) // 2):
        yield from _pieces(structs.replace(block, lead="", text=text), style, room)
