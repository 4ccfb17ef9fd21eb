"""A timeline as one web page that needs no network. web_player/ draws it as the renderer does."""

import base64
import gzip
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from geisterschreck.replay.outputs import footage
from geisterschreck.replay.timeline.overlay import Overlay
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.scene import camera, rasteriser, renderer
from geisterschreck.scene.colours import BACKDROP, GLASS_HAZE
from geisterschreck.scene.lamps import Lamp, lamps_for
from geisterschreck.scene.mesh import Mesh
from geisterschreck.scene.scenery import unit_of
from geisterschreck.text.language import Language


def web_page(timeline: Timeline, say: Language) -> bytes:
    loader = FileSystemLoader(Path(__file__).parent / "web_player")
    template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template("page.html")
    data = gzip.compress(json.dumps(_data(timeline), separators=(",", ":")).encode(), 6, mtime=0)
    looks = [(look.time - timeline.start, timeline.overlay_at(look.time)) for look in timeline.looks]
    return template.render(
        title=timeline.title,
        say=say,
        seconds=timeline.end - timeline.start,
        looks=[(time, overlay) for time, overlay in looks if overlay.look_summary],
        data=base64.b64encode(data).decode(),
    ).encode()


def _data(timeline: Timeline) -> dict[str, Any]:
    unit, start, shots, overlays = unit_of(timeline.board), timeline.start, timeline.shots, timeline.overlays
    return {
        "scenery": _mesh(timeline.scenery),
        "actors": [_actor(timeline, actor) for actor in timeline.actors()],
        "shots": {"times": [time - start for time in shots.times], "keys": shots.keys},
        "overview": camera.overview(timeline.board),
        "overlays": {"times": [time - start for time in overlays.times], "keys": list(map(_overlay, overlays.keys))},
        "atTheKeyhole": footage.AT_THE_KEYHOLE_MM * unit,
        "nearTheKeyhole": footage.NEAR_THE_KEYHOLE_MM * unit,
        "narrowest": camera.NARROWEST,
        "lamps": list(map(_lamp, lamps_for(timeline.board))),
        "look": {
            "backdrop": BACKDROP,
            "ambient": rasteriser.AMBIENT,
            "fromTheEye": rasteriser.FROM_THE_EYE,
            "ghostsGlow": rasteriser.GHOSTS_GLOW,
            "glassTint": rasteriser.GLASS_TINT,
            "glassHaze": GLASS_HAZE,
            "sheer": renderer.SHEER_OPACITY,
            "covered": renderer.COVERED_OPACITY,
        },
    }


def _lamp(lamp: Lamp) -> dict[str, Any]:
    lift, place = rasteriser.SHADOW_LIFT * lamp.texel_mm, lamp.shot.eye.tolist()
    return {"shot": lamp.shot, "colour": lamp.colour, "texels": lamp.texels, "lift": lift, "place": place}


def _mesh(mesh: Mesh) -> dict[str, Any]:
    return {
        "corners": mesh.corners.round(2).ravel().tolist(),
        "normals": mesh.normals.round(2).ravel().tolist(),
        "colours": np.repeat(mesh.colours, 3, axis=0).ravel().tolist(),
    }


def _actor(timeline: Timeline, actor: Actor) -> dict[str, Any]:
    times, transforms = zip(*timeline.keyframes(actor), strict=True)
    keys = [(*transform.pose.centre, *transform.pose.quaternion, transform.scale) for transform in transforms]
    return {
        "name": actor.name,
        "mesh": _mesh(actor.mesh),
        "track": {"times": np.round(times, 4).tolist(), "keys": np.round(keys, 5).tolist()},
        "isGhost": actor.is_ghost,
        "isSheer": actor.is_sheer,
        "glows": actor.glows,
        "obstructs": actor.obstructs,
        "glass": None if actor.glass is None else actor.glass.tolist(),
    }


def _overlay(overlay: Overlay) -> dict[str, Any]:
    return asdict(overlay) | {"popupKind": type(overlay.popup).__name__}
