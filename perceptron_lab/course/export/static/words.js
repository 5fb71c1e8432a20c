// What the export has put in the page for its script.

/** The JSON in the script element with this id, if there is one. */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

export const WORDS = embedded("words");

/** @returns {any[]} */
export function all(selector, within = document.body) {
  return [...within.querySelectorAll(selector)];
}

/** Say at the top of the window what the learner must not miss. */
export function warn(words) {
  document.querySelector(".warning").textContent = words;
}
