// Puts times in the reader's own zone, and counts a deadline down.
(() => {
  const local = new Intl.DateTimeFormat(undefined, {
    weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short",
  });
  const UNITS = [["d", 86400], ["h", 3600], ["min", 60], ["s", 1]];
  // The countdown goes by the server's clock, because this device's may be wrong.
  let heard = "";
  let ahead = 0;

  const write = (element, text) => element.textContent === text || (element.textContent = text);

  function spoken(seconds) {
    const first = UNITS.findIndex(([, size]) => seconds >= size);
    const [[unit, size], next] = UNITS.slice(first);
    const rest = next && Math.floor((seconds % size) / next[1]);
    return `${Math.floor(seconds / size)} ${unit}${rest ? ` ${rest} ${next[0]}` : ""}`;
  }

  function draw() {
    for (const time of document.querySelectorAll("time[datetime]")) write(time, local.format(new Date(time.dateTime)));
    const deadline = document.getElementById("deadline");
    if (!deadline) return;
    if (deadline.dataset.now !== heard) ahead = Date.parse((heard = deadline.dataset.now)) - Date.now();
    const seconds = Math.floor((Date.parse(deadline.dataset.due) - Date.now() - ahead) / 1000);
    write(deadline.querySelector("[data-left]"), seconds > 0 ? `${spoken(seconds)} left` : "Overdue");
    deadline.classList.toggle("near", seconds < 30);
  }

  for (const field of document.querySelectorAll("[data-own-zone]")) field.value ||= local.resolvedOptions().timeZone;
  const live = { subtree: true, childList: true, characterData: true };
  for (const part of document.querySelectorAll("#turn, #pressing")) new MutationObserver(draw).observe(part, live);
  setInterval(draw, 1000);
  draw();
})();
