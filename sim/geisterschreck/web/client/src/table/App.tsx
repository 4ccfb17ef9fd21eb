import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls";
import { area, isFromAbove, steered } from "./hall/camera";
import { fly, viewer } from "./hall/drawing";
import { eye } from "./hall/eye";
import { isOnline, say, view } from "./link";
import { Doors } from "./overlays/Doors";
import { Fields } from "./overlays/Fields";
import { KeyholeControls } from "./overlays/KeyholeControls";
import { AtThePiece, PieceTags } from "./overlays/Pieces";
import { Toast } from "./overlays/Toast";
import { GamePanel } from "./panels/GamePanel";
import { Verdict } from "./panels/Look";
import { News } from "./panels/News";
import { ReplayPanel } from "./panels/ReplayPanel";
import { SandboxPanel } from "./panels/SandboxPanel";
import { Standings } from "./panels/Scores";
import { Work } from "./panels/Work";
import { hasOpenSheet, Sheets } from "./sheets/Sheets";
import { act, show } from "./state";

export function App() {
  const { look, scores, sandbox, game, replay } = view();
  return (
    <>
      <TopBar />
      <div class="status">{look ? <Verdict look={look} /> : scores && <Standings scores={scores} />}</div>
      <HallArea />
      <section class="panel">
        {!hasOpenSheet() && <Work />}
        {sandbox && <SandboxPanel sandbox={sandbox} />}
        {game && <GamePanel game={game} />}
        {replay && <ReplayPanel replay={replay} />}
      </section>
      {!hasOpenSheet() && <Toast />}
      <Sheets />
    </>
  );
}

function TopBar() {
  const { sandbox, game, canUndo, canRedo } = view();
  return (
    <header>
      <Button kind="icon" icon="menu" label={say("menu")} onClick={show("menu")} />
      {game?.isRunning ? (
        <News key={game.id} />
      ) : (
        <nav>
          <Button label={say("new-hall")} onClick={show("new-hall")} />
          <Button label={say("play")} onClick={show("new-game")} />
        </nav>
      )}
      {!sandbox && !game?.isRunning && (
        <Button kind="icon" icon="close" label={say("back-to-the-sandbox")} onClick={() => act("go-to-the-sandbox")} />
      )}
      {(sandbox || game?.isRunning || game?.mayAmend) && (
        <Button kind="icon" icon="undo" label={say("undo")} isDisabled={!canUndo} onClick={() => act("undo")} />
      )}
      {sandbox && (
        <Button kind="icon" icon="redo" label={say("redo")} isDisabled={!canRedo} onClick={() => act("redo")} />
      )}
    </header>
  );
}

/** The part of the screen that the panels leave free. */
function HallArea() {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const measure = () => {
      area.value = element.current?.getBoundingClientRect() ?? area.value;
    };
    measure();
    new ResizeObserver(measure).observe(element.current as HTMLElement);
  }, []);
  return (
    <main ref={element}>
      {eye.value ? (
        <KeyholeControls />
      ) : (
        <>
          <Doors />
          <Fields />
          <CameraButton />
        </>
      )}
      <PieceTags />
      {!eye.value && <AtThePiece />}
      {!viewer && <p class="banner">{say("no-webgl")}</p>}
      {!isOnline.value && (
        <p class="banner" role="alert">
          {say("offline")}
        </p>
      )}
    </main>
  );
}

function CameraButton() {
  const next = steered.value ? "whole-hall" : isFromAbove.value ? "from-the-side" : "from-above";
  const change = () => {
    fly();
    if (!steered.value) isFromAbove.value = !isFromAbove.value;
    steered.value = null;
  };
  return (
    <div class="corner">
      <Button kind="icon" icon={next === "from-above" ? "hall" : "slanted"} label={say(next)} onClick={change} />
    </div>
  );
}
