import { useEffect, useRef, useState } from "preact/hooks";

const DOUBLE_TAP_MS = 450;

/** It ends a decision. Give each decision's a key of its own: a new one ignores the second half of a double tap. */
export function FinalButton({ label, onClick }: { label: string; onClick?: () => Promise<unknown> }) {
  const [isReady, setReady] = useState(false);
  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) element.current?.focus(); // the last one has just gone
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
    <button ref={element} type="button" class="primary" aria-disabled={!isReady || !onClick} onClick={press}>
      {label}
    </button>
  );
}
