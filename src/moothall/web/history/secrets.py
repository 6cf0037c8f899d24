"""All that a visitor knows and a spectator does not."""

import msgspec

from moothall.engine.scene import Cards, Panel, Piece, Scene


def secret_panels(own: Scene, public: Scene) -> list[Panel]:
    """Of a row of cards, only those that others cannot see."""
    known = {panel.id: panel for panel in public.panels}
    found: list[Panel] = []
    for panel in own.panels:
        open_to_all = known.get(panel.id)
        if isinstance(panel, Cards) and isinstance(open_to_all, Cards):
            if cards := [card for card in panel.cards if card not in open_to_all.cards]:
                found.append(msgspec.structs.replace(panel, cards=cards))
        elif panel != open_to_all:
            found.append(panel)
    return found


def secret_pieces(own: Scene, public: Scene) -> list[Piece]:
    seen = set(public.pieces)
    return [piece for piece in own.pieces if piece not in seen]
