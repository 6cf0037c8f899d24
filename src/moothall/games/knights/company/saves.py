"""Saves, Luck Rolls and free rolls."""

import re
from collections.abc import Iterable

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights.acts import Fields, Writing, act, flag, number, one, virtue_field, word
from moothall.games.knights.characters import SIZES, Character
from moothall.games.knights.odds import MOST_DICE
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import Pool, reduced, roll, shown
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.state import REFEREE, Die

saved = Saying("Saved", "{who} {result} a {virtue} Save against {score}{why}: {dice}.", "K.save.2")
lucked = Saying("Lucked", "Luck Roll{why}: d6 = {face}, {luck}.", "K.save.6")
rolled = Saying("Rolled", "{who} rolls {roll}{why}: {dice}, making {total}.", "K.basics.1")


def save_pool(
    game: Knights,
    who: Character,
    trait: str = "",
    skill: str = "",
    upper_hand: int = 0,
    penalties: Iterable[str] = (),
) -> Pool:
    if game.part(who):
        upper_hand = max(upper_hand, game.fight.upper_hand.get(who.side, 0))
    extra = min(upper_hand, 1) if game.table.upper_hand_steps else upper_hand
    sources = ["Save", *filter(None, (trait, skill)), *["Upper Hand"] * extra]
    return reduced(game, who, [Die(20, source) for source in sources], penalties)


def roll_save(
    game: Knights, who: Character, virtue: str, pool: Pool, why: str = "", secret: bool = False
) -> bool:
    return save_against(game, who.name, virtue, who.score(virtue).now, pool, why, secret)


def save_against(
    game: Knights, name: str, virtue: str, score: int, pool: Pool, why: str = "", secret: bool = False
) -> bool:
    dice = roll(game, pool.dice, "secret" if secret else "save", name)
    passed = min(max(each.faces) for each in dice) <= score
    helps = dict.fromkeys(die.source for die in pool.dice[1:])
    told = {"virtue": virtue.upper(), "score": score, "why": aside(why, *helps, *pool.notes)}
    saved(game, secret, who=name, result="passes" if passed else "fails", dice=shown(dice), **told)
    return passed


def gifts(among: list[Character], on: str = "who") -> Fields:
    """The fields that name the Trait and the Skill that apply."""
    return {
        "trait": Depends(on, {who.id: word("Trait", who.traits, "None") for who in among if who.traits}),
        "skill": Depends(on, {who.id: word("Skill", who.skills, "None") for who in among if who.skills}),
    }


def _purpose(seat: str) -> Fields:
    why: Fields = {"why": Writing("For what (optional)", 120)}
    return why | {"secret": flag("In secret")} if seat == REFEREE else why


def _saving(game: Knights, seat: str) -> Fields:
    among = [who for who in game.run_by(seat) if who.kind != "structure"]
    granted: Fields = {"upper_hand": number("Upper Hand", 0, 4)} if seat == REFEREE else {}
    return {"who": one(among), "virtue": virtue_field()} | gifts(among) | granted | _purpose(seat)


@act("Roll a Save", "K.save.2", _saving)
def save(
    game: Knights,
    seat: str,
    who: Character,
    virtue: str,
    why: str,
    trait: str = "",
    skill: str = "",
    upper_hand: int = 0,
    secret: bool = False,
) -> None:
    roll_save(game, who, virtue, save_pool(game, who, trait, skill, upper_hand), why, secret)


def luck_of(face: int) -> str:
    return "bad" if face == 1 else "mixed" if face <= 3 else "good"


@act("Luck Roll", "K.save.6", lambda game, seat: _purpose(seat))
def luck(game: Knights, seat: str, why: str, secret: bool = False) -> None:
    face = game.dice.roll(6, "secret" if secret else "luck")
    lucked(game, secret, why=aside(why), face=face, luck=luck_of(face))


def read_roll(text: str) -> tuple[list[int], int]:
    """The dice and the bonus of a roll such as `2d6 + d8 - 1`."""
    terms = re.sub(r"\s*([+-])\s*", r" \1", text.lower().replace("−", "-").replace(",", " ")).split()
    sizes, bonus = [], 0
    for term in terms:
        if (dice := re.fullmatch(r"\+?([1-9][0-9]?)?d([0-9]{1,2})", term)) and int(dice[2]) in SIZES:
            sizes += [int(dice[2])] * int(dice[1] or 1)
        elif re.fullmatch(r"[+-][0-9]{1,4}", term):
            bonus += int(term)
        else:
            raise Refusal(
                f'"{term}" cannot be rolled. Write 3d6 or d8+2, with a d4, d6, d8, d10, d12 or d20.'
            )
    if not 1 <= len(sizes) <= MOST_DICE:
        raise Refusal(f"A roll has from 1 to {MOST_DICE} dice.")
    return sizes, bonus


@act("Roll dice", "K.basics.1", lambda game, seat: {"dice": Writing("Dice", usual="d6")} | _purpose(seat))
def free_roll(game: Knights, seat: str, dice: str, why: str, secret: bool = False) -> None:
    sizes, bonus = read_roll(dice)
    faces = [game.dice.roll(size, "secret" if secret else "free", seat) for size in sizes]
    each = ", ".join(f"d{size} = {face}" for size, face in zip(sizes, faces, strict=True))
    rolled(game, secret, who=game.voice(seat), roll=dice, why=aside(why), dice=each, total=sum(faces) + bonus)
