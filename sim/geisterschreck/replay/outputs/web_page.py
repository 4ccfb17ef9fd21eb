"""A script as one web page that needs no network. viewer/ draws it as `raster` and `frames` do."""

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
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.mesh import Mesh
from geisterschreck.scene.scenery import unit_of
from geisterschreck.text.language import Language


def web_page(script: Timeline, say: Language) -> bytes:
    loader = FileSystemLoader(Path(__file__).parent / "web_player")
    template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template("page.html")
    data = gzip.compress(json.dumps(_data(script), separators=(",", ":")).encode(), 6, mtime=0)
    looks = [(look.time - script.start, script.notice_at(look.time)) for look in script.looks]
    return template.render(
        title=script.title,
        say=say,
        seconds=script.end - script.start,
        looks=[(time, notice) for time, notice in looks if notice.ruling],
        data=base64.b64encode(data).decode(),
    ).encode()


def _data(script: Timeline) -> dict[str, Any]:
    unit, notices = unit_of(script.board), script.notices
    return {
        "scenery": _mesh(script.scenery),
        "actors": [_actor(script, actor) for actor in script.actors()],
        "shots": {"times": [time - script.start for time in script.shots.times], "keys": script.shots.keys},
        "overview": camera.overview(script.board),
        "notices": {"times": [time - script.start for time in notices.times], "keys": list(map(_notice, notices.keys))},
        "atTheKeyhole": footage.AT_THE_KEYHOLE_MM * unit,
        "nearTheKeyhole": footage.NEAR_THE_KEYHOLE_MM * unit,
        "narrowest": camera.NARROWEST,
        "lamps": [
            {
                "shot": lamp.shot,
                "colour": lamp.colour,
                "texels": lamp.texels,
                "lift": rasteriser.SHADOW_LIFT * renderer.texel_of(lamp),
                "place": Camera.of(lamp.shot, 1, 1).eye.tolist(),
            }
            for lamp in renderer.lamps_for(script.board)
        ],
        "look": {
            "backdrop": renderer.BACKDROP,
            "ambient": rasteriser.AMBIENT,
            "fromTheEye": rasteriser.FROM_THE_EYE,
            "ghostsGlow": rasteriser.GHOSTS_GLOW,
            "glassTint": rasteriser.GLASS_TINT,
            "glassHaze": rasteriser.GLASS_HAZE,
            "sheer": renderer.SHEER_OPACITY,
            "covered": renderer.COVERED_OPACITY,
        },
    }


def _mesh(mesh: Mesh) -> dict[str, Any]:
    return {
        "corners": mesh.corners.round(2).ravel().tolist(),
        "normals": mesh.normals.round(2).ravel().tolist(),
        "colours": np.repeat(mesh.colours, 3, axis=0).ravel().tolist(),
    }


def _actor(script: Timeline, actor: Actor) -> dict[str, Any]:
    times, placings = zip(*script.keyframes(actor), strict=True)
    keys = [(*placing.pose.centre, *placing.pose.quaternion, placing.scale) for placing in placings]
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


def _notice(notice: Overlay) -> dict[str, Any]:
    return asdict(notice) | {"exhibitKind": type(notice.exhibit).__name__}
