from moothall import NAMES, Data, Module, OneOf, Term
from moothall.games.thrones import STRENGTH, assign_orders, gain_power, lose_power, scores


class Options(Data):
    defence: int = 1


module = Module("underdog", "Underdog", "The last house begs power and defends harder.", options=Options)
module.register(NAMES, {"underdog": "Underdog"})


def underdog(game):
    """The player with the fewest points, or the last of them in turn order."""
    return min(reversed(game.players), key=scores(game).get)


@module.question("From whom does {house} beg 1 power?", "underdog.1", "begging")
def beg(game, house):
    return OneOf([other for other in game.players if other != house], "house", "Beg from")


@module.step("Alms", before=assign_orders)
async def alms(game):
    house = underdog(game)
    given = lose_power(game, await beg(game, house), 1, "underdog")
    gain_power(game, house, given, "underdog", earned=False)


@module.adds_to(STRENGTH)
def backs_to_the_wall(game, side):
    if not side.attacking and side.house == underdog(game):
        return Term(game.options(Options).defence, "underdog")
    return None
