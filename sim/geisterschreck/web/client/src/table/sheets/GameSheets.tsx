import { Button } from "../controls";
import { say, view } from "../link";
import { Log, MidnightCard, Scoreboard } from "../panels/Scores";
import { actAndClose, show } from "../state";
import { Sheet } from "./Sheet";

export function ScoreSheet() {
  const { scores, game } = view();
  if (!scores) return null;
  return (
    <Sheet title={scores.heading}>
      <Scoreboard scores={scores} />
      <MidnightCard scores={scores} />
      <p class="hint">{scores.notes.join(" ")}</p>
      {game && <Log lines={game.log} />}
    </Sheet>
  );
}

export function StopGame() {
  const footer = (
    <>
      <Button label={say("play-further")} onClick={show(null)} />
      <Button kind="primary" label={say("stop-now")} onClick={() => actAndClose("stop-game")} />
    </>
  );
  return (
    <Sheet title={say("stop-game")} footer={footer}>
      <p>{say("stop-hint")}</p>
    </Sheet>
  );
}
