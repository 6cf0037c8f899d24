"""Brings a saved step back to life, even if a rule in it has been corrected since."""

from contextlib import suppress

from moothall.engine.driver import Driver
from moothall.engine.errors import Closed, Refusal
from moothall.engine.inputs import Input
from moothall.engine.notices import RulesCorrected
from moothall.engine.ruleset import RuleSet
from moothall.engine.saved import Saved, checkpoint_state, checksum


def resume(saved: Saved, rules: RuleSet) -> tuple[Driver, RulesCorrected | None]:
    """The step as far as its inputs still fit, and what to tell the table if not all did.

    After a misfit, answers are dropped and acts that are still legal are kept. The driver's next outcome
    then holds the events since the last input that fitted.
    """
    driver, kept = _fitting(saved, rules)
    if len(kept) == len(saved.inputs) and _agrees(driver, saved.heard):
        driver.outcome(None)
        return driver, None

    fitting = len(kept)
    for stored in saved.inputs[fitting:]:
        if stored.input.type == "act":
            with suppress(Refusal):
                _replay(saved, rules, [*kept, stored.input])
                kept.append(stored.input)
    driver = _replay(saved, rules, kept[:fitting], retell=True)
    for act in kept[fitting:]:
        driver.feed(act)
    return driver, RulesCorrected(len(saved.inputs) - len(kept))


def _fitting(saved: Saved, rules: RuleSet) -> tuple[Driver, list[Input]]:
    driver = _replay(saved, rules, [])
    kept: list[Input] = []
    for stored in saved.inputs:
        if not _agrees(driver, stored.heard):
            break
        try:
            driver.feed(stored.input)
        except (Refusal, Closed):
            break
        kept.append(stored.input)
    return driver, kept


def _agrees(driver: Driver, heard: int) -> bool:
    """False also if the step ended sooner than it did when it was saved."""
    same_step = driver.steps_begun == (1 if driver.step else 0)
    return same_step and checksum(driver.told) == heard


def _replay(saved: Saved, rules: RuleSet, inputs: list[Input], retell: bool = False) -> Driver:
    """With `retell`, the events after the last input are left for the next outcome."""
    driver = Driver(rules, checkpoint_state(saved, rules), saved.luck.key)
    driver.run()
    for given in inputs:
        if retell:
            driver.outcome(None)
        driver.feed(given)
    return driver
