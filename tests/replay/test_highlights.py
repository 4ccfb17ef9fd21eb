import math
import re
from dataclasses import replace

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.replay import assembling
from geisterschreck.replay.highlights import selection
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import FilmedGame
from geisterschreck.rules.events import RoundEnded
from replays import Film, captions_of, showing, third_of_the_cards, with_event

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A game, its review, the timeline of its highlights, and their decoded video."""
    folder, kept = tmp_path_factory.mktemp("highlights"), {}
    gs.play(gs.new_game(2, seed=4), ["hider", "runner"], record=folder / "game.jsonl")
    record = gs.load_record(folder / "game.jsonl")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(selection, "review", lambda *a, **k: kept.setdefault("review", gs.review(*a, **k)))
        patch.setattr(assembling, "highlights", lambda *a: kept.setdefault("timeline", selection.highlights(*a)))
        gs.replay(record, folder / "a.mp4", highlights=True, size=(480, 480), fps=3)
    return record, kept["review"], kept["timeline"], Film(folder / "a.mp4", 2, has_a_title=False)


def scenes(timeline, record, words):
    """Give the times with such a caption, and the look of the record whose hall is shown then."""
    for time, overlay in zip(timeline.overlays.times, timeline.overlays.keys, strict=True):
        if re.search(words, overlay.caption) and overlay.callout and overlay.callout.label and time < timeline.end:
            shown = {piece.name: piece.pose for piece in timeline.pieces_at(time + 1e-3)}
            halls = {line: record.scenario(line=line).hall for line in record.looks}
            [line] = [
                line for line, hall in halls.items() if shown == {piece.name: piece.pose for piece in hall.pieces}
            ]
            yield time, overlay, record.looks[line], halls[line]


def ghost_at(hall, point):
    return next(ghost.name for ghost in hall.ghosts if ghost.pose.centre == point)


def test_they_last_20_to_40_seconds_and_end_on_the_records_result(made):
    record, _, timeline, film = made
    assert 20 <= film.seconds <= 40
    standings = next(event for event in record.events[::-1] if isinstance(event, RoundEnded)).players
    last = timeline.overlay_at(timeline.end)
    assert [seat.score for seat in last.seats] == [player.score for player in standings]
    assert record.events[-1].winners[0].title() in last.card.headline
    rounds = [overlay.heading for overlay in timeline.overlays.keys]
    assert rounds == sorted(rounds)


def test_the_narrowest_catch_shows_in_the_keyhole_as_the_record_has_it(made):
    record, _, timeline, film = made
    shares = []
    for time, overlay, look, _ in scenes(timeline, record, "^Caught"):
        [name] = overlay.marked
        shares.append(next(ghost.share for ghost in look.ghosts if ghost.name == name and ghost.seen))
        assert showing(name.split("-")[0], film.in_the_keyhole(math.ceil(time * film.fps))).any()
    assert min(shares) == min(ghost.share for look in record.looks.values() for ghost in look.ghosts if ghost.seen)


def test_an_escape_is_of_a_hidden_ghost_and_as_narrow_as_a_dispute_finds(made):
    record, _, timeline, _ = made
    escapes = list(scenes(timeline, record, "from being seen"))
    assert escapes
    for _, overlay, look, hall in escapes:
        assert (name := ghost_at(hall, overlay.callout.point)) not in look.seen
        said = float(re.search(r"([\d.]+) mm", overlay.caption)[1])
        assert said == pytest.approx(gs.dispute(hall, look.door, name, samples=20).margin_mm + 0.05, abs=0.06)


def test_the_best_fort_hides_from_as_many_doors_as_it_says(made):
    record, _, timeline, _ = made
    [(_, overlay, look, hall)] = scenes(timeline, record, "^The best")
    name = ghost_at(hall, overlay.callout.point)
    assert name not in look.seen
    assert f"from {sum(not verdict[name].seen for verdict in gs.look_all(hall))} of 24 doors" in overlay.caption


def test_the_turning_point_is_the_reviews(made):
    _, review, timeline, _ = made
    turn = review.turning_points[0]
    [overlay, *_] = (overlay for overlay in timeline.overlays.keys if f"{turn.loss:.1f} points" in overlay.caption)
    assert turn.player.title() in overlay.caption
    assert overlay.heading == (f"Round {turn.round} of 5" if turn.round else "Set-up")


def without_a_review(record, monkeypatch, rounds=None):
    monkeypatch.setattr(selection, "_turning_point", lambda *_: None)
    return selection.highlights(FilmedGame(record, Style(), rounds), record, lambda _: None)


def test_a_piece_that_topples_is_among_them(monkeypatch):
    timeline = without_a_review(third_of_the_cards(2), monkeypatch)  # it has the midnight card Topple
    overlays = zip(timeline.overlays.times, timeline.overlays.keys, strict=True)
    start = next(time for time, each in overlays if re.search("Down goes|laid on its side", each.caption))
    slants = [
        [timeline.pieces[name].at(time).pose.slant for name in timeline.pieces]
        for time in np.arange(start, start + 2.4, 0.1)
    ]
    assert np.ptp(slants, axis=0).max() > 10
    assert 20 <= timeline.end <= 40


def test_one_round_gives_20_seconds_too(monkeypatch):
    timeline = without_a_review(third_of_the_cards(0), monkeypatch, (1, 1))
    assert 20 <= timeline.end <= 40
    assert {overlay.heading for overlay in timeline.overlays.keys} == {"Round 1 of 5"}


def test_a_record_that_does_not_verify_gets_a_warning_and_no_turning_point(made):
    record = made[0]
    line = next(line for line, event in enumerate(record.events, 2) if isinstance(event, gs.RoundBegan))
    changed = with_event(record, line, holder="blue")
    with pytest.warns(UserWarning, match="no turning point"):
        timeline = selection.highlights(FilmedGame(changed, Style(), (1, 1)), changed, lambda _: None)
    assert not any("review" in caption for caption in captions_of(timeline))


def test_before_the_first_look_there_are_none(made, tmp_path):
    with pytest.raises(gs.InputError, match="no highlights before the first look"):
        gs.replay(replace(made[0], events=made[0].events[:15]), tmp_path / "a.mp4", highlights=True)
