// What is written. Text only ever goes into the page as text.
import type { Colour } from "../viewer/data";
import type { Overlay, Popup, Seat } from "./timeline";

export const byId = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
export const looks = () => [...byId("looks").querySelectorAll("details")];

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function tinted(target: HTMLElement, colour: Colour | null): HTMLElement {
  target.style.setProperty("--colour", colour ? `rgb(${colour})` : "transparent");
  return target;
}

function seatOf({ name, colour, detail, score, ghosts, is_active }: Seat): HTMLElement {
  const places = Object.entries(byId("seats").dataset);
  const counts = places.map(([place, word]) => `${word} ${ghosts.filter(([, at]) => at === place).length}`);
  const parts = [
    element("div", "name", name, element("span", "detail", ` ${detail}`)),
    element("div", "detail", counts.join(" · ")),
    element("div", "score", String(score)),
  ];
  return tinted(element("div", is_active ? "seat active" : "seat", ...parts), colour);
}

function partsOf(popup: Popup): (Node | string)[] {
  switch (popup.kind) {
    case "MidnightCard":
      return [element("b", "", popup.title), popup.effect];
    case "MovementCard": {
      const furniture = popup.furniture.map(([, name]) => element("p", "", name));
      return [element("b", "", String(popup.steps)), popup.steps_word, ...furniture];
    }
    case "Dice":
      return popup.rolls.map(([colour, number]) => tinted(element("b", "die", String(number)), colour));
    case "FinalScore":
      return [element("b", "", popup.headline), popup.scores, element("p", "detail", popup.remark)];
  }
}

export function showOverlay({ heading, seats, midnight, caption, caption_colour, popup, warnings }: Overlay): void {
  const firstWarnings = warnings.slice(0, 3).map((text) => element("p", "", text));
  byId("warnings").hidden = !warnings.length;
  byId("warnings").replaceChildren(...firstWarnings, warnings.length > 3 ? "…" : "");
  byId("heading").textContent = heading;
  byId("seats").replaceChildren(...seats.map(seatOf));
  byId("midnight").hidden = !midnight;
  byId("midnight").replaceChildren(...(midnight ? partsOf({ kind: "MidnightCard", ...midnight }) : []));
  tinted(byId("caption"), caption_colour).textContent = caption;
  tinted(byId("popup"), popup?.kind === "MovementCard" ? popup.colour : null).className = popup?.kind ?? "";
  byId("popup").replaceChildren(...(popup ? partsOf(popup) : []));
}

/** The latest look's verdict is open, and those still to come are dimmed. */
export function showLooks(time: number): void {
  const isPast = (look: HTMLElement) => Number(look.dataset.time) <= time + 1e-3;
  const latest = looks().findLast(isPast);
  for (const look of looks()) {
    look.open = look === latest;
    look.classList.toggle("ahead", !isPast(look));
  }
}
