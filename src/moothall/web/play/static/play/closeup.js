// A part of the map, large enough to read across a room. A frame on the whole map shows which.
const WIDTH = 820;
const MARGIN = 110;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class CloseUp {
  #svg;
  #lens;
  #sheet;
  #points;
  #unseen = [];

  constructor(svg, map, lens) {
    this.#svg = svg;
    this.#lens = lens;
    this.#sheet = map.viewBox.baseVal;
    new ResizeObserver(() => this.show(this.#points)).observe(svg);
    map.addEventListener("click", ({ x, y }) => {
      const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM().inverse());
      this.show([[point.x, point.y]]);
    });
  }

  get #shape() {
    const { width, height } = this.#svg.getBoundingClientRect();
    return height / width || 1;
  }

  /** Draws back as far as it must to hold all these points of the map. */
  show(points) {
    this.#points = points;
    const [across, down] = [0, 1].map((axis) => span(points.map((point) => point[axis])));
    const width = Math.min(Math.max(WIDTH, across.length, down.length / this.#shape), this.#sheet.width);
    const height = width * this.#shape;
    const x = clamp(across.middle - width / 2, 0, this.#sheet.width - width);
    const y = clamp(down.middle - height / 2, 0, Math.max(0, this.#sheet.height - height));
    this.#svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    for (const [name, value] of Object.entries({ x, y, width, height })) this.#lens.setAttribute(name, value);
  }

  /** Goes on to where most of these points have yet to be shown, and starts again once all have been. */
  wander(points) {
    if (!this.#unseen.length) this.#unseen = points;
    const reach = [WIDTH / 2 - MARGIN, Math.max(0, (WIDTH * this.#shape) / 2 - MARGIN)];
    const near = (point) => this.#unseen.filter((other) => reach.every((most, axis) => Math.abs(point[axis] - other[axis]) <= most));
    const [group] = this.#unseen.map(near).sort((one, other) => other.length - one.length);
    this.#unseen = this.#unseen.filter((point) => !group.includes(point));
    this.show(group ?? [[this.#sheet.width / 2, this.#sheet.height / 2]]);
  }
}

function span(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { middle: (least + most) / 2, length: most - least + 2 * MARGIN };
}
