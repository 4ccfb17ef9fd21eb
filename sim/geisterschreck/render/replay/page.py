"""A script as one web page that needs no network. viewer/ draws it as `raster` and `frames` do."""

import base64
import gzip
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from geisterschreck.render.language import Language
from geisterschreck.render.replay import camera, footage, raster, studio
from geisterschreck.render.replay.camera import Lens
from geisterschreck.render.replay.mesh import Mesh
from geisterschreck.render.replay.notices import Notice
from geisterschreck.render.replay.scenery import unit_of
from geisterschreck.render.replay.script import Actor, Script


def web_page(script: Script, say: Language) -> bytes:
    loader = FileSystemLoader(Path(__file__).parent / "viewer")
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


def _data(script: Script) -> dict[str, Any]:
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
                "lift": raster.SHADOW_LIFT * studio.texel_of(lamp),
                "place": Lens.of(lamp.shot, 1, 1).eye.tolist(),
            }
            for lamp in studio.lamps_for(script.board)
        ],
        "look": {
            "backdrop": studio.BACKDROP,
            "ambient": raster.AMBIENT,
            "fromTheEye": raster.FROM_THE_EYE,
            "ghostsGlow": raster.GHOSTS_GLOW,
            "glassTint": raster.GLASS_TINT,
            "glassHaze": raster.GLASS_HAZE,
            "sheer": studio.SHEER_OPACITY,
            "covered": studio.COVERED_OPACITY,
        },
    }


def _mesh(mesh: Mesh) -> dict[str, Any]:
    return {
        "corners": mesh.corners.round(2).ravel().tolist(),
        "normals": mesh.normals.round(2).ravel().tolist(),
        "colours": np.repeat(mesh.colours, 3, axis=0).ravel().tolist(),
    }


def _actor(script: Script, actor: Actor) -> dict[str, Any]:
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


def _notice(notice: Notice) -> dict[str, Any]:
    return asdict(notice) | {"exhibitKind": type(notice.exhibit).__name__}
