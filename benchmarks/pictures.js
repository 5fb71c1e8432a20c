// Notes the time of each input, and of each animation frame whose picture differs from the last.
() => {
  const small = new OffscreenCanvas(96, 96).getContext("2d", { willReadFrequently: true });
  const look = (drawing) => {
    if (drawing.tagName === "IMG") return drawing.complete ? drawing.src : null;
    if (drawing.tagName === "path") return drawing.getAttribute("d");
    if (!drawing.dataset.area) return null;
    small.clearRect(0, 0, 96, 96);
    small.drawImage(drawing, 0, 0, 96, 96);
    const pixels = new Int32Array(small.getImageData(0, 0, 96, 96).data.buffer);
    return pixels.reduce((hash, pixel) => (hash * 31 + pixel) | 0, 0);
  };
  window.inputs = [];
  window.pictures = [];
  for (const kind of ["keydown", "pointerrawupdate"]) {
    window.addEventListener(kind, (event) => inputs.push(event.timeStamp), true);
  }
  // The driver waits for each move to be drawn. A real mouse reports 125 times a second regardless.
  window.circle = async (x, y, seconds) => {
    const start = performance.now();
    const mouse = setInterval(() => {
      const angle = (performance.now() - start) / 100;
      const at = { clientX: x + 40 * Math.cos(angle), clientY: y + 40 * Math.sin(angle), isPrimary: true };
      document.querySelector(".pl-plot").dispatchEvent(new PointerEvent("pointerrawupdate", at));
    }, 8);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    clearInterval(mouse);
    return (1000 * pictures.length) / (performance.now() - start);
  };
  let last;
  const watch = () => {
    const frameTime = performance.now(); // before looking, which takes a while itself
    const drawings = document.querySelectorAll(":is(.jp-OutputArea, .outputs) :is(.pl-charts canvas, img, path.line)");
    const looks = [...drawings].map(look);
    const picture = looks.join();
    if (looks.length && !looks.includes(null) && picture !== last) {
      last = picture;
      pictures.push(frameTime);
    }
    requestAnimationFrame(watch);
  };
  watch();
}
