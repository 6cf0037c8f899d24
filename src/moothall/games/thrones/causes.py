"""The rule behind each way of losing or changing a unit, for the log to link to."""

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
        "renly-baratheon": "T.card.2",
        "mace-tyrell": "T.card.22",
        "preemptive-raid": "T.wildlings.10",
        "crow-killers": "T.wildlings.12",
        "mammoth-riders": "T.wildlings.16",
        "the-horde-descends": "T.wildlings.17",
    },
)
