// The page's own notebook, with the learner's work in its cells.

import { all } from "./words.js";

function withCode(original, { draft, source, printed, shown, fingerprint }) {
  const isCurrent = printed && draft === source && shown === fingerprint;
  return { ...original, source: draft, outputs: isCurrent ? [{ output_type: "stream", name: "stdout", text: printed }] : [] };
}

function withWork(notebook, cells) {
  const answers = new Map(all(".answer").map((box) => [box.dataset.cell, box.value]));
  const filled = notebook.cells.flatMap((original) => {
    const answer = answers.get(original.id);
    if (answer) return { ...original, source: `${original.source}\n\n${answer}` };
    let place = cells.findIndex((cell) => cell.id === original.id);
    if (place < 0) return original;
    const found = [withCode(original, cells[place])];
    while (cells[++place]?.original === null) {
      found.push(withCode({ cell_type: "code", id: cells[place].id, metadata: {}, execution_count: null }, cells[place]));
    }
    return found;
  });
  return { ...notebook, cells: filled };
}

/** Each link to the notebook gives it as it is at that moment. */
export function offerDownloads(notebook, lesson) {
  for (const link of all("a.download")) {
    const update = () => {
      if (link.href.startsWith("blob:")) URL.revokeObjectURL(link.href);
      const content = JSON.stringify(withWork(notebook, lesson.cells), null, 1);
      link.href = URL.createObjectURL(new Blob([content], { type: "application/x-ipynb+json" }));
    };
    link.addEventListener("click", update);
    link.addEventListener("contextmenu", update);
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault(); // the browser would save the page, which has none of the work in it
    all(".toolbar .download")[0].click();
  });
}
