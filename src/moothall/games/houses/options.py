"""What a table may settle differently before play."""

from typing import Annotated

from msgspec import Meta

from moothall.engine import Data


class Options(Data):
    turn_limit: Annotated[
        int, Meta(ge=0, description="After this Turn the largest House wins. With 0 there is no limit.")
    ] = 60
    instant_victory: Annotated[
        bool, Meta(description="Victory is tested after every step, so no Denouncement can stop it.")
    ] = False
    repeat_aspect: Annotated[
        bool, Meta(description="A Count or Duke may use the same Aspect for both attacks.")
    ] = False
    resource_cap: Annotated[
        bool, Meta(description="Resources, Gold included, add no more than the printed maxima.")
    ] = False
    prestige_floor: Annotated[bool, Meta(description="No loss takes Prestige below 0.")] = False
    peace_pays_seldom: Annotated[
        bool, Meta(description="The same two Houses gain by a Blood Peace only once in five Turns.")
    ] = False
    marriage_income: Annotated[
        bool, Meta(description="Each Marriage also pays both Houses 2 Prestige every Turn.")
    ] = False
    degrade_per_step: Annotated[
        bool, Meta(description="A degraded House loses 5 Prestige for each rank that it falls.")
    ] = False
    landgrave_local: Annotated[
        bool, Meta(description="A Landgrave's bonus counts only in contests for its own region.")
    ] = False
    titles_lapse_at_court: Annotated[
        bool, Meta(description="A House that loses a title's land keeps the title until the next Court.")
    ] = False
    vote_on_ties: Annotated[bool, Meta(description="Strengthening Ties needs a vote at Court.")] = False
    cumulative_votes: Annotated[
        bool, Meta(description="The Noble Ranks have 1, 2, 3 and 5 votes, not 1, 2, 2 and 3.")
    ] = False
