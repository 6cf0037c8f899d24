"""Combat, from the call for support to the retreat."""
