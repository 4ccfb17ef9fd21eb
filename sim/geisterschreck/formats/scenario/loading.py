"""From a scenario file to a hall at rest."""

import os
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from geisterschreck import physics
from geisterschreck.errors import HallWarning, InputError, PlacementError, check_choice, located, nearest
from geisterschreck.filesystem import PathLike, find, shipped
from geisterschreck.formats.edition.loading import edition_from, load_edition, means_the_standard
from geisterschreck.formats.mesh_sources import MeshSources
from geisterschreck.formats.scenario.entries import piece_of, placement_of, push_outcome
from geisterschreck.formats.scenario.scenario import Expectation, Scenario, fingerprint
from geisterschreck.formats.scenario.schema import FORMAT, ExpectTable, GhostEntry, ScenarioFile
from geisterschreck.formats.table_photo import furniture_left_out
from geisterschreck.formats.validation import entry_label, parse_toml, read_toml, validate
from geisterschreck.hall import Edition, Hall, Piece
from geisterschreck.hall.spelling import match_name
from geisterschreck.meshes.shapes import roughness_warnings
from geisterschreck.messages import Message
from geisterschreck.physics import Outcome
from geisterschreck.physics.placement.faults import all_faults
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.refitting import refitted
from geisterschreck.physics.placement.setting_down import disagreements
from geisterschreck.physics.straying import fell_or_slid
from geisterschreck.sight import HouseRules


def shipped_scenarios() -> tuple[str, ...]:
    """List the names that `load` takes in place of a path."""
    return tuple(sorted(path.stem for path in shipped("scenarios").glob("*.toml")))


LONGEST_PUSHES_MM = 5000  # a fingertip takes two simulated minutes for that


def load(scenario: PathLike, *, edition: Edition | None = None) -> Scenario:
    """Read a scenario file, or a shipped scenario by its name, and let its pieces come to rest.

    `edition` takes the place of the scenario's own.
    """
    path = _find(scenario)
    loaded = _scenario(read_toml(path, FORMAT), path, path.parent, edition)
    is_by_name = path.parent == shipped("scenarios") and path != find(scenario)
    return replace(loaded, title=Message(f"example-{path.stem}")) if is_by_name else loaded


def load_upload(name: str, content: bytes, *, edition: Edition | None = None) -> Scenario:
    """Load a scenario from somebody else's bytes. It can name no file on this machine; `name` is only for messages."""
    with located(name):
        document = parse_toml(content, FORMAT)
    return _scenario(document, Path(name), None, edition)


def _find(scenario: PathLike) -> Path:
    path, names = find(scenario), shipped_scenarios()
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return path
    if (name := match_name(str(scenario), names)) in names:
        return shipped("scenarios") / f"{name}.toml"
    if os.path.exists(path):  # noqa: PTH110
        raise InputError(Message("scenario-is-no-file", path=path))
    guess = nearest(path.stem, names)
    hint = Message("did-you-mean", name=guess) if guess else Message("where-scenarios-are")
    raise InputError(Message("scenario-not-found", path=path, hint=hint))


def _scenario(document: dict[str, Any], path: Path, folder: Path | None, other: Edition | None) -> Scenario:
    if "board" in document or isinstance(document.get("ghosts"), dict):
        raise InputError(Message("edition-as-scenario", path=path))
    file = validate(ScenarioFile, document, path)
    sources = MeshSources(folder, file.meshes)
    # Exact poses were made for the file's own pieces, so then that edition is needed in any case.
    has_exact_poses = any(entry.centre is not None for entry in (*file.furniture, *file.ghost))
    with located(path, "edition"):
        own = _own_edition(file, sources, folder) if other is None or has_exact_poses else other
    edition = other or own
    with located(path, "door"):
        door = None if file.door is None else edition.board.door(file.door).name
    with located(path, "rules"):
        rules = HouseRules(**file.rules.model_dump())

    if (pushed := sum(push.distance or 0 for push in file.push)) > LONGEST_PUSHES_MM:
        with located(path, "push"):
            raise InputError(Message("pushes-too-long", mm=pushed, limit=LONGEST_PUSHES_MM))
    outcomes = [_set_up(file, own, edition, sources, path)]
    for index, push in enumerate(file.push):
        with located(path, entry_label("push", index, push.piece)):
            outcomes.append(push_outcome(push, outcomes[-1].hall))
    hall = _with_tolerances(outcomes[-1].hall, file)
    with located(path, "expect"):
        expect = _expectation(file.expect, [ghost.name for ghost in hall.ghosts])

    remarks = [message for outcome in outcomes for message in outcome.warnings] + roughness_warnings(hall.pieces)
    remarks += [Message("packed-mesh-unused", name=name[:60]) for name in sources.unused]
    for message in remarks:
        warnings.warn(Message("located", place=[path], message=message), HallWarning, stacklevel=3)
    remarks += _unforeseen_moves(file, outcomes)
    remarks += [Message("photo-left-in-doubt", piece=piece.name) for piece in hall.pieces if piece.in_doubt]
    remarks += furniture_left_out(hall) if file.photo else []
    if other is not None and file.edition is not None:
        remarks.append(Message("edition-replaced", name=other.name))
    read = (path, *sources.files, *own.files, *edition.files) if folder else edition.files
    return Scenario(
        hall,
        title=path.stem[:200] if file.title is None else file.title,
        door=door,
        rules=rules,
        expect=expect,
        tolerance_mm=file.tolerance_mm,
        photos=tuple(entry.photo() for entry in file.photo),
        warnings=(*remarks, *(Message("scenario-breaks-a-rule", reason=fault) for fault in all_faults(hall))),
        motions=tuple(outcome.motion for outcome in outcomes),
        pushes=tuple(
            (match_name(push.piece, hall.names), outcome.fingertip)
            for push, outcome in zip(file.push, outcomes[1:], strict=True)
        ),
        files=tuple(dict.fromkeys(read)),
    )


