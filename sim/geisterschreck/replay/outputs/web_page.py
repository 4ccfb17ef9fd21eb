"""A timeline as one web page that needs no network. It is drawn by the browser table's viewer."""

import base64
import gzip
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from geisterschreck.replay.command import ClipCommand
from geisterschreck.replay.timeline.overlay import Overlay
from geisterschreck.replay.timeline.shots import AT_THE_KEYHOLE_MM, NEAR_THE_KEYHOLE_MM
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.scene import camera
from geisterschreck.scene.for_browsers import lighting_json, mesh_json, model_json
from geisterschreck.scene.lamps import lamps_for
from geisterschreck.scene.scenery import film_set, unit_of
from geisterschreck.text.language import Language

_PLAYER = Path(__file__).parent / "web_player"


def web_page(timeline: Timeline, say: Language, command: ClipCommand | None = None) -> bytes:
    loader = FileSystemLoader(_PLAYER)
    template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template("page.html")
    data = gzip.compress(json.dumps(_data(timeline, say), separators=(",", ":")).encode(), 6, mtime=0)
    looks = [(look.time, timeline.overlay_at(look.time)) for look in timeline.looks]
    return template.render(
        title=timeline.title,
        say=say,
        seconds=timeline.end,
        command=command,
        looks=[(time, overlay) for time, overlay in looks if overlay.look_summary],
        player=Markup((_PLAYER / "player.js").read_text("utf-8")),
        data=base64.b64encode(data).decode(),
    ).encode()


def _data(timeline: Timeline, say: Language) -> dict[str, Any]:
    unit, shots, overlays = unit_of(timeline.board), timeline.shots, timeline.overlays
    return {
        "scenery": mesh_json(film_set(timeline.board, say, timeline.overhang)),
        "lighting": lighting_json(lamps_for(timeline.board)),
        "actors": [_actor(actor) for actor in timeline.actors()],
        "shots": {"times": shots.times, "keys": np.round(shots.keys, 5).tolist()},
        "overview": camera.overview(timeline.board),
        "overlays": {"times": overlays.times, "keys": list(map(_overlay, overlays.keys))},
        "atTheKeyhole": AT_THE_KEYHOLE_MM * unit,
        "nearTheKeyhole": NEAR_THE_KEYHOLE_MM * unit,
        "narrowest": camera.NARROWEST,
    }


def _actor(actor: Actor) -> dict[str, Any]:
    times, transforms = actor.track.times, actor.track.keys
    keys = [(*transform.pose.centre, *transform.pose.quaternion, transform.scale) for transform in transforms]
    return {
        "name": actor.name,
        "model": model_json(actor),
        "track": {"times": np.round(times, 4).tolist(), "keys": np.round(keys, 5).tolist()},
        "obstructs": actor.obstructs,
    }


def _overlay(overlay: Overlay) -> dict[str, Any]:
    card = overlay.card and asdict(overlay.card) | {"kind": type(overlay.card).__name__}
    return asdict(overlay) | {"card": card}
