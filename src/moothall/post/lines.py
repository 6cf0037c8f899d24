"""A forum post as numbered lines, without the markup, bullets and quotations around what its writer says."""

import re
import unicodedata
from typing import NamedTuple

from moothall.engine import Refusal

LONGEST_TEXT = 100_000

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„«»", '"') | {"\ufeff": "", "\u200b": ""}
)
_QUOTE = re.compile(r"(\[/?(?:quote|s|strike|del)(?:[= ][^\]]{0,200})?\])", re.IGNORECASE)
_TAG = re.compile(
    r"\[/?(?:[biu]|h\d?|url|img|colou?r|size|font|list|[ou]l|li|code|spoiler|hide|cent(?:er|re)|left|right"
    r"|indent|hr|heading|user|sub|sup|table|t[rdh]|icode|plain|noparse)(?:[= ][^\]]{0,200})?\]",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__|\*|_|`|\|\|)(?=\S)(.{1,400}?)(?<=\S)\1(?![\w*])")
# A forum's or a chat's smiley, which is copied as its name.
_SMILEY = re.compile(r"(?<!\S):[a-z][a-z0-9_]{1,30}:(?!\S)")
_BULLET = re.compile(
    r"(?:[-+*–—]+ |[-*](?=[^\W\d])|[•·◦▪●‣]|#+ ?|\(?\d{1,2}[.)](?!\d)|\(?[a-z]\) |\[[ xX]\] |``+\w*)"
)


class Line(NamedTuple):
    """One set `aside` is quoted, struck out or begun with `//`. `frame` is the markup that it stood in."""

    number: int
    text: str
    aside: bool = False
    frame: str = ""


def lines_of(text: str) -> list[Line]:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That is more than {LONGEST_TEXT:,} characters. Paste a part at a time.")
    lines: list[Line] = []
    opened: list[int] = []
    for number, raw in enumerate(re.split(r"\r\n|[\r\n]", text.translate(_PLAIN)), 1):
        raw = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", raw)).strip()
        if not opened and raw.startswith((">", "//")):
            lines.append(Line(number, _bare(raw.lstrip(">/ ")), aside=True))
            continue
        said, aside = "", " ".join(re.findall("~~(.{1,400}?)~~", raw))
        for place, part in enumerate(_QUOTE.split(re.sub("~~.{1,400}?~~", " ", raw))):
            if place % 2:
                opened = opened[:-1] if part[1] == "/" else [*opened, number]
            elif opened:
                aside += part
            else:
                said += part
        lines.append(Line(number, _bare(aside), aside=True))
        lines += [Line(number, _bare(item), frame=_frame(item)) for item in said.split("[*]")]
    if opened:
        raise Refusal(f"Line {opened[0]}: a quotation or a striking-out begins here and is never closed.")
    return [line for line in lines if re.search(r"[^\W_]", line.text)]


def _bare(text: str) -> str:
    text = re.sub(r"\[([^\[\]]{1,200})\]\(http[^)]{0,400}\)", r"\1", _SMILEY.sub("", _TAG.sub("", text)))
    for _ in range(3):
        text = _EMPHASIS.sub(r"\2", " ".join(text.split()))
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
    return text.strip(" =`")


def _frame(text: str) -> str:
    """Such as "##" or "[b]:[/b]", by which one heading is known to be like another."""
    tags = "".join(re.sub("[= ].*]", "]", tag) for tag in _TAG.findall(text)).lower()
    return tags + re.sub(r"[\w\s'.,!?]", "", _TAG.sub("", text))
