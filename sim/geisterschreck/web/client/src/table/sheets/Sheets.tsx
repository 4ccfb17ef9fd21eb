import type { FunctionComponent } from "preact";
import { Download } from "../controls";
import { say, view } from "../link";
import { Corners } from "../photos/Corners";
import { FirstPhoto, Photos } from "../photos/Photos";
import { act, type SheetName, sheet } from "../state";
import { Exact } from "./Exact";
import { Fort } from "./Fort";
import { ScoreSheet, StopGame } from "./GameSheets";
import { HallSettings, NewHall } from "./Halls";
import { Invitations } from "./Invitations";
import { Library } from "./Library";
import { Help, Menu } from "./Menu";
import { NewGame } from "./NewGame";
import { Sheet } from "./Sheet";

const SHEETS: Record<SheetName, FunctionComponent> = {
  menu: Menu,
  help: Help,
  "new-hall": NewHall,
  "hall-settings": HallSettings,
  "new-game": NewGame,
  "first-photo": FirstPhoto,
  photos: Photos,
  library: Library,
  exact: Exact,
  fort: Fort,
  scores: ScoreSheet,
  invitations: Invitations,
  stop: StopGame,
};

export const hasOpenSheet = () => !!(sheet.value || view().document || view().sandbox?.photos.unmarked);

export function Sheets() {
  const { document, sandbox } = view();
  if (document) {
    return (
      <Sheet
        title={document.title}
        isFull
        onClose={() => act("close-document")}
        tool={<Download kind="tile" label={say("download-it")} what="document" />}
      >
        {document.isPicture ? (
          <img class="document" src="files/document?inline" alt={document.title} />
        ) : (
          <iframe src="files/document?inline" title={document.title} />
        )}
      </Sheet>
    );
  }
  const unmarked = sandbox?.photos.unmarked;
  if (unmarked) return <Corners key={unmarked.picture} photo={unmarked} />;
  const Open = sheet.value && SHEETS[sheet.value];
  return Open && <Open />;
}
