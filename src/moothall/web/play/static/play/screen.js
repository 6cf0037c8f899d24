// The game on a big screen. Nobody is there to scroll or zoom, so it follows the play and turns its own pages.
import { CloseUp } from "./closeup.js";
import { Line } from "./line.js";
import { Marks } from "./marks.js";
import { drawParts, hasNewMap, parsed } from "./parts.js";
import { heart } from "./pointer.js";

const PAGE_MS = 12000;
const LINGER_MS = 30000;
// A change in more areas than this, such as the turning over of every order, has no one place.
const FEW = 6;
const part = (id) => document.getElementById(id);
const version = () => part("turn").dataset.version;

const closeUp = part("map") && new CloseUp(part("close-up"), part("map"), part("lens"));
const marks = closeUp && new Marks(heart);
let followed = 0;
let leaf = 0;

const contested = () => part("position").dataset.sights.split(" ").filter((area) => part(`region-${area}`));

const wander = () => closeUp.wander(Object.keys(JSON.parse(part("position").dataset.holdings)).map(heart));

function follow() {
  const changed = [...part("changes").children].map((ring) => ring.dataset.changed);
  const areas = contested().length ? contested() : changed.length <= FEW ? changed : [];
  if (!areas.length) return;
  closeUp.show(areas.map(heart));
  followed = Date.now();
}

/** Shrinks a panel that is too large for its room, and gives its height. */
function fit(panel, room) {
  panel.hidden = false;
  panel.style.zoom = 1;
  panel.style.zoom = Math.min(1, room / (panel.offsetHeight || 1), panel.clientWidth / panel.scrollWidth || 1);
  return panel.getBoundingClientRect().height;
}

/** The first table of standings stays, and the other panels take turns in the room below it. */
function showLeaf() {
  const state = part("state");
  const pinned = state.querySelector("section:has(.standings)");
  pinned?.classList.add("pinned");
  const room = state.clientHeight - (pinned ? fit(pinned, state.clientHeight / 2) : 0);
  const leaves = [[]];
  let used = 0;
  for (const panel of state.querySelectorAll(":scope > :not(.pinned)")) {
    const height = fit(panel, room);
    if (used && height && used + height > room) {
      leaves.push([]);
      used = 0;
    }
    leaves.at(-1).push(panel);
    used += height;
  }
  leaves.forEach((panels, number) => panels.forEach((panel) => (panel.hidden = number !== leaf % leaves.length)));
}

new Line(part("board"), {
  version,
  fields: () => ({ parts: version() }),
  connected: (up) => (part("offline").hidden = up),
  arrived(html) {
    const fresh = parsed(html);
    if (hasNewMap(fresh)) return location.reload();
    const holdings = part("position")?.dataset.holdings;
    drawParts(fresh);
    showLeaf();
    marks?.redrawn();
    if (closeUp && (contested().length || part("position").dataset.holdings !== holdings)) follow();
  },
});

setInterval(() => {
  leaf += 1;
  showLeaf();
  if (closeUp && !contested().length && Date.now() - followed > LINGER_MS) wander();
}, PAGE_MS);
addEventListener("resize", showLeaf);
document.fonts.ready.then(showLeaf);
if (closeUp) {
  wander();
  follow();
}
