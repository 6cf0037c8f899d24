// The map as a control. A tap presses the button that the server tied to that area or piece.
import { Camera } from "./camera.js";
import { Marks } from "./marks.js";
import { shelf } from "./shelf.js";

// Pixels to a map unit: below the first, pieces are too small to tap, and above the second, too few show.
const LEGIBLE = 0.42;
const ROOMY = 0.62;
const MARGIN = 95;
const part = (id) => document.getElementById(id);
const region = (area) => part(`region-${area}`);
const hearts = JSON.parse(part("map")?.dataset.hearts ?? "{}");
const areasIn = (text) => text.split(" ").filter(region);

export class Pointer {
  #camera;
  #marks;
  #sights;
  #pieces;
  #trayAt = null;

  constructor(svg, key, playing = false) {
    const place = shelf("sessionStorage", key);
    const camera = new Camera(svg, { onTap: (event) => this.#tap(event), onMove: () => this.#closeTray() });
    this.#camera = camera;
    const home = bounds(areasIn(svg.dataset.home));
    const kept = JSON.parse(place.read());
    camera.jump(kept ?? (home ? camera.around(home, LEGIBLE, this.#roomy) : camera.around()));
    addEventListener("pagehide", () => place.write(JSON.stringify(camera.goal)));
    this.#pieces = piecesByArea();
    this.#marks = new Marks(heart, playing ? shelf("localStorage", key) : null);
    this.#keepInSight(true);

    svg.parentElement.addEventListener("click", ({ target }) => {
      const zoom = target.closest("[data-zoom]")?.dataset.zoom;
      if (zoom === "all") camera.glide(camera.around());
      else if (zoom) camera.zoom(zoom === "in" ? 1.4 : 1 / 1.4);
      if (target.closest("#tray button")) this.#closeTray();
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#closeTray());
  }

  get #roomy() {
    return Math.max(this.#camera.filling, Math.min(ROOMY, this.#camera.filling * 2));
  }

  /** With `follow`, the map goes to what has changed. */
  redrawn({ confirmed, another, follow }) {
    const pieces = piecesByArea();
    const changed = [...new Set([...pieces.keys(), ...this.#pieces.keys()])].filter((a) => pieces.get(a) !== this.#pieces.get(a));
    this.#marks.redrawn(confirmed);
    if (follow) part("position").dataset.sights = changed.join(" ");
    this.#pieces = pieces;
    if (another) this.#closeTray();
    if (this.#trayAt) this.#openTray();
    else this.#keepInSight(another);
  }

  #tap(event) {
    const piece = event.target.closest(".piece");
    const area = event.target.closest("[data-area]")?.dataset.area;
    const own = piece?.dataset.subjects.match(/\btap:(\S+)/)?.[1];
    const button = part(own ?? document.querySelector(`.glow[data-area="${area}"]`)?.dataset.tap);
    this.#closeTray();
    if (!button) return;
    if (button.closest(".slots") && matchMedia("(min-width: 761px)").matches) this.#trayAt = event;
    button.click();
  }

  /** On a wide screen the tokens come to the area that was tapped, to save the trip to the panel. */
  #openTray() {
    const [tray, tokens] = [part("tray"), document.querySelector("#hand .tokens")?.cloneNode(true)];
    if (!tokens) return this.#closeTray();
    for (const button of tokens.querySelectorAll("button")) {
      button.removeAttribute("id");
      button.tabIndex = -1;
    }
    tray.replaceChildren(tokens);
    tray.hidden = false;
    const frame = tray.parentElement.getBoundingClientRect();
    const [x, y] = [this.#trayAt.x - frame.left, this.#trayAt.y - frame.top];
    const below = y + 36 + tray.offsetHeight < frame.height;
    tray.style.left = `${Math.max(8, Math.min(x - tray.offsetWidth / 2, frame.width - tray.offsetWidth - 8))}px`;
    tray.style.top = `${below ? y + 36 : y - 36 - tray.offsetHeight}px`;
  }

  #closeTray() {
    this.#trayAt = null;
    part("tray").hidden = true;
  }

  /** The map moves only when there is something new to tap, and it is out of sight. */
  #keepInSight(another) {
    const sights = part("position").dataset.sights;
    const chosen = [...document.querySelectorAll(".glow.chosen")].map((glow) => glow.dataset.area);
    const wanted = `${sights} ${chosen}`;
    if (wanted === this.#sights && !another) return;
    this.#sights = wanted;
    const camera = this.#camera;
    let box = bounds(areasIn(sights));
    if (box && chosen.length && camera.around(box).scale < LEGIBLE) box = bounds(chosen);
    if (!box || (camera.sees(box) && camera.goal.scale >= Math.min(LEGIBLE, camera.around(box).scale))) return;
    camera.glide(camera.around(box, 0, Math.max(camera.goal.scale, this.#roomy)));
  }
}

/** Where an area's pieces stand, or the middle of one that was added to the map after the page was loaded. */
export function heart(area) {
  if (area in hearts) return hearts[area];
  const { x, y, width, height } = region(area).getBBox();
  return [x + width / 2, y + height / 2];
}

/** A box around the areas. Of a long one, such as a sea, the part where its pieces stand is enough. */
function bounds(areas) {
  if (!areas.length) return null;
  const [xs, ys] = [0, 1].map((axis) => areas.map((area) => heart(area)[axis]));
  const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return { x, y, width: Math.max(...xs) + MARGIN - x, height: Math.max(...ys) + MARGIN - y };
}

function piecesByArea() {
  const pieces = new Map();
  for (const piece of document.querySelectorAll("#position .piece")) {
    pieces.set(piece.dataset.area, (pieces.get(piece.dataset.area) ?? "") + piece.textContent);
  }
  return pieces;
}
