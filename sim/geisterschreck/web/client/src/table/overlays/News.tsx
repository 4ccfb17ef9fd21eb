import { useEffect, useState } from "preact/hooks";
import { view } from "../link";

const [SHOWN_MS, MOST_LINES] = [4500, 2];

/** What has just happened in the game, for a moment. */
export function News() {
  const log = view().game?.log ?? [];
  const [known, setKnown] = useState(log.length);
  useEffect(() => {
    const timer = setTimeout(() => setKnown(log.length), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [log.length]);
  const lines = view().look ? [] : log.slice(0, Math.min(Math.max(log.length - known, 0), MOST_LINES)).reverse();
  return (
    <div class="news" aria-live="polite">
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}
