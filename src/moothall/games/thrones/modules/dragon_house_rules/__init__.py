"""Seven small changes to Mother of Dragons, each with a switch."""

from moothall.games.thrones.modules.dragon_house_rules import advisers, armies, capital, seas, skulls
from moothall.games.thrones.modules.dragon_house_rules.module import module

__all__ = ["advisers", "armies", "capital", "module", "seas", "skulls"]
