// A canvas with axes. Positions are in view units: (0, 0) lower left, (1, 1) upper right.

import { element } from "./text.js";

export class Chart {
  constructor(className, onResize, signal) {
    this.canvas = element("canvas", className);
    this.canvas.setAttribute("role", "img");
    this.pen = this.canvas.getContext("2d");
    this.width = 0;
    this.height = 0;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      this.restyle();
      onResize();
    });
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Reading styles is slow, so it happens only when the size or the theme changes. */
  restyle() {
    const style = getComputedStyle(this.canvas);
    this.ink = style.color;
    this.paper = style.backgroundColor;
    this.em = parseFloat(style.fontSize);
    this.font = `${style.fontSize} ${style.fontFamily}`;
  }

  x(u) {
    return this.box.left + u * this.box.width;
  }

  y(v) {
    return this.box.top + (1 - v) * this.box.height;
  }

  positionOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const u = (event.clientX - left - this.box.left) / this.box.width;
    return [u, 1 - (event.clientY - top - this.box.top) / this.box.height];
  }

  pixelsBetween([u1, v1], [u2, v2]) {
    return Math.hypot((u1 - u2) * this.box.width, (v1 - v2) * this.box.height);
  }

  /** Clear, draw the axes, then call `draw` for what goes on them. */
  paint(axes, isSquare, draw) {
    if (!this.width || !this.height) return;
    const { canvas, pen, em } = this;
    const density = window.devicePixelRatio;
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.font = this.font;
    pen.lineJoin = "round";

    const widest = Math.max(2 * em, ...axes.y.ticks.map(([, label]) => pen.measureText(label).width));
    const margin = Math.round(widest + 2.1 * em);
    const box = { left: margin, top: Math.round(0.7 * em), width: 0, height: 0 };
    box.width = Math.floor(this.width - margin - 1.1 * em);
    box.height = Math.floor(this.height - box.top - 3.1 * em);
    if (isSquare) {
      const side = Math.min(box.width, box.height);
      box.left += Math.floor((box.width - side) / 2);
      box.width = box.height = side;
    }
    this.box = box;
    const area = [box.left, box.top, box.width, box.height].join(" ");
    if (canvas.dataset.area !== area) canvas.dataset.area = area; // for tests, which read pixels
    this.drawAxes(axes, margin);
    draw();
  }

  drawAxes({ x, y }, margin) {
    const { pen, box, em } = this;
    const bottom = box.top + box.height;
    pen.fillStyle = pen.strokeStyle = this.ink;
    pen.lineWidth = 1;
    pen.globalAlpha = 0.45;
    pen.beginPath();
    pen.rect(box.left - 0.5, box.top - 0.5, box.width + 1, box.height + 1);
    for (const [u] of x.ticks) pen.rect(this.x(u), bottom + 1, 0, 3);
    for (const [v] of y.ticks) pen.rect(box.left - 4, this.y(v), 3, 0);
    pen.stroke();
    pen.globalAlpha = 1;

    pen.textBaseline = "middle";
    pen.textAlign = "right";
    const every = Math.ceil((y.ticks.length * em) / box.height); // in a low chart, labels would overlap
    y.ticks.forEach(([v, label], k) => k % every || pen.fillText(label, box.left - 0.5 * em, this.y(v)));
    pen.textAlign = "center";
    let taken = -Infinity;
    for (const [u, label] of x.ticks) {
      const half = pen.measureText(label).width / 2;
      if (this.x(u) - half < taken) continue;
      pen.fillText(label, this.x(u), bottom + em);
      taken = this.x(u) + half + 0.5 * em;
    }
    pen.fillText(x.label, this.x(0.5), bottom + 2.3 * em, this.width);
    pen.save();
    pen.translate(box.left - margin + 0.8 * em, this.y(0.5));
    pen.rotate(-Math.PI / 2);
    pen.fillText(y.label, 0, 0, box.height + em);
    pen.restore();
  }

  clipped(draw) {
    const { pen, box } = this;
    pen.save();
    pen.beginPath();
    pen.rect(box.left, box.top, box.width, box.height);
    pen.clip();
    draw();
    pen.restore();
  }

  trace(positions) {
    this.pen.beginPath();
    for (const [u, v] of positions) this.pen.lineTo(this.x(u), this.y(v));
  }

  /** Widths and radii are in em, so that everything grows with the type on a projector. */
  line(positions, colour, width, { alpha = 1, isDashed = false } = {}) {
    const { pen, em } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth: width * em, globalAlpha: alpha });
    pen.setLineDash(isDashed ? [0.5 * em, 0.35 * em] : []);
    this.trace(positions);
    pen.stroke();
    pen.setLineDash([]);
    pen.globalAlpha = 1;
  }

  circles(positions, radius) {
    const { pen } = this;
    pen.beginPath();
    for (const [u, v] of positions) {
      pen.moveTo(this.x(u) + radius * this.em, this.y(v));
      pen.arc(this.x(u), this.y(v), radius * this.em, 0, 2 * Math.PI);
    }
  }

  dots(positions, colour, radius) {
    this.circles(positions, radius);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  rings(positions, colour, radius, width) {
    this.circles(positions, radius);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width * this.em });
    this.pen.stroke();
  }
}
