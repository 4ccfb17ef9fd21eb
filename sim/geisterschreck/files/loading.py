"""From a scenario file to a hall at rest."""

import os
import warnings
from pathlib import Path
from typing import Any

from geisterschreck import physics
from geisterschreck.errors import HallWarning, InputError, PlacementError, nearest, suggest
from geisterschreck.files.edition import edition_from, load_edition
from geisterschreck.files.meshes import collides_as_drawn, own_shape
from geisterschreck.files.paths import PathLike, shipped
from geisterschreck.files.reading import entry_label, located, parse_toml, read_toml, validate
from geisterschreck.files.scenario import Expectation, Scenario, fingerprint
from geisterschreck.files.scenario_schema import FORMAT, ExpectTable, FurnitureEntry, GhostEntry, ScenarioFile
from geisterschreck.hall import Edition, Hall, Piece, Pose, Shape
from geisterschreck.hall.pose import as_point
from geisterschreck.physics import Outcome, Placement
from geisterschreck.rules.positions import breaches
from geisterschreck.sight import HouseRules


def shipped_scenarios() -> tuple[str, ...]:
    """The names that `load` takes in place of a path."""
    return tuple(sorted(path.stem for path in shipped("scenarios").glob("*.toml")))


def load(scenario: PathLike) -> Scenario:
    """Read a scenario file, or a shipped scenario by its name, and let its pieces come to rest."""
    path = _find(scenario)
    return _scenario(read_toml(path, FORMAT), path, path.parent)


def load_upload(name: str, content: bytes) -> Scenario:
    """A scenario from somebody else's bytes. It can name no file on this machine; `name` is only for messages."""
    with located(name):
        document = parse_toml(content, FORMAT)
    return _scenario(document, Path(name), None)


def _beside(folder: Path | None, name: str) -> Path:
    if folder is None:
        raise InputError(f'an upload cannot name a file, such as "{name}". Put it in, by `geisterschreck export`.')
    return folder / name


def _scenario(document: dict[str, Any], path: Path, folder: Path | None) -> Scenario:
    file = validate(ScenarioFile, document, path)
    with located(path, "edition"):
        if isinstance(file.edition, dict):
            edition = edition_from({"name": "Own"} | file.edition, None)
        else:
            edition = load_edition(None if file.edition is None else _beside(folder, file.edition))
    with located(path, "door"):
        door = None if file.door is None else edition.board.door(file.door).name
    with located(path, "rules"):
        rules = HouseRules(**file.rules.model_dump())
    with located(path, "expect"):
        expect = _expectation(file.expect, [entry.name for entry in file.ghost])

    outcomes = [_set_up(file, edition, path, folder)]
    for index, push in enumerate(file.push):
        with located(path, entry_label("push", index, push.piece)):
            outcomes.append(physics.push(outcomes[-1].hall, **dict(push)))
    hall = outcomes[-1].hall

    surprises = [message for outcome in outcomes for message in outcome.warnings] + _rough_meshes(hall)
    for message in surprises:
        warnings.warn(f"{path}: {message}", HallWarning, stacklevel=2)
    sources = [path, edition.path, *(piece.shape.source for piece in hall.furniture)]
    return Scenario(
        hall,
        title=path.stem if file.title is None else file.title,
        door=door,
        rules=rules,
        expect=expect,
        tolerance_mm=file.tolerance_mm,
        warnings=(*surprises, *(f"not allowed in a game: {breach}" for breach in breaches(hall))),
        motions=tuple(outcome.motion for outcome in outcomes),
        files=tuple(path for path in sources if folder and isinstance(path, Path)),
    )


def _find(scenario: PathLike) -> Path:
    path, names = Path(scenario), shipped_scenarios()
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return path
    if str(scenario) in names:
        return shipped("scenarios") / f"{scenario}.toml"
    if os.path.exists(path):  # noqa: PTH110
        raise InputError(f"{path}: this is not a file. Give a scenario's .toml file.")
    guess = nearest(path.stem, names)
    hint = f'Did you mean "{guess}"?' if guess else "Check the path; `geisterschreck scenarios` lists the shipped ones."
    raise InputError(f"{path}: there is no such file or shipped scenario. {hint}")


