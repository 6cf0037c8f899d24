"""Characters entering and leaving the campaign."""

from moothall.engine import Refusal
from moothall.engine.words import unlike
from moothall.games.knights import stock
from moothall.games.knights.characters import Character, Profile, Score, Side
from moothall.games.knights.clock import next_season
from moothall.games.knights.play import Knights

LARGEST_CAST = 200


def free_name(game: Knights, name: str) -> str:
    return unlike(name, [taken for who in game.cast.values() for taken in (who.id, who.name)])


def enter(game: Knights, profile: Profile, name: str = "", side: Side = "company") -> Character:
    if len(game.cast) >= LARGEST_CAST:
        raise Refusal(f"A campaign holds {LARGEST_CAST} characters at once. Dismiss some first.")
    name = free_name(game, name or profile.name)
    vig, fin, cha, guard = (Score(most, most) for most in (*profile.virtues, profile.guard))
    who = game.cast[name] = Character(name, name, profile.kind, vig, fin, cha, guard, side=side)
    who.gear = [stock.item(arm.name, arm, used=not place) for place, arm in enumerate(profile.arms)]
    who.gear += [stock.item(worn, used=True) for worn in profile.wears]
    who.armour, who.horsed, who.trample = profile.armour, profile.horsed, profile.trample
    who.large, who.wooden, who.about = profile.large, profile.wooden, profile.about
    return who


def give_steed(game: Knights, who: Character, breed: str) -> None:
    enter(game, stock.PROFILES[breed], f"{who.name}’s {breed.lower()}", who.side).master = who.id


def release(game: Knights, who: Character) -> None:
    """Frees whatever someone who has died or gone was holding."""
    who.task, who.rides, who.mortal, who.ongoing = None, "", False, []
    if rider := game.rider(who):
        rider.rides = ""
    for domain in game.state.domains.values():
        domain.council = {office: holder for office, holder in domain.council.items() if holder != who.id}
        domain.circle = [member for member in domain.circle if member != who.id]
        for place in domain.places:
            if place.warband == who.id:
                place.warband = ""
                if who.dead:
                    place.barred_until = max(place.barred_until, next_season(game.state.now))


def forget(game: Knights, who: Character) -> None:
    """Its steeds go with it. The chronicle still remembers."""
    release(game, who)
    for follower in [other for other in game.cast.values() if other.master == who.id]:
        follower.master, follower.player = "", who.player
        if follower.kind == "steed" and not game.part(follower):
            forget(game, follower)
    for domain in game.state.domains.values():
        if domain.ruler == who.id:
            domain.ruler = ""
    del game.cast[who.id]
