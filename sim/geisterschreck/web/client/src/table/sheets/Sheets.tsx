import type { FunctionComponent } from "preact";
import { Download } from "../controls";
import { say, view } from "../link";
import { act, type SheetName, sheet } from "../state";
import { Exact } from "./Exact";
import { Fort } from "./Fort";
import { ScoreSheet, StopGame } from "./GameSheets";
import { HallSettings, NewHall } from "./Halls";
import { Invitations } from "./Invitations";
import { Library } from "./Library";
import { Help, Menu } from "./Menu";
import { NewGame } from "./NewGame";
import { PhotoCorners } from "./PhotoCorners";
import { Sheet } from "./Sheet";

const SHEETS: Record<SheetName, FunctionComponent> = {
  menu: Menu,
  help: Help,
  "new-hall": NewHall,
  "hall-settings": HallSettings,
  "new-game": NewGame,
  library: Library,
  exact: Exact,
  fort: Fort,
  scores: ScoreSheet,
  invitations: Invitations,
  stop: StopGame,
};

export const hasOpenSheet = () => !!(sheet.value || view().document || view().sandbox?.unmarkedPhoto);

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
  if (sandbox?.unmarkedPhoto) return <PhotoCorners key={sandbox.unmarkedPhoto} photo={sandbox.unmarkedPhoto} />;
  const Open = sheet.value && SHEETS[sheet.value];
  return Open && <Open />;
}
