// Pans and zooms an SVG by its viewBox, with wheel, drag, pinch and keys.
const CLOSEST = 2.2;
const SLOP = 7;
const GLIDE_MS = 320;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  #svg;
  #sheet;
  #fingers = new Map();
  #travel = 0;
  #glide = 0;
  #onMove;
  /** The middle of the view in map units, and pixels to the unit. `goal` is where a glide will end. */
  #view;
  goal;

  constructor(svg, { onTap, onMove }) {
    const { width, height } = svg.viewBox.baseVal;
    this.#svg = svg;
    this.#sheet = { x: 0, y: 0, width, height };
    this.#onMove = onMove;
    this.#view = this.goal = { x: width / 2, y: height / 2, scale: 0 };
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, (event) => this.#fingers.delete(event.pointerId));
    }
    svg.addEventListener("click", (event) => this.#travel < SLOP && onTap(event));
    new ResizeObserver(() => this.#draw(this.#view)).observe(svg);
  }

  get #frame() {
    return this.#svg.getBoundingClientRect();
  }

  jump(view) {
    cancelAnimationFrame(this.#glide);
    this.#onMove();
    this.goal = this.#bounded(view);
    this.#draw(this.goal);
  }

  glide(view) {
    if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.jump(view);
    cancelAnimationFrame(this.#glide);
    this.#onMove();
    const [from, to, start] = [this.#view, this.#bounded(view), performance.now()];
    const step = (now) => {
      const done = clamp((now - start) / GLIDE_MS, 0, 1);
      const between = (key) => from[key] + (to[key] - from[key]) * (1 - (1 - done) ** 3);
      this.#draw({ x: between("x"), y: between("y"), scale: between("scale") });
      if (done < 1) this.#glide = requestAnimationFrame(step);
    };
    this.goal = to;
    this.#glide = requestAnimationFrame(step);
  }

  zoom(factor) {
    this.glide({ ...this.goal, scale: this.goal.scale * factor });
  }

  /** The view that holds a box, within limits on its scale. */
  around(box = this.#sheet, least = 0, most = CLOSEST) {
    const { width, height } = this.#frame;
    const scale = clamp(Math.min(width / box.width, height / box.height), least, most);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, scale };
  }

  sees(box) {
    const { width, height } = this.#frame;
    const { x, y, scale } = this.#bounded(this.goal);
    const across = Math.abs(box.x + box.width / 2 - x) + box.width / 2;
    const down = Math.abs(box.y + box.height / 2 - y) + box.height / 2;
    return across * scale <= width / 2 + 1 && down * scale <= height / 2 + 1;
  }

  /** The scale at which the map is as wide as its frame. */
  get filling() {
    return this.#frame.width / this.#sheet.width;
  }

  #bounded({ x, y, scale }) {
    const frame = this.#frame;
    scale = clamp(scale, this.around().scale, Math.max(CLOSEST, this.filling));
    const within = (middle, side) => {
      const half = Math.min(frame[side] / scale, this.#sheet[side]) / 2;
      return clamp(middle, half, this.#sheet[side] - half);
    };
    return { x: within(x, "width"), y: within(y, "height"), scale };
  }

  #draw(view) {
    const frame = this.#frame;
    if (!frame.width || !frame.height) return;
    const { x, y, scale } = (this.#view = this.#bounded(view));
    const [width, height] = [frame.width / scale, frame.height / scale];
    this.#svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  }

  /** Takes the spot under one point of the screen to another, zooming about it. */
  #carry(from, to, factor) {
    const { left, top, width, height } = this.#frame;
    const [view, across, down] = [this.#view, left + width / 2, top + height / 2];
    const { scale } = this.#bounded({ ...view, scale: view.scale * factor });
    const x = view.x + (from.x - across) / view.scale - (to.x - across) / scale;
    const y = view.y + (from.y - down) / view.scale - (to.y - down) / scale;
    this.jump({ x, y, scale });
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    this.#carry(event, event, Math.exp(-clamp(pixels, -200, 200) / 500));
  }

  #key(event) {
    const [arrow, factor] = [ARROWS[event.key], { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key]];
    if (!(arrow || factor) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (factor) return this.zoom(factor);
    const { x, y, scale } = this.goal;
    this.glide({ x: x + (arrow[0] * 120) / scale, y: y + (arrow[1] * 120) / scale, scale });
  }

  #press(event) {
    if (event.button) return;
    this.#travel = this.#fingers.size ? SLOP : 0;
    this.#fingers.set(event.pointerId, { x: event.x, y: event.y });
  }

  #drag(event) {
    const was = this.#fingers.get(event.pointerId);
    if (!was) return;
    this.#travel = Math.max(this.#travel, Math.hypot(event.x - was.x, event.y - was.y));
    if (this.#travel < SLOP) return;
    const before = grip([...this.#fingers.values()]);
    this.#fingers.set(event.pointerId, { x: event.x, y: event.y });
    const after = grip([...this.#fingers.values()]);
    this.#carry(before, after, before.span ? after.span / before.span : 1);
  }
}

function grip([one, other = one]) {
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: Math.hypot(one.x - other.x, one.y - other.y) };
}
