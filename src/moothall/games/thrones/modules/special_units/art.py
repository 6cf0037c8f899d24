"""The module's pieces."""

from moothall.games.thrones.map.drawing import STEEL, add_art, circle, figure, order_token, shape, solid
from moothall.games.thrones.modules.special_units.module import module

_BLADE, _HILT = "M50 98 38 62V36H62V62z", "M22 26H43V14H38V2H62V14H57V26H78V37H22z"

add_art(
    module,
    {
        "longship": figure(
            "M47 66V6H53V66z",
            "M27 14H73L76 54H24z",
            "M4 40Q4 30 13 33 9 52 24 64H74Q86 56 83 40L84 30H96L97 38 91 41Q98 74 76 88H24Q2 76 4 40z",
            detail="M38 20 37 49M50 20V49M62 20 63 49M28 76h.1M39 76h.1M50 76h.1M61 76h.1M72 76h.1",
        ),
        "direwolf": figure(
            "M66 90Q92 90 93 58 84 72 70 76z",
            "M20 7 38 17 49 17 62 12 58 28Q66 40 62 50 80 66 76 94H42V88L46 85 40 70 38 94H20V88L25 85"
            "Q16 62 27 42L14 28 24 27 15 17z",
            detail="M40 26h3M30 50l6 8 4-7 6 8M64 68Q52 70 55 84",
        ),
        "archer": figure(
            "M60 6Q100 42 60 80L58 75Q86 42 58 11z",
            "M14 94V87H19L27 62 24 44Q25 36 36 36H80V45H50L50 62 58 87H67V94H48L38 70 30 94z",
            "M26 32Q20 16 36 6 50 12 49 28 40 40 26 32z",
            detail="M38 22h6M30 60H46",
        ),
        "warmachine": figure(
            "M26 70 44 36H54L72 70z",
            "M74 70 14 24 19 17 80 62z",
            circle(11, 17, 17),
            "M8 66H92V79H8z",
            circle(12, 26, 82),
            circle(12, 74, 82),
            detail="M26 82h.1M74 82h.1M49 45h.1",
        ),
        "rider": figure(
            "M50 30 66 22Q80 16 74 4 90 16 70 29L54 37z",
            "M8 46 20 30 22 22 28 29Q38 36 42 50H74Q92 48 95 72L84 60 86 94H77L70 72H42L34 94H25L30 72 "
            "16 78 12 71 26 60 24 47 13 53z",
            "M46 28H59L61 54 54 70H46L49 55z",
            circle(8, 52, 19),
            detail="M21 39h.1",
        ),
        "bastion": figure("M4 94 16 34 10 26V8H26V18H42V8H58V18H74V8H90V26L84 34 96 94z"),
        "assassination": order_token(solid(_BLADE + _HILT), special=True),
        "dagger": shape(_BLADE, STEEL) + shape(_HILT, "#ec8324"),
    },
)
