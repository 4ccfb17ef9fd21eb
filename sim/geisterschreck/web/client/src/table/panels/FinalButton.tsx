import { useEffect, useState } from "preact/hooks";

const DOUBLE_TAP_MS = 450;

/** It ends a decision. Give each decision's a key of its own: a new one ignores the second half of a double tap. */
export function FinalButton({ label, onClick }: { label: string; onClick?: () => Promise<unknown> }) {
  const [isReady, setReady] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setReady(true), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);
  const press = async () => {
    if (!isReady || !onClick) return;
    setReady(false);
    await onClick();
    setReady(true);
  };
  return (
    <button type="button" class="primary" aria-disabled={!isReady || !onClick} onClick={press}>
      {label}
    </button>
  );
}
