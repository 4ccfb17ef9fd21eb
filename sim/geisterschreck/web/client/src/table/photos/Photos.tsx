import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls";
import { call, say, view } from "../link";
import { Work } from "../panels/Work";
import { Sheet } from "../sheets/Sheet";
import { act, show, toast } from "../state";
import { pickFile } from "../uploads";
import type { Backdrop, Piece, Place, TablePhotos } from "../view";
import { Names } from "./Names";
import { Outlines } from "./Outlines";
import { OutlineTools } from "./OutlineTools";
import { PhotoTabs } from "./PhotoTabs";
import { Surface } from "./Surface";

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
          <OutlineTools
            outline={outline}
            photo={number}
            snaps={snaps}
            setSnaps={setSnaps}
            onLeftOut={() => pick(null)}
          />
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
  const facts = JSON.stringify([stage.pieces.map((piece) => piece.pose), look?.cautions, sandbox?.photos.eyes]);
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
  const unsure = backdrop.pieces.filter((each) => each.state === "unsure").map((each) => each.label);
  return (
    <p role="status">
      <b>{unsure.length ? say("some-not-sure", { pieces: unsure.join(", ") }) : say("all-sure")}</b>
      {backdrop.remarks.map((remark) => (
        <small key={remark} class="remark-on-photos">
          {remark}
        </small>
      ))}
      <small>{say("drag-hint")}</small>
    </p>
  );
}
