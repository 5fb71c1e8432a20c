// Reports pointer and key gestures to Python, which decides what they do to the data or weights.

import { hasLine } from "./plot.js";

export const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const LINE_KEYS = { "[": [1, -1], "]": [-1, 1], "-": [-1, -1], "=": [1, 1] };

// Where there is a raw event, it comes up to a frame sooner, in time for Python to answer.
const POINTER_MOVE = "onpointerrawupdate" in window ? "pointerrawupdate" : "pointermove";

function nearest(chart, at, positions, reach) {
  let [found, least] = [-1, reach];
  positions.forEach((position, place) => {
    const distance = chart.pixelsBetween(at, position);
    if (distance <= least) [found, least] = [place, distance];
  });
  return found;
}

function pixelsToLine(chart, [u, v], [[u1, v1], [u2, v2]]) {
  const area = Math.abs((u2 - u1) * (v - v1) - (v2 - v1) * (u - u1));
  return (area / Math.hypot(u2 - u1, v2 - v1)) * chart.box.width;
}

/** What a press at `at` would begin: `tap` is reported at once, and `drag(to)` as it moves. */
function grab(chart, at, { parts, plot, frames, frame, tool }, reach) {
  if (at.some((coordinate) => coordinate < 0 || coordinate > 1)) return null;
  const line = parts.drag_line && hasLine(frames, frame) ? frames.handles.pairs(frame) : null;
  const kind = parts.edit ? tool : "move";
  if (kind.startsWith("add")) return { tap: { kind: "add", at, isPositive: kind === "add_positive" } };

  const handle = line && kind === "move" ? nearest(chart, at, line, reach) : -1;
  if (handle >= 0) {
    return { drag: (to) => ({ kind: "line", ends: line.map((end, k) => (k === handle ? to : end)) }) };
  }
  const points = Array.from({ length: parts.edit ? plot.points.length : 0 }, (_, k) => plot.points.row(k));
  const point = nearest(chart, at, points, reach);
  if (point >= 0) {
    return kind === "move" ? { drag: (to) => ({ kind, point, at: to }) } : { tap: { kind, point } };
  }
  if (!parts.drag_line || kind !== "move") return null;
  if (!line) return { drag: (to) => ({ kind: "line", ends: [at, to] }) };
  if (pixelsToLine(chart, at, line) > reach) return null;
  const shifted = (to) => line.map(([u, v]) => [u + to[0] - at[0], v + to[1] - at[1]]);
  return { drag: (to) => ({ kind: "line", ends: shifted(to) }) };
}

/** `current()` gives what the chart shows now. */
export function watchPlot(chart, report, current, onHold) {
  const { canvas } = chart;
  canvas.style.touchAction = "none";
  const grabAt = (event) => {
    const reach = (event.pointerType === "touch" ? 1.7 : 0.9) * chart.em;
    return grab(chart, chart.positionOf(event), current(), reach);
  };
  let held = null;
  canvas.addEventListener("pointerdown", (event) => {
    const grabbed = event.button === 0 && event.isPrimary ? grabAt(event) : null;
    if (grabbed?.tap) report(grabbed.tap);
    if (grabbed?.drag) {
      held = { drag: grabbed.drag, id: Math.random() };
      onHold(true);
      canvas.setPointerCapture(event.pointerId);
    }
  });
  canvas.addEventListener(POINTER_MOVE, (event) => {
    if (!event.isPrimary || !chart.box) return;
    if (held) {
      const gesture = held.drag(chart.positionOf(event));
      const isTooShort = gesture.ends && chart.pixelsBetween(gesture.ends[0], gesture.ends[1]) < 4;
      if (!isTooShort) report({ ...gesture, id: held.id });
    } else {
      const grabbed = grabAt(event);
      canvas.style.cursor = grabbed?.drag ? "grab" : grabbed ? "crosshair" : "";
    }
  });
  canvas.addEventListener("lostpointercapture", () => {
    held = null;
    onHold(false);
  });
}

export function watchBowl(chart, report, panel) {
  chart.canvas.style.cursor = "crosshair";
  chart.canvas.addEventListener("click", (event) => {
    const at = chart.positionOf(event);
    const isInside = at.every((coordinate) => coordinate >= 0 && coordinate <= 1);
    if (isInside) report({ kind: "start", panel, at });
  });
}

/** The gesture that a key stands for, if any. `point` is the selected one, or -1. */
export function gestureOfKey(event, { parts, plot, frames, frame }, point) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (parts.drag_line && LINE_KEYS[key]) {
    const ends = hasLine(frames, frame) ? frames.handles.pairs(frame) : [[0.2, 0.5], [0.8, 0.5]];
    const across = [ends[1][1] - ends[0][1], ends[0][0] - ends[1][0]];
    const pushed = (end, k) => end.map((value, axis) => value + 0.04 * LINE_KEYS[key][k] * across[axis]);
    return { kind: "line", ends: ends.map(pushed) };
  }
  if (!parts.edit || point < 0 || point >= plot.points.length) return null;
  const moved = (nudge) => plot.points.row(point).map((value, axis) => value + 0.02 * nudge[axis]);
  if (event.shiftKey && NUDGES[key]) return { kind: "move", point, at: moved(NUDGES[key]) };
  if (key === "a") return { kind: "add", at: moved([2, 0]), isPositive: plot.classOf.at(point) === 1 };
  if (key === "r") return { kind: "relabel", point };
  return key === "Delete" || key === "Backspace" ? { kind: "remove", point } : null;
}
