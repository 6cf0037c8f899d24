"""Brings a saved step back to life, even if a rule in it has been corrected since."""

from contextlib import suppress

from moothall.engine.driver import Driver
from moothall.engine.errors import Closed, Refusal
from moothall.engine.forms import Json
from moothall.engine.inputs import Input
from moothall.engine.instructions import Instruction
from moothall.engine.ruleset import RuleSet
from moothall.engine.saved import Saved, checkpoint_state, checksums


def resume(saved: Saved, rules: RuleSet) -> tuple[Driver, bool]:
    """The step as far as its inputs still fit, and whether it differs from what was saved.

    After a misfit, answers are dropped and acts that are still legal are kept. The driver's next outcome
    then holds the events since the last input that fitted.
    """
    driver = _replay(saved, rules, [])
    kept, agrees = _feed_while_fitting(driver, saved)
    if agrees:
        driver.outcome(None)
        return driver, False

    fitting = len(kept)
    for stored in saved.inputs[fitting:]:
        if stored.input.type == "act":
            with suppress(Refusal):
                _replay(saved, rules, [*kept, stored.input])
                kept.append(stored.input)
    driver = _replay(saved, rules, kept[:fitting], retell=True)
    for act in kept[fitting:]:
        driver.feed(act)
    return driver, True


def keep_instructions(driver: Driver, later: Driver) -> None:
    """Going back undoes play, not what the players have since asked to be done for them."""
    then, now = driver.game.root.instructions, later.game.root.instructions
    for seat in driver.rules.seat_ids if then != now else ():
        for name, instruction in driver.rules.instructions.items():
            if (setting := now.get(seat, {}).get(name)) != then.get(seat, {}).get(name):
                driver.feed(
                    Input(
                        "act", seat, name, setting if _can_set(driver, instruction, seat, setting) else None
                    )
                )


def _can_set(driver: Driver, instruction: Instruction, seat: str, setting: Json) -> bool:
    with suppress(Refusal):
        if setting is not None and (form := instruction.offer(driver.game, seat)):
            form.check(setting)
            return True
    return False


def _feed_while_fitting(driver: Driver, saved: Saved) -> tuple[list[Input], bool]:
    """The inputs that fitted, and whether the whole step is as it was."""
    checksum = counted = 0

    def agrees(heard: int) -> bool:
        nonlocal checksum, counted
        told = driver.told
        checksum, counted = checksums(told[counted:], checksum)[-1], len(told)
        # A step that now ends sooner has run on into the next.
        return driver.steps_begun == (1 if driver.step else 0) and checksum == heard

    kept: list[Input] = []
    for stored in saved.inputs:
        if not agrees(stored.heard):
            return kept, False
        try:
            driver.feed(stored.input)
        except (Refusal, Closed):
            return kept, False
        kept.append(stored.input)
    return kept, agrees(saved.heard)


def _replay(saved: Saved, rules: RuleSet, inputs: list[Input], retell: bool = False) -> Driver:
    """With `retell`, the events after the last input are left for the next outcome."""
    driver = Driver(rules, checkpoint_state(saved, rules), saved.luck.key)
    driver.run()
    for given in inputs:
        if retell:
            driver.outcome(None)
        driver.feed(given)
    return driver
