// The two charts of training as a whole: the curve over the epochs, and the path in weight space.

function range(from, to) {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, k) => from + k);
}

export function drawCurve(chart, scene, panel, { run, epoch, furthest }) {
  const label = panel.curve.label + (run.isLog ? scene.words.logScale : "");
  chart.paint({ x: panel.curve.x, y: { label, ticks: run.ticks } }, false, () => {
    // The first column is for the training points, and any second for the held-out ones.
    for (let column = 0; column < panel.frames.height.width; column++) {
      const place = (k) => [k / scene.epochs, panel.frames.height.at(run.first + k, column)];
      const whole = range(panel.curve.from, Math.min(run.last, furthest)).map(place);
      const soFar = whole.slice(0, epoch + 1 - panel.curve.from);
      const usual = run.hasDiverged && !scene.testRows ? scene.colours.diverged : scene.colours.path;
      const colour = column ? scene.colours.test : usual;
      // A canvas is slow at stroking a long zigzag with any width over one pixel.
      const width = whole.length > 300 ? 0.07 : 0.16;
      chart.line(whole.slice(Math.max(0, soFar.length - 1)), chart.ink, 0.07, { alpha: 0.3 });
      chart.line(soFar, colour, width, { isDashed: column > 0 });
      if (scene.epochs <= 40) chart.dots(soFar, colour, 0.2);
      chart.dots(soFar.slice(-1), colour, 0.38);
    }
  });
}

export function drawBowl(chart, scene, panel, { run, epoch, frames, frame, ghost }) {
  chart.paint(panel.bowl.axes, true, () =>
    chart.clipped(() => {
      for (const contour of panel.bowl.contours) {
        const points = range(0, contour.length - 1).map((point) => contour.row(point));
        chart.line(points, chart.ink, 0.07, { alpha: 0.4 });
      }
      // While stepping, the path goes through every update and not only the epochs' ends.
      const first = ghost === undefined ? run.first : 0;
      const last = ghost === undefined ? run.first + epoch : frame;
      const path = range(first, last).map((k) => frames.inBowl.row(k));
      const colour = run.hasDiverged ? scene.colours.diverged : scene.colours.path;
      chart.line(path, colour, path.length > 300 ? 0.07 : 0.12);
      if (path.length <= 101) chart.dots(path, colour, 0.16);
      chart.rings(path.slice(0, 1), chart.ink, 0.36, 0.1);
      chart.dots(path.slice(-1), colour, 0.38);
      chart.line([[0.475, 0.5], [0.525, 0.5]], chart.ink, 0.1);
      chart.line([[0.5, 0.475], [0.5, 0.525]], chart.ink, 0.1);
    }),
  );
}
