// What is written. Text only ever goes into the page as text.
import type { Colour } from "../viewer/data";
import type { Card, Overlay, Seat } from "./timeline";

export const byId = <Kind extends HTMLElement | null = HTMLElement>(id: string) => document.getElementById(id) as Kind;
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

function partsOf(card: Card): (Node | string)[] {
  switch (card.kind) {
    case "MidnightCard":
      return [element("b", "", card.title), card.effect];
    case "MovementCard": {
      const furniture = card.furniture.map(([, name]) => element("p", "", name));
      return [element("b", "", String(card.steps)), card.steps_word, ...furniture];
    }
    case "Dice":
      return card.rolls.map(([colour, number]) => tinted(element("b", "die", String(number)), colour));
    case "Banner":
      return [element("b", "", card.headline), card.detail, element("p", "detail", card.remark)];
    case "DotMap": {
      const dots = card.dots.map(({ x, y, is_lit }, index) => {
        const dot = element("i", `${is_lit ? "lit" : ""} ${index === card.ringed ? "ringed" : ""}`);
        Object.assign(dot.style, { left: `${50 + 45 * x}%`, top: `${50 - 45 * y}%` });
        return dot;
      });
      return [element("div", "dots", ...dots), card.label];
    }
  }
}

export function showOverlay(overlay: Overlay): void {
  const { title, heading, seats, midnight, caption, caption_colour, card, warnings } = overlay;
  byId("warnings").hidden = !warnings.length;
  byId("warnings").replaceChildren(...warnings.map((text) => element("p", "", text)));
  byId("heading").textContent = title || heading;
  byId("round").textContent = title && heading;
  byId("seats").replaceChildren(...seats.map(seatOf));
  byId("midnight").hidden = !midnight || card?.kind === "MidnightCard";
  byId("midnight").replaceChildren(...(midnight ? partsOf({ kind: "MidnightCard", ...midnight }) : []));
  tinted(byId("caption"), caption_colour).textContent = caption;
  tinted(byId("card"), card?.kind === "MovementCard" ? card.colour : null).className = card?.kind ?? "";
  byId("card").replaceChildren(...(card ? partsOf(card) : []));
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
