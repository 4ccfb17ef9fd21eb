import { useEffect, useState } from "preact/hooks";
import { Button, Row, Switch } from "../controls";
import { thumbnailOf } from "../hall/thumbnails";
import { Icon } from "../icons";
import { call, say, view } from "../link";
import { Work } from "../panels/Work";
import { Sheet } from "../sheets/Sheet";
import { act, pieceNamed, show, toast } from "../state";
import { pickFile } from "../uploads";
import type { Backdrop, Outline, Piece, Place, TablePhotos } from "../view";
import { Outlines } from "./Outlines";
import { Surface } from "./Surface";

const TURN_DEGREES = { snapping: 30, byHand: 5 };

/** The way in: what makes a good photo, and the camera. */
export function FirstPhoto() {
  return (
    <Sheet title={say("open-photo")}>
      <p>{say("photo-advice")}</p>
      <Button kind="row" icon="photo" label={say("take-a-photo")} onClick={() => pickFile("photo", true)} />
      <Button kind="row" icon="open" label={say("choose-a-photo")} onClick={() => pickFile("photo")} />
    </Sheet>
  );
}

/** The hall's photos. The user taps the pieces in them, and then checks and corrects the outlines. */
export function Photos() {
  const photos = view().sandbox?.photos;
  return photos?.names.length ? <PhotoSheet photos={photos} /> : <FirstPhoto />;
}

function PhotoSheet({ photos }: { photos: TablePhotos }) {
  const { stage, work, canUndo, look } = view();
  const [wanted, setNumber] = useState(photos.names.length - 1);
  const number = Math.min(wanted, photos.names.length - 1);
  const isFitted = stage.pieces.length > 0;
  const untapped = stage.tray.filter((piece) => !piece.model.isGhost && !photos.taps[piece.name]);
  const [picked, pick] = useState<string | null>(null);
  const chosen = picked ?? (isFitted ? undefined : untapped[0]?.name);
  const [snaps, setSnaps] = useState(true);
  const [held, setHeld] = useState<{ name: string; by: Place }>();
  const backdrop = useBackdrop(number, () => setHeld(undefined));
  const outline = backdrop?.pieces.find((each) => each.name === chosen);
  const awaited = stage.tray.find((piece) => piece.name === chosen);

  const tap = async (at: Place, grip: string | undefined) => {
    if (!awaited) pick(grip ?? null);
    else if ((await act("tap", { piece: awaited.name, photo: number, at })) && !isFitted) pick(null);
  };
  const drop = async (piece: string, by?: Place) => {
    if (!by || !(await act("drag-outline", { piece, photo: number, by, snaps }))) setHeld(undefined);
  };
  const drag = (name: string, by: Place) => {
    pick(name);
    setHeld({ name, by });
  };
  const fit = () => {
    pick(null);
    act("fit-photos");
  };
  const footer = (
    <>
      {isFitted && <Button label={say("fit-again")} isDisabled={!!work} onClick={fit} />}
      {isFitted ? (
        <Button kind="primary" label={say("to-the-verdict")} onClick={show(null)} />
      ) : (
        <Button kind="primary" label={say("find-the-pieces")} isDisabled={!!work} onClick={fit} />
      )}
    </>
  );
  const undo = <Button kind="icon" icon="undo" label={say("undo")} isDisabled={!canUndo} onClick={() => act("undo")} />;
  return (
    <Sheet title={(isFitted && look?.headline) || say("tap-the-pieces")} isFull footer={footer} tool={undo}>
      <PhotoTabs photos={photos} number={number} onChange={setNumber} />
      {backdrop ? (
        <Surface
          key={backdrop.number}
          label={say("the-photo")}
          frame={backdrop.frame}
          onTap={tap}
          onDrag={drag}
          onDrop={drop}
        >
          {(unit) => <Outlines backdrop={backdrop} unit={unit} chosen={chosen} held={held} isTapping={!!awaited} />}
        </Surface>
      ) : (
        <div class="surface" />
      )}
      <div class="beside">
        {work ? (
          <Work />
        ) : outline ? (
          <OutlineTools outline={outline} photo={number} snaps={snaps} setSnaps={setSnaps} />
        ) : (
          <Advice backdrop={backdrop} awaited={awaited} photos={photos} />
        )}
      </div>
      <Names backdrop={backdrop} photos={photos} chosen={chosen} pick={pick} />
    </Sheet>
  );
}

/** It is fetched again whenever work has ended or the hall has changed. */
function useBackdrop(number: number, onArrival: () => void): Backdrop | undefined {
  const [backdrop, setBackdrop] = useState<Backdrop>();
  const { stage, look, work, sandbox } = view();
  const facts = JSON.stringify([stage.pieces.map((piece) => piece.pose), look?.cautions, sandbox?.photos.names]);
  useEffect(() => {
    let isWanted = true;
    const arrive = (fetched: Backdrop) => {
      if (!isWanted) return;
      setBackdrop(fetched);
      if (!work) onArrival();
    };
    call<Backdrop>("backdrop", { photo: number }).then(arrive, (refusal: Error) => {
      if (isWanted) toast.value = { text: refusal.message };
    });
    return () => {
      isWanted = false;
    };
  }, [number, facts, !work]);
  return backdrop;
}

