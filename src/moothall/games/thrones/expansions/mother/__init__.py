"""Mother of Dragons: seven houses with vassals, and with Essos an eighth."""

from moothall.engine import Scenario
from moothall.games.thrones.expansions.mother import advisers, cards, deck_four, targaryen  # noqa: F401
from moothall.games.thrones.expansions.mother.rules import essos, westeros

PARTS = ("vassals", "sea-orders", "gifts")

scenario = Scenario(
    westeros.name,
    westeros.title,
    (3, 4, 5, 6, 7),
    "Arryn joins, and houses without a player are vassals.",
    westeros,
    PARTS,
)
essos_scenario = Scenario(
    essos.name,
    essos.title,
    (4, 5, 6, 7, 8),
    "Targaryen and its dragons win by loyalty, and the Iron Bank lends.",
    essos,
    (*PARTS, "iron-bank"),
)
