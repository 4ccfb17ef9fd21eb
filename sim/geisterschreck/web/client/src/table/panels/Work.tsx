import { Button } from "../controls";
import { say, view } from "../link";
import { act } from "../state";

/** How far the server's long work is, if there is any. */
export function Work() {
  const { work } = view();
  return (
    work && (
      <div class="work" role="status">
        <label>
          {work.label}
          <progress value={work.share || undefined} />
        </label>
        <Button label={say("cancel")} onClick={() => act("cancel")} />
      </div>
    )
  );
}
