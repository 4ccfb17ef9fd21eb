import { Button } from "../controls";
import { eye, lookAt, toggleKeyhole } from "../hall/eye";
import { Icon } from "../icons";
import { say, view } from "../link";
import { act } from "../state";
import type { Look } from "../view";

export function Verdict({ look }: { look: Look }) {
  const seen = look.ghosts.filter((ghost) => ghost.isSeen).map((ghost) => ghost.label);
  const detail = [...look.cautions, seen.join(", "), view().sandbox ? view().box.houseRules : ""].filter(Boolean);
  return (
    <div class={seen.length ? "verdict seen" : "verdict"}>
      <Icon name={look.cautions.length ? "warning" : seen.length ? "seen" : "hidden"} />
      <p role="status">
        <b>{look.headline}</b>
        <small>{detail.join(" · ")}</small>
      </p>
      <Button
        kind="tile"
        icon={eye.value ? "slanted" : "keyhole"}
        label={say(eye.value ? "back-to-the-hall" : "keyhole")}
        onClick={toggleKeyhole}
      />
    </div>
  );
}

export function Cautions({ look }: { look: Look }) {
  return (
    <>
      {look.cautions.map((caution) => (
        <p key={caution} class="caution">
          <Icon name="warning" />
          {caution}
        </p>
      ))}
    </>
  );
}

/** A tap on a ghost looks at it through the keyhole. At a real table, the host can overrule each verdict. */
export function Sightings({ look }: { look: Look }) {
  return (
    <ul class="sightings">
      {look.ghosts.map((ghost) => (
        <li key={ghost.name} class={ghost.isSeen ? "seen" : ""}>
          <button type="button" class="row" onClick={() => lookAt(ghost)}>
            <i style={{ color: ghost.colour }}>
              <Icon name="ghost" />
            </i>
            <span>
              {ghost.label}
              <small>{ghost.reason}</small>
            </span>
            <b>
              <Icon name={ghost.isSeen ? "seen" : "hidden"} />
              {ghost.verdict}
            </b>
          </button>
          {view().game?.mayAmend && (
            <Button
              kind="tile"
              icon="pencil"
              label={say(ghost.isSeen ? "it-was-hidden" : "it-was-seen", { ghost: ghost.label })}
              short={say("overrule")}
              onClick={() => act("overrule", { ghost: ghost.name, seen: !ghost.isSeen, door: look.door })}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
