"""How time and memory grow at ten times the usual size, and how soon too much is refused.

Exits with 1 if a target is missed. Times are CPU time; memory is the peak of what Python and numpy allocate.
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import trimesh

import geisterschreck as gs
from geisterschreck.formats.packed_mesh import unpacked
from measuring import Report

GROWTH = 10
MOST_GROWTH = 13  # room for n log n, and for noise
MOST_FOR_A_REFUSAL = 10
RUNS = 3

Job = Callable[[], object]


def written(folder: Path, text: str, ending: str = ".toml") -> Path:
    path = folder / f"{len(list(folder.iterdir()))}{ending}"
    path.write_text(text, encoding="utf-8")
    return path


def pieces(folder: Path, factor: int) -> Job:
    text = 'format = 1\n[[ghost]]\nname = "red-small-1"\nat = [135, 255]\n'
    for number in range(20 * factor):
        row, column = divmod(number, 15)
        text += f'[[furniture]]\nname = "{number}"\nbox = [8, 8, 20]\nat = [{10 + 17 * column}, {10 + 17 * row}]\n'
    path = written(folder, text)
    return lambda: gs.look(gs.load(path).hall, "south-3")


def triangles(folder: Path, factor: int) -> Job:
    widths = count(60)

    def job() -> None:
        # Of another width each time, so that nothing is cached.
        entry = f'name = "block"\nmesh = "{mesh.name}"\nat = "C3"\nsize = [{next(widths)}, 30, 40]'
        text = f'format = 1\n[[furniture]]\n{entry}\n[[ghost]]\nname = "red-small-1"\nat = "C5"'
        gs.save(gs.load(written(folder, text)), folder / "saved.toml")
        unpacked.cache_clear()
        gs.look(gs.load(folder / "saved.toml").hall, "south-3")

    side = round((10_000 * factor / 4) ** 0.5)
    ball = trimesh.creation.uv_sphere(count=(side, side))
    ball.vertices = ball.vertices.clip((-1, -1, -0.7), 1)
    ball.convex_hull.export(mesh := written(folder, "", ".stl"))
    return job


def fields(folder: Path, factor: int) -> Job:
    text = f'format = 1\nedition.board.fields = {round(6 * factor**0.5)}\n[[furniture]]\nname = "piano"\nat = "C3"\n'
    path = written(folder, text + '[[ghost]]\nname = "red-small-1"\nat = "C4"')
    return lambda: gs.look_all(gs.load(path).hall)


def stacks(folder: Path, factor: int) -> Job:
    path = written(folder, "format = 1\n" + "".join(tower(20, number) for number in range(factor)))
    return partial(gs.load, path)


def tower(height: int, number: int = 0) -> str:
    """Thin boxes on top of each other."""
    places = [
        f"at = [{25 + number % 5 * 45}, {25 + number // 5 * 45}]",
        *(f'on = "{number}-{n}"' for n in range(height)),
    ]
    return "".join(f'[[furniture]]\nname = "{number}-{n}"\nbox = [40, 40, 1]\n{places[n]}\n' for n in range(height))


def game_of_the_default_bots(folder: Path, side: int) -> Job:
    hall, seeds = gs.empty_hall(gs.load_edition(written(folder, f"format = 1\nboard.fields = {side}"))), count()
    return lambda: gs.play(gs.new_game(seed=next(seeds), hall=hall), ["builder", "planner"])


def record_lines(folder: Path, factor: int) -> Job:
    golden = Path(__file__).parent.parent / "tests" / "golden" / "format-1.jsonl"
    header, *events = golden.read_text(encoding="utf-8").splitlines(keepends=True)
    return partial(gs.load_record, written(folder, header + "".join(events) * factor, ".jsonl"))


def refusals(folder: Path) -> dict[str, Path]:
    with (huge := written(folder, "")).open("wb") as file:
        file.truncate(10**9)
    with (mesh := written(folder, "", ".stl")).open("wb") as file:
        file.write(bytes(80) + (1_000_000).to_bytes(4, "little"))
        file.truncate(84 + 50 * 1_000_000)
    texts = {
        "2,000 pieces": '[[furniture]]\nname = "piano"\nat = "C3"\n' * 2000,
        "a million triangles": f'[[furniture]]\nname = "scan"\nat = "C3"\nmesh = "{mesh.name}"',
        "a tower of 200 thin boxes": tower(200),
        "50 pushes of a metre": '[[push]]\npiece = "piano"\ntoward = "east"\nheight = 5\ndistance = 1000\n' * 50,
        "1,000 fields a side": "edition.board.fields = 1000",
        "a key 100,000 levels deep": "a." * 100_000 + "a = 1",
    }
    record = written(folder, "{}\n" + '{"type":"undo","line":2}\n' * 3_960_000, ".jsonl")
    files = {"a file of 1 GB": huge, "a record of 99 MB": record}
    return files | {name: written(folder, f"format = 1\n{text}") for name, text in texts.items()}


def refuse(path: Path) -> None:
    with suppress(gs.InputError):
        (gs.load_record if path.suffix == ".jsonl" else gs.load)(path)
        raise AssertionError(f"{path} was not refused")


def cpu_seconds(job: Job) -> float:
    """The least of several runs."""
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for make in (pieces, stacks, triangles, fields, record_lines):
            usual, large = make(folder, 1), make(folder, GROWTH)
            for what, measure in (("time", cpu_seconds), ("memory", peak_bytes)):
                report.ratio(
                    f"{GROWTH} times the {make.__name__}, {what}", measure(large) / measure(usual), MOST_GROWTH
                )
        usual, large = (game_of_the_default_bots(folder, side) for side in (6, 26))
        report.ratio("The default bots on 26 × 26 fields, time", cpu_seconds(large) / cpu_seconds(usual), MOST_GROWTH)
        loading = cpu_seconds(partial(gs.load, "midnight-in-the-hall"))
        for what, path in refusals(folder).items():
            ratio = cpu_seconds(partial(refuse, path)) / loading
            report.ratio(f"Refusing {what}, against loading a full hall", ratio, MOST_FOR_A_REFUSAL)
    report.finish()


if __name__ == "__main__":
    main()
