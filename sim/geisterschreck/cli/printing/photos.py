"""A hall that was fitted to photos, in the terminal."""

from rich import box
from rich.table import Table

from geisterschreck.cli.printing.console import new_console
from geisterschreck.hall import Piece
from geisterschreck.photo.whole_hall import PhotoFit
from geisterschreck.text.language import Language


def print_fit(fit: PhotoFit, say: Language) -> None:
    columns = (say(f"photo-column-{key}") for key in ("field", "stands", "tolerance"))
    table = Table("", *columns, "", box=box.SIMPLE_HEAD)
    for name, each in fit.pieces.items():
        tolerance = say("photo-tolerance", mm=each.piece.tolerance_mm, degrees=each.piece.tolerance_degrees)
        sure = say("photo-sure" if each.sure else "photo-not-sure")
        cells = fit.hall.field_of(name) or "–", _stance(each.piece, say), tolerance
        remark = say("photo-proposed", sure=sure) if each.proposed else sure
        table.add_row(say.name(name), *cells, remark, style=None if each.sure else "bold red")
    new_console().print(table)


def _stance(piece: Piece, say: Language) -> str:
    slant, bottom = piece.pose.slant, piece.bounds[0, 2]
    stance = say("photo-upright" if slant < 8 else "photo-leaning" if slant < 80 else "photo-lying")
    return say("photo-raised", stance=stance, mm=bottom) if bottom > 1 else stance
