"""Puts a draft on the map, and ties what can be tapped there to the buttons that it stands for."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import structs

from moothall.engine import Words
from moothall.engine.scene import Arrow, Piece, Scene
from moothall.web.play.controls import Button, Controls, Field, area_of
from moothall.web.play.drafts import Draft, Pick, is_listed, is_slot


@dataclass
class Light:
    """An area picked out. Without a `button` it only shows what has been chosen."""

    area: str
    look: str
    button: str = ""


def show_draft(scene: Scene, draft: Draft, owner: str, words: Words) -> None:
    """Tokens go to their areas, and whatever a list sends somewhere stands there, behind an arrow."""
    draft.form.draw(draft.value, scene)
    for place, pick in enumerate(draft.picks):
        choice, value = pick
        if choice.folds:
            continue
        if is_slot(choice) and (area := area_of(choice.about)) and value is not None:
            face = words.face(choice.subject, value)
            # What has an owner of its own, such as a house, is no token of the player's.
            if face.art and not face.owner:
                scene.pieces = [
                    p for p in scene.pieces if (p.area, p.spot, p.owner) != (area, "order", owner)
                ]
                scene.pieces.append(Piece(area, face.art, face.title, owner, "order", subjects=("drafted",)))
        elif choice.subject == "area" and is_listed(choice) and value in scene.ground:
            _send(scene, draft.picks[:place], pick, owner, words)


def _send(scene: Scene, earlier: list[Pick], to: Pick, owner: str, words: Words) -> None:
    entry = to.choice.path[:-1]
    for choice, value in reversed(earlier):
        above = choice.path[:-1]
        if choice.subject == "area" and above == entry[: len(above)] and type(choice.path[-1]) is str:
            if value != to.value and value in scene.ground:
                scene.arrows.append(Arrow(value, to.value, owner))
            break
    for choice, value in earlier:
        if choice.path[:-1] != entry or choice.subject == "area":
            continue
        for item in value if type(value) is list else [value]:
            face = words.face(choice.subject, item)
            leaving = _standing(scene, area_of(choice.about), f"{choice.subject}:{item}")
            if type(value) is list and leaving:
                del scene.pieces[leaving[-1]]
            if face.art:
                scene.pieces.append(Piece(to.value, face.art, face.title, owner, subjects=("drafted",)))


def _standing(scene: Scene, area: str | None, subject: str) -> list[int]:
    """The places in the scene of the pieces that answer to a subject, upright ones first."""
    found = [n for n, p in enumerate(scene.pieces) if subject in p.subjects and area in (None, p.area)]
    return [n for n in found if not scene.pieces[n].spent] or found


def light(scene: Scene, controls: Controls) -> list[Light]:
    """What waits for a pick is lit first. What was picked can be changed on the map when nothing waits."""
    fields = [*controls.fields, *controls.further]
    lights: dict[str, Light] = {}
    waiting = False
    for undo in (entry.undo for entry in controls.entries):
        if undo and undo.face.area:
            _tie(scene, _standing(scene, undo.face.area, undo.points), undo, one=True)
    for row in sorted(fields, key=lambda row: not row.open):
        for found in _lights(scene, controls, row, tappable=row.open or not waiting):
            lights.setdefault(found.area, found)
            waiting |= row.open
    shown = (found for found in lights.values() if found.area in scene.ground)
    return sorted(shown, key=lambda found: found.look == "chosen")


def _lights(scene: Scene, controls: Controls, row: Field, tappable: bool) -> Iterator[Light]:
    tappable &= row.look != "fixed"
    for button in row.buttons:
        if not button.points or not (tappable or button.on):
            continue
        tap = button.id if tappable else ""
        if area := area_of(button.points):
            yield Light(area, "chosen" if button.on else "done" if button.holds else "lit", tap)
        elif row.look == "toggles" and controls.draft.bundle:
            _tie(
                scene, _standing(scene, area_of(controls.draft.bundle.about), button.points), button, one=True
            )
        elif button.face.area:
            _tie(scene, _standing(scene, button.face.area, button.points) if tap else [], button)
            yield from _around(row, button, tap)


def _around(row: Field, button: Button, tap: str) -> Iterator[Light]:
    """A piece's whole area takes the tap, unless it would be unclear which piece was meant."""
    alone = sum(other.face.area == button.face.area for other in row.buttons) == 1
    if button.face.area:
        yield Light(button.face.area, "chosen" if button.on else "lit", tap if alone else "")


def _tie(scene: Scene, places: list[int], button: Button, one: bool = False) -> None:
    free = [n for n in places if "lit" not in scene.pieces[n].subjects]
    marks = ("lit", f"tap:{button.id}", *(["chosen"] if button.on else ["left"] if one else []))
    for place in free[:1] if one else free:
        piece = scene.pieces[place]
        scene.pieces[place] = structs.replace(piece, subjects=(*piece.subjects, *marks))
