// What is written. Text only ever goes into the page as text.
const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function tinted(target, colour) {
  target.style.setProperty("--colour", colour ? `rgb(${colour})` : "transparent");
  return target;
}

function seatOf({ name, colour, detail, score, ghosts, is_active }) {
  const counts = Object.entries(byId("seats").dataset).map(([place, word]) => `${word} ${ghosts.filter(([, at]) => at === place).length}`);
  const parts = [
    element("div", "name", name, element("span", "detail", ` ${detail}`)),
    element("div", "detail", counts.join(" · ")),
    element("div", "score", score),
  ];
  return tinted(element("div", is_active ? "seat active" : "seat", ...parts), colour);
}

const POPUPS = {
  MidnightCard: ({ title, effect }) => [element("b", "", title), effect],
  MovementCard: ({ steps, steps_word, furniture }) => [element("b", "", steps), steps_word, ...furniture.map(([, name]) => element("p", "", name))],
  Dice: ({ rolls }) => rolls.map(([colour, number]) => tinted(element("b", "die", number), colour)),
  FinalScore: ({ headline, scores, remark }) => [element("b", "", headline), scores, element("p", "detail", remark)],
};

function showOverlay({ heading, seats, midnight, caption, caption_colour, popup, popupKind, warnings }) {
  byId("warnings").hidden = !warnings.length;
  byId("warnings").replaceChildren(...warnings.slice(0, 3).map((text) => element("p", "", text)), warnings.length > 3 ? "…" : "");
  byId("heading").textContent = heading;
  byId("seats").replaceChildren(...seats.map(seatOf));
  byId("midnight").hidden = !midnight;
  byId("midnight").replaceChildren(...(midnight ? POPUPS.MidnightCard(midnight) : []));
  tinted(byId("caption"), caption_colour).textContent = caption;
  tinted(byId("popup"), popup?.colour).className = popupKind;
  byId("popup").replaceChildren(...(popup ? POPUPS[popupKind](popup) : []));
}

// The latest look's verdict is open, and those still to come are dimmed.
function showLooks(time) {
  const looks = [...byId("looks").children];
  const latest = looks.findLast((look) => look.dataset.time <= time + 1e-3);
  for (const look of looks) {
    look.open = look === latest;
    look.classList.toggle("ahead", look.dataset.time > time + 1e-3);
  }
}
