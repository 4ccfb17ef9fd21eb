"""A dispute's evidence, as one self-contained page or one picture."""

import base64
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.formats.scenario.saving import scenario_text
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.pictures.canvas import ALARM, FAINT, INK, MARGIN, PAPER, SEEN, WIDTH, Canvas
from geisterschreck.pictures.evidence.figures import SIZE, EvidenceFigure, evidence_figures
from geisterschreck.pictures.pen import jpeg_text, png, side_by_side, wrapped
from geisterschreck.pictures.views import floor_plan
from geisterschreck.sight import Dispute
from geisterschreck.text.disputes import answer, certainty, findings, has_assumed_lengths, is_sure
from geisterschreck.text.language import Language, LanguageCode

ENDINGS = (".html", ".png")

_LINE, _CAPTION = 30, 64


def report(
    case: Dispute,
    *paths: PathLike,
    title: str = "",
    lang: LanguageCode = "en",
    warnings: Iterable[str] = (),
    photos: Iterable[TablePhoto] = (),
) -> None:
    """Write the evidence to each path: .html or .png.

    A scenario's `warnings` come before the answer, and its `photos` are shown with the hall drawn over them.
    """
    outputs, say = [check_output(path, ENDINGS) for path in paths], Language(lang)
    title = title or say("title")
    figures, cautions = evidence_figures(case, say), [say("warning-first", warning=warning) for warning in warnings]
    overlays = [_overlay(photo, case) for photo in photos]
    for output in outputs:
        compose = _web_page if output.suffix.lower() == ".html" else _picture
        write_whole(output, compose(case, title, cautions, figures, overlays, say))


def _overlay(photo: TablePhoto, case: Dispute) -> EvidenceFigure:
    from geisterschreck.pictures.photo_overlay import overlaid  # it loads trimesh, which other disputes do without

    return EvidenceFigure(photo.name, overlaid(photo, case.hall, case.name))


def _command(case: Dispute, say: Language) -> str:
    ghost = shlex.quote(case.name)
    error = f"--tolerance {case.tolerance_mm:g} --degrees {case.tolerance_degrees:g} --samples {case.samples}"
    error += f" --size-error {case.size_error:g}" * has_assumed_lengths(case)
    return f"geisterschreck dispute dispute.toml --ghost {ghost} {error} --seed {case.seed} --lang {say.code}"


def _web_page(
    case: Dispute,
    title: str,
    warnings: list[str],
    figures: dict[str, EvidenceFigure],
    overlays: list[EvidenceFigure],
    say: Language,
) -> bytes:
    pages = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    pages.filters["embedded"] = lambda picture: f"data:image/png;base64,{base64.b64encode(png(picture)).decode()}"
    pages.filters["as_jpeg"] = lambda picture: f"data:image/jpeg;base64,{jpeg_text(picture, quality=90, subsampling=0)}"
    scenario = scenario_text(Scenario(case.hall, title=title[:200], door=case.door.name, rules=case.rules))
    page = pages.get_template("report.html").render(
        case=case,
        title=title,
        warnings=warnings,
        say=say,
        answer=answer(case, say),
        certainty=certainty(case, say),
        tone=case.proof if is_sure(case) else "too-close",
        findings=findings(case, say),
        figures=figures,
        overlays=overlays,
        scenario=re.sub(r"'[\w+/=]{200,}'", "'…'", scenario),  # packed meshes are only in the download
        download=base64.b64encode(scenario.encode()).decode(),
        command=_command(case, say),
    )
    return page.encode()


def _picture(
    case: Dispute,
    title: str,
    warnings: list[str],
    figures: dict[str, EvidenceFigure],
    overlays: list[EvidenceFigure],
    say: Language,
) -> bytes:
    room = WIDTH - 2 * MARGIN
    call = wrapped(answer(case, say), 26, room)
    details = [line for finding in (certainty(case, say), *findings(case, say)) for line in wrapped(finding, 19, room)]
    cautions = [line for warning in warnings for line in wrapped(warning, 19, room)]
    first = 92 + len(cautions) * _LINE
    top = first + 8 + (len(call) + len(details) + 1) * _LINE
    second_row = top + SIZE + _CAPTION + 16
    third_row = second_row + floor_plan.SIZE + _CAPTION + 16
    photos = side_by_side([each.picture for each in overlays], room, PAPER) if overlays else None
    page = Canvas(third_row + 8 + (photos.height + _CAPTION if photos else 0))
    if photos:
        page.paste(MARGIN, third_row, photos)
        page.text(WIDTH / 2, third_row + photos.height + 20, say("photo-evidence"), 19, INK, bold=True, at="m")
        page.text(WIDTH / 2, third_row + photos.height + 45, say("photo-evidence-key"), 16, FAINT, at="m")
    page.heading(title)
    page.footer([], say)
    for index, line in enumerate(cautions):
        page.text(MARGIN, 84 + index * _LINE, line, 19, ALARM, room=room)
    page.lines(MARGIN, first, call, 26, SEEN)
    for index, line in enumerate(details, start=len(call)):
        page.text(MARGIN, first + 8 + index * _LINE, line, 19, INK, room=room)
    beside_the_plan, level = MARGIN + floor_plan.SIZE + 48, second_row + (floor_plan.SIZE - SIZE) // 2
    corners = {
        "view": (MARGIN + 80, top),
        "sliver": (WIDTH // 2 - SIZE // 2, top),
        "mask": (WIDTH - MARGIN - 80 - SIZE, top),
        "plan": (MARGIN, second_row),
        "eyes": (beside_the_plan, level),
        "doors": (WIDTH - MARGIN - SIZE, level),
    }
    for name, (x, y) in corners.items():
        caption, picture, legend = figures[name]
        page.paste(x, y, picture)
        middle, below = x + picture.width / 2, y + picture.height
        page.text(middle, below + 20, caption, 19, INK, bold=True, at="m")
        page.text(middle, below + 45, legend, 16, FAINT, at="m")
    return png(page.image)
