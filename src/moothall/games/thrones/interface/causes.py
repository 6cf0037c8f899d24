"""The rule that the log links to when a unit is lost or changed. House cards register their own."""

from moothall.engine import CAUSES
from moothall.games.thrones.base import base

base.register(
    CAUSES,
    {
        "swords": "T.combat.11",
        "already-routed": "T.retreat.11",
        "cannot-retreat": "T.retreat.8",
        "no-retreat-area": "T.retreat.7",
        "retreat-supply": "T.retreat.6",
        "over-supply": "T.supply.5",
        "port-lost": "T.port.9",
        "mustering": "T.muster.2",
        "preemptive-raid": "T.wildlings.10",
        "crow-killers": "T.wildlings.12",
        "massing-on-the-milkwater": "T.wildlings.14",
        "mammoth-riders": "T.wildlings.16",
        "the-horde-descends": "T.wildlings.17",
    },
)
