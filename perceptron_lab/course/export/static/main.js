// Brings an exported page to life.

import { offerDownloads } from "./download.js";
import { Lesson } from "./lesson.js";
import { fitToScreen, showProgress } from "./reading.js";
import { all, embedded } from "./words.js";
import { keep, openStore, recall, tryStore, whenChanged } from "./work.js";

function keepAnswer(box, key) {
  const show = () => (box.value = recall(key).text ?? "");
  box.addEventListener("input", () => keep(key, { text: box.value }));
  whenChanged(key, show);
  show();
}

function openLesson(described) {
  tryStore();
  const lesson = new Lesson(described);
  const actions = {
    add: () => lesson.add().editor.input.focus(),
    stop: () => lesson.stop(),
    run_all: () => lesson.runAll(),
  };
  for (const tool of all(".toolbar button")) tool.addEventListener("click", actions[tool.className]);
  for (const box of all(".answer")) keepAnswer(box, `${described.name}/answer-${box.dataset.answer}`);
  offerDownloads(described.notebook, lesson);
}

fitToScreen();
openStore().then(() => {
  if (document.getElementById("lesson")) openLesson(embedded("lesson"));
  showProgress();
});
