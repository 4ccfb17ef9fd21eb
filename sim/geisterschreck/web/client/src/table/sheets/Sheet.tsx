import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../controls";
import { call, say } from "../link";
import { Toast } from "../overlays/Toast";
import { show, toast } from "../state";

interface SheetProps {
  title: string;
  children: ComponentChildren;
  footer?: ComponentChildren;
  /** It stands beside the title. */
  tool?: ComponentChildren;
  isFull?: boolean;
  onClose?: () => unknown;
}

/** A dialogue. It rises from the bottom of a phone, and shows its own messages. */
export function Sheet({ title, children, footer, tool, isFull, onClose = show(null) }: SheetProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close(); // which gives the focus back
  }, []);
  const cancel = (event: Event) => {
    event.preventDefault();
    onClose();
  };
  return (
    <dialog
      ref={element}
      class={isFull ? "full" : ""}
      aria-label={title}
      onCancel={cancel}
      onPointerDown={(event) => event.target === element.current && cancel(event)}
    >
      <header>
        <h2>{title}</h2>
        {tool}
        <Button kind="icon" icon="close" label={say("close")} onClick={onClose} />
      </header>
      <div class="scroll">{children}</div>
      <Toast />
      {footer && <footer>{footer}</footer>}
    </dialog>
  );
}

/** What the server gives for a command, once it has answered. The function asks again. */
export function useAnswer<Result>(name: string, parameters?: object): [Result | undefined, () => void] {
  const [result, setResult] = useState<Result>();
  const ask = () => {
    call<Result>(name, parameters).then(setResult, (refusal: Error) => {
      toast.value = { text: refusal.message };
    });
  };
  useEffect(ask, []);
  return [result, ask];
}
