"""Chromium as a phone, 390 pixels wide, that is worked with fingers."""

import time

from support.chromium import Screen
from support.harness import wait_for
from support.pages import PHONE, port_of, signed_in

HEIGHT = 700
DOUBLE_TAP_SECONDS = 0.75

SMALLEST = """
const sizes = (selector, sizeOf) => Array.from(document.querySelectorAll(selector))
    .filter((each) => each.getBoundingClientRect().width).map(sizeOf);
const across = ({width, height}) => Math.min(width, height);
return [
    Math.min(999, ...sizes(".spot", (spot) => across(spot.getBoundingClientRect()))),
    Math.min(999, ...sizes(".picture text",
        (text) => text.getAttribute("font-size") * text.getScreenCTM().d)),
]
"""
COVERED = """
return Array.from(document.querySelectorAll("button, a, summary, select, textarea"))
    .filter((control) => {
        const {x, y, width, height} = control.getBoundingClientRect();
        const notice = document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".notice");
        return control.checkVisibility() && notice && !notice.contains(control);
    }).map((control) => control.outerHTML)
"""
GLANCE = """
const shown = (node) => node instanceof Text ? node.data :
    node.checkVisibility?.() && node.getClientRects().length
        ? Array.from(node.matches("details:not([open])") ? [node.querySelector("summary")]
            : node.childNodes, shown).join("") : "";
return shown(document.body)
"""
IN_VIEW = """
const element = document.querySelector(arguments[0]);
const {x, y, width, height} = element.getBoundingClientRect();
const there = document.elementFromPoint(x + width / 2, y + height / 2);
return element.contains(there) || !!element.closest("#viewport")?.contains(there)
"""


class Phone(Screen):
    def __enter__(self):
        super().__enter__()
        self.resize(PHONE, height=HEIGHT)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled",
                                    {"enabled": True, "maxTouchPoints": 2})
        self.taps = []
        return self

    def visit(self, service, address, path):
        """Returns a browser without scripts that has the same sign-in."""
        browser, site = signed_in(service, address), f"http://127.0.0.1:{port_of(service)}"
        for name, value in browser.cookies.items():
            self.driver.execute_cdp_cmd("Network.setCookie",
                                        {"name": name, "value": value, "url": site})
        self.open(site + path)
        return browser

    def reload(self):
        self.driver.refresh()

    def notice_news(self):
        self.run("document.dispatchEvent(new Event('changed'))")
        self.catch_up()

    def place(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect()"
                        ".toJSON()", selector)

    def centre(self, selector):
        place = self.place(selector)
        return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2

    def has(self, selector):
        return self.run("return document.querySelector(arguments[0]) != null", selector)

    def is_in_view(self, selector):
        return self.run(IN_VIEW, selector)

    def glance(self):
        """The page's words, less those that are folded away."""
        return self.run(GLANCE)

    def smallest_cell_and_label(self):
        return self.run(SMALLEST)

    def covered_controls(self):
        return self.run(COVERED)

    def touch(self, kind, *points, **when):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                    {"type": kind, "touchPoints": fingers, **when})

    def tap_at(self, x, y, **when):
        """`timestamp=` says when the finger came down, however slow the test runs."""
        self.run("window.isTapped = false;"
                 "addEventListener('click', () => isTapped = true, {capture: true, once: true})")
        self.touch("touchStart", (x, y), **when)
        self.touch("touchEnd", **when)
        wait_for(lambda: self.run("return isTapped && !document.querySelector('[aria-busy]')"),
                 "the tap and its answer")
        self.taps.append((x, y, time.monotonic()))

    def tap(self, selector):
        """Scrolls only if it must, and never makes a double tap."""
        if not self.is_in_view(selector):
            self.run("document.querySelector(arguments[0])"
                     ".scrollIntoView({block: 'nearest', inline: 'nearest'})", selector)
        assert self.is_in_view(selector), selector
        x, y = self.centre(selector)
        for earlier_x, earlier_y, when in self.taps:
            if abs(x - earlier_x) < 50 and abs(y - earlier_y) < 50:
                time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.tap_at(x, y)

    press = tap

    def slide(self, *fingers, steps=4):
        """Each finger is a pair of points, from and to."""
        def points(share):
            return [(x + (to_x - x) * share, y + (to_y - y) * share)
                    for (x, y), (to_x, to_y) in fingers]

        self.touch("touchStart", *points(0))
        for step in range(1, steps + 1):
            self.touch("touchMove", *points(step / steps))
        # A finger that rests before it lifts does not fling the board.
        time.sleep(0.15)
        self.touch("touchEnd")

    def choose(self, opening, *values):
        """Taps the menus' choice that opens with these words, and fills its first blanks."""
        choice = f".choice:has(> input[value='{opening}'])"
        if not self.is_shown(choice):
            self.tap(f".menu details:has(.choice > input[value='{opening}']) > summary")
        self.tap(f"{choice} .pick")
        for number, value in enumerate(values, 1):
            self.find(f"{choice} label:nth-of-type({number}) [value='{value}']").click()

    def chosen(self):
        """The words that the menus show as chosen."""
        return self.run(
            "return Array.from(document.querySelectorAll('.choice:has([type=radio]:checked)'),"
            " (choice) => Array.from(choice.querySelectorAll('[type=hidden], select'),"
            " (field) => field.value).filter(Boolean).join(' ')).filter(Boolean)")
