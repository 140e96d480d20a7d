// Pans and zooms a drawing by its `viewBox`, with no word to the server.

/** Below this many pixels to a unit, labels could not be read. */
const LEGIBLE = 0.55;
const NEAREST = 2;
const DRAG_PIXELS = 4;
/** How long it must lie still to be drawn again, in milliseconds. */
const REST = 150;

export class View {
  x = 0;
  y = 0;
  /** Pixels to a unit. */
  scale = 1;
  farthest = 1;
  /** From the moment that a press becomes a drag until the next press. */
  wasDragged = false;
  /** As it was last drawn. */
  drawn = { x: 0, y: 0, scale: 1 };
  resting = 0;
  /** Drawing it then would make the drag stutter. */
  isHeld = false;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    /** It stays in place while the drawing slides. */
    this.frame = svg.parentElement ?? document.body;
    this.frame.addEventListener("pointerdown", (event) => this.drag(event));
    this.frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.key(event));
    addEventListener("resize", () => this.draw());
    this.showAll();
  }

  draw() {
    const width = this.svg.clientWidth / this.scale;
    const height = this.svg.clientHeight / this.scale;
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    this.svg.classList.toggle("far", this.scale < LEGIBLE);
    this.svg.style.transform = "";
    this.drawn = { x: this.x, y: this.y, scale: this.scale };
  }

  /** Moves what has been drawn as one picture, which is far quicker than drawing it again. */
  slide() {
    const [right, down] = [(this.drawn.x - this.x) * this.scale, (this.drawn.y - this.y) * this.scale];
    this.svg.style.transform = `translate(${right}px, ${down}px) scale(${this.scale / this.drawn.scale})`;
    clearTimeout(this.resting);
    if (!this.isHeld) this.resting = setTimeout(() => this.draw(), REST);
  }

  showAll() {
    const whole = this.frame.dataset.whole ?? "";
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
    this.slide();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.slide();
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
      this.isHeld = true;
      this.pan(right, down);
      last = event;
    };
    addEventListener("pointermove", move, { signal: release.signal });
    const letGo = () => {
      release.abort();
      this.isHeld = false;
      if (this.wasDragged) this.slide();
    };
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, letGo, { signal: release.signal });
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const { left, top, width, height } = this.frame.getBoundingClientRect();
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
