"""A browser with no JavaScript, and the demo as a process. Both keep to loopback."""

import http.client
import re
import signal
import subprocess
from html.parser import HTMLParser
from urllib.parse import urlencode, urlsplit

from support.harness import PATIENCE, TURNPOST, clean_environment
from support.uploads import multipart

VOID_TAGS = {"meta", "link", "img", "input", "br", "hr"}
PHONE, DESKTOP = 390, 1280


class Element:
    def __init__(self, tag, attributes=()):
        self.tag = tag
        self.attributes = dict(attributes)
        self.children = []

    def __getitem__(self, name):
        return self.attributes.get(name)

    def has(self, name):
        return name in self.attributes

    def all(self, tag=None, **wanted):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                if tag in (None, child.tag) and wanted.items() <= child.attributes.items():
                    found.append(child)
                found += child.all(tag, **wanted)
        return found

    def one(self, tag=None, **wanted):
        return next(iter(self.all(tag, **wanted)), None)

    @property
    def text(self):
        return "".join(getattr(child, "text", child) for child in self.children)

    @property
    def glance(self):
        """The text that shows while no closed fold is opened."""
        if self.tag == "details" and not self.has("open"):
            return self.one("summary").text
        return "".join(getattr(child, "glance", child) for child in self.children)

    def fields(self):
        """What a browser would send for this form, untouched."""
        values = {
            field["name"]: field["value"]
            for field in self.all("input")
            if field["type"] not in ("radio", "checkbox", "file") or field.has("checked")
        }
        for select in self.all("select"):
            options = select.all("option")
            picked = [option for option in options if option.has("selected")] or options
            values[select["name"]] = picked[0]["value"]
        return values | {box["name"]: box.text for box in self.all("textarea")}


class Page(Element):
    def __init__(self, path, response):
        super().__init__("document")
        self.path = path
        self.status = response.status
        self.headers = response.headers
        self.html = response.read().decode()
        assert "⟦" not in self.html, "a message has no wording"
        TreeBuilder(self).feed(self.html)

    @property
    def answer(self):
        return self.one(id="answer").text

    @property
    def phase(self):
        return self.one(id="task")["data-phase"]

    @property
    def sheet(self):
        orders = self.one(id="sheet") and self.one(id="sheet").one("code")
        return orders and orders.text

    def choose(self, opening):
        """The fields that a click on the choice that opens with these words sets."""
        _, menu, number = self.one("input", type="hidden", value=opening)["name"].split(".")
        return {f"menu.{menu}": number}


class TreeBuilder(HTMLParser):
    def __init__(self, root):
        super().__init__()
        self.open = [root]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, attributes)
        self.open[-1].children.append(element)
        if tag not in VOID_TAGS:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, f"</{tag}> closes something else"

    def handle_data(self, text):
        if self.open[-1].tag in ("textarea", "pre") and not self.open[-1].children:
            text = text.removeprefix("\n")
        self.open[-1].children.append(text)


class Browser:
    def __init__(self, port):
        self.port = port
        self.cookies = {}

    def request(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, {"Cookie": cookies, **(headers or {})})
            page = Page(path, connection.getresponse())
        finally:
            connection.close()
        for cookie in page.headers.get_all("Set-Cookie", []):
            name, value = cookie.split(";")[0].split("=")
            self.cookies[name] = value
        return page

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, fields, headers=None):
        form = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        return self.request("POST", path, urlencode(fields), form)

    def submit(self, page, changes=None, headers=None, **which):
        form = page.one("main").one("form", **which) or page.one("form", **which)
        action = (form["action"] or page.path).split("#")[0]
        return self.post(action, form.fields() | (changes or {}), headers)

    def upload(self, page, changes, files=None, field="files", **which):
        """Sends a form as multipart, with its line ends as a browser has them."""
        form = page.one("form", **which)
        fields = {name: str(value or "").replace("\n", "\r\n")
                  for name, value in (form.fields() | changes).items()}
        return self.request("POST", form["action"], *multipart(fields, files or {}, field))

    def play(self, page, send, changes=None, **boxes):
        """Presses one of the buttons of a game's page."""
        return self.submit(page, {"send": send, **(changes or {}), **boxes}, id="play")

    def click(self, page, name, field="click"):
        """Makes one click of a draft; or with "undo" as the field, takes back "last" or "all"."""
        button = page.one("button", name=field, value=name)
        assert button, (name, page.one(id="orders").text)
        fields = page.one(id="play").fields() | {field: name}
        return self.post(button["formaction"].split("#")[0], fields)

    def sign_in(self, link):
        done = self.submit(self.get(urlsplit(link.strip()).path))
        assert done.status == 303
        return done


def port_of(service):
    return int(re.search(r"^port = (\d+)", (service.folder / "turnpost.conf").read_text(), re.M)[1])


def signed_in(service, address):
    browser = Browser(port_of(service))
    browser.sign_in(service.run("login", address))
    return browser


def calendar_of(browser):
    """Makes the person's calendar address anew, and returns its path."""
    made = browser.submit(browser.get("/settings"), {"send": "calendar"}, id="calendar")
    return urlsplit(made.one(id="new-calendar").text).path


class Demo:
    """`turnpost demo`, for a `with` block. Its temporary folder is made under `scratch`."""

    def __init__(self, scratch, *words, stop_by=signal.SIGINT, **environment):
        self.stop_by = stop_by
        self.process = subprocess.Popen(
            [TURNPOST, "demo", *map(str, words)], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            text=True, env={**clean_environment(), "TMPDIR": str(scratch), **environment},
        )

    def __enter__(self):
        self.output = self.process.stdout.readline() + self.process.stdout.readline()
        assert self.output, self.process.communicate()[1]
        self.url = self.output.split()[-1]
        self.path = urlsplit(self.url).path
        self.browser = Browser(urlsplit(self.url).port)
        return self

    def __exit__(self, *failure):
        self.process.send_signal(self.stop_by)
        self.output += "".join(self.process.communicate(timeout=PATIENCE))
        assert self.process.returncode == 0, self.output
