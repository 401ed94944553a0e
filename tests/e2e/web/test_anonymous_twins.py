"""
The twin test for anonymous players. Two copies of one service have the same lobbies. Ann gets
France in both, but the others get different seats, and another seat writes the unsigned letter.
Until the end, only a game master who sees secrets may be able to tell the two apart.
"""

import difflib
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.api import Client
from support.clocked_game import await_rest
from support.harness import MASTER, Service, Sink
from support.intruders import Visitor, guesses, routes_of
from support.pages import port_of
from support.twin_services import copy_of, mail_text, masked, moved_to, stop_clock

DAY = 86400
POWERS = "Austria England France Germany Italy Russia Turkey".split()
ADDRESSES = {nick: f"{nick}@example.test" for nick in "ann bob cat dan eve finn gus".split()}
HOLDERS = [dict(zip(POWERS, nicks.split()))
           for nicks in ("bob cat ann dan eve finn gus", "gus eve ann finn bob dan cat")]
SEEING = "seeing@example.test"
MASTERS = {"blind": [MASTER, "blind=on"], "anns": [ADDRESSES["ann"]], "bobs": [ADDRESSES["bob"]],
           "seen": [SEEING]}
PLAYED = ["blind", "bobs"]
OUTSIDERS = {"ann": ADDRESSES["ann"], "blind master": MASTER, "watcher": "fan@example.test"}
PAGES = ["talk?in=unsigned-3", "talk?in=unsigned-to-3", "talk?in=private-2-3", "talk?from=2",
         "talk?from=bob", "talk?in=notes-0", "talk?in=alliance-1-entente", "past?step=2",
         "dashboard/view?seat=public"]
CONVERSATIONS = ["table", "notes-0", "unsigned-3", "private-2-3", "alliance-1-entente"]
COMMANDS = ["status", "history", "roster", "help", "alliance", "tell bob: hi", "facts bob",
            "remove eve@example.test", "remove eve", "replace Italy eve@example.test",
            "replace Italy new@example.test as eve", "readdress Italy new@example.test",
            "rematch again"]


class Twin:
    def __init__(self, service, side, now, clients, visitors, urls):
        self.service, self.side, self.now, self.urls, self.seen = service, side, now, urls, {}
        self.clients, self.visitors = (
            {who: moved_to(port_of(service), each) for who, each in callers.items()}
            for callers in (clients, visitors))

    def send(self, power, name, text):
        answer = self.clients[HOLDERS[self.side][power]].call(
            "POST", f"/games/{name}/orders?as=player", {"orders": text, "phase_id": self.phase})
        assert answer.status in (200, 202), (name, text, answer.text)

    def confirm(self, power, name, text):
        self.send(power, name, text)
        self.service.drain()
        question = self.service.sink.to(ADDRESSES[HOLDERS[self.side][power]])[-1]
        assert "confirm" in question.subject
        self.service.ingest(question.reply("yes"))

    def pass_time(self, seconds):
        self.now += seconds
        stop_clock(self.service, self.now)
        await_rest(self.service)

    def look(self):
        await_rest(self.service)
        for who, visitor in self.visitors.items():
            for url in self.urls[who]:
                response = visitor.get(url)
                assert response.status < 500, url
                self.seen["playing", who, url] = masked(f"{response.status} {response.text}")

    def ask(self):
        for who, name, part in ("ann", "bobs", "player"), ("blind master", "blind", "master"):
            for command in COMMANDS:
                self.seen["asking", who, f"{name} {command}"] = masked(self.visitors[who].send(
                    "POST", f"/api/games/{name}/orders?as={part}",
                    {"orders": command, "phase_id": self.phase}).text)

    def read_mail(self, when):
        await_rest(self.service)
        for who, address in OUTSIDERS.items():
            mails = sorted(masked(mail_text(mail) + str(mail.message["From"]))
                           for mail in self.service.sink.to(address))
            self.seen[when, who, "mail"] = "\n".join(mails)

    def play(self):
        self.service.serve()
        for name in MASTERS:
            self.phase = 0
            for power in POWERS:
                self.send(power, name, f"prefer {power}")
            self.service.run("gm", name, "start")
        self.phase = 1
        for name in PLAYED:
            for power, text in [
                ("England", "say Hello"), ("England", "tell France: Channel?"),
                ("Austria", "alliance new Entente: France"), ("France", "alliance join Entente"),
                ("Germany", "roll d6: luck"), ("Germany", "away 2"),
                ("Germany", "gm Back soon"), ("France", "ready"), ("England", "ready"),
                (["Russia", "Turkey"][self.side], "tell France unsigned: Beware"),
            ]:
                self.send(power, name, text)
                await_rest(self.service)
            self.confirm("Italy", name, "resign")
        self.pass_time(DAY + 1)
        self.phase = self.clients["ann"].view("blind")["phase_id"]
        self.look()
        self.ask()
        for name in PLAYED:
            self.service.run("gm", name, "replace Italy bot")
            await_rest(self.service)
        self.read_mail("playing")
        self.service.run("gm", "blind", "finish")
        self.read_mail("over")
        return self.seen


