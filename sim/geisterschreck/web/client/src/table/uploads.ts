import { say, view } from "./link";
import { sheet, toast } from "./state";

export type UploadKind = "file" | "photo" | "further-photo";

const PHOTO_TYPES = "image/*,.heic,.heif";

// Safari tells of no choice in an input that is outside the document.
const input = document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", hidden: true }));

/** Phones grey out files whose type they do not know, so scenarios and records are not filtered. */
export function pickFile(kind: UploadKind, withTheCamera = false): void {
  Object.assign(input, { accept: kind === "file" ? "" : withTheCamera ? "image/*" : PHOTO_TYPES, value: "" });
  if (withTheCamera) input.setAttribute("capture", "environment");
  else input.removeAttribute("capture");
  input.onchange = () => input.files?.[0] && upload(input.files[0], kind);
  input.click();
}

/** A photo that is dropped on the open photos joins them. */
export async function upload(file: File, expected: UploadKind = "file"): Promise<void> {
  const isAPhoto = expected === "file" && /\.(jpe?g|png|webp|hei[cf])$/i.test(file.name);
  const kind = isAPhoto ? (sheet.value === "photos" ? "further-photo" : "photo") : expected;
  if (kind !== "further-photo") sheet.value = null;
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
