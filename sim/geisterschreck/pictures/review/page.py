"""The page, and its pictures of the hall."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.hall.board import SIDES
from geisterschreck.pictures.canvas import SEEN, closed
from geisterschreck.pictures.pen import jpeg_text
from geisterschreck.pictures.review.graph import graph_of
from geisterschreck.pictures.views.floor_plan import FloorPlan, footprint_of
from geisterschreck.rules.actions import Move, Pick
from geisterschreck.rules.state import State
from geisterschreck.strategy.review.options import Option
from geisterschreck.strategy.review.reviewing import NOISE, Advice, Review
from geisterschreck.text import reviews
from geisterschreck.text.events import with_names
from geisterschreck.text.language import Language, LanguageCode


def draw_review(found: Review | Advice, path: PathLike, *, lang: LanguageCode = "en") -> None:
    """Write a review or advice as one self-contained .html page."""
    state = found.end if isinstance(found, Review) else found.view.state
    output, say = check_output(path, [".html"]), with_names(Language(lang), state)
    pages = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    values: dict[str, Any] = {"say": say, "words": reviews, "plan": lambda option: _plan(option, state, say)}
    if isinstance(found, Review):
        page = pages.get_template("review.html").render(values, review=found, graph=graph_of(found), noise=NOISE)
    else:
        page = pages.get_template("advice.html").render(values, advice=found)
    write_whole(output, page.encode())


def _plan(option: Option, state: State, say: Language) -> str:
    """Give the hall from above as a data URL, with the moved piece or the picked side marked, and the chances."""
    hall = option.hall
    plan = FloorPlan(hall, state.options.rules, say)
    for move in (action for action in option.actions if isinstance(action, Move)):
        plan.haloed_line(closed(plan.place_of(footprint_of(hall[move.piece]))), SEEN, 3)
    for pick in (action for action in option.actions if isinstance(action, Pick) and action.option in SIDES):
        doors = [hall.board.mark_of(door) for door in hall.board.doors if door.side == pick.option]
        plan.haloed_line(plan.place_of([doors[0], doors[-1]]), SEEN, 7)
    plan.add_labels({})
    plan.add_chances(option.chances)
    return f"data:image/jpeg;base64,{jpeg_text(plan.image, quality=85, subsampling=0)}"
