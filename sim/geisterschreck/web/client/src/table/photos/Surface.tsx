import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MathUtils } from "three";
import type { Place } from "../view";

const [SLIP_PIXELS, MOST_ZOOM] = [7, 8];

export type Frame = [left: number, top: number, right: number, bottom: number];

interface SurfaceProps {
  label: string;
  /** What shows at first. Every place here is in the picture's pixels. */
  frame: Frame;
  /** `unit` is the size of one of the screen's pixels. */
  children: (unit: number) => ComponentChildren;
  /** `grip` is the `data-grip` of what the finger is on. */
  onTap: (at: Place, grip: string | undefined) => void;
  onDrag: (grip: string, by: Place) => void;
  /** Without `by`, the drag was called off. */
  onDrop: (grip: string, by?: Place) => void;
}

interface Touch {
  grip?: string;
  start: Place;
  hasMoved: boolean;
}

/** A picture to pinch, pan and tap, with things on it that can be dragged. */
export function Surface({ label, frame, children, onTap, onDrag, onDrop }: SurfaceProps) {
  const element = useRef<SVGSVGElement>(null);
  const [[width, height], setSize] = useState([1, 1]);
  const [left, top, right, bottom] = frame;
  const [{ x, y, zoom }, setSight] = useState({ x: (left + right) / 2, y: (top + bottom) / 2, zoom: 1 });
  const [fingers, touch] = [useRef(new Map<number, Place>()).current, useRef<Touch | null>(null)];
  const widest = Math.max((right - left) / width, (bottom - top) / height);
  const unit = widest / zoom;

  useLayoutEffect(() => {
    const svg = element.current as SVGSVGElement;
    const measure = () => setSize([svg.clientWidth || 1, svg.clientHeight || 1]);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(svg.parentElement as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const fromTheMiddle = ({ clientX, clientY }: MouseEvent): Place => {
    const box = (element.current as SVGSVGElement).getBoundingClientRect();
    return [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
  };
  /** Bring what shows at `from` to `to`, enlarged by `factor`. */
  const carry = (from: Place, to: Place, factor: number) =>
    setSight((old) => {
      const zoom = MathUtils.clamp(old.zoom * factor, 0.7, MOST_ZOOM);
      return {
        x: MathUtils.clamp(old.x + widest * (from[0] / old.zoom - to[0] / zoom), left, right),
        y: MathUtils.clamp(old.y + widest * (from[1] / old.zoom - to[1] / zoom), top, bottom),
        zoom,
      };
    });
  const since = ({ start }: Touch, now: Place): Place => [(now[0] - start[0]) * unit, (now[1] - start[1]) * unit];

  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    element.current?.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, fromTheMiddle(event));
    if (touch.current?.grip) onDrop(touch.current.grip);
    const grip = (event.target as SVGElement).closest<SVGElement>("[data-grip]")?.dataset.grip;
    touch.current = fingers.size === 1 ? { grip, start: fromTheMiddle(event), hasMoved: false } : null;
  };
  const move = (event: PointerEvent) => {
    const [before, now, one] = [fingers.get(event.pointerId), fromTheMiddle(event), touch.current];
    if (!before) return;
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (one) one.hasMoved ||= apart(one.start, now) > SLIP_PIXELS;
    if (other) carry(between(before, other), between(now, other), apart(now, other) / (apart(before, other) || 1));
    else if (one?.grip && one.hasMoved) onDrag(one.grip, since(one, now));
    else if (!one || one.hasMoved) carry(before, now, 1);
  };
  const release = (event: PointerEvent) => {
    const [now, one] = [fromTheMiddle(event), touch.current];
    if (!fingers.delete(event.pointerId) || !one) return;
    touch.current = null;
    if (event.type === "pointercancel") return one.grip && onDrop(one.grip);
    if (!one.hasMoved) onTap([x + one.start[0] * unit, y + one.start[1] * unit], one.grip);
    else if (one.grip) onDrop(one.grip, since(one, now));
  };
  const scroll = (event: WheelEvent) => {
    event.preventDefault();
    carry(fromTheMiddle(event), fromTheMiddle(event), Math.exp(-event.deltaY / 500));
  };

  return (
    <div class="surface">
      <svg
        ref={element}
        role="application"
        aria-label={label}
        viewBox={[x - (width * unit) / 2, y - (height * unit) / 2, width * unit, height * unit].join(" ")}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onWheel={scroll}
      >
        {children(unit)}
      </svg>
    </div>
  );
}

/** Text that keeps its size on the screen. */
export function Tag({ at, unit, below = 0, children }: { at: Place; unit: number; below?: number; children: string }) {
  return (
    <text transform={`translate(${at}) scale(${unit})`} y={below}>
      {children}
    </text>
  );
}

const apart = (one: Place, other: Place) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const between = (one: Place, other: Place): Place => [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
