import { Button } from "../controls";
import { say } from "../link";
import { act } from "../state";
import { pickFile } from "../uploads";
import type { TablePhotos } from "../view";

interface PhotoTabsProps {
  photos: TablePhotos;
  number: number;
  onChange: (number: number) => void;
}

export function PhotoTabs({ photos: { names, most }, number, onChange }: PhotoTabsProps) {
  return (
    <div class="buttons tabs">
      {names.map((name, each) => (
        <Button
          key={each}
          label={name}
          short={String(each + 1)}
          isPressed={each === number}
          onClick={() => onChange(each)}
        />
      ))}
      {names.length < most && (
        <>
          <Button
            kind={names.length > 1 ? "icon" : "plain"}
            icon="photo"
            label={say("take-another")}
            onClick={() => pickFile("further-photo", true)}
          />
          <Button kind="icon" icon="open" label={say("choose-another")} onClick={() => pickFile("further-photo")} />
        </>
      )}
      <Button
        kind="tile"
        icon="left"
        short="A1"
        label={say("next-a1")}
        onClick={() => act("turn-photo", { photo: number })}
      />
      {names.length > 1 && (
        <Button
          kind="icon"
          icon="remove"
          label={say("remove-photo")}
          onClick={() => act("drop-photo", { photo: number })}
        />
      )}
    </div>
  );
}
