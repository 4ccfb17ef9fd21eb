"""A whole game as MP4 at 1280 × 720, against one shadowed getCameraImage call for each frame."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import av

import geisterschreck as gs
from baseline import BaselineCamera
from measuring import Report, peak_megabytes, seconds

SIZE = (1280, 720)


def baseline_frame_seconds(record: gs.Record) -> float:
    """The mean over the halls of the game's looks, from the side. Nothing is encoded."""
    times = []
    for line in record.looks:
        camera = BaselineCamera(record.scenario(line=line).hall, with_floor=True)
        times.append(seconds(partial(camera.shadowed_frame, *SIZE), 3))
        camera.close()
    return sum(times) / len(times)


def main(folder: Path) -> None:
    report, ratios = Report(), []
    path, film = folder / "game.jsonl", folder / "game.mp4"
    for seed, bots in enumerate((["runner", "random"], ["runner", "random", "runner", "random"])):
        path.unlink(missing_ok=True)
        gs.play(gs.new_game(len(bots), seed=seed, midnight=True, merge=True), bots, record=path)
        record = gs.load_record(path)
        gs.replay(record, folder / "first.png")  # the drawing code is compiled once for each installation
        before = baseline_frame_seconds(record)
        ours = seconds(partial(gs.replay, record, film, size=SIZE))
        baseline = (before + baseline_frame_seconds(record)) / 2
        with av.open(film) as container:
            frames = container.streams.video[0].frames
        print(f"{len(bots)} players: {frames} frames in {ours:.0f} s; a baseline frame takes {baseline:.2f} s")
        ratios.append(frames * baseline / ours)
    report.speedup("A whole game", ratios, 20)

    command = [sys.executable, "-m", "geisterschreck", "replay", str(path), "-o", str(film)]
    short = peak_megabytes([*command, "--rounds", "3", "--fps", "12"])
    report.memory("One round at half the frame rate", short, 1000)
    report.memory("The whole game, in ten times the frames", peak_megabytes(command), min(1.1 * short, 1000))
    report.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
