from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments, clips
from geisterschreck.cli.common.inputs import open_scenario, under_eye
from geisterschreck.cli.common.terminal import print_json, print_line, use_language, warn
from geisterschreck.filesystem import check_not_read, check_output
from geisterschreck.messages import Message

Words = list[str] | None

_CARDS_LEFT_OUT = ("lie-down", "floor-is-lava")


def hide(
    source: arguments.ScenarioArgument,
    size: Annotated[str | None, typer.Option(help="small, medium or large.  [default: small]")] = None,
    ghost: Annotated[str | None, typer.Option(help="Hide this ghost, lifted from where it stands.")] = None,
    steps: Annotated[int | None, typer.Option(help="Only spots that it reaches in so many steps.")] = None,
    home: Annotated[str | None, typer.Option(metavar="SIDE", help="Where it enters, if it is outside.")] = None,
    door: Annotated[str | None, typer.Option(help="Where the keyhole is, if not at the scenario's door.")] = None,
    grid: Annotated[float, typer.Option(metavar="MM", help="How far apart the spots are, at most.")] = 3,
    top: Annotated[int, typer.Option(min=1, max=100, help="How many spots the referee confirms.")] = 5,
    every: Annotated[bool, typer.Option("--all", help="With --json: the whole map too.")] = False,
    move: Annotated[
        Words, typer.Option(metavar="PIECE", help="First find its best place; several build a fort.")
    ] = None,
    cover: Annotated[Words, typer.Option(metavar="GHOST|FIELD", help="What to hide; repeatable.")] = None,
    expose: Annotated[Words, typer.Option(metavar="GHOST", help="Whom to give away; repeatable.")] = None,
    kind: Annotated[Words, typer.Option(help="Only upright, flat, leaned or stacked; repeatable.")] = None,
    budget: Annotated[int | None, typer.Option(help="How many tries.  [default: 400 for each piece]")] = None,
    seed: Annotated[int, typer.Option(help="For that search.")] = 0,
    save: Annotated[Path | None, typer.Option(help="Write the best as a scenario (.toml).")] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Draw the heat map or the fort (.png), or film the fort (.mp4, .gif)."),
    ] = None,
    video_size: clips.VideoSizeOption = None,
    round: arguments.RoundOption = None,
    line: arguments.LineOption = None,
    lang: arguments.LangOption = "en",
    eye: arguments.EyeOption = None,
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Find the best hiding places, the best place for a furniture piece, or a fort of several."""
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.cli.printing.hiding import print_search, print_spots
    from geisterschreck.formats.scenario.scenario import Expectation
    from geisterschreck.hall.board import SIDES
    from geisterschreck.hall.piece import SIZES
    from geisterschreck.hall.spelling import match_name
    from geisterschreck.rules.outlook import Outlook
    from geisterschreck.strategy.hiding.map import check_grid
    from geisterschreck.strategy.hiding.reach import fields_in_reach

    say = use_language(lang)
    given = {"cover": cover, "expose": expose, "kinds": kind, "budget": budget}
    goal: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if goal and not move:
        raise gs.InputError(Message("search-needs-move"))
    if seed and not move:
        warn(Message("seed-needs-move"))
    if every and not as_json:
        raise gs.InputError(Message("all-needs-json"))
    for path, endings in ((save, [".toml"]), (output, [".png", *clips.CLIP_ENDINGS])):
        if path is not None:
            check_output(path, endings)
    if clips.is_clip(output) and len(move or ()) < 2:
        raise gs.InputError(Message("clip-needs-a-fort"))
    pixels = clips.clip_size(video_size, [output])
    scenario = under_eye(open_scenario(source, round, line, edition), eye)
    check_not_read([save, output], scenario.files)
    known = {*scenario.hall.names, *scenario.hall.edition.names, *SIZES, *SIDES}
    size, ghost, home = (name and match_name(name, known) for name in (size, ghost, home))
    pieces = [match_name(name, known) for name in move or ()]
    goal |= {key: [match_name(name, known) for name in goal[key]] for key in ("cover", "expose") if key in goal}
    outlook = scenario.outlook or Outlook(scenario.door)
    outlook = outlook if door is None else Outlook(door, card=outlook.card)
    if outlook.card in _CARDS_LEFT_OUT:
        left_out = Message("advice-ignores-card", effect=Message(f"effect-{outlook.card}"))
        scenario = replace(scenario, warnings=(*scenario.warnings, left_out))
    hall = scenario.hall
    hider = _hider(hall, size, ghost)
    search: gs.FurnitureSearch | gs.FortSearch | None = None
    fort = None
    if pieces:
        check_grid(grid, hall.board.width)  # now, not after the search
        in_reach = fields_in_reach(hall, hider.name, steps, home)
        if ghost in hall and not (cover or expose):
            goal["cover"] = [ghost]
        goal |= {"seed": seed, "door": outlook, "rules": scenario.rules}
        if any(name not in hall for name in goal.get("cover", ())) or not (cover or expose or hall.ghosts):
            goal["size"] = hider.name if len(pieces) > 1 else hider.size  # it is to hide on a field
        search = _searched(hall, pieces, goal, say("bar-searching"))
        if isinstance(best := search.best[0], gs.Fort):
            fort, best = best, best.moves[-1]
            if far := [spot.field for spot in fort.ghosts.values() if spot.field not in in_reach]:
                warn(Message("fort-out-of-reach", ghost=hider.name, fields=far))
        hall = best.hall
    fields = [name for name in search.cover if name in hall.board.cells] if search and cover else None
    reach: dict[str, Any] = {"steps": steps, "home": home, "grid": grid, "best": top, "best_on": fields}
    with progress_bar(say("bar-mapping")) as progress:
        hiding = gs.hiding_map(hall, hider.name, door=outlook, rules=scenario.rules, progress=progress, **reach)

    if save is not None:
        if fort is not None and fort.ghosts:
            hall = fort.hall
        elif search is None or size or ghost or fields or not hall.ghosts:
            if not hiding.best:
                raise gs.InputError(Message("no-spot-to-save", path=save, ghost=hider.name))
            hall = hiding.hall_with(hiding.best[0])
        gs.save(replace(scenario, hall=hall, door=outlook.door, expect=Expectation()), save)

    warn(*scenario.warnings)
    if as_json:
        print_json(_document(hiding, search, every) | {"warnings": scenario.warnings})
    else:
        print_line(scenario.title)
        if search is not None:
            print_search(search, scenario.rules, say)
        print_spots(hiding, say)
    if output is not None and fort is not None and clips.is_clip(output):
        clips.write_clip(fort, scenario, output, pixels, say)
    elif output is not None and fort is not None:
        gs.draw_fort(fort, output, title=scenario.title, lang=say.code, warnings=scenario.warnings)
    elif output is not None:
        gs.draw_map(hiding, output, title=scenario.title, lang=say.code, warnings=scenario.warnings)
    for path in filter(None, () if as_json else (save, output)):
        print_line(f"→ {path}")


def _hider(hall: "gs.Hall", size: str | None, name: str | None) -> "gs.Piece":
    from geisterschreck.strategy.hiding.reach import ghost_named

    ghost = ghost_named(hall, next(given for given in (name, size, "small") if given is not None))
    if size not in (None, ghost.size, ghost.name):
        raise gs.InputError(Message("size-does-not-fit", given=size, ghost=ghost.name, size=ghost.size))
    return ghost


def _searched(
    hall: "gs.Hall", pieces: list[str], goal: dict[str, Any], label: str
) -> "gs.FurnitureSearch | gs.FortSearch":
    from geisterschreck.cli.common.progress_bar import progress_bar

    with progress_bar(label) as progress:
        if len(pieces) > 1:
            if not (forts := gs.search_forts(hall, pieces, progress=progress, **goal)).best:
                raise gs.InputError(Message("fort-found-nothing", pieces=pieces))
            return forts
        if not (moves := gs.search_furniture(hall, pieces[0], progress=progress, **goal)).best:
            raise gs.InputError(Message("search-found-nothing", piece=pieces[0]))
        return moves


def _document(
    hiding: "gs.HidingMap", search: "gs.FurnitureSearch | gs.FortSearch | None", every: bool
) -> dict[str, Any]:
    document: dict[str, Any] = {"ghost": hiding.ghost, "door": hiding.door}
    document["spots"] = [spot.to_json() for spot in hiding.best]
    if every:
        document["map"] = [spot.to_json() for spot in hiding.spots]
    if search is not None:
        document |= {key: getattr(search, key) for key in ("cover", "expose", "score_before", "tried")}
        document["forts" if isinstance(search, gs.FortSearch) else "moves"] = [each.to_json() for each in search.best]
    return document
