"""Serves the pages that a game ships itself. See `moothall.engine.layouts`.

Their templates place a button for an act wherever it belongs, and it is drawn only while the act is on offer:

    {% ask "save" who=knight.id %}Roll{% endask %}     opens the act's form, with those fields settled
    {% do "end-turn" "primary" %}End the turn{% enddo %}   makes the act at once
"""
