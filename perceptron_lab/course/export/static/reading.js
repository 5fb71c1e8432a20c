// What any page does for its reader, with or without Python.

import { element } from "../../../explorer/static/text.js";
import { WORDS, all } from "./words.js";
import { forget, keysUnder, recall } from "./work.js";

const SMALLEST_FORMULA = 0.65;

/** A formula that has no place to break is made smaller. */
function fitFormula(box) {
  box.style.fontSize = "";
  const scale = box.clientWidth / box.scrollWidth;
  if (scale < 1) box.style.fontSize = `${Math.max(SMALLEST_FORMULA, 0.97 * scale)}em`;
}

export function fitToScreen() {
  const fit = () => {
    all(".formula").forEach(fitFormula);
    for (const picture of all(".picture:not(.whole)")) {
      picture.classList.toggle("cropped", picture.firstChild.scrollWidth > picture.clientWidth + 1);
    }
  };
  let width;
  new ResizeObserver(() => width !== (width = innerWidth) && requestAnimationFrame(fit)).observe(document.body);
  document.fonts.addEventListener("loadingdone", fit);
  document.addEventListener("toggle", fit, true);
  for (const picture of all(".picture")) picture.addEventListener("click", () => picture.classList.toggle("whole"));
  for (const sections of all(".sections")) sections.open = getComputedStyle(sections).position === "fixed";
}

export function showProgress() {
  const show = () => {
    for (const box of all(".progress")) {
      const names = JSON.parse(box.dataset.exercises);
      const solved = names.filter((name) => recall(`exercise/${name}`).isSolved).length;
      const bar = Object.assign(element("progress"), { max: names.length, value: solved, ariaHidden: "true" });
      box.replaceChildren(`${solved === names.length ? "✓ " : ""}${solved} / ${names.length}`, bar);
    }
  };
  addEventListener("pageshow", show); // also on coming back to a page that the browser has kept
  addEventListener("storage", show);
  show();
  document.querySelector(".forget")?.addEventListener("click", () => {
    if (confirm(WORDS.confirmForget)) keysUnder("").forEach(forget);
    show();
  });
}
