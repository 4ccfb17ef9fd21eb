import { say } from "../link";
import { make } from "../moves";
import { FACES } from "../panels/Tools";
import { pieceNamed, selected, sheet, toast } from "../state";
import type { Face, Gesture } from "../view";
import { Sheet, useAnswer } from "./Sheet";

export function Exact() {
  const piece = pieceNamed(selected.value);
  const [lie] = useAnswer<{ turn: number; tilt: number; face: Face | null }>("describe", {
    quaternion: piece?.pose.slice(3),
  });
  if (!piece || !lie) return <Sheet title={say("exact")}>{null}</Sheet>;
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [x, y, turn, tilt] = ["x", "y", "turn", "tilt"].map((key) => Number(form.get(key))) as [
      number,
      number,
      number,
      number,
    ];
    const face = (form.get("face") || null) as Face | null;
    // A lean has more to it than these numbers say, so it is kept unless they are changed.
    const gesture: Gesture =
      turn === lie.turn && tilt === lie.tilt && face === lie.face
        ? { kind: "nudge", piece: piece.name, by: [x - piece.pose[0], y - piece.pose[1]] }
        : { kind: "exact", piece: piece.name, at: [x, y], turn, tilt, face };
    const isAsItWas = gesture.kind === "nudge" && Math.hypot(...gesture.by) < 0.01;
    if (isAsItWas || (await make(gesture))) sheet.value = null;
    else toast.value = toast.value && { text: toast.value.text };
  };
  const numbers = { x: piece.pose[0], y: piece.pose[1], turn: lie.turn, tilt: lie.tilt };
  return (
    <Sheet title={`${piece.label}: ${say("exact")}`}>
      <form class="numbers" onSubmit={submit}>
        {Object.entries(numbers).map(([key, value]) => (
          <label key={key} class="entry">
            {say(`number-${key}`)}
            <input
              name={key}
              type="number"
              step="any"
              min={-3600}
              max={3600}
              required
              defaultValue={String(Math.round(100 * value) / 100)}
            />
          </label>
        ))}
        <label class="entry">
          {say("rests-on")}
          <select name="face">
            {FACES.map((face) => (
              <option key={face} value={face ?? ""} selected={face === lie.face}>
                {say(`lie-${face ?? "foot"}`)}
              </option>
            ))}
          </select>
        </label>
        <button type="submit" class="primary">
          {say("set-it-down")}
        </button>
      </form>
      <p class="hint">{say("exact-hint")}</p>
    </Sheet>
  );
}