def prepare(service):
    service.init("--smtp", service.sink.url)
    service.serve()
    now = int(time.time()) + 1
    stop_clock(service, now)
    for name, master in MASTERS.items():
        service.run("new", "diplomacy", name, "--gm", *master, "press=unsigned", "dice=on",
                    "alliances=players", "entry=open", "early=off", "misses=1", "digest=0",
                    *(f"--player={nick}={address}" for nick, address in ADDRESSES.items()))
    clients = {nick: Client(service, address) for nick, address in ADDRESSES.items()}
    service.run("new", "lastjump", "waiting", "--gm", SEEING,
                f"--player=fan={OUTSIDERS['watcher']}")
    watcher = Client(service, OUTSIDERS["watcher"])
    for name in PLAYED:
        assert watcher.send("waiting", f"watch {name}", phase_id=0).status == 200
        # What was said under a nickname must not turn into a seat's.
        for text in "say I am Cat", "gm It is Cat":
            assert clients["cat"].send(name, text).status == 200
    for name in MASTERS:
        service.run("gm", name, "option anonymous=on")
    visitors = {who: Visitor(service, address)
                for who, address in (OUTSIDERS | {"seeing master": SEEING}).items()}
    shapes = {url for route in routes_of(service) if route.method == "GET" and route.kind != "demo"
              for url in guesses(route, "NAME", 2)[:1]
              if not url.startswith(("/rules", "/metrics"))}
    shapes |= {f"/games/NAME/{page}" for page in PAGES}
    shapes |= {f"/api/games/NAME/posts?conversation={name}" for name in CONVERSATIONS}
    shapes |= {"/games/NAME?show=all", "/api/games/NAME?news=all"}
    urls = {who: [url.replace("NAME", name) for url in sorted(shapes)] + [visitors[who].calendar]
            for who, name in [("ann", "bobs"), ("blind master", "blind"), ("watcher", "bobs")]}
    urls["ann"] += [url.replace("NAME", "anns") for url in sorted(shapes) if "/dashboard" in url]
    urls["seeing master"] = ["/games/seen/dashboard"]
    await_rest(service)
    service.stop()
    service.sink.mails.clear()
    return now, clients, visitors, urls


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    services = [Service(folder / "first")]
    services[0].sink = Sink()
    services[0].settings = {"WEB_PUBLIC_URL": "https://games.example.test",
                            "LIMITS_ANSWERS_PER_HOUR": 1000}
    try:
        shared = prepare(services[0])
        services.append(copy_of(services[0], folder / "second"))
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda side: Twin(services[side], side, *shared).play(), (0, 1)))
    finally:
        for service in services:
            service.close()
            service.sink.stop()


@pytest.mark.parametrize("who", OUTSIDERS)
def test_nobody_can_tell_who_has_which_seat(twins, who):
    first, second = twins
    leaks = [key for key in first if key[0] != "over" and key[1] == who
             and first[key] != second[key]]
    assert not leaks, "\n".join(line[:300] for line in difflib.unified_diff(
        first[leaks[0]].splitlines(), second[leaks[0]].splitlines(), str(leaks), n=0))


def test_the_twins_show_what_could_have_leaked(twins):
    mail = " ".join(twins[0]["playing", "ann", "mail"].split())
    for words in ["You are France.", "Beware", "Channel?", "Entente (Austria)", "Germany rolls",
                  "Italy has resigned", "Italy has a new player"]:
        assert words in mail
    assert "I am Cat" in twins[0]["playing", "ann", "/games/bobs/talk"]
    assert "It is Cat" in twins[0]["playing", "blind master", "/games/blind/talk?in=notes-0"]


def test_a_seeing_master_knows_and_the_end_tells_everyone(twins):
    for seen, holders in zip(twins, HOLDERS):
        dashboard = seen["playing", "seeing master", "/games/seen/dashboard"]
        assert f"England ({holders['England']})" in dashboard
        for who in OUTSIDERS:
            assert f"England was played by {holders['England']}." in seen["over", who, "mail"]
