// Rings the areas whose pieces or owner have changed.
const part = (id) => document.getElementById(id);
const holdings = () => JSON.parse(part("position").dataset.holdings);
const differing = (one, other) => Object.keys({ ...one, ...other }).filter((area) => one[area] !== other[area]);

/** With a `memory` they show all since the player's last move, even days ago. Without, only the latest change. */
export class Marks {
  #memory;
  #middleOf;
  #since;
  #latest = holdings();

  constructor(middleOf, memory) {
    this.#middleOf = middleOf;
    this.#memory = memory;
    this.#startFrom(JSON.parse(memory?.read() ?? null) ?? this.#latest);
    this.redrawn();
  }

  redrawn(confirmed) {
    const now = holdings();
    if (this.#memory ? confirmed : differing(this.#latest, now).length) this.#startFrom(this.#latest);
    this.#latest = now;
    const changed = new Set(differing(this.#since, now).filter((area) => part(`region-${area}`)));
    // A ring that is already there stays, so that only new ones draw the eye.
    for (const ring of [...part("changes").children]) if (!changed.delete(ring.dataset.changed)) ring.remove();
    for (const area of changed) part("changes").append(this.#ring(area));
  }

  #startFrom(since) {
    this.#since = since;
    this.#memory?.write(JSON.stringify(since));
  }

  #ring(area) {
    const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
    const [cx, cy] = this.#middleOf(area);
    for (const [name, value] of Object.entries({ cx, cy, r: 46, "data-changed": area })) ring.setAttribute(name, value);
    return ring;
  }
}
