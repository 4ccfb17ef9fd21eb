// The controls for a person's own decision.
import { useEffect, useState } from "preact/hooks";
import { Button, Row, Switch, Toggles } from "../controls";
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
  useEffect(() => {
    if (!turn.drafted) topple([]);
  }, [turn.drafted]);
  return <Toggles things={furniture()} chosen={(turn.drafted?.right ?? []) as string[]} onChange={topple} />;
}

/** A real table's card has its steps, and two furniture pieces or none. */
function CardEntry({ turn }: { turn: Turn }) {
  const [card, setCard] = useState({ steps: 8, furniture: [] as string[], ...turn.drafted });
  useEffect(() => {
    choose(turn, card.furniture.length === 1 ? null : { do: "draw", ...card });
  }, [card]);
  const add = (steps: number) => () => setCard({ ...card, steps: Math.max(card.steps + steps, 1) });
  return (
    <>
      <Row>
        <Button kind="icon" icon="minus" label={say("fewer-steps")} onClick={add(-1)} />
        <output>{say("card-steps", { steps: card.steps })}</output>
        <Button kind="icon" icon="plus" label={say("more-steps")} onClick={add(1)} />
        <small>{say("card-hint")}</small>
      </Row>
      <Toggles
        things={furniture()}
        chosen={card.furniture}
        onChange={(names) => setCard({ ...card, furniture: names.slice(-2) })}
      />
    </>
  );
}
