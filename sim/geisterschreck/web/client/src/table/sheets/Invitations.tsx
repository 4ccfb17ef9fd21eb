import { Button } from "../controls";
import { say, view } from "../link";
import { act } from "../state";
import { Sheet } from "./Sheet";

export function Invitations() {
  const { game, isPrivate } = view();
  const invitations = game?.invitations.toSorted((one, other) => Number(!one.open) - Number(!other.open));
  return (
    <Sheet title={say("seats")}>
      {isPrivate && <p class="caution">{say("phones-need-host")}</p>}
      {invitations?.map(({ colour, name, isHere, open }) =>
        open ? (
          <section key={colour} class="invitation" aria-label={name}>
            <h3>{say("scan-to-join", { name })}</h3>
            <img src={open.code} alt={say("code-for", { name })} />
            <input
              readOnly
              aria-label={say("link-for", { name })}
              value={open.link}
              onFocus={(event) => event.currentTarget.select()}
            />
            <Button
              label={say("play-it-here")}
              onClick={() => act("join", { game: game?.id, invitation: open.secret })}
            />
          </section>
        ) : (
          <div key={colour} class="walk">
            <span>{say(isHere ? "plays-here" : "has-joined", { name })}</span>
            <Button
              label={say(isHere ? "hand-to-a-phone" : "invite-again")}
              onClick={() => act("invite-again", { colour })}
            />
          </div>
        ),
      )}
    </Sheet>
  );
}
