"""How well halls are fitted to photos, how honest the tolerances are, and what a fit costs.

    python benchmarks/photos.py SET... [--as two|one-tap|one-photo|blurred|dim|untapped-ghosts] [--disputes]
    python benchmarks/photos.py SET... --cost
    python benchmarks/photos.py SET... --corners

A set is a folder with marks.json, its photos and truth.toml, as `photo_sets.py` makes them.
"""

import argparse
import json
import math
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageFilter

import geisterschreck as gs
from geisterschreck.formats.photo_file import read_photo
from geisterschreck.photo.camera.corners import propose_corners
from geisterschreck.photo.camera.orientation import like_the_first
from geisterschreck.photo.camera.plate import Plate, develop
from geisterschreck.photo.poses.model import model_of
from halls import full_hall, resized
from measuring import Report, peak_megabytes, seconds
from yardstick import mask_seconds

CONDITIONS = ("two", "one-tap", "one-photo", "blurred", "dim", "untapped-ghosts")
BLUR_PX, DIMMING, DIM_NOISE = 3, 0.3, 5
SAME_GHOST_MM, SAME_CORNER_PX = 10, 20


class Outcome(NamedTuple):
    name: str
    error_mm: float
    """Infinite for a piece that was left out."""
    tolerance_mm: float
    sure: bool


def under(condition: str, source: Path, folder: Path) -> Path:
    """Write a set as it would be under a condition, and give its marks file."""
    marks: dict[str, Any] = json.loads((source / "marks.json").read_text())
    marks["photos"], tapped = marks["photos"][: 1 if condition == "one-photo" else None], set[str]()
    for photo in marks["photos"]:
        picture = Image.open(source / photo["file"])
        if condition == "blurred":
            picture.filter(ImageFilter.GaussianBlur(BLUR_PX)).save(folder / photo["file"], exif=picture.getexif())
        elif condition == "dim":  # under a warm bulb
            noise = np.random.default_rng(0).normal(0, DIM_NOISE, (picture.height, picture.width, 3))
            dim = (np.asarray(picture) * DIMMING * np.array([1.15, 1, 0.75]) + noise).clip(0, 255).astype(np.uint8)
            Image.fromarray(dim).save(folder / photo["file"], quality=88, exif=picture.getexif())
        else:
            photo["file"] = str((source / photo["file"]).resolve())
        if condition == "one-tap":
            photo["taps"] = {name: tap for name, tap in photo["taps"].items() if name not in tapped}
        if condition == "untapped-ghosts":
            photo["taps"] = {name: tap for name, tap in photo["taps"].items() if not name[-1].isdigit()}
        tapped |= photo["taps"].keys()
    (folder / "marks.json").write_text(json.dumps(marks))
    return folder / "marks.json"


def error_mm(found: gs.Piece, true: gs.Piece) -> float:
    """The worst point's error. A turn that leaves a piece looking the same is none, nor is a ghost's about its axis."""
    return model_of(true.shape).distance(found.pose, true.pose)


def tapped_in(marks: Path) -> set[str]:
    return {name for photo in json.loads(marks.read_text())["photos"] for name in photo["taps"]}


def true_twin(found: gs.Piece, truth: gs.Hall) -> gs.Piece | None:
    """A ghost's number does not show, so a proposed one is matched by colour, size and place."""
    alike = [ghost for ghost in truth.ghosts if (ghost.colour, ghost.size) == (found.colour, found.size)]
    return next((ghost for ghost in alike if error_mm(found, ghost) < SAME_GHOST_MM), None)


def as_it_was(source: Path) -> gs.Hall:
    """A scenario holds only the edition's shapes, so furniture of other sizes has those in a file of their own."""
    truth, file = gs.load(source / "truth.toml").hall, source / "sizes.json"
    sizes = json.loads(file.read_text()) if file.exists() else {}
    return truth.with_pieces(*(resized(truth[name], np.divide(sizes[name], truth[name].shape.size)) for name in sizes))


def calls(fit: gs.PhotoFit, truth: gs.Hall, seed: int) -> Iterator[tuple[str, bool]]:
    """Dispute each tapped ghost at two doors, one that truly sees it and one that does not. Give call and truth."""
    random, verdicts = np.random.default_rng(seed), gs.look_all(truth)
    for ghost in (ghost.name for ghost in fit.hall.ghosts if not fit.pieces[ghost.name].proposed):
        for is_seen in (False, True):
            if doors := [verdict.door.name for verdict in verdicts if (ghost in verdict.seen) == is_seen]:
                yield gs.dispute(fit.hall, str(random.choice(doors)), ghost, samples=100, size_error=0).call, is_seen


