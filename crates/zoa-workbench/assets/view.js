// Pans and zooms a drawing by its `viewBox`, with no word to the server.

/** Below this many pixels to a unit, labels could not be read. */
const LEGIBLE = 0.55;
const NEAREST = 2;
const DRAG_PIXELS = 4;

export class View {
  x = 0;
  y = 0;
  /** Pixels to a unit. */
  scale = 1;
  farthest = 1;
  /** From the moment that a press becomes a drag until the next press. */
  wasDragged = false;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    svg.addEventListener("pointerdown", (event) => this.drag(event));
    svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.key(event));
    addEventListener("resize", () => this.draw());
    this.showAll();
  }

  draw() {
    const width = this.svg.clientWidth / this.scale;
    const height = this.svg.clientHeight / this.scale;
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    this.svg.classList.toggle("far", this.scale < LEGIBLE);
  }

  showAll() {
    const whole = this.svg.parentElement?.dataset.whole ?? "";
    const [left = 0, top = 0, width = 1, height = 1] = whole.split(" ").map(Number);
    this.fit(new DOMRect(left, top, width, height));
    this.farthest = this.scale / 2;
  }

  /** @param {DOMRect} box */
  fit({ left, top, width, height }) {
    this.scale = Math.min(this.svg.clientWidth / width, this.svg.clientHeight / height, 1);
    this.x = left + width / 2;
    this.y = top + height / 2;
    this.draw();
  }

  /**
   * The point this many pixels from the middle stays where it is.
   * @param {number} factor
   */
  zoom(factor, right = 0, down = 0) {
    const scale = Math.min(Math.max(this.scale * factor, this.farthest), NEAREST);
    this.x += right / this.scale - right / scale;
    this.y += down / this.scale - down / scale;
    this.scale = scale;
    this.draw();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.draw();
  }

  /** @param {PointerEvent} press */
  drag(press) {
    if (press.button !== 0) return;
    this.wasDragged = false;
    let last = press;
    const release = new AbortController();
    /** @param {PointerEvent} event */
    const move = (event) => {
      const [right, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
      this.wasDragged ||= Math.hypot(right, down) > DRAG_PIXELS;
      if (!this.wasDragged) return;
      this.pan(right, down);
      last = event;
    };
    addEventListener("pointermove", move, { signal: release.signal });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => release.abort(), { signal: release.signal });
    }
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    this.zoom(Math.exp(-event.deltaY / 500), event.clientX - left - width / 2, event.clientY - top - height / 2);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "ArrowLeft") this.pan(-60, 0);
    else if (event.key === "ArrowRight") this.pan(60, 0);
    else if (event.key === "ArrowUp") this.pan(0, -60);
    else if (event.key === "ArrowDown") this.pan(0, 60);
    else if (event.key === "+" || event.key === "=") this.zoom(1.4);
    else if (event.key === "-") this.zoom(1 / 1.4);
    else return;
    event.preventDefault();
  }
}
