"""
Tries every route of the program's own table on behalf of people who must get nothing from it.

A route needs no line here. Addresses and forms are gathered from the pages of those who have the
right to them, and each * is also filled with the game's name and its victim's seat.
"""

import itertools
import json
import re
from collections import Counter, namedtuple
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from support.api import fetch, read_page
from support.pages import Browser, Element, TreeBuilder, calendar_of, port_of, signed_in

Route = namedtuple("Route", "method path kind")
Form = namedtuple("Form", "url fields identity")

OF_ONE_SHAPE = 4
# New with each page, or the visitor's own.
RANDOM_FIELDS = ("csrf", "request_id")


def routes_of(service):
    return [Route(*line.split()) for line in service.run("routes").splitlines()]


def fits(route, url):
    return re.fullmatch(re.escape(route.path).replace(r"\*", "[^/]+"), urlsplit(url).path)


def parse(response):
    page = Element("document")
    if response.headers.get_content_type() == "text/html":
        TreeBuilder(page).feed(response.text)
    return page


def local_url(base, link):
    return urljoin(base, link or "").partition("#")[0]


def forms_on(url, page):
    """One for each button. Two with the same identity do the same, each for its own sender."""
    for form in page.all("form", method="post"):
        fields = {key: value or "" for key, value in form.fields().items()}
        named = form["id"] or tuple(
            item for item in sorted(fields.items()) if item[0] not in RANDOM_FIELDS
        )
        for button in form.all("button"):
            action = local_url(url, button["formaction"] or form["action"])
            pressed = {button["name"]: button["value"]} if button["name"] else {}
            yield Form(action, fields | pressed, (urlsplit(action).path, named, *pressed.items()))


class Visitor:
    """Sends a person's cookie and API token with every request, and their CSRF token in a form."""

    def __init__(self, service, address=None):
        browser = signed_in(service, address) if address else Browser(port_of(service))
        self.port = browser.port
        front = browser.get("/")
        self.csrf = front.one("input", name="csrf")["value"]
        self.headers = {"Cookie": "; ".join(map("=".join, browser.cookies.items()))}
        if address:
            self.headers["Authorization"] = f"Bearer {service.run('token', address).strip()}"
        self.request_ids = itertools.count()
        self.calendar = address and calendar_of(browser)

    def get(self, url):
        return read_page(self.port, url, self.headers)

    def send(self, method, url, fields):
        """Says yes to a request for confirmation, too."""
        fields = fields | {"csrf": self.csrf, "request_id": f"{next(self.request_ids):064x}"}
        if url.startswith("/api/"):
            return fetch(self.port, method, url, json.dumps(fields), self.headers)
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        response = fetch(self.port, method, url, urlencode(fields), self.headers | form)
        if 'id="confirm"' in response.text:
            confirm = parse(response).one("form", id="confirm")
            asked, response = response, fetch(
                self.port, method, local_url(url, confirm["action"]), urlencode(confirm.fields()),
                self.headers | form,
            )
            response.text += asked.text
        return response

    def explore(self, routes):
        """Returns the addresses and the forms that links lead this visitor to."""
        urls, forms, shapes = ["/"], {}, Counter()
        for url in urls:
            # A rulebook is long, the same for all, and leads nowhere.
            page = Element("document") if url.startswith("/rules/") else parse(self.get(url))
            forms |= {form.identity: form for form in forms_on(url, page)}
            for element in page.all():
                link = local_url(url, element["href"] or element["src"])
                route = next((each for each in routes if fits(each, link)), None)
                shape = route, *dict(parse_qsl(urlsplit(link).query))
                if route and link[0] == "/" and link not in urls and shapes[shape] < OF_ONE_SHAPE:
                    shapes[shape] += 1
                    urls.append(link)
        return urls, forms


def guesses(route, name, seat):
    """The route's path with likely words, and each of those with tempting arguments."""
    tempting = {"seat": seat, "viewer": seat, "show": "all", "news": "all"}
    path = route.path.replace("*", name, 1).replace("*", str(seat))
    return [
        path,
        f"{path}?{urlencode(tempting)}",
        f"{path}?{urlencode(tempting | {'as': 'master', 'seat': 'gm', 'viewer': 'gm'})}",
    ]


def steady(response):
    """A response without what is new with each page."""
    return response.status, re.sub(r'(name="request_id" value=")\w+', r"\1", response.text)
