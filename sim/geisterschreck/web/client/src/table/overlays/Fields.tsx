import { Vector3 } from "three";
import { say, view } from "../link";
import { make } from "../moves";
import { handle, selected } from "../state";
import { inPixels, over } from "./placing";

/** Each field in reach shows its steps, above any furniture. Taps go through to the hall; the keyboard presses these. */
export function Fields() {
  const [piece, { fields }] = [selected.value, view().stage.board];
  return (
    <div>
      {Object.entries(handle.value?.fields ?? {}).map(([name, steps]) => {
        const at = fields[name];
        const place = at && over(new Vector3(...at, 0));
        return (
          piece &&
          place && (
            <button
              key={name}
              type="button"
              class="field"
              style={inPixels(place)}
              aria-label={say(steps ? "field-and-steps" : "field", { field: name, steps })}
              onClick={() => make({ kind: "drop", piece, at })}
            >
              <span>{steps || ""}</span>
            </button>
          )
        );
      })}
    </div>
  );
}