def _unforeseen_moves(file: ScenarioFile, outcomes: list[Outcome]) -> Iterator[Message]:
    """Warn of each piece that fell or slid, unless it was pushed or a warning has said so already."""
    first, hall = outcomes[0], outcomes[-1].hall
    told = {each.values["piece"] for each in first.warnings if isinstance(each, Message)}
    pushed = {match_name(push.piece, hall.names) for push in file.push}
    entries = (*file.furniture, *file.ghost)
    slanted = {match_name(entry.name, hall.names) for entry in entries if entry.tilt or entry.lean or entry.centre}
    for piece in first.hall.pieces:
        held = piece.at(first.motion.poses.get(piece.name, [piece.pose])[0])
        ended = piece if piece.name in pushed else hall[piece.name]
        is_news = piece.name not in told or fell_or_slid(piece, ended)
        if is_news and (warning := fell_or_slid(held, ended, may_tip=piece.name not in slanted - pushed)):
            yield warning


def _with_tolerances(hall: Hall, file: ScenarioFile) -> Hall:
    for entry in (*file.furniture, *file.ghost):
        if given := entry.model_dump(include={"tolerance_mm", "tolerance_degrees", "in_doubt"}, exclude_defaults=True):
            hall = hall.with_pieces(replace(hall[match_name(entry.name, hall.names)], **given))
    return hall


def _own_edition(file: ScenarioFile, sources: MeshSources, folder: Path | None) -> Edition:
    if isinstance(file.edition, dict):
        return edition_from({"name": "Own"} | file.edition, None, folder)
    name = file.edition
    return load_edition(None if name is None or means_the_standard(name) else sources.path(name))


def _set_up(file: ScenarioFile, own: Edition, edition: Edition, sources: MeshSources, path: Path) -> Outcome:
    labels: dict[str | None, str] = {}
    entries: dict[str, tuple[GhostEntry, Piece]] = {}
    for key, listed in (("furniture", file.furniture), ("ghost", file.ghost)):
        for index, entry in enumerate(listed):
            label = entry_label(key, index, entry.name)
            with located(path, label):
                piece = piece_of(entry, edition, sources)
                if labels.setdefault(piece.name, label) != label:
                    raise InputError(Message("piece-name-twice", other=labels[piece.name]))
            entries[piece.name] = entry, piece
    placements = []
    for name, (entry, piece) in entries.items():
        with located(path, labels[name]):
            placements.append(placement_of(entry, piece, entries))

    measured = frozenset(placement.name for placement in placements if placement.as_measured)
    try:
        if own != edition:
            exact = [held for held in placements if held.pose is not None]
            as_saved = [replace(held, piece=own.piece(held.name)) if held.name in own else held for held in exact]
            fitted = refitted([hold(Hall(own), held) for held in as_saved], edition)
            placements = [replace(held, pose=fitted[held.name].pose) if held.pose else held for held in placements]
        # Letting go again could stir a delicate heap, so a saved hall that nobody has edited is taken as it is.
        saved = Hall(edition, tuple(held.piece.at(held.pose) for held in placements if held.pose is not None))
        if len(saved.pieces) == len(placements) and file.settled == fingerprint(saved):
            saved = saved.with_pieces(*(replace(saved[name], as_measured=True) for name in measured))
            return Outcome(saved, warnings=tuple(disagreements(saved, measured)))
        return physics.arrange(Hall(edition), placements)
    except PlacementError as error:
        with located(path, labels.get(error.piece)):
            raise


def _expectation(table: ExpectTable, ghosts: list[str]) -> Expectation:
    seen, hidden = (
        None if names is None else tuple(match_name(name, ghosts) for name in names)
        for names in (table.seen, table.hidden)
    )
    for name in (*(seen or ()), *(hidden or ())):
        check_choice("ghost", name, ghosts)
        if name in (seen or ()) and name in (hidden or ()):
            raise InputError(Message("expected-both-ways", ghost=name))
    return Expectation(seen, hidden)
