// Regions of any shape, from the stripes that regions.py sends.

const OPACITY = 41; // of 255
const layers = new WeakMap();

export function drawRegions(chart, colours, frames, frame) {
  const { pen, box } = chart;
  const { pixels: side, stripes, firstStripe } = frames;
  const classes = new Uint8Array(side * side);
  for (let k = firstStripe.at(frame), filled = 0; k < firstStripe.at(frame + 1); k++) {
    classes.fill(stripes.at(k) & 3, filled, (filled += stripes.at(k) >> 2));
  }

  const shades = colours.classes.map((colour) => [1, 3, 5].map((k) => parseInt(colour.slice(k, k + 2), 16)));
  const ink = chart.ink.match(/\d+/g).slice(0, 3).map(Number);
  const image = new ImageData(side, side);
  for (let k = 0; k < classes.length; k++) {
    const isEdge = (k % side && classes[k] !== classes[k - 1]) || (k >= side && classes[k] !== classes[k - side]);
    const shade = isEdge ? ink : shades[classes[k]];
    for (let channel = 0; channel < 3; channel++) image.data[4 * k + channel] = shade[channel];
    image.data[4 * k + 3] = isEdge ? 255 : OPACITY;
  }
  if (!layers.has(chart)) layers.set(chart, new OffscreenCanvas(side, side));
  const layer = layers.get(chart);
  layer.getContext("2d").putImageData(image, 0, 0);
  pen.drawImage(layer, box.left, box.top, box.width, box.height);

  const ends = frames.lines?.pairs(frame) ?? [];
  for (let k = 0; k < ends.length; k += 2) {
    chart.line(ends.slice(k, k + 2), frames.lineColours[k / 2], 0.18, { isDashed: true });
  }
}
