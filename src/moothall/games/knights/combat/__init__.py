"""Combat: turns, attacks, Feats, Onslaughts, formations and morale."""