def _set_up(file: ScenarioFile, edition: Edition, path: Path, folder: Path | None) -> Outcome:
    labels: dict[str | None, str] = {}
    placements = []
    for key, entries in (("furniture", file.furniture), ("ghost", file.ghost)):
        for index, entry in enumerate(entries):
            label = entry_label(key, index, entry.name)
            with located(path, label):
                if labels.setdefault(entry.name, label) != label:
                    raise InputError(f"{labels[entry.name]} has the same name. Give each piece its own.")
                placements.append(_placement(entry, _piece(entry, edition, folder)))

    # Letting go again could stir a delicate heap, so a saved hall that nobody has edited is taken as it is.
    saved = Hall(edition, tuple(held.piece.at(held.pose) for held in placements if held.pose is not None))
    if len(saved.pieces) == len(placements) and file.settled == fingerprint(saved):
        return Outcome(saved)
    try:
        return physics.arrange(Hall(edition), placements)
    except PlacementError as error:
        with located(path, labels.get(error.piece)):
            raise


def _piece(entry: GhostEntry, edition: Edition, folder: Path | None) -> Piece:
    ghosts, furniture = ([piece.name for piece in kind] for kind in (edition.ghosts, edition.furniture))
    if not isinstance(entry, FurnitureEntry):
        if entry.name in furniture:
            raise InputError("this is furniture. List it under [[furniture]].")
        if entry.name not in ghosts:
            guess = nearest(entry.name, ghosts)
            hint = f'Did you mean "{guess}"?' if guess else f'Give colour, size and number, as in "{ghosts[0]}".'
            raise InputError(f"no such ghost. {hint}")
        return edition.piece(entry.name)
    if entry.name in ghosts:
        raise InputError("this is a ghost. List it under [[ghost]].")
    if entry.box is not None and entry.mesh is not None:
        raise InputError("box and mesh contradict each other. Keep one.")
    if entry.box is not None:
        return edition.piece(entry.name, Shape.box(*entry.box))
    if entry.mesh is not None:
        return edition.piece(entry.name, own_shape(_beside(folder, entry.mesh)))
    if entry.name not in furniture:
        raise InputError(f"no such piece. {suggest(entry.name, furniture)} For a piece of your own, give box or mesh.")
    return edition.piece(entry.name)


def _placement(entry: GhostEntry, piece: Piece) -> Placement:
    pose = None
    if entry.centre is not None:
        x, y, z, w = entry.quaternion or Pose().quaternion
        pose = Pose(as_point(entry.centre), (x, y, z, w))
    elif entry.quaternion is not None:
        raise InputError("a quaternion needs a centre. Add centre = [x, y, z], or use turn, tilt and lie.")
    manner = {key: getattr(entry, key) for key in ("turn", "tilt", "lie", "on", "inside", "under", "lean")}
    return Placement(piece, entry.at, pose=pose, **manner)


def _expectation(table: ExpectTable, ghosts: list[str]) -> Expectation:
    seen, hidden = table.seen or [], table.hidden or []
    for name in seen + hidden:
        if name not in ghosts:
            raise InputError(f'there is no ghost "{name}" in the hall. {suggest(name, ghosts)}')
        if name in seen and name in hidden:
            raise InputError(f"{name} cannot be both seen and hidden. Keep it in one list.")
    return Expectation(*(None if names is None else tuple(names) for names in (table.seen, table.hidden)))


def _rough_meshes(hall: Hall) -> list[str]:
    return [
        f"{piece.name} is open or has hollows. Sight goes by its true surface, but physics fills them. "
        "To keep them, build the mesh from separate convex shells."
        for piece in hall.furniture
        if not piece.shape.fills_its_parts and not collides_as_drawn(piece.shape)
    ]
