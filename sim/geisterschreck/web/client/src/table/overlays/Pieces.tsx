import { useLayoutEffect, useRef } from "preact/hooks";
import { Vector3 } from "three";
import { rightOf } from "../../viewer/shot";
import { wanted } from "../hall/camera";
import { twist } from "../hall/dragging";
import { viewer } from "../hall/drawing";
import { eye } from "../hall/eye";
import { circleOf } from "../hall/marks";
import { tapPiece } from "../hall/taps";
import { Icon } from "../icons";
import { say, view } from "../link";
import { Tools } from "../panels/Tools";
import { handle, held, pieceNamed, proposal, selected, tool, useTool } from "../state";
import type { Piece } from "../view";
import { inPixels, outlineOf, over, putBeside, putOnThePanel } from "./placing";

/** Their buttons leave the hall, since the result may lie anywhere in it. */
const SHOWING_A_RESULT = ["lay", "put", "knock"];

/** A seen ghost wears an eye. Taps go through to the hall; the keyboard presses these to select a piece. */
export function PieceTags() {
  const { stage, look } = view();
  return (
    <div>
      {stage.pieces.map((piece) => {
        const place = eye.value ? undefined : over(new Vector3().fromArray(piece.pose));
        const isSeen = !held.value && look?.ghosts.some((ghost) => ghost.name === piece.name && ghost.isSeen);
        return (
          place && (
            <button
              key={piece.name}
              type="button"
              class="tag"
              style={inPixels(place)}
              tabIndex={piece.name in stage.handles ? 0 : -1}
              aria-label={say("in-the-hall", { piece: piece.label })}
              aria-pressed={piece.name === selected.value}
              onClick={() => tapPiece(piece)}
            >
              {isSeen && <Icon name="seen" />}
              <span>{piece.label}</span>
            </button>
          )
        );
      })}
    </div>
  );
}

/** The selected piece's buttons, or while it is carried what would come of letting go. */
export function AtThePiece() {
  const element = useRef<HTMLDivElement>(null);
  const piece = held.value ?? pieceNamed(selected.value);
  const outline = piece && outlineOf(piece.name);
  const isDocked = !held.value && SHOWING_A_RESULT.includes(tool.value ?? "");
  useLayoutEffect(() => {
    if (!element.current || !outline) return;
    if (isDocked) putOnThePanel(element.current);
    else putBeside(element.current, outline, !!held.value);
  });
  if (!piece || !outline || !handle.value) return null;
  if (held.value) {
    const remark = proposal.value?.refusal ?? proposal.value?.preview?.warnings[0];
    return remark ? (
      <div ref={element} class="floating remark">
        {remark}
      </div>
    ) : null;
  }
  if (view().game && piece.model.isGhost) return null; // they would cover its fields, so they are in the panel
  return (
    <>
      {!piece.model.isGhost && !tool.value && <Knob piece={piece} />}
      <div ref={element} class={isDocked ? "floating docked" : "floating"}>
        <Tools name={piece.name} label={piece.label} />
      </div>
    </>
  );
}

/** It sits on the piece's ring, on the side where the screen has room. */
function Knob({ piece }: { piece: Piece }) {
  const figure = viewer?.figures.get(piece.name);
  if (!figure) return null;
  const [{ centre, radius }, right, { width }] = [circleOf(figure), rightOf(wanted.value.shot), view().stage.board];
  const inward = new Vector3(width / 2, width / 2, 0).sub(centre).dot(right) < 0 ? -1 : 1;
  const place = over(centre.clone().addScaledVector(right, inward * (radius + 6)));
  return (
    place && (
      <button
        type="button"
        class="knob"
        style={inPixels(place)}
        tabIndex={-1}
        aria-label={say("knob")}
        title={say("knob")}
        onPointerDown={(event) => twist(event, piece, centre.z)}
        onClick={() => useTool("turn")}
      >
        <Icon name="turn" />
      </button>
    )
  );
}
