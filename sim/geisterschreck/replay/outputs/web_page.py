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

from geisterschreck.replay.outputs import footage
from geisterschreck.replay.timeline.overlay import Overlay
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.scene import camera
from geisterschreck.scene.for_browsers import lighting_json, mesh_json, model_json
from geisterschreck.scene.lamps import lamps_for
from geisterschreck.scene.scenery import unit_of
from geisterschreck.text.language import Language

_PLAYER = Path(__file__).parent / "web_player"


def web_page(timeline: Timeline, say: Language) -> bytes:
    loader = FileSystemLoader(_PLAYER)
    template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template("page.html")
    data = gzip.compress(json.dumps(_data(timeline), separators=(",", ":")).encode(), 6, mtime=0)
    looks = [(look.time - timeline.start, timeline.overlay_at(look.time)) for look in timeline.looks]
    return template.render(
        title=timeline.title,
        say=say,
        seconds=timeline.end - timeline.start,
        looks=[(time, overlay) for time, overlay in looks if overlay.look_summary],
        player=Markup((_PLAYER / "player.js").read_text("utf-8")),
        data=base64.b64encode(data).decode(),
    ).encode()


def _data(timeline: Timeline) -> dict[str, Any]:
    unit, start, shots, overlays = unit_of(timeline.board), timeline.start, timeline.shots, timeline.overlays
    return {
        "scenery": mesh_json(timeline.scenery),
        "lighting": lighting_json(lamps_for(timeline.board)),
        "actors": [_actor(timeline, actor) for actor in timeline.actors()],
        "shots": {"times": [time - start for time in shots.times], "keys": shots.keys},
        "overview": camera.overview(timeline.board),
        "overlays": {"times": [time - start for time in overlays.times], "keys": list(map(_overlay, overlays.keys))},
        "atTheKeyhole": footage.AT_THE_KEYHOLE_MM * unit,
        "nearTheKeyhole": footage.NEAR_THE_KEYHOLE_MM * unit,
        "narrowest": camera.NARROWEST,
    }


def _actor(timeline: Timeline, actor: Actor) -> dict[str, Any]:
    times, transforms = zip(*timeline.keyframes(actor), strict=True)
    keys = [(*transform.pose.centre, *transform.pose.quaternion, transform.scale) for transform in transforms]
    return {
        "name": actor.name,
        "model": model_json(actor),
        "track": {"times": np.round(times, 4).tolist(), "keys": np.round(keys, 5).tolist()},
        "obstructs": actor.obstructs,
    }


def _overlay(overlay: Overlay) -> dict[str, Any]:
    popup = overlay.popup and asdict(overlay.popup) | {"kind": type(overlay.popup).__name__}
    return asdict(overlay) | {"popup": popup}
