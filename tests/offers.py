"""Modules that a test makes up, on offer beside those that are installed."""

from moothall.engine import Offer


def offering(game, *modules):
    """The offer is the test's own, so no other test meets its modules."""
    offered = Offer.of(game)
    offered.modules.found |= {module.name: module for module in modules}
    return offered
