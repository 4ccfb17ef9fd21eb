import { useState } from "preact/hooks";
import { Button, Choice, Toggles } from "../controls";
import { say, view } from "../link";
import { actAndClose, pieceNamed, selected } from "../state";
import { Sheet } from "./Sheet";

export function Fort() {
  const { pieces, tray, board } = view().stage;
  const furniture = [...pieces, ...tray].filter(({ model }) => !model.isGhost);
  const ghosts = pieces.filter(({ model }) => model.isGhost);
  const first = pieceNamed(selected.value)?.model.isGhost ? selected.value : ghosts[0]?.name;
  const [chosen, setChosen] = useState(furniture.slice(0, 3).map(({ name }) => name));
  const [cover, setCover] = useState(first ? [first] : []);
  const field = cover.find((name) => name in board.fields) ?? "";
  const setField = (name: string) => setCover([...cover.filter((each) => each !== field), ...(name ? [name] : [])]);
  const build = () => actAndClose("ask-for-a-fort", { pieces: chosen, cover });
  return (
    <Sheet title={say("ask-fort")} footer={<Button kind="primary" label={say("find-a-fort")} onClick={build} />}>
      <h3>{say("fort-of")}</h3>
      <Toggles things={furniture} chosen={chosen} onChange={setChosen} />
      <h3>{say("fort-hides")}</h3>
      <Toggles things={ghosts} chosen={cover} onChange={setCover} />
      <Choice
        label={say("fort-field")}
        value={field}
        options={[
          ["", say("fort-field")],
          ...Object.keys(board.fields).map((name): [string, string] => [name, say("field", { field: name })]),
        ]}
        onChange={setField}
      />
      <p class="hint">{say("fort-hint")}</p>
    </Sheet>
  );
}
