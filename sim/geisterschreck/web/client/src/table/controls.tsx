import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icons";

interface ButtonProps {
  label: string;
  onClick: () => unknown;
  icon?: IconName;
  turned?: number;
  /** "icon" has no text, "tile" has it below the icon, and "row" fills a line of a list. */
  kind?: "plain" | "primary" | "icon" | "tile" | "row";
  /** It is shown in place of the label, which screen readers still get. */
  short?: string;
  isPressed?: boolean;
  isDisabled?: boolean;
}

export function Button({ label, onClick, icon, turned, kind = "plain", short, isPressed, isDisabled }: ButtonProps) {
  const spoken = kind === "icon" || short ? label : undefined;
  return (
    <button
      type="button"
      class={kind}
      aria-label={spoken}
      title={spoken}
      aria-pressed={isPressed}
      disabled={isDisabled}
      onClick={() => onClick()}
    >
      {icon && <Icon name={icon} turned={turned} />}
      {kind !== "icon" && <span>{short ?? label}</span>}
    </button>
  );
}

export function Download({ label, what, kind = "row" }: { label: string; what: string; kind?: string }) {
  return (
    <a class={`button ${kind}`} href={`files/${what}`} download>
      <Icon name="download" />
      <span>{label}</span>
    </a>
  );
}

interface SwitchProps {
  label: string;
  hint?: string;
  isOn: boolean;
  onChange: (isOn: boolean) => unknown;
}

export function Switch({ label, hint, isOn, onChange }: SwitchProps) {
  return (
    <label class="switch">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: [Value, string][];
  onChange: (value: Value) => unknown;
}

/** A native list, since phones show those well. */
export function Choice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Row({ children }: { children: ComponentChildren }) {
  return <div class="buttons">{children}</div>;
}

interface TogglesProps {
  things: { name: string; label: string }[];
  chosen: string[];
  onChange: (names: string[]) => unknown;
}

export function Toggles({ things, chosen, onChange }: TogglesProps) {
  const toggled = (name: string) =>
    chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name];
  return (
    <div class="options">
      {things.map(({ name, label }) => (
        <Button key={name} label={label} isPressed={chosen.includes(name)} onClick={() => onChange(toggled(name))} />
      ))}
    </div>
  );
}
