// A piece's buttons. Each tool opens a row of its own.
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../controls";
import { compassOf } from "../hall/camera";
import { NUDGE_MM } from "../keys";
import { inFigures, say, view } from "../link";
import { make, tryOut } from "../moves";
import { handle, pieceNamed, proposal, relation, show, tool, useTool } from "../state";
import type { Face, Gesture, Relation, ToolName } from "../view";

export const FACES: (Face | null)[] = [null, "back", "front", "left", "right", "top"];
const RELATIONS: Relation[] = ["lean", "on", "inside", "under"];
const ARROWS = [1, 0, 2, 3];
const TILT_DEGREES = 20;

export function Tools({ name, label }: { name: string; label: string }) {
  const element = useRef<HTMLDivElement>(null);
  const [open, proposed] = [tool.value, proposal.value];
  // The pressed button has just gone, and the keyboard must not lose its place.
  useEffect(() => {
    if (open && document.activeElement === document.body) element.current?.querySelector("button")?.focus();
  }, [open, relation.value]);
  const Open = open && ROWS[open];
  const remark = proposed?.refusal ?? proposed?.preview?.warnings[0];
  const apply = async () => proposed && (await make(proposed.gesture)) && useTool(null);
  return (
    <div ref={element} class="tools" role="toolbar" aria-label={label}>
      <p class={remark ? "refused" : ""} role="status">
        {remark ?? (proposed && !proposed.preview ? say("trying") : caption(name, label))}
      </p>
      <div>
        {Open && <Button kind="icon" icon="back" label={say("all-tools")} onClick={() => useTool(null)} />}
        {Open ? <Open piece={name} /> : <AllTools piece={name} />}
        {proposed && (
          <Button kind="primary" icon="check" label={say("do-it")} isDisabled={!proposed.preview} onClick={apply} />
        )}
      </div>
    </div>
  );
}

function caption(name: string, label: string): string {
  const pose = pieceNamed(name)?.pose;
  if (relation.value) return say(`which-${relation.value}`, { piece: label });
  if (tool.value === "nudge" && pose)
    return say("piece-is-at", { piece: label, x: inFigures(pose[0]), y: inFigures(pose[1]) });
  return tool.value ? say(`about-${tool.value}`, { piece: label }) : label;
}

type Row = (props: { piece: string }) => ComponentChildren;

const AllTools: Row = ({ piece }) => {
  const turn = view().game?.turn;
  const labelOf = (name: ToolName) =>
    say(name !== "remove" || !turn ? `tool-${name}` : turn.kind === "correction" ? "to-the-supply" : "take-back");
  return (
    <>
      {handle.value?.partners.map((other) => (
        <Button
          key={other}
          kind="tile"
          icon="merge"
          label={say("merge-with", { other: pieceNamed(other)?.label ?? other })}
          onClick={() => make({ kind: "merge", piece, other })}
        />
      ))}
      {handle.value?.tools.map((name) => (
        <Button
          key={name}
          kind="tile"
          icon={name === "remove" && turn ? "undo" : name}
          label={labelOf(name)}
          onClick={() => (name === "leave" || name === "remove" ? make({ kind: name, piece }) : useTool(name))}
        />
      ))}
    </>
  );
};

function Turning({ piece, degrees }: { piece: string; degrees: number }) {
  const [way, amount] = [degrees > 0 ? "left" : "right", Math.abs(degrees)] as const;
  const turn = () => make({ kind: "turn", piece, degrees });
  return (
    <Button
      kind="tile"
      icon={way}
      label={say(`turn-to-the-${way}`, { degrees: amount })}
      short={`${amount}°`}
      onClick={turn}
    />
  );
}

function Trying({ gesture, ...rest }: { gesture: Gesture } & Omit<Parameters<typeof Button>[0], "onClick">) {
  const isPressed = JSON.stringify(proposal.value?.gesture) === JSON.stringify(gesture);
  return <Button {...rest} isPressed={isPressed} onClick={() => tryOut(gesture)} />;
}

const Put: Row = ({ piece }) => {
  const [how, { stage, game }] = [relation.value, view()];
  const offered = game && pieceNamed(piece)?.model.isGhost ? RELATIONS.slice(1) : RELATIONS;
  const choose = (each: Relation) => () => {
    relation.value = each;
  };
  if (!how)
    return offered.map((each) => (
      <Button key={each} kind="tile" icon={each} label={say(`do-${each}`)} onClick={choose(each)} />
    ));
  const others = stage.pieces.filter(({ name, model }) => name !== piece && (how === "lean" || !model.isGhost));
  return (
    <div class="scrolling">
      {others.map(({ name, label }) => (
        <Trying key={name} label={label} gesture={{ kind: "relate", piece, relation: how, other: name }} />
      ))}
    </div>
  );
};

const ROWS: Partial<Record<ToolName, Row>> = {
  put: Put,
  turn: ({ piece }) => [90, 15, -15, -90].map((degrees) => <Turning key={degrees} piece={piece} degrees={degrees} />),
  lay: ({ piece }) => [
    ...FACES.map((face) => (
      <Trying key={face} label={say(`lie-${face ?? "foot"}`)} gesture={{ kind: "lay", piece, face }} />
    )),
    <Trying key="back-tilt" label={say("tilt-back")} gesture={{ kind: "tilt", piece, degrees: -TILT_DEGREES }} />,
    <Trying key="tilt" label={say("tilt-forward")} gesture={{ kind: "tilt", piece, degrees: TILT_DEGREES }} />,
  ],
  knock: ({ piece }) =>
    ARROWS.map((arrow) => {
      const { side } = compassOf(arrow);
      const label = view().stage.board.sides[side];
      return (
        <Trying
          key={side}
          kind="tile"
          icon="up"
          turned={-90 * arrow}
          label={label}
          gesture={{ kind: "knock", piece, toward: side }}
        />
      );
    }),
  nudge: ({ piece }) => [
    ...ARROWS.map((arrow) => {
      const { side, way } = compassOf(arrow);
      const label = say("nudge-toward", { side: view().stage.board.sides[side], mm: inFigures(NUDGE_MM) });
      const nudge = () => make({ kind: "nudge", piece, by: [NUDGE_MM * way[0], NUDGE_MM * way[1]] });
      return <Button key={side} kind="icon" icon="up" turned={-90 * arrow} label={label} onClick={nudge} />;
    }),
    ...(handle.value?.tools.includes("lay")
      ? [
          <Turning key="left" piece={piece} degrees={1} />,
          <Turning key="right" piece={piece} degrees={-1} />,
          <Button key="exact" kind="icon" icon="numbers" label={say("exact")} onClick={show("exact")} />,
        ]
      : []),
  ],
};
