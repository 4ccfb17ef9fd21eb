// The controls for a person's own decision.
import { useState } from "preact/hooks";
import { Button, Switch, Toggles } from "../controls";
import { say, view } from "../link";
import { make } from "../moves";
import { act, handle, pieceNamed, selected, tool } from "../state";
import type { Action, Game, Turn } from "../view";
import { FinalButton } from "./FinalButton";
import { Tools } from "./Tools";
import { Tray } from "./Tray";

const choose = (turn: Turn, answer: Action | null) => act("choose", { turn: turn.name, answer });

export function TurnControls({ turn }: { turn: Turn }) {
  const piece = pieceNamed(selected.value) ?? view().stage.tray.find(({ name }) => name === selected.value);
  const hasTools = piece?.model.isGhost && handle.value?.tools.length;
  return (
    <>
      <div class="hand">
        {!(hasTools && tool.value) && <Tray />}
        {hasTools ? <Tools name={piece.name} label={piece.label} /> : null}
      </div>
      <div class={turn.options.length > 12 ? "options many" : "options"}>
        {turn.options.map(({ label, answer, isChosen }) => (
          <Button key={label} label={label} isPressed={isChosen} onClick={() => choose(turn, answer)} />
        ))}
      </div>
      {turn.kind === "topple" && <ToppleSides turn={turn} />}
      {turn.kind === "card" && <CardEntry turn={turn} />}
      {turn.kind === "correction" && (
        <Switch
          label={say("as-measured")}
          isOn={turn.asMeasured}
          onChange={(isOn) => act("keep-as-measured", { turn: turn.name, is_on: isOn })}
        />
      )}
      {turn.walks.map(({ piece, label }) => (
        <div key={label} class="walk">
          <span>{label}</span>
          {piece && (
            <Button
              kind="icon"
              icon="close"
              label={say("take-back-walk", { walk: label })}
              onClick={() => make({ kind: "remove", piece })}
            />
          )}
        </div>
      ))}
    </>
  );
}

export function TurnFooter({ game, turn }: { game: Game; turn: Turn }) {
  const isCorrecting = turn.kind === "correction";
  const confirm = turn.confirm ? () => act("confirm", { turn: turn.name }) : undefined;
  return (
    <>
      {turn.kind === "set-up" && !game.isReal && (
        <Button label={say("set-up-for-me")} onClick={() => act("set-up-at-random")} />
      )}
      {game.mayAmend && (
        <Button
          label={say(isCorrecting ? "cancel" : "correct")}
          onClick={() => act("correct", { is_on: !isCorrecting })}
        />
      )}
      <FinalButton key={turn.name} label={turn.confirm ?? say("confirm-it")} onClick={confirm} />
    </>
  );
}

const furniture = () => view().stage.pieces.filter(({ model }) => !model.isGhost);

function ToppleSides({ turn }: { turn: Turn }) {
  const topple = (right: string[]) => choose(turn, { do: "topple", right });
  return <Toggles things={furniture()} chosen={(turn.drafted?.right ?? []) as string[]} onChange={topple} />;
}

type Card = { steps: number; furniture: string[] };

/** A real table's card has its steps, and two furniture pieces or none. Only a whole one can be drafted. */
function CardEntry({ turn }: { turn: Turn }) {
  const [unfinished, setUnfinished] = useState<Card | null>(null);
  const card: Card = unfinished ?? { steps: 0, furniture: [], ...turn.drafted };
  const change = async (changes: Partial<Card>) => {
    const next = { ...card, ...changes };
    const isWhole = next.steps > 0 && next.furniture.length !== 1;
    setUnfinished(next);
    if ((await choose(turn, isWhole ? { ...next, do: "draw" } : null)) && isWhole) setUnfinished(null);
  };
  const offered = [...new Set([...turn.cardSteps, card.steps])].filter(Boolean).sort((one, other) => one - other);
  const [fewest = 1, most = 1] = [offered[0], offered.at(-1)];
  return (
    <>
      <div class="options">
        <Button
          kind="icon"
          icon="minus"
          label={say("fewer-steps")}
          onClick={() => change({ steps: Math.max((card.steps || fewest) - 1, 1) })}
        />
        {offered.map((steps) => (
          <Button
            key={steps}
            label={say("card-steps", { steps })}
            short={`${steps}`}
            isPressed={steps === card.steps}
            onClick={() => change({ steps })}
          />
        ))}
        <Button
          kind="icon"
          icon="plus"
          label={say("more-steps")}
          onClick={() => change({ steps: (card.steps || most) + 1 })}
        />
      </div>
      <p class="hint">{say(card.furniture.length === 1 ? "second-piece" : "card-hint")}</p>
      <Toggles
        things={furniture()}
        chosen={card.furniture}
        onChange={(names) => change({ furniture: names.slice(-2) })}
      />
    </>
  );
}
