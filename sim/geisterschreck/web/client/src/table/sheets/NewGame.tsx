import { useState } from "preact/hooks";
import { Button, Choice, Row, Switch } from "../controls";
import { say, view } from "../link";
import { actAndClose } from "../state";
import type { LibraryEntry, Side } from "../view";
import { Reopen } from "./Library";
import { Sheet, useAnswer } from "./Sheet";

interface Seat {
  colour: string;
  side: Side;
  /** "here", "phone" or a bot. */
  player: string;
  name: string;
}

/** The first two face each other. */
const SIDES: Side[] = ["south", "north", "west", "east"];

function nextSeat(seats: Seat[], player: string): Seat {
  const colour = view().box.colours.find(({ name }) => !seats.some((seat) => seat.colour === name))?.name ?? "";
  const side = SIDES.find((each) => !seats.some((seat) => seat.side === each)) ?? "south";
  return { colour, side, player, name: "" };
}

/** Whoever has the colour or the side that a player takes gets theirs in exchange. */
function changed(seats: Seat[], index: number, change: Partial<Seat>): Seat[] {
  const { colour, side } = seats[index] as Seat;
  return seats.map((seat, each) =>
    each === index
      ? { ...seat, ...change }
      : { ...seat, ...(seat.colour === change.colour && { colour }), ...(seat.side === change.side && { side }) },
  );
}

export function NewGame() {
  const { box, isPrivate } = view();
  const [kept] = useAnswer<LibraryEntry[]>("library");
  const [seats, setSeats] = useState(() => [nextSeat([], "here"), nextSeat([nextSeat([], "")], "builder")]);
  const [form, setForm] = useState({ midnight: false, merge: false, furniture: false, real: false });
  const count = (player: string) => seats.filter((seat) => seat.player === player).length;
  const setReal = (real: boolean) => () => {
    setForm({ ...form, real });
    if (real) setSeats(seats.map((seat) => ({ ...seat, player: "here" })));
  };
  const variant = (key: "midnight" | "merge" | "furniture") => (
    <Switch
      label={say(`with-${key}`)}
      hint={say(`what-is-${key}`)}
      isOn={form[key]}
      onChange={(isOn) => setForm({ ...form, [key]: isOn })}
    />
  );
  const start = () => actAndClose("start-game", { form: { ...form, seats } });
  return (
    <Sheet title={say("new-game")} footer={<Button kind="primary" label={say("start-game")} onClick={start} />}>
      {kept
        ?.filter((entry) => entry.isRunning)
        .slice(0, 2)
        .map((entry) => (
          <Reopen key={entry.id} entry={entry} />
        ))}
      <div class="options">
        <Button label={say("on-screen")} isPressed={!form.real} onClick={setReal(false)} />
        <Button label={say("real-table")} isPressed={form.real} onClick={setReal(true)} />
      </div>
      {form.real && <p class="hint">{say("real-table-hint")}</p>}
      {seats.map((seat, index) => (
        <SeatForm
          key={index}
          seat={seat}
          number={index + 1}
          onChange={(change) => setSeats(changed(seats, index, change))}
          onRemove={seats.length > 2 ? () => setSeats(seats.toSpliced(index, 1)) : undefined}
        />
      ))}
      {seats.length < Math.min(SIDES.length, box.colours.length) && (
        <Row>
          <Button
            icon="plus"
            label={say("add-player")}
            onClick={() => setSeats([...seats, nextSeat(seats, seats.at(-1)?.player ?? "here")])}
          />
        </Row>
      )}
      {count("here") > 1 && !form.real && <p class="hint">{say("open-moves-hint")}</p>}
      {count("phone") > 0 && isPrivate && <p class="caution">{say("phones-need-host")}</p>}
      {variant("midnight")}
      {variant("merge")}
      {variant("furniture")}
      {box.houseRules && <p class="caution">{box.houseRules}</p>}
    </Sheet>
  );
}

interface SeatFormProps {
  seat: Seat;
  number: number;
  onChange: (change: Partial<Seat>) => void;
  onRemove?: () => void;
}

function SeatForm({ seat, number, onChange, onRemove }: SeatFormProps) {
  const { box, stage, language } = view();
  const bots = Object.entries(language.bots).map(([bot, { name }]): [string, string] => [bot, name]);
  const paint = box.colours.find(({ name }) => name === seat.colour)?.paint;
  return (
    <fieldset class="seat" style={{ "--paint": paint }} aria-label={say("player-number", { number })}>
      <Choice
        label={say("played-by")}
        value={seat.player}
        options={[["here", say("person-here")], ["phone", say("person-by-phone")], ...bots]}
        onChange={(player) => onChange({ player })}
      />
      <input
        aria-label={say("player-name")}
        placeholder={say("player-name")}
        maxLength={30}
        value={seat.name}
        onInput={(event) => onChange({ name: event.currentTarget.value })}
      />
      <div>
        <Choice
          label={say("player-colour")}
          value={seat.colour}
          options={box.colours.map(({ name, label }) => [name, label])}
          onChange={(colour) => onChange({ colour })}
        />
        <Choice
          label={say("player-side")}
          value={seat.side}
          options={SIDES.map((side) => [side, say("from-side", { side: stage.board.sides[side] })])}
          onChange={(side) => onChange({ side })}
        />
        {onRemove && <Button kind="icon" icon="remove" label={say("remove-player")} onClick={onRemove} />}
      </div>
      <small>
        {[language.bots[seat.player]?.about, number === 1 && say("holds-the-die")].filter(Boolean).join(" ")}
      </small>
    </fieldset>
  );
}