def accuracy(sets: list[Path], condition: str, report: Report, *, with_disputes: bool) -> None:
    outcomes, disputes = list[Outcome](), list[tuple[str, bool]]()
    shown = found = invented = invented_sure = refused = 0
    for seed, source in enumerate(sets):
        truth = gs.load(source / "truth.toml").hall
        with tempfile.TemporaryDirectory() as folder:
            tapped = tapped_in(marks := under(condition, source, Path(folder)))
            try:
                fit = gs.from_photos(marks)
            except gs.InputError as refusal:
                print(f"  {source.name}: {refusal}")
                outcomes, refused = outcomes + [Outcome(name, np.inf, 0, False) for name in tapped], refused + 1
                continue
        for name in sorted(tapped):
            each = fit.pieces.get(name)
            error = error_mm(each.piece, truth[name]) if each else np.inf
            outcomes.append(Outcome(name, error, (each and each.piece.tolerance_mm) or 0, bool(each and each.sure)))
            if error > min(2, outcomes[-1].tolerance_mm) or not outcomes[-1].sure:
                print(
                    f"  {source.name} {name}: {error:.1f} mm off, of {outcomes[-1].tolerance_mm}",
                    *(each.doubts if each else ()),
                )
        proposed = {each: true_twin(each.piece, truth) for each in fit.pieces.values() if each.proposed}
        untapped = tapped_in(source / "marks.json") - tapped if condition == "untapped-ghosts" else set()
        shown, found = shown + len(untapped), found + len(untapped & {twin.name for twin in proposed.values() if twin})
        for each in (each for each, twin in proposed.items() if twin is None):
            print(f"  {source.name}: {each.piece.name} is proposed, but is not there", *each.doubts)
            invented, invented_sure = invented + 1, invented_sure + each.sure
        disputes += calls(fit, as_it_was(source), seed) if with_disputes else []

    errors, sure = [each.error_mm for each in outcomes], [each for each in outcomes if each.sure]
    kept = [each for each in outcomes if np.isfinite(each.error_mm)]
    is_aimed_at = condition == "two" and not any((source / "sizes.json").exists() for source in sets)
    print(f"{condition}: {len(sets)} sets, {refused} refused, {len(outcomes)} tapped pieces, {len(sure)} sure")
    report.share("Within 2 mm all over", statistics.mean(error <= 2 for error in errors), 0.85 * is_aimed_at)
    report.claim(
        f"Median error: {statistics.median(errors):.2f} mm", holds=statistics.median(errors) < 1 or not is_aimed_at
    )
    report.share("Within their tolerance", statistics.mean(each.error_mm <= each.tolerance_mm for each in kept), 0.9)
    print(f"Median tolerance: {statistics.median(each.tolerance_mm for each in kept):.1f} mm")
    far = sum(each.error_mm > 5 for each in sure)
    report.claim(f"Sure, but over 5 mm off: {far} of {len(sure)}; limit 1 in 50", holds=50 * far <= len(sure))
    print(f"Untapped ghosts found: {found} of {shown}. Wrong proposals: {invented}, of which sure: {invented_sure}")
    if with_disputes:
        wrong = sum(call == ("hidden" if is_seen else "seen") for call, is_seen in disputes)
        called = sum(call != "too-close" for call, _ in disputes)
        report.claim(f"Disputes: {len(disputes)}, {called} called, {wrong} against the true hall", holds=not wrong)


def corners(sets: list[Path]) -> None:
    """Count the photos whose corners are proposed rightly, and the second photos whose A1 is then guessed rightly."""
    board, counts = gs.empty_hall().board, Counter[str]()
    for source in sets:
        first = None
        for photo in json.loads((source / "marks.json").read_text())["photos"]:
            file, marked = read_photo((source / photo["file"]).read_bytes()), np.array(photo["corners"])
            if (proposed := propose_corners(file, board)) is None:
                counts["no corners proposed"] += 1
            elif np.linalg.norm(proposed[:, None] - marked, axis=2).min(axis=1).max() > SAME_CORNER_PX:
                counts["wrong corners"] += 1
            else:
                counts["right corners"] += 1
                if first is not None:
                    is_right = math.dist(like_the_first(file, proposed, first, board)[0], marked[0]) < SAME_CORNER_PX
                    counts["right A1" if is_right else "wrong A1"] += 1
            first = first or Plate(develop("", file, marked, board)[0])
    print(dict(counts))


def cost(sets: list[Path], report: Report) -> None:
    """Each fit is a whole command, with its imports."""
    mask, masks, peaks = mask_seconds(full_hall(0)), [], []
    for source in sets:
        command = [sys.executable, "-m", "geisterschreck", "photo", str(source / "marks.json"), "--json"]
        masks.append(seconds(lambda: peaks.append(peak_megabytes(command))) / mask)  # noqa: B023
    report.cost("A fit", masks, 1000)
    report.memory("A fit", max(peaks), 1000)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--as", dest="condition", choices=CONDITIONS, default="two")
    parser.add_argument("--disputes", action="store_true")
    parser.add_argument("--cost", action="store_true")
    parser.add_argument("--corners", action="store_true")
    given, results = parser.parse_args(), Report()
    if given.cost:
        cost(given.sets, results)
    elif given.corners:
        corners(given.sets)
    else:
        accuracy(given.sets, given.condition, results, with_disputes=given.disputes)
    results.finish()
