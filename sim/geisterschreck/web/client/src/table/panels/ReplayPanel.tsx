import { useEffect, useState } from "preact/hooks";
import { Button, Download } from "../controls";
import { say, view } from "../link";
import { act } from "../state";
import type { Replay, Scores } from "../view";
import { Clip } from "./Clip";
import { Cautions, Sightings } from "./Look";
import { MidnightCard, Scoreboard } from "./Scores";

const [MOMENT_MS, LOOK_MS] = [1100, 3500];

const goTo = (moment: number) => act("go-to", { moment });

export function ReplayPanel({ replay }: { replay: Replay }) {
  const [{ look }, scores, { moment, last }] = [view(), view().scores as Scores, replay];
  const [isPlaying, setPlaying] = useState(false);
  const [isCutting, setCutting] = useState(false);
  useEffect(() => {
    if (moment >= last) setPlaying(false);
    const timer = isPlaying ? setTimeout(() => goTo(moment + 1), look ? LOOK_MS : MOMENT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, moment]);
  const play = async () => setPlaying(!isPlaying && (moment < last || (await goTo(0))));
  const nextLook = replay.looks.find((each) => each > moment);
  return (
    <>
      <div class="scroll">
        <h2 class="prompt caption" aria-live="polite">
          {replay.caption}
        </h2>
        <div class="questions">
          <Button kind="tile" icon="film" label={say("film")} onClick={() => act("make-document", { kind: "film" })} />
          <Button
            kind="tile"
            icon="scissors"
            label={say("clip")}
            isPressed={isCutting}
            onClick={() => setCutting(!isCutting)}
          />
          <Button
            kind="tile"
            icon="review"
            label={say("review")}
            onClick={() => act("make-document", { kind: "review" })}
          />
          <Button kind="tile" icon="pencil" label={say("to-the-sandbox")} onClick={() => act("branch")} />
          <Download kind="tile" label={say("record")} what="record" />
        </div>
        {isCutting && <Clip key={`${replay.title} ${last}`} replay={replay} />}
        {look && <Cautions look={look} />}
        {look && <Sightings look={look} />}
        <MidnightCard scores={scores} />
        <p class="hint">{`${replay.title} · ${scores.heading}`}</p>
        <Scoreboard scores={scores} />
      </div>
      <footer class="transport">
        <input
          type="range"
          aria-label={say("moment")}
          max={last}
          value={moment}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
        <Button
          kind="icon"
          icon="back"
          label={say("step-back")}
          isDisabled={moment === 0}
          onClick={() => goTo(moment - 1)}
        />
        <Button
          kind="icon"
          icon={isPlaying ? "pause" : "play"}
          label={say(isPlaying ? "pause" : "play-on")}
          onClick={play}
        />
        <Button
          kind="icon"
          icon="onward"
          label={say("step-on")}
          isDisabled={moment === last}
          onClick={() => goTo(moment + 1)}
        />
        <Button
          kind="icon"
          icon="keyhole"
          label={say("next-look")}
          isDisabled={!nextLook}
          onClick={() => goTo(nextLook ?? last)}
        />
      </footer>
    </>
  );
}
