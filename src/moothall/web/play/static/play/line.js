// The line to the server. Presses go one at a time and in order, and wait out a dropped connection.
const RETRY_MS = 2000;
const PATIENCE_MS = 15000;
// Bots move many times a second, and nobody can read that fast.
const REST_MS = 250;
const DOZE_MS = 20000;
const GLANCE_MS = 2000;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Line {
  #form;
  #page;
  #queue = [];
  #sending = null;
  #stale = false;
  #running = false;
  #announced = 0;
  #idle = null;
  #stream = null;
  #alarm = 0;

  constructor(form, page) {
    this.#form = form;
    this.#page = page;
    this.#listen();
    addEventListener("offline", () => page.connected(false));
    addEventListener("online", () => this.#wake());
    addEventListener("pagehide", () => this.#stream.close());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#doze() : this.#wake()));
  }

  get pressing() {
    return Boolean(this.#queue.length || this.#sending);
  }

  /** A press takes the place of a waiting one from the same `source`, such as a slider. */
  send(press, source = null) {
    if (source && this.#queue.at(-1)?.source === source) this.#queue.pop();
    this.#queue.push({ press, source });
    this.#run();
  }

  refresh() {
    this.#stale = true;
    this.#run();
  }

  whenIdle(then) {
    this.#idle = then;
  }

  #wake() {
    this.#listen();
    this.refresh();
  }

  /** Over HTTP/1.1 a browser has six connections to a site, so six open tabs would leave none for a move. */
  #doze() {
    const protocol = performance.getEntriesByType("navigation")[0]?.nextHopProtocol ?? "";
    if (!protocol.startsWith("http/1")) return;
    this.#stream.close();
    clearTimeout(this.#alarm);
    this.#alarm = setTimeout(() => this.#listen(), DOZE_MS);
  }

  #listen() {
    clearTimeout(this.#alarm);
    // A tab that is out of sight listens just long enough to hear what is new.
    if (document.hidden) this.#alarm = setTimeout(() => document.hidden && this.#doze(), GLANCE_MS);
    this.#stream?.close();
    const address = new URL(this.#form.dataset.stream, location.href);
    address.searchParams.set("version", this.#page.version());
    const stream = new EventSource(address);
    stream.onopen = () => this.#page.connected(true);
    stream.onmessage = (event) => {
      this.#announced = JSON.parse(event.data).version;
      this.#run();
    };
    stream.onerror = async () => {
      this.#page.connected(false);
      if (stream.readyState !== EventSource.CLOSED) return;
      // The browser gives up after an error page, such as a proxy's while the server restarts.
      await pause(RETRY_MS);
      if (this.#stream === stream) this.#wake();
    };
    stream.addEventListener("talk", ({ data }) => document.dispatchEvent(new CustomEvent("talk", { detail: data })));
    stream.addEventListener("gone", () => location.reload());
    this.#stream = stream;
  }

  get #behind() {
    return this.#stale || this.#announced > Number(this.#page.version());
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    this.#form.ariaBusy = "true";
    try {
      while (this.#queue.length || this.#behind) await this.#exchange();
    } finally {
      this.#running = false;
      this.#form.ariaBusy = "false";
    }
  }

  async #exchange() {
    this.#sending = this.#queue.shift() ?? null;
    this.#stale = false;
    const press = this.#sending?.press;
    const html = await this.#post(press);
    this.#sending = null;
    this.#page.arrived(html, press);
    if (this.#queue.length) return;
    const then = this.#idle;
    this.#idle = null;
    then?.();
    if (!press && !this.#queue.length && this.#behind) await pause(REST_MS);
  }

  /** Sending again is safe: an answer or an act that has already arrived does nothing. */
  async #post(press = "") {
    const csrfmiddlewaretoken = this.#form.elements.csrfmiddlewaretoken.value;
    const body = new URLSearchParams({ ...this.#page.fields(), press, csrfmiddlewaretoken });
    for (;;) {
      try {
        const response = await fetch(location.pathname, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
        if (response.ok && !response.redirected) {
          const html = await response.text();
          this.#page.connected(true);
          return html;
        }
        if (response.status <= 500 && response.status !== 429) {
          // Signed out, or the table is gone: the whole page will say so.
          location.reload();
          return new Promise(() => {});
        }
      } catch {
        // No answer came.
      }
      this.#page.connected(false);
      await pause(RETRY_MS);
    }
  }
}