interface PhotoTabsProps {
  photos: TablePhotos;
  number: number;
  onChange: (number: number) => void;
}

function PhotoTabs({ photos: { names, most }, number, onChange }: PhotoTabsProps) {
  return (
    <div class="buttons tabs">
      {names.map((name, each) => (
        <Button
          key={each}
          label={say("photo-number", { number: each + 1, name })}
          short={String(each + 1)}
          isPressed={each === number}
          onClick={() => onChange(each)}
        />
      ))}
      {names.length < most && (
        <>
          <Button
            kind={names.length > 1 ? "icon" : "plain"}
            icon="photo"
            label={say("take-another")}
            onClick={() => pickFile("further-photo", true)}
          />
          <Button kind="icon" icon="open" label={say("choose-another")} onClick={() => pickFile("further-photo")} />
        </>
      )}
      <Button
        kind="tile"
        icon="left"
        short="A1"
        label={say("next-a1")}
        onClick={() => act("turn-photo", { photo: number })}
      />
      {names.length > 1 && (
        <Button
          kind="icon"
          icon="remove"
          label={say("remove-photo")}
          onClick={() => act("drop-photo", { photo: number })}
        />
      )}
    </div>
  );
}

function Advice({ backdrop, awaited, photos }: { backdrop?: Backdrop; awaited?: Piece; photos: TablePhotos }) {
  if (awaited) {
    return (
      <p role="status">
        <b>{say("tap-this", { piece: awaited.label })}</b>
        <small>{say(photos.names.length > 1 ? "tap-hint" : "one-photo-hint")}</small>
      </p>
    );
  }
  if (!backdrop?.pieces.length) return <p role="status">{say("all-tapped")}</p>;
  const unsure = backdrop.pieces.filter((each) => each.doubts.length).map((each) => each.label);
  return (
    <p role="status">
      <b>{unsure.length ? say("some-not-sure", { pieces: unsure.join(", ") }) : say("all-sure")}</b>
      <small>{[say("drag-hint"), ...backdrop.remarks].join(" ")}</small>
    </p>
  );
}

interface OutlineToolsProps {
  outline: Outline;
  photo: number;
  snaps: boolean;
  setSnaps: (snaps: boolean) => void;
}

function OutlineTools({
  outline: { name, label, doubts, tolerance, isGhost },
  photo,
  snaps,
  setSnaps,
}: OutlineToolsProps) {
  const step = snaps ? TURN_DEGREES.snapping : TURN_DEGREES.byHand;
  const turn = (degrees: number) => () => act("turn-outline", { piece: name, photo, degrees, snaps });
  return (
    <>
      <Row>
        <Button kind="icon" icon="left" label={say("turn-to-the-left", { degrees: step })} onClick={turn(step)} />
        <Button kind="icon" icon="right" label={say("turn-to-the-right", { degrees: step })} onClick={turn(-step)} />
        {!isGhost && <Button short="180°" label={say("turn-round")} onClick={turn(180)} />}
        <Button kind="icon" icon="remove" label={say("leave-out")} onClick={() => act("leave-out", { piece: name })} />
        {doubts.length > 0 && <Button kind="icon" icon="check" label={say("it-is-right")} onClick={turn(0)} />}
        <Switch label={say("snap")} isOn={snaps} onChange={setSnaps} />
      </Row>
      <p role="status">
        <small>{doubts.join(" ") || `${label}: ${tolerance}`}</small>
      </p>
    </>
  );
}

interface NamesProps {
  backdrop?: Backdrop;
  photos: TablePhotos;
  chosen?: string;
  pick: (name: string | null) => void;
}

/** Ghosts need no tap, so they are offered only once the fit may have missed one. */
function Names({ backdrop, photos, chosen, pick }: NamesProps) {
  const { pieces, tray } = view().stage;
  const spare = tray
    .filter((piece) => pieces.length || !piece.model.isGhost)
    .map((each) => ({ ...each, label: each.pile }));
  const isUnsure = (name: string) => !!backdrop?.pieces.find((each) => each.name === name)?.doubts.length;
  return (
    <div class="tray" role="toolbar" aria-label={say("the-pieces")}>
      {[...pieces, ...spare].map(({ name, label, model }) => (
        <button
          key={name}
          type="button"
          class={pieces.length && !pieceNamed(name) ? "spare" : ""}
          aria-pressed={name === chosen}
          onClick={() => pick(name === chosen && pieces.length ? null : name)}
        >
          <img src={thumbnailOf(model)} alt="" draggable={false} />
          <span>{label}</span>
          {(pieces.length > 0 || photos.taps[name]) && (
            <b class={isUnsure(name) ? "unsure" : ""}>
              <Icon name={isUnsure(name) ? "warning" : pieces.length && !pieceNamed(name) ? "plus" : "check"} />
            </b>
          )}
        </button>
      ))}
    </div>
  );
}
