import { Button, Switch } from "../controls";
import { say, view } from "../link";
import { act, actAndClose, show } from "../state";
import { pickFile } from "../uploads";
import type { HouseRules } from "../view";
import { Sheet, useAnswer } from "./Sheet";

export function NewHall() {
  const [examples] = useAnswer<{ name: string; title: string }[]>("examples");
  return (
    <Sheet title={say("new-hall")}>
      <p class="hint">{say("halls-are-kept")}</p>
      <Button kind="row" icon="hall" label={say("empty-hall")} onClick={() => actAndClose("new-hall")} />
      <Button kind="row" icon="photo" label={say("open-photo")} onClick={show("first-photo")} />
      <Button kind="row" icon="open" label={say("open-file")} onClick={() => pickFile("file")} />
      <h3>{say("examples")}</h3>
      {examples?.map(({ name, title }) => (
        <Button key={name} kind="row" label={title} onClick={() => actAndClose("new-hall", { example: name })} />
      ))}
    </Sheet>
  );
}

export function HallSettings() {
  const { sandbox, box } = view();
  const set = (change: Partial<HouseRules>) => act("set-rules", { ...box.rules, ...change });
  return (
    <Sheet title={say("hall-settings")}>
      <label class="entry">
        {say("hall-name")}
        <input
          maxLength={100}
          defaultValue={sandbox?.title}
          onChange={(event) => act("rename", { title: event.currentTarget.value })}
        />
      </label>
      <h3>{say("house-rules-heading")}</h3>
      <Switch label={say("switch-mirror")} isOn={box.rules.mirror} onChange={(mirror) => set({ mirror })} />
      <Switch
        label={say("switch-ghost-cover")}
        isOn={box.rules.ghosts_give_cover}
        onChange={(isOn) => set({ ghosts_give_cover: isOn })}
      />
      <Switch
        label={say("switch-any-eye")}
        isOn={box.rules.eye === "any"}
        onChange={(isOn) => set({ eye: isOn ? "any" : "middle" })}
      />
      <p class="hint">{say("rules-hint")}</p>
    </Sheet>
  );
}
