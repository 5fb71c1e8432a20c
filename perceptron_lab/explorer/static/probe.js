// Reads a probability off the picture, under the pointer or where it was last clicked.

export class Probe {
  constructor(onMove) {
    this.onMove = onMove;
    this.pinned = null;
    this.at = null;
  }

  watch(chart) {
    const follow = (event) => {
      const at = chart.box && event.type !== "pointerleave" ? chart.positionOf(event) : null;
      this.at = at?.every((coordinate) => coordinate >= 0 && coordinate <= 1) ? at : this.pinned;
      if (event.type === "pointerdown") this.pinned = this.at;
      this.onMove();
    };
    for (const type of ["pointermove", "pointerdown", "pointerleave"]) chart.canvas.addEventListener(type, follow);
  }

  nudge({ notches }, by) {
    const moved = (at, axis) => Math.max(0, Math.min(1, at + by[axis] * notches[axis].width));
    this.at = this.pinned = this.at?.map(moved) ?? [0.5, 0.5];
    this.onMove();
  }
}

/** The round place nearest to `at`, its features, and the probability that is drawn there. */
export function reading({ notches, probabilities, isSquare, activation }, [from, to], at) {
  const counts = notches.map(({ zero, width }, axis) => Math.round((at[axis] - zero) / width));
  const place = notches.map(({ zero, width }, axis) => zero + counts[axis] * width);
  const features = notches.map(({ size }, axis) => counts[axis] * size).slice(0, isSquare ? 2 : 1);

  const [du, dv] = [to[0] - from[0], to[1] - from[1]];
  const along = ((place[0] - from[0]) * du + (place[1] - from[1]) * dv) / (du * du + dv * dv);
  const read = (curve) => {
    const after = curve.findIndex(([share]) => share > along);
    if (after <= 0) return curve.at(after)[1]; // flat beyond both ends
    const [[left, low], [right, high]] = [curve[after - 1], curve[after]];
    return low + ((high - low) * (along - left)) / (right - left);
  };
  return { place: isSquare ? place : [place[0], read(activation)], features, p: read(probabilities) };
}
