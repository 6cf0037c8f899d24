"""What other apps can listen for. Receivers run inside the transaction, while the table is locked."""

from django.dispatch import Signal

# After every addition to a game's history, with `table`, `match` and `outcome`.
moved = Signal()

# Once a game's opening has been stored, and before anyone can move, with `table` and `match`.
began = Signal()
