import { Button, Row, Switch } from "../controls";
import { showsPhotoThrough } from "../hall/drawing";
import { eye } from "../hall/eye";
import { say, view } from "../link";
import { act, offer, pieceNamed, selected, show } from "../state";
import type { Answer, Sandbox } from "../view";
import { Cautions, Sightings } from "./Look";
import { Tray } from "./Tray";

export function SandboxPanel({ sandbox }: { sandbox: Sandbox }) {
  const { look, stage } = view();
  if (sandbox.answer) return <AnswerPanel answer={sandbox.answer} />;
  const ask = (question: string) => () => act("ask", { question, selected: pieceNamed(selected.value)?.name });
  return (
    <div class="scroll">
      {look && <Cautions look={look} />}
      {!eye.value && (
        <>
          {sandbox.photos.names.length > 0 && (
            <Button kind="row" icon="photo" label={say("check-the-photos")} onClick={show("photos")} />
          )}
          <Tray />
          <div class="questions">
            <Button kind="tile" icon="dispute" label={say("ask-dispute")} onClick={ask("dispute")} />
            <Button kind="tile" icon="map" label={say("ask-map")} onClick={ask("map")} />
            <Button kind="tile" icon="move" label={say("ask-move")} onClick={ask("move")} />
            <Button kind="tile" icon="fort" label={say("ask-fort")} onClick={show("fort")} />
          </div>
          <p class="hint">{say(stage.floor ? "match-the-feet" : stage.pieces.length ? "sandbox-hint" : "tray-hint")}</p>
          {stage.floor && <PhotoControls />}
        </>
      )}
      {look && <Sightings look={look} />}
      {sandbox.title && <p class="hint">{sandbox.title}</p>}
    </div>
  );
}

function PhotoControls() {
  const setThrough = (isOn: boolean) => {
    showsPhotoThrough.value = isOn;
  };
  return (
    <>
      <Row>
        <Button label={say("clear-the-hall")} onClick={() => act("clear")} />
        <Button label={say("remove-photo")} onClick={() => act("remove-photo")} />
      </Row>
      <Switch label={say("see-through")} isOn={showsPhotoThrough.value} onChange={setThrough} />
    </>
  );
}

/** Advice is shown in the hall first, and changes it only when it is taken. */
function AnswerPanel({ answer }: { answer: Answer }) {
  const choose = (index: number) => () => {
    offer.value = index;
    eye.value = null;
  };
  return (
    <>
      <div class="scroll answer">
        <h2>{answer.title}</h2>
        {answer.offers.map(({ label, lines }, index) => (
          <button
            key={label + lines}
            type="button"
            class="row"
            aria-pressed={index === offer.value}
            onClick={choose(index)}
          >
            <span>
              {label}
              {index === offer.value && <small>{lines.join(" ")}</small>}
            </span>
          </button>
        ))}
        {answer.heat && (
          <p class="scale">
            {say("always-seen")}
            <i style={{ background: `linear-gradient(to right, ${answer.heat.colours})` }} />
            {say("always-hidden")}
          </p>
        )}
        {answer.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      <footer>
        <Button label={say("close")} onClick={() => act("close-answer")} />
        {answer.hasReport && (
          <Button
            label={say(answer.offers.length ? "building-plan" : "report")}
            onClick={() => act("open-the-report")}
          />
        )}
        {answer.offers.length > 0 && (
          <Button kind="primary" label={say("take-it")} onClick={() => act("take", { offer: offer.value })} />
        )}
      </footer>
    </>
  );
}
