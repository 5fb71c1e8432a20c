// The main picture: regions, boundary and points.

import { drawRegions } from "./regions.js";

const CROWDED = 500;
const TINT = 0.16;
// Of each class's marker: a circle, a triangle, a square and a diamond.
const CORNERS = [
  null,
  [[0, -1.4], [1.25, 0.8], [-1.25, 0.8]],
  [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
];
const pointLayers = new WeakMap();

export function hasLine(frames, frame) {
  return frames.visibility?.at(frame) <= 1; // geometry.Visibility: LINE or VERTICAL
}

/**
 * `shown` has the `frames` and the `frame` to draw, and may have a `ghost` frame,
 * `highlighted` points, a `selected` one, a `probed` place,
 * and `classOf(point)` in place of the plot's own classes.
 */
export function drawPlot(chart, plot, colours, shown) {
  const { frames, frame, ghost, highlighted = [], selected, probed } = shown;
  chart.paint(plot.axes, plot.isSquare, () =>
    chart.clipped(() => {
      const side = frames.side?.pairs(frame) ?? [];
      if (frames.stripes) drawRegions(chart, colours, frames, frame);
      else if (plot.probabilities && plot.isSquare) shadeByProbability(chart, plot, colours, frames.ramp.pairs(frame));
      else shadeSides(chart, colours, side);

      if (ghost !== undefined) {
        const faded = { alpha: 0.45, isDashed: true };
        chart.line(frames.side.pairs(ghost).slice(0, 2), chart.ink, 0.13, faded);
        if (frames.arrow) drawArrow(chart, frames.arrow.pairs(ghost), chart.ink, 0.3);
      }
      const radius = markerRadius(plot.points.length);
      const lit = highlighted.map((point) => plot.points.row(point));
      chart.dots(lit, colours.highlight, radius + (lit.length > 1 ? 0.3 : 0.65));
      if (lit.length === 1) chart.rings(lit, chart.ink, radius + 0.65, 0.08);
      if (frames.arrow) drawArrow(chart, frames.arrow.pairs(frame), colours.path, 1);
      if (plot.test) drawMarkers(chart.pen, chart, plot, colours, (point) => plot.test.classOf.at(point), plot.test.points);
      drawPoints(chart, plot, colours, shown.classOf);
      markWrong(chart, plot.points, frames.wrong, frame, colours.ring);

      if (plot.activation) {
        chart.line(side.slice(0, 2), chart.ink, 0.09, { isDashed: true });
        chart.line(activationCurve(plot, frames.ramp.pairs(frame)), chart.ink, 0.17);
      } else {
        chart.line(side.slice(0, 2), chart.ink, 0.17);
      }
      if (frames.handles && hasLine(frames, frame)) drawHandles(chart, frames.handles.pairs(frame));
      if (selected >= 0 && selected < plot.points.length) drawBox(chart, plot.points.row(selected), radius + 0.8);
      if (probed) {
        chart.dots([probed], chart.paper, 0.36);
        chart.rings([probed], chart.ink, 0.36, 0.1);
        chart.dots([probed], chart.ink, 0.14);
      }
    }),
  );
}

function shadeSides(chart, colours, side) {
  const { pen, box } = chart;
  pen.globalAlpha = TINT;
  chart.trace(side);
  pen.fillStyle = colours.classes[1];
  pen.fill();
  pen.rect(box.left, box.top, box.width, box.height);
  pen.fillStyle = colours.classes[0];
  pen.fill("evenodd");
  pen.globalAlpha = 1;
}

function shadeByProbability(chart, plot, colours, [from, to]) {
  const { pen, box } = chart;
  const ramp = pen.createLinearGradient(chart.x(from[0]), chart.y(from[1]), chart.x(to[0]), chart.y(to[1]));
  for (const [along, probability] of plot.probabilities) {
    const opacity = Math.round(Math.abs(probability - 0.5) * 170).toString(16).padStart(2, "0");
    ramp.addColorStop(along, colours.classes[Number(probability >= 0.5)] + opacity);
  }
  pen.fillStyle = ramp;
  pen.fillRect(box.left, box.top, box.width, box.height);
}

/** The activation's shape, stretched between the ramp's ends and continued flat beyond them. */
function activationCurve(plot, [[from], [to]]) {
  const curve = plot.activation.map(([along, height]) => [from + along * (to - from), height]);
  if (to < from) curve.reverse();
  const [left, right] = [curve[0], curve.at(-1)];
  return [[Math.min(left[0], 0), left[1]], ...curve, [Math.max(right[0], 1), right[1]]];
}

function markerRadius(count) {
  return count <= 4 ? 0.55 : count <= 40 ? 0.4 : count <= CROWDED ? 0.28 : 0.13;
}

function drawPoints(chart, plot, colours, classOf) {
  const { canvas, pen } = chart;
  if (plot.points.length <= CROWDED) {
    drawMarkers(pen, chart, plot, colours, classOf ?? ((point) => plot.classOf.at(point)));
    return;
  }
  // Thousands of markers take longer than a frame, and they stay put while the sliders move.
  const look = [canvas.width, canvas.height, chart.em].join();
  let layer = pointLayers.get(chart);
  if (layer?.plot !== plot || layer.look !== look) {
    layer = { plot, look, image: new OffscreenCanvas(canvas.width, canvas.height) };
    const layerPen = layer.image.getContext("2d");
    layerPen.setTransform(pen.getTransform());
    drawMarkers(layerPen, chart, plot, colours, (point) => plot.classOf.at(point));
    pointLayers.set(chart, layer);
  }
  pen.save();
  pen.resetTransform();
  pen.drawImage(layer.image, 0, 0);
  pen.restore();
}

function drawMarkers(pen, chart, plot, colours, classOf, heldOut = null) {
  const [points, isHollow] = [heldOut ?? plot.points, Boolean(heldOut)];
  const size = markerRadius(plot.points.length) * chart.em;
  Object.assign(pen, { strokeStyle: chart.paper, lineWidth: (isHollow ? 0.08 : 0.06) * chart.em });
  for (let point = 0; point < points.length; point++) {
    const [x, y] = [chart.x(points.at(point, 0)), chart.y(points.at(point, 1))];
    const corners = CORNERS[classOf(point)];
    pen.beginPath();
    if (corners) for (const [across, down] of corners) pen.lineTo(x + across * size, y + down * size);
    else pen.arc(x, y, size, 0, 2 * Math.PI);
    pen.closePath();
    pen[isHollow ? "strokeStyle" : "fillStyle"] = colours.classes[classOf(point)];
    if (!isHollow) pen.fill();
    if (isHollow || points.length <= CROWDED) pen.stroke();
  }
}

function markWrong(chart, points, wrong, frame, colour) {
  const { pen, em } = chart;
  const radius = 1.4 * markerRadius(points.length) + 0.16;
  pen.fillStyle = colour;
  for (let point = 0; point < points.length; point++) {
    if (!wrong.bit(frame, point)) continue;
    if (points.length <= CROWDED) {
      chart.rings([points.row(point)], colour, radius, 0.11);
    } else {
      const [x, y] = [chart.x(points.at(point, 0)), chart.y(points.at(point, 1))];
      pen.fillRect(Math.round(x - 0.12 * em), Math.round(y - 0.12 * em), Math.round(0.24 * em), Math.round(0.24 * em));
    }
  }
}

function drawArrow(chart, [tail, head], colour, alpha) {
  const length = chart.pixelsBetween(tail, head);
  if (length < 1) return;
  const share = Math.min(0.5, (0.7 * chart.em) / length);
  const [du, dv] = [(tail[0] - head[0]) * share, (tail[1] - head[1]) * share];
  const barb = (turn) => [head[0] + du - turn * dv, head[1] + dv + turn * du];
  chart.line([tail, head, barb(0.5), head, barb(-0.5)], colour, 0.19, { alpha });
}

function drawBox(chart, [u, v], reach) {
  const { pen, em } = chart;
  Object.assign(pen, { strokeStyle: chart.ink, lineWidth: 0.2 * em });
  pen.strokeRect(chart.x(u) - reach * em, chart.y(v) - reach * em, 2 * reach * em, 2 * reach * em);
}

function drawHandles(chart, handles) {
  const { pen, em } = chart;
  Object.assign(pen, { fillStyle: chart.paper, strokeStyle: chart.ink, lineWidth: 0.13 * em });
  for (const [u, v] of handles) {
    pen.beginPath();
    pen.rect(chart.x(u) - 0.42 * em, chart.y(v) - 0.42 * em, 0.84 * em, 0.84 * em);
    pen.fill();
    pen.stroke();
  }
}
