import { useState } from "preact/hooks";
import { Button } from "../controls";
import { Icon } from "../icons";
import { say, view } from "../link";
import { act, actAndClose } from "../state";
import type { LibraryEntry } from "../view";
import { Sheet, useAnswer } from "./Sheet";

const ICONS = { hall: "hall", game: "ghost", record: "film" } as const;

export function Library() {
  const [entries, refresh] = useAnswer<LibraryEntry[]>("library");
  const [doomed, setDoomed] = useState<string>();
  return (
    <Sheet title={say("library")}>
      {entries?.length === 0 && <p class="hint">{say("nothing-kept")}</p>}
      {entries?.map((entry) => {
        const { kind, id, isOpen } = entry;
        return (
          <div key={kind + id} class="kept">
            <Reopen entry={entry} />
            {doomed === id ? (
              <Button
                kind="primary"
                label={say("delete-for-good")}
                onClick={() => act("delete", { kind, id }).then(refresh)}
              />
            ) : (
              !isOpen && (
                <Button
                  kind="icon"
                  icon="remove"
                  label={say("delete", { name: titleOf(entry) })}
                  onClick={() => setDoomed(id)}
                />
              )
            )}
          </div>
        );
      })}
    </Sheet>
  );
}

const titleOf = ({ title }: LibraryEntry) => title || say("untitled");

export function Reopen({ entry }: { entry: LibraryEntry }) {
  const { kind, id, time, detail } = entry;
  const when = new Date(1000 * time).toLocaleString(view().language.code, { dateStyle: "medium", timeStyle: "short" });
  return (
    <button type="button" class="row" onClick={() => actAndClose("reopen", { kind, id })}>
      <Icon name={ICONS[kind]} />
      <span>
        {titleOf(entry)}
        <small>{[say(`kept-${kind}`), detail, when].filter(Boolean).join(" · ")}</small>
      </span>
    </button>
  );
}
