import { say, view } from "./link";
import { sheet, toast } from "./state";

export type UploadKind = "file" | "photo";

const TYPES = { file: "", photo: "image/jpeg,image/png,image/webp,image/heic,image/heif,.heic,.heif" };

// Safari tells of no choice in an input that is outside the document.
const input = document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", hidden: true }));

/** Whether the photo that is being marked is to start a new hall. */
export let isForANewHall = false;

/** Phones grey out files whose type they do not know, so scenarios and records are not filtered. */
export function pickFile(kind: UploadKind, forANewHall = false): void {
  Object.assign(input, { accept: TYPES[kind], value: "" });
  input.onchange = () => input.files?.[0] && upload(input.files[0], kind, forANewHall);
  input.click();
}

export async function upload(file: File, expected: UploadKind = "file", forANewHall = false): Promise<void> {
  const kind = /\.(jpe?g|png|webp|hei[cf])$/i.test(file.name) ? "photo" : expected;
  isForANewHall = forANewHall;
  sheet.value = null;
  const most = view().largestUpload;
  if (file.size > most) {
    toast.value = { text: say("upload-too-large", { name: file.name, megabytes: most / 1e6 }) };
    return;
  }
  toast.value = { text: say("sending", { name: file.name }) };
  try {
    const response = await fetch(`uploads/${kind}?${new URLSearchParams({ name: file.name })}`, {
      method: "POST",
      body: file,
    });
    if (!response.ok) toast.value = { text: await response.text() };
    else if (!view().notices.length) toast.value = null;
  } catch {
    toast.value = { text: say("not-sent") };
  }
}
