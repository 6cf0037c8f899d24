"""What the cards do. Importing a file here adds its cards to the base game."""

from moothall.games.thrones.cards import (
    baratheon,
    greyjoy,
    lannister,
    martell,
    stark,
    tyrell,
    westeros,
    wildlings,
)

__all__ = ["baratheon", "greyjoy", "lannister", "martell", "stark", "tyrell", "westeros", "wildlings"]
