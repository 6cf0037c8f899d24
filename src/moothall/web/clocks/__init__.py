"""What keeps a table moving: deadlines, stand-ins, changes of player, saved drafts and votes."""
