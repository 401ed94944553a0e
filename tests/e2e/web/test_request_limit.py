"""The limit on each client's requests. It is so low here that nothing refills during a test."""

import pytest
from support.api import Client, fetch
from support.pages import Browser, port_of

LIMIT = 5


@pytest.fixture(scope="module")
def settings():
    return {"WEB_REQUESTS_PER_MINUTE": LIMIT, "WEB_LINKS_PER_HOUR": 2,
            "WEB_PROXIES": "127.0.0.1, 10.0.0.0/9", "WEB_PUBLIC_URL": "http://games.example.test"}


class Forwarded(Browser):
    def __init__(self, served, address):
        super().__init__(port_of(served))
        self.address = address

    def request(self, method, path, body=None, headers=None):
        return super().request(method, path, body,
                               {"X-Forwarded-For": self.address, **(headers or {})})


def use_up(request):
    """Returns the first refusal."""
    answers = [request(number) for number in range(LIMIT + 2)]
    assert answers[0].status != 429 and answers[-1].status == 429
    return answers[-1]


def test_an_address_is_limited_whatever_it_claims_to_be(served):
    refusal = use_up(lambda number: fetch(port_of(served), "GET", "/api/games", headers={
        "X-Forwarded-For": f"198.51.100.{number}, 192.0.2.1, 10.127.0.{number}",
        "Authorization": f"Bearer made-up-{number}"}))
    assert 1 <= int(refusal.headers["Retry-After"]) <= 60 / LIMIT and "error" in refusal.text
    use_up(lambda number: Forwarded(served, f"2001:db8::{number}").get("/"))
    use_up(lambda number: Forwarded(served, f"192.0.2.{100 + number}, 10.128.0.1").get("/"))

    assert Forwarded(served, "192.0.2.1").get("/static/icon.svg").status == 200
    for neighbour in "192.0.2.2", "2001:db8:0:1::1":
        assert Forwarded(served, neighbour).get("/").status == 200


def test_each_token_at_one_address_has_a_limit_of_its_own(served):
    bots = [Client(served, f"bot{number}@example.test") for number in range(LIMIT + 2)]
    assert {bot.call("GET", "/games").status for bot in bots} == {200}
    use_up(lambda _: Browser(port_of(served)).get("/"))
    use_up(lambda _: bots[0].call("GET", "/games"))
    assert bots[1].call("GET", "/games").status == 200


def test_a_form_over_the_limit_is_given_back(served):
    browser = Forwarded(served, "192.0.2.3")
    browser.sign_in(served.run("login", "ann@example.test"))
    page = browser.get("/settings")
    use_up(lambda _: browser.get("/session"))
    held = browser.submit(page, {"send": "timezone", "timezone": "Asia/Tokyo"}, id="set-zone")
    assert held.status == 429 and held.one(id="held").fields()["timezone"] == "Asia/Tokyo"
    assert served.sql("SELECT count(zone) FROM person") == "0"


def test_one_address_may_ask_for_only_a_few_links(served):
    browser = Forwarded(served, "192.0.2.4")
    form = browser.get("/")
    assert [browser.submit(form, {"address": f"p{number}@example.test"}).status
            for number in range(3)] == [200, 200, 429]


def test_a_proxy_must_be_an_address(service):
    service.settings["WEB_PROXIES"] = "10.0.0.0/33"
    assert "[web] proxies takes IP addresses" in service.run("serve", status=1)
