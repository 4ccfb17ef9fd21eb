import { Icon } from "../icons";
import { say, view } from "../link";
import { show } from "../state";
import type { Game, Scores } from "../view";

/** One line with each player's score and card. */
export function Standings({ scores }: { scores: Scores }) {
  const deciding = view().game?.deciding ?? [];
  return (
    <button type="button" class="standings" title={say("scores")} onClick={show("scores")}>
      {scores.players.map(({ colour, paint, name, score, card }) => (
        <span key={colour} class={deciding.includes(colour) ? "deciding" : ""} style={{ "--paint": paint }}>
          <b>{score}</b>
          <span>
            {name}
            <small>{card}</small>
          </span>
        </span>
      ))}
    </button>
  );
}

export function MidnightCard({ scores: { midnight } }: { scores: Scores }) {
  return (
    midnight && (
      <p class="midnight">
        <Icon name="moon" />
        <span>
          <b>{midnight.title}:</b> {midnight.effect}
        </span>
      </p>
    )
  );
}

export function Scoreboard({ scores: { players } }: { scores: Scores }) {
  return (
    <table class="scores">
      <thead>
        <tr>
          <td />
          {[...Object.keys(players[0]?.ghosts ?? {}), say("points")].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {players.map(({ colour, paint, name, detail, ghosts, score }) => (
          <tr key={colour} style={{ "--paint": paint }}>
            <th>
              {name}
              <small>{detail}</small>
            </th>
            {Object.entries(ghosts).map(([place, sizes]) => (
              <td key={place}>
                {sizes.map((size, index) => (
                  <i key={index} class={size} role="img" aria-label={say(`size-${size}`)} />
                ))}
              </td>
            ))}
            <td>{score}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Log({ lines }: { lines: Game["log"] }) {
  return (
    <ol class="log" aria-label={say("log")}>
      {lines.map(({ text, isUndone }, index) => (
        <li key={lines.length - index}>{isUndone ? <s>{text}</s> : text}</li>
      ))}
    </ol>
  );
}
