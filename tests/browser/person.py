"""Someone at a browser, who plays by pointing."""

import re
import time

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
DOUBLE_TAP_SECONDS = 0.5

# The point of the screen nearest to the middle of a thing on the map at which a tap would reach it.
_EXPOSED = """thing => {
  const box = thing.getBoundingClientRect(), points = [];
  const hits = (x, y) => thing.contains(document.elementFromPoint(x, y));
  for (let x = Math.ceil(box.left); x < box.right; x += 4)
    for (let y = Math.ceil(box.top); y < box.bottom; y += 4) points.push([x, y]);
  const off = ([x, y]) => Math.hypot(x - box.left - box.width / 2, y - box.top - box.height / 2);
  const around = [[0, 0], [2, 2], [-2, 2], [2, -2], [-2, -2]];
  const clear = ([x, y]) => around.every(([a, b]) => hits(x + a, y + b));
  return points.sort((a, b) => off(a) - off(b)).find(clear);
}"""


class Person:
    """`errors` collects what the console reports, and `events` every message of the live stream."""

    def __init__(self, browser, device, **more):
        self.context = browser.new_context(**device, reduced_motion="reduce", **more)
        self.page = page = self.context.new_page()
        self.touch = device.get("has_touch", False)
        self.errors, self.events = [], []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        network = self.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on("Network.eventSourceMessageReceived", lambda event: self.events.append(event["data"]))
        self.hand = page.locator("#hand")
        self.confirmed_at = 0

    def settle(self):
        self.page.wait_for_function("() => document.getElementById('board').ariaBusy !== 'true'")

    def press(self, *names, within=None):
        for name in names:
            pattern = re.compile(rf"^\s*{re.escape(name)}\s*$") if isinstance(name, str) else name
            button = (within or self.hand).get_by_role("button", name=pattern).first
            button.tap() if self.touch else button.click()
            self.settle()

    def confirm(self):
        """Two taps in quick succession are a double tap, which confirms only once."""
        if self.touch:
            time.sleep(max(0, self.confirmed_at + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.press(re.compile("^Confirm"))
        self.confirmed_at = time.monotonic()

    def confirm_the_suggestion(self):
        """There is none where the default is to do nothing."""
        if self.page.locator("#suggest").count():
            self.press("Suggest")
        self.confirm()

    def tap(self, selector):
        # Until its script has run, the map neither takes taps nor shows the seat's lands.
        self.page.wait_for_load_state()
        for _ in range(50):
            if point := self.page.locator(selector).first.evaluate(_EXPOSED):
                break
            self.page.wait_for_timeout(100)
        assert point, f"{selector} is out of sight"
        self.page.touchscreen.tap(*point) if self.touch else self.page.mouse.click(*point)
        self.settle()

    def tap_area(self, area):
        self.tap(f'.glow[data-area="{area}"]')

    def order(self, area, token):
        """A wide screen brings the tokens to the area."""
        self.tap_area(area)
        self.press(token) if self.touch else self.page.locator("#tray").get_by_text(token, exact=True).click()
        self.settle()

    def pieces(self, area):
        return self.page.locator(f'.piece[data-area="{area}"] > title')

    def covered(self, selector):
        """The words of those that a tap on their middle would not reach without scrolling."""
        expect(self.page.locator(selector).first).to_be_attached()
        return self.page.locator(selector).evaluate_all(
            """all => all.filter((each) => {
                 const { x, y, width, height } = each.getBoundingClientRect();
                 return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
               }).map((each) => each.textContent.trim())"""
        )

    def is_asked(self, words):
        expect(self.hand.get_by_role("heading")).to_contain_text(words, timeout=60_000)

    @property
    def open_prompt(self):
        return "".join(self.page.locator("#hand:has(#confirm) h2").all_inner_texts())

    @property
    def scrolls_sideways(self):
        return self.page.evaluate(
            """() => [document.documentElement, ...document.querySelectorAll(".desk, .state, .log")]
                 .some((part) => part.scrollWidth > part.clientWidth)"""
        )

    def all_that_is_sent(self):
        """The page and a whole live update, as they come over the wire."""
        document = self.page.reload().text()
        self.settle()
        with self.page.expect_response(lambda response: response.request.method == "POST") as update:
            self.page.evaluate(
                """() => {
                  document.getElementById("turn").dataset.version = 0;
                  document.dispatchEvent(new Event("visibilitychange"));
                }"""
            )
        self.settle()
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", document + update.value.text())
