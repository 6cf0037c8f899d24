"""What the standard bot weighs before it makes or breaks a treaty, in every module that has them."""

from moothall.games.thrones.bot.council import Council

# What a good name is worth, and a step on the Supply track.
HONOUR = 3.0
SUPPLY_STEP = 2.5
# An attack worth this much makes a house prey.
TEMPTING = 6.0


def temptation(council: Council, other: str) -> float:
    """The most that one attack on a house is expected to bring."""
    game, forces = council.game, council.later
    return max(
        (
            council.prize_worth(area) * forces.odds(council.house, threat.strength, area)
            for area in dict.fromkeys((*game.lands_of(other), *game.occupied(other)))
            for threat in forces.threats(area)
            if threat.house == council.house
        ),
        default=0.0,
    )
