"""Games to replay, and ways to read what a replay shows."""

from dataclasses import replace
from functools import cache
from random import Random

import av
import numpy as np

import geisterschreck as gs
from games import Wild
from geisterschreck.formats.record.record import record_of
from geisterschreck.replay.outputs.layout import layout_of
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.rules.midnight import CARDS
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.text.language import Language
from helpers import ROOT

ENGLISH = Language("en")
GOLDEN = ROOT / "tests" / "golden" / "format-1.jsonl"


@cache
def third_of_the_cards(third):
    """A record of a game with both variants. The three thirds hold all twelve midnight cards."""
    cards, dealer = list(CARDS)[third::3], Random(third)
    game = gs.new_game(2 + third, seed=third, midnight=True, merge=True, manual=True, engine=fastest_engine())
    while (decision := game.decision) is not None:
        if decision.kind == "midnight":
            game = game.apply(gs.Pick(cards.pop()))
        elif decision.by_chance:
            game = game.apply(dealer.choice(list(game.candidates())))
        else:
            game = game.apply(Wild().decide(game.view(decision.player)))
    return record_of(game)


@cache
def timeline_of_a_third(third):
    return game_timeline(third_of_the_cards(third), Style())


def with_event(record, line, **changes):
    events = list(record.events)
    events[line - 2] = replace(events[line - 2], **changes)
    return replace(record, events=tuple(events))


def showing(colour, pixels):
    """Which pixels have a ghost's hue. No furniture, floor or wall has one of these."""
    red, green, blue = np.moveaxis(np.asarray(pixels)[..., :3].astype(float), -1, 0)
    return {
        "red": (red > 110) & (red > 2.4 * green) & (blue > 0.9 * green) & (blue < 1.6 * green),
        "blue": (blue > 110) & (blue > 2.2 * red) & (green > 1.4 * red),
        "green": (green > 90) & (green > 1.9 * red) & (green > 1.4 * blue),
        "yellow": (red > 225) & (green > 195) & (blue < 135),
    }[colour]


class Film:
    """A decoded video, with the part of its frames that shows the hall."""

    def __init__(self, path, seats=0, has_a_title=True):
        with av.open(path) as container:
            self.fps = float(container.streams.video[0].average_rate)
            self.frames = [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]
        self.layout = layout_of(self.frames[0].shape[1::-1], seats, has_a_title)
        self.seconds = len(self.frames) / self.fps

    def footage(self, index):
        left, top, width, height = self.layout.footage
        return self.frames[index][top : top + height, left : left + width]

    def in_the_keyhole(self, index):
        """The square within the keyhole's round part."""
        height, width, _ = (footage := self.footage(index)).shape
        half = int(0.28 * min(height, width))
        return footage[height // 2 - half : height // 2 + half, width // 2 - half : width // 2 + half]

    def index_at(self, time):
        return min(round(time * self.fps), len(self.frames) - 1)


def captions_of(timeline):
    return list(dict.fromkeys(overlay.caption for overlay in timeline.overlays.keys))
