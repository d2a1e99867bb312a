// The canvas. It has one pixel for each of the screen's, and the program counts in those.
'use strict';

/** In the order of Dear ImGui's. */
const CURSORS = ['default', 'text', 'move', 'ns-resize', 'ew-resize', 'nesw-resize', 'nwse-resize', 'pointer', 'not-allowed'];

class PageScreen {
  canvas = document.getElementById('view');
  #page;

  constructor(page) { this.#page = page; }

  get ratio() { return devicePixelRatio; }
  get width() { return Math.max(1, Math.round(document.body.clientWidth * this.ratio)); }
  get height() { return Math.max(1, Math.round(document.body.clientHeight * this.ratio)); }

  /** Resizing clears it, so that is done only as a frame begins. */
  fitCanvas() {
    const {canvas, width, height, ratio} = this;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    canvas.style.width = `${width / ratio}px`;
    canvas.style.height = `${height / ratio}px`;
  }

  showCursor(cursor) { this.canvas.style.cursor = CURSORS[cursor] ?? 'default'; }

  /** The report, with its places as a script would click on them. */
  inPagePixels(report) {
    const scaled = place => place.map(value => value / this.ratio);
    report.target_pixel = scaled(report.target_pixel);
    report.view = scaled(report.view);
    for (const places of [report.widgets, report.gallery]) {
      for (const label in places) places[label] = scaled(places[label]);
    }
    return report;
  }

  listen() {
    addEventListener('resize', () => this.#page.call('resized'));
    this.#watchRatio();
    this.canvas.addEventListener('webglcontextlost', () => {
      this.#page.state.suspend();
      this.#page.fail('The browser has taken the graphics card from this page. Reload it, and it will bring back your work.');
    });
  }

  /** It changes with no resize when the window is moved to another screen. */
  #watchRatio() {
    matchMedia(`(resolution: ${this.ratio}dppx)`).addEventListener('change', () => {
      this.#page.call('resized');
      this.#watchRatio();
    }, {once: true});
  }
}
