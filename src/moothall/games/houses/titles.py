"""Gaining and losing Special Ranks."""

from moothall.engine import Event
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses


@base.event("{house} becomes {title}.", rule="H.title.1", weight="major")
class TitleBestowed(Event, frozen=True):
    house: str
    title: str


@base.event("{house} is no longer {title}, for want of its land.", rule="H.title.10")
class TitleLapsed(Event, frozen=True):
    house: str
    title: str


def bestow(game: Houses, title: str, house: str) -> None:
    game.state.titles[title] = house
    game.announce(TitleBestowed(house, title))


def lapse_titles(game: Houses) -> None:
    for title, house in list(game.state.titles.items()):
        if not game.qualifies(house, game.realm.titles[title]):
            del game.state.titles[title]
            game.announce(TitleLapsed(house, title))
