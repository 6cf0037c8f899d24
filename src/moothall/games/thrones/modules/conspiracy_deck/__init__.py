"""The conspiracy deck: secret cards that spoil pairs, steal, discredit house cards and raise rebellions."""

from moothall.games.thrones.modules.conspiracy_deck import advisers, backstabbing, phase, scene
from moothall.games.thrones.modules.conspiracy_deck.module import module

__all__ = ["advisers", "backstabbing", "module", "phase", "scene"]
