import { useEffect, useState } from "preact/hooks";
import { view } from "../link";

const [SHOWN_MS, MOST_LINES] = [5000, 2];

/** The round, or for a moment what has just happened. */
export function News() {
  const { game, look, scores } = view();
  const log = game?.log ?? [];
  const [known, setKnown] = useState(log.length);
  useEffect(() => {
    const timer = setTimeout(() => setKnown(log.length), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [log.length]);
  const lines = look ? [] : log.slice(0, Math.min(Math.max(log.length - known, 0), MOST_LINES)).reverse();
  return (
    <div class="news" aria-live="polite">
      {lines.length ? lines.map(({ text }) => <p key={text}>{text}</p>) : <h1>{scores?.heading}</h1>}
    </div>
  );
}
