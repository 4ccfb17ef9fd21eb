import { Button, Row } from "../controls";
import { say, view } from "../link";
import { act, show } from "../state";
import type { Game, Look, Scores } from "../view";
import { FinalButton } from "./FinalButton";
import { Cautions, Sightings } from "./Look";
import { Log, MidnightCard, Scoreboard } from "./Scores";
import { TurnControls, TurnFooter } from "./Turn";

export function GamePanel({ game }: { game: Game }) {
  const [{ look }, scores] = [view(), view().scores as Scores];
  if (look) return <LookPanel game={game} look={look} />;
  const turn = game.turn?.isHandedIn ? null : game.turn;
  return (
    <>
      <div class="scroll" key={turn?.name}>
        <h2 class={game.isRunning ? "prompt" : "result"} aria-live="polite">
          {turn?.prompt ?? game.status}
        </h2>
        {game.note && <p class="hint">{game.note}</p>}
        {game.fault && <p class="caution">{game.fault}</p>}
        {game.turn?.isHandedIn && <p class="hint">{say("plan-is-in")}</p>}
        {game.isRunning && <MidnightCard scores={scores} />}
        {turn && <TurnControls turn={turn} />}
        <Scoreboard scores={scores} />
        <Row>
          {game.hasLook && <Button icon="keyhole" label={say("last-look")} onClick={() => act("show-the-last-look")} />}
          {game.invitations.some((each) => each.open) && (
            <Button icon="phone" label={say("invite")} onClick={show("invitations")} />
          )}
        </Row>
        <Log lines={game.log} />
      </div>
      <footer>
        {game.fault && <Button label={say("try-again")} onClick={() => act("try-again")} />}
        {game.turn?.isHandedIn && <Button label={say("change-my-plan")} onClick={() => act("undo")} />}
        {turn && <TurnFooter game={game} turn={turn} />}
        {!game.isRunning && (
          <>
            <Button icon="review" label={say("review")} onClick={() => act("make-document", { kind: "review" })} />
            <FinalButton key="replay" label={say("replay")} onClick={() => act("replay-the-game")} />
          </>
        )}
      </footer>
    </>
  );
}

function LookPanel({ game, look }: { game: Game; look: Look }) {
  return (
    <>
      <div class="scroll" key={game.lookLine}>
        <Cautions look={look} />
        <Sightings look={look} />
      </div>
      <footer>
        {(game.isReal || !game.isRunning) && (
          <Button label={say("to-the-sandbox")} onClick={() => act("dispute-the-look")} />
        )}
        <FinalButton
          key={game.lookLine}
          label={say("go-on")}
          onClick={() => act("close-look", { line: game.lookLine })}
        />
      </footer>
    </>
  );
}
