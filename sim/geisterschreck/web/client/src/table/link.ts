// The connection to the server, which comes back by itself.
import { signal } from "@preact/signals";
import type { View } from "./view";

const RETRY_MS = 1000;

export const latestView = signal<View | null>(null);
export const isOnline = signal(false);

/** The page is built only once there is a view. */
export const view = () => latestView.value as View;

export function say(key: string, values: Record<string, string | number> = {}): string {
  return (view().language.words[key] ?? key).replace(/\{(\w+)\}/g, (_, field) => String(values[field]));
}

export const inFigures = (value: number, digits = 1) =>
  value.toLocaleString(view().language.code, { maximumFractionDigits: digits });

/** Its message is for the user. */
export class Refusal extends Error {}

const assets = new Map<string, unknown>();
const waiting = new Map<number, { resolve: (result: never) => void; reject: (refusal: Refusal) => void }>();
let socket: WebSocket;
let calls = 0;

export function call<Result = null>(name: string, parameters: object = {}): Promise<Result> {
  return new Promise((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) return reject(new Refusal(say("not-sent")));
    waiting.set(++calls, { resolve, reject });
    showWhetherWaiting();
    socket.send(JSON.stringify({ id: calls, do: name, arguments: parameters }));
  });
}

function showWhetherWaiting(): void {
  document.body.ariaBusy = String(waiting.size > 0);
}

export function connect(): void {
  const query = new URLSearchParams(location.search);
  query.set("languages", navigator.languages.join());
  socket = new WebSocket(`ws://${location.host}/ws?${query}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data, (_, value) => assets.get(value?.$asset) ?? value));
  socket.onclose = reconnect;
}

function reconnect(): void {
  isOnline.value = false;
  for (const { reject } of waiting.values()) reject(new Refusal(say("not-sent")));
  waiting.clear();
  showWhetherWaiting();
  setTimeout(connect, RETRY_MS);
}

type Message =
  { asset: string; content: unknown } | { view: View } | { reply: number; result: never; refusal?: string };

function receive(message: Message): void {
  if ("asset" in message) {
    assets.set(message.asset, assets.get(message.asset) ?? message.content);
  } else if ("view" in message) {
    latestView.value = message.view;
    isOnline.value = true;
  } else {
    const caller = waiting.get(message.reply);
    waiting.delete(message.reply);
    setTimeout(showWhetherWaiting); // the caller may go on with another call
    if (message.refusal) caller?.reject(new Refusal(message.refusal));
    else caller?.resolve(message.result);
  }
}

// A phone that has slept may hold a connection that is long dead, and would not find out for minutes.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || socket?.readyState !== WebSocket.OPEN || waiting.size) return;
  const [suspect, timer] = [socket, setTimeout(() => giveUp(suspect), 4 * RETRY_MS)];
  call("ping")
    .catch(() => {})
    .finally(() => clearTimeout(timer));
});

function giveUp(suspect: WebSocket): void {
  if (suspect !== socket || suspect.readyState !== WebSocket.OPEN) return;
  suspect.onclose = suspect.onmessage = null;
  suspect.close();
  reconnect();
}
