// The button of in_browser/upload.py.

import { element } from "../../../explorer/static/text.js";
import { WORDS } from "./words.js";

function asBase64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("loadend", () => resolve(String(reader.result ?? "").split(",")[1] ?? ""));
    reader.readAsDataURL(file);
  });
}

export function openUpload(root, model) {
  const input = Object.assign(element("input"), { type: "file" });
  const report = element("div", "wide");
  const show = () => (report.innerHTML = model.get("report"));
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const content = file.size > model.get("largest") ? null : await asBase64(file);
    input.value = ""; // or the same file, put right, could not be chosen again
    model.send({ kind: "file", name: file.name, content });
  });
  model.on("change:report", show);
  show();
  root.append(element("label", "upload", WORDS.chooseFile, input), report);
  return { close() {} };
}
