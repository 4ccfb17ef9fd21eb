"""The sandbox's questions, as jobs: how sure is the verdict, where can a ghost hide, and where should furniture go?"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw

from geisterschreck.errors import InputError
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Board, Hall
from geisterschreck.messages import Message
from geisterschreck.pictures.evidence.report import report
from geisterschreck.pictures.fort import fort_png
from geisterschreck.pictures.pen import png
from geisterschreck.progress import Progress
from geisterschreck.scene.colours import chance_colours
from geisterschreck.sight import dispute, survey
from geisterschreck.sight.disputes.dispute import closeness
from geisterschreck.sight.engines.selection import REFEREE
from geisterschreck.strategy.hiding.chances import DoorChances
from geisterschreck.strategy.hiding.map import HidingMap, hiding_map
from geisterschreck.strategy.search.forts import search_forts
from geisterschreck.strategy.search.furniture import search_furniture
from geisterschreck.text import disputes, forts, hiding
from geisterschreck.text.language import Language, capitalised
from geisterschreck.web.documents import Document

_NOTICEABLE_MM = 0.5
_HEAT_PIXELS = 540


@dataclass(frozen=True)
class Offer:
    """A hall that the visitor can look at first, and then take."""

    label: str
    lines: tuple[str, ...]
    hall: Hall


@dataclass(frozen=True)
class Answer:
    title: str
    lines: tuple[str, ...]
    offers: tuple[Offer, ...] = ()
    document: Document | None = None
    heat: bytes | None = None
    """A PNG to lay over the fields."""


def disputed(scenario: Scenario, ghost: str | None, say: Language, progress: Progress) -> Answer:
    """Dispute the verdict on this ghost, or without one the closest call."""
    names, cases = _ghosts_meant(scenario.hall, ghost), []
    tolerance = 1 if scenario.tolerance_mm is None else scenario.tolerance_mm
    for name in names:
        cases.append(dispute(scenario.hall, scenario.door or "", name, rules=scenario.rules, tolerance=tolerance))
        progress(len(cases) / (len(names) + 2))
    case = min(cases, key=closeness)
    title = say("dispute-of", ghost=case.name, door=case.door.name)
    write = partial(
        report,
        case,
        title=say.translate(scenario.title),
        lang=say.code,
        warnings=scenario.warnings,
        photos=scenario.photos,
    )
    page = Document.drawn(title, ".html", write)
    lines = disputes.answer(case, say), disputes.certainty(case, say), *disputes.findings(case, say)
    return Answer(title, lines, document=page)


def mapped(scenario: Scenario, ghost: str | None, say: Language, progress: Progress) -> Answer:
    """Map the spots for this ghost, or without one for a new small ghost."""
    door = scenario.outlook or scenario.door
    found = hiding_map(scenario.hall, ghost or "small", door=door, rules=scenario.rules, best=3, progress=progress)
    offers = []
    for spot in found.best:
        hall, chances = found.hall_with(spot), hiding.both_chances(spot, found.rules, say)
        label = say("spot-offer", field=spot.field, where=hiding.whereabouts(spot, say), chances=chances)
        offers.append(Offer(label, tuple(_consequences(scenario, hall, [found.ghost], [found.ghost], say)), hall))
    title = say("spots-for" if ghost else "spots-for-a-new", ghost=found.ghost)
    return Answer(title, (_doors_counted(scenario, say),), tuple(offers), heat=_heat(found))


def suggested(scenario: Scenario, selected: str | None, say: Language, progress: Progress) -> Answer:
    """Move the selected furniture to hide all ghosts, or the furniture nearest to the selected ghost to hide that."""
    hall = scenario.hall
    cover = _ghosts_meant(hall, selected if selected and hall[selected].is_ghost else None)
    if not hall.furniture:
        raise InputError(Message("needs-furniture"))
    near = hall[selected or cover[0]].pose.centre
    piece = min(hall.furniture, key=lambda piece: math.dist(piece.pose.centre, near)).name
    door = scenario.outlook or scenario.door
    search = search_furniture(hall, piece, cover=cover, door=door, rules=scenario.rules, best=2, progress=progress)
    halls = {
        say("move-offer", piece=piece, field=each.hall.field_of(piece), score=each.score): each.hall
        for each in reversed(search.best)  # of two that read alike, the better stays
        if each.score > search.score_before
    }
    offers = tuple(
        Offer(label, tuple(_consequences(scenario, after, cover, [piece], say)), after)
        for label, after in reversed(halls.items())
    )
    lines = [say("chance-now", score=search.score_before), _doors_counted(scenario, say)]
    return Answer(say("move-for", piece=piece, names=cover), (*lines, *[say("no-better-place")] * (not offers)), offers)


def fortified(
    scenario: Scenario, pieces: Sequence[str], cover: Sequence[str], say: Language, progress: Progress
) -> Answer:
    """Build a fort of these pieces, for these ghosts or fields."""
    door, rules = scenario.outlook or scenario.door, scenario.rules
    search = search_forts(scenario.hall, pieces, cover=cover, door=door, rules=rules, best=1, progress=progress)
    title = say("fort-for", names=search.cover)
    lines = say("chance-now", score=search.score_before), _doors_counted(scenario, say)
    if not search.best or search.best[0].score <= search.score_before:
        return Answer(title, (*lines, say("no-better-fort")))
    [fort] = search.best
    ghosts = [*(name for name in search.cover if name in fort.hall), *fort.ghosts]
    details = (
        say("fort-order", pieces=[each.move.piece for each in fort.moves]),
        *_consequences(scenario, fort.hall, ghosts, [*pieces, *fort.ghosts], say),
        *forts.weaknesses(fort, say),
    )
    sheet = Document(title, ".png", fort_png(fort, say, scenario.title, scenario.warnings))
    return Answer(title, lines, (Offer(say("fort-offer", pieces=pieces, score=fort.score), details, fort.hall),), sheet)


def _ghosts_meant(hall: Hall, ghost: str | None) -> list[str]:
    if not hall.ghosts:
        raise InputError(Message("needs-a-ghost"))
    return [ghost] if ghost else [each.name for each in hall.ghosts]


def _next_doors(scenario: Scenario) -> list[str]:
    return [door.name for door in DoorChances.after(scenario.hall.board, scenario.outlook or scenario.door).doors]


def _doors_counted(scenario: Scenario, say: Language) -> str:
    doors = _next_doors(scenario)
    sides = dict.fromkeys(scenario.hall.board.door(door).side for door in doors)
    return say("next-door-is", doors=doors) if len(doors) <= len(sides) else say("next-sides", sides=sides)


def _consequences(
    scenario: Scenario, after: Hall, ghosts: Sequence[str], meant: Collection[str], say: Language
) -> Iterator[str]:
    """Say which doors still see each ghost, who loses cover, and what moves besides the pieces that are meant to."""
    before, seeing = _doors_seeing(scenario, scenario.hall), _doors_seeing(scenario, after)
    for ghost in ghosts:
        doors = _by_sides(seeing[ghost], after.board, say)
        yield capitalised(say("then-seen-from" if doors else "then-seen-from-none", ghost=ghost, doors=doors))
    if exposed := [name for name in before if name not in ghosts and len(seeing.get(name, ())) > len(before[name])]:
        yield say("then-more-exposed", ghosts=exposed)
    shifted = [
        piece.name
        for piece in scenario.hall.pieces
        if piece.name not in meant
        and (piece.name not in after or np.abs(after[piece.name].hull - piece.hull).max() > _NOTICEABLE_MM)
    ]
    yield say("that-shifts", pieces=shifted) if shifted else say("nothing-else-moves")


def _doors_seeing(scenario: Scenario, hall: Hall) -> dict[str, list[str]]:
    seen = survey(hall, _next_doors(scenario), rules=scenario.rules, engine=REFEREE)
    return {ghost.name: [door for door in seen if ghost.name in seen[door]] for ghost in hall.ghosts}


def _by_sides(doors: Sequence[str], board: Board, say: Language) -> list[str]:
    """Name a side in place of its doors, if they are all there."""
    single, whole = [], []
    for side, group in groupby(doors, lambda door: board.door(door).side):
        on_it = [say.door(door) for door in group]
        if len(on_it) == board.fields:
            whole.append(say("whole-side", side=side))
        else:
            single += on_it
    return single + whole


def _heat(found: HidingMap) -> bytes:
    heat, scale = found.heat, _HEAT_PIXELS / found.hall.board.width
    picture = Image.new("RGBA", (_HEAT_PIXELS, _HEAT_PIXELS))
    pen, colours = ImageDraw.Draw(picture), chance_colours(heat.chance).tolist()
    for row in np.argsort(heat.chance, kind="stable"):  # of spots above each other, the best is drawn last
        square = scale * (heat.places[row, :2] + np.array([[-0.5], [0.5]]) * found.grid)
        pen.rectangle(square.ravel().tolist(), tuple(colours[row]))
    return png(picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM))
