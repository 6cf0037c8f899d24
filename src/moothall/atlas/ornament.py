"""The engraver's stock: scenery, a compass, a cartouche and a frame."""

from moothall.atlas.geometry import Chart, Feature, Point
from moothall.atlas.markup import INK, PAPER, TYPEFACE, tag, text

# Each stands on the origin and is about 30 units wide.
FEATURES: dict[Feature, str] = {
    "mountain": '<path d="M-19 0-9-15-6-13 0-26 7-14 10-16 20 0" fill="#e9e2cb" stroke="#6d604b"/>'
    '<path d="M0-26 7-14 10-16 20 0H5L1-7 3-12-1-17z" fill="#9b8d72"/>'
    '<path d="M-9-15-8-8-11-3" fill="none" stroke="#9b8d72"/>',
    "peak": '<path d="M-18 0-8-16-5-14 0-29 8-13 11-15 19 0z" fill="#a39682" stroke="#3d3328"/>'
    '<path d="M0-29 8-13 11-15 19 0H4L1-8 3-13z" fill="#63584a"/>'
    '<path d="M0-28-3.5-18-1-20 1-17 2-21 4.5-19z" fill="#fbf8ee"/>',
    "hill": '<path d="M-15 0Q-2-19 15 0M4-6 2-2M8-4 7-1" fill="none" stroke="#80734e"/>',
    "pine": '<path d="M0-22 5-13H3L8-4H1V0H-1V-4H-8L-3-13H-5z" fill="#7d9a7e" stroke="#4b6652"/>',
    "tree": '<path d="M0 0V-7" stroke="#5c5a38" stroke-width="2"/>'
    '<path d="M-4-6a5 5 0 0 1-2-9 6 6 0 0 1 12 0 5 5 0 0 1-2 9z" fill="#8fa765" stroke="#586e3f"/>',
    "marsh": '<path d="M-11 0H11M-5 4H7M0-1V-11M-3-1-7-8M3-1 7-8" fill="none" stroke="#5b7a62"/>',
    "dune": '<path d="M-17 0Q-7-1 0-8 7-1 17 0M0-8Q2-3-2 1" fill="none" stroke="#a77d42"/>',
    "field": '<path d="M-13 0-7-9M-7 0-1-9M-1 0 5-9M5 0 11-9" fill="none" stroke="#98904c"/>',
    "wave": '<path d="M-15 0q5 0 7.5-5 2.5 5 7.5 5t7.5-5q2.5 5 7.5 5" fill="none" stroke="#d9ebe6"/>',
}
ANCHOR = "M0-13V18M-9-7H9M-17 5Q-14 17 0 19 14 17 17 5M0-13a4 4 0 1 1 .1 0"
SEA_INK = "#17394a"


def compass(at: Point) -> str:
    needle = tag("path", d="M0-78 11-11 0 0z", fill=SEA_INK) + tag("path", d="M0-78-11-11 0 0z", fill=PAPER)
    return tag(
        "g",
        tag("circle", r=58, fill="none"),
        tag("circle", r=52, fill="none", stroke_width=6, stroke_dasharray="1.5 8.71"),
        *(tag("g", needle, transform=f"rotate({turn}) scale(.62)") for turn in range(45, 360, 90)),
        *(tag("g", needle, transform=f"rotate({turn})") for turn in range(0, 360, 90)),
        text("N", y=-86, font_size=28, font_family=TYPEFACE, fill=SEA_INK, stroke="none"),
        transform=f"translate({at[0]} {at[1]})",
        stroke=SEA_INK,
        stroke_width=1.2,
        font_weight=700,
        text_anchor="middle",
        opacity=0.75,
    )


def cartouche(at: Point, words: str) -> str:
    half = 34 + 12 * len(words)
    plate = f"M{-half} -26q14 0 14-14H{half - 14}q0 14 14 14V26q-14 0-14 14H{14 - half}q0-14-14-14z"
    return tag(
        "g",
        tag("path", d=plate, fill=PAPER, stroke=INK, stroke_width=2.5),
        tag("path", d=plate, fill="none", stroke="#a5843f", transform=f"scale({1 - 6 / half:.3f} .85)"),
        text(words.upper(), y=11, font_size=33, letter_spacing=3, fill=INK),
        transform=f"translate({at[0]} {at[1]})",
        font_family=TYPEFACE,
        font_weight=700,
        text_anchor="middle",
    )


def frame(chart: Chart) -> str:
    edge = f"M4 4H{chart.width - 4}V{chart.height - 4}H4z"
    return tag(
        "g",
        tag("path", d=edge, stroke=INK, stroke_width=9),
        tag("path", d=edge, stroke=PAPER, stroke_width=4, stroke_dasharray="44 44"),
        fill="none",
    )
