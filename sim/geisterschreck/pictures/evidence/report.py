"""A dispute's evidence, as one self-contained page or one picture."""

import base64
import io
import re
import shlex
import textwrap
from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image

from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.formats.scenario.saving import scenario_text
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.pictures.canvas import FAINT, MARGIN, SEEN, WIDTH, Canvas, own_style
from geisterschreck.pictures.evidence.figures import SIZE, EvidenceFigure, evidence_figures
from geisterschreck.pictures.views import floor_plan
from geisterschreck.sight import Dispute
from geisterschreck.text.disputes import findings, the_call
from geisterschreck.text.language import Language

ENDINGS = (".html", ".png")

_LINE, _CAPTION = 30, 64


def report(case: Dispute, *paths: PathLike, title: str = "", lang: str = "en") -> None:
    """Write the evidence to each path: .html or .png."""
    outputs, say = [check_output(path, ENDINGS) for path in paths], Language(lang)
    title = title or say("title")
    with own_style():
        pictures = evidence_figures(case, say)
        for output in outputs:
            compose = _page if output.suffix.lower() == ".html" else _sheet
            write_whole(output, compose(case, title, pictures, say))


def _command(case: Dispute, say: Language) -> str:
    options = {
        "--ghost": case.name,
        "--tolerance": f"{case.tolerance_mm:g}",
        "--degrees": f"{case.tolerance_degrees:g}",
        "--samples": case.samples,
        "--seed": case.seed,
        "--lang": say.code,
    }
    return shlex.join(
        ["geisterschreck", "dispute", "dispute.toml", *(str(w) for pair in options.items() for w in pair)]
    )


def _page(case: Dispute, title: str, pictures: dict[str, EvidenceFigure], say: Language) -> bytes:
    pages = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    pages.filters["embedded"] = _embedded
    scenario = scenario_text(Scenario(case.hall, title=title[:200], door=case.door.name, rules=case.rules))
    page = pages.get_template("report.html").render(
        case=case,
        title=title,
        say=say,
        call=the_call(case, say),
        findings=findings(case, say),
        exhibits=pictures,
        scenario=re.sub(r"'[\w+/=]{200,}'", "'…'", scenario),  # packed meshes are only in the download
        download=base64.b64encode(scenario.encode()).decode(),
        command=_command(case, say),
    )
    return page.encode()


def _embedded(picture: Image.Image) -> str:
    file = io.BytesIO()
    picture.save(file, format="png")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def _sheet(case: Dispute, title: str, pictures: dict[str, EvidenceFigure], say: Language) -> bytes:
    lines = [(line, 26, SEEN) for line in textwrap.wrap(the_call(case, say), 100)]
    lines += [(line, 19, "#f4f0e6") for finding in findings(case, say) for line in textwrap.wrap(finding, 146)]
    top = 100 + (len(lines) + 1) * _LINE
    second_row = top + SIZE + _CAPTION + 16
    bottom = second_row + floor_plan.SIZE + _CAPTION
    sheet = Canvas(bottom + 24)
    sheet.text(MARGIN, 38, title, 32, weight="bold", room=WIDTH - 260)
    for index, (line, size, colour) in enumerate(lines):
        sheet.text(MARGIN, 92 + index * _LINE + 8 * (size < 26), line, size, colour, room=2 * WIDTH)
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
        caption, picture, key = pictures[name]
        sheet.image(x, y, np.asarray(picture))
        sheet.text(x + picture.width / 2, y + picture.height + 20, caption, 19, ha="center", weight="bold")
        sheet.text(x + picture.width / 2, y + picture.height + 45, key, 16, FAINT, ha="center")
    sheet.text(WIDTH - MARGIN, bottom, say("footer"), 15, FAINT, ha="right")
    return sheet.png()
