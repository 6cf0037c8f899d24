"""What a table may settle differently before play."""

from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import Data


class Options(Data):
    squire_creation_only: Annotated[bool, Meta(description="A Squire loses a die only when made.")] = False
    exposed_no_guard: Annotated[bool, Meta(description="Damage to the Exposed bypasses Guard.")] = False
    dread_any_hope: Annotated[bool, Meta(description="Hope within the party relieves Dread too.")] = False
    impaired_minus_die: Annotated[
        bool, Meta(description="An Impaired attack rolls its weapon at one die fewer, not a d4.")
    ] = False
    blast_one_roll: Annotated[bool, Meta(description="A Blast is rolled once for all its targets.")] = False
    upper_hand_steps: Annotated[
        bool, Meta(description="The Upper Hand adds one d6, d8, d10 or d12, and one d20 to a Save.")
    ] = False
    onslaught_largest_die: Annotated[
        bool, Meta(description="Only the largest die in a pool can cause an Onslaught.")
    ] = False
    shame_only_if_thrown: Annotated[
        bool, Meta(description="Striking a ridden steed brings Shame only if its rider is thrown.")
    ] = False
    warband_guard: Annotated[
        Literal["by-origin", "rolled", "printed"],
        Meta(description="By origin, only Warbands raised in play roll their Guard before a battle."),
    ] = "by-origin"
    leader_own_armour: Annotated[
        bool, Meta(description="Whoever leads a Warband from the front uses their own Armour.")
    ] = False
    catapult_breaches: Annotated[bool, Meta(description="A catapult can harm ships and structures.")] = False
