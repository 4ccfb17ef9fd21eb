import { Button, Download, Row } from "../controls";
import { say, view } from "../link";
import { act, actAndClose, show } from "../state";
import { pickFile } from "../uploads";
import { Sheet } from "./Sheet";

export function Menu() {
  const { sandbox, game, language } = view();
  return (
    <Sheet title="Geisterschreck">
      {game?.isRunning && game.isHost && (
        <Button kind="row" icon="phone" label={say("seats")} onClick={show("invitations")} />
      )}
      {game?.isRunning && game.isHost && (
        <Button kind="row" icon="stop" label={say("stop-game")} onClick={show("stop")} />
      )}
      {!sandbox && (
        <Button
          kind="row"
          icon="hall"
          label={say(game?.isRunning ? "put-aside" : "back-to-the-sandbox")}
          onClick={() => actAndClose("go-to-the-sandbox")}
        />
      )}
      <Button kind="row" icon="list" label={say("library")} onClick={show("library")} />
      {!game?.isRunning && <Button kind="row" icon="open" label={say("open-file")} onClick={() => pickFile("file")} />}
      {sandbox && <Button kind="row" icon="photo" label={say("open-photo")} onClick={show("first-photo")} />}
      {sandbox && <Button kind="row" icon="settings" label={say("hall-settings")} onClick={show("hall-settings")} />}
      {sandbox && <Download label={say("download-scenario")} what="hall" />}
      {!sandbox && !game?.isRunning && <Download label={say("download-record")} what="record" />}
      <Button kind="row" icon="help" label={say("help")} onClick={show("help")} />
      <Row>
        {Object.entries(language.all).map(([code, name]) => (
          <Button
            key={code}
            label={name}
            isPressed={code === language.code}
            onClick={() => act("speak", { language: code })}
          />
        ))}
      </Row>
      <p class="hint">{say("unofficial")}</p>
    </Sheet>
  );
}

export function Help() {
  return (
    <Sheet title={say("help")}>
      {["game", "pieces", "doors", "camera", "keys"].map((topic) => (
        <p key={topic}>{say(`help-on-${topic}`)}</p>
      ))}
    </Sheet>
  );
}
