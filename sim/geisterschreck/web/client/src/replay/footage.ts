// The hall at a moment of the timeline, through the director's camera or the viewer's own.
import { MathUtils } from "three";
import type { Placed } from "../viewer/figure";
import { around, mixedPoses } from "../viewer/keyframes";
import { mixedShots, type Shot, shotOf } from "../viewer/shot";
import type { Viewer } from "../viewer/viewer";
import type { Timeline } from "./timeline";

export function shotAt(timeline: Timeline, time: number): Shot {
  const [before, after, done] = around(timeline.shots, time);
  return mixedShots(shotOf(before), shotOf(after), done);
}

export function drawMoment(viewer: Viewer, timeline: Timeline, time: number, shot: Shot, marked: string[]): void {
  const isNear = shot.distance < timeline.nearTheKeyhole;
  const objects = new Map<string, Placed>();
  timeline.actors.forEach(({ name, model, track, obstructs }, index) => {
    const [before, after, done] = around(track, time);
    const scale = MathUtils.lerp(before[7] ?? 1, after[7] ?? 1, done);
    const isInTheWay = obstructs && (model.glows ? isNear : shot.distance < timeline.atTheKeyhole);
    if (scale <= 1e-3 || isInTheWay) return;
    objects.set(`${index}`, { model, pose: mixedPoses(before, after, done), scale, isOutlined: marked.includes(name) });
  });
  const { clientWidth: width, clientHeight: height } = viewer.canvas;
  viewer.setScenery(timeline.scenery, timeline.lighting);
  viewer.place(objects);
  viewer.aim(shot, { x: width / 2, y: height / 2, height: Math.min(height, width / timeline.narrowest) });
  viewer.draw(!isNear);
}
