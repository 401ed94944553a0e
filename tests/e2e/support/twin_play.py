"""What the two services of the end-to-end twin test go through, and all that they show."""

import random
import re
import time
from types import SimpleNamespace

from support.api import Client, fetch
from support.clocked_game import await_rest
from support.dashboard import TABS
from support.harness import MASTER, wait_for
from support.intruders import Visitor, guesses, parse, routes_of
from support.pages import port_of
from support.post_office import PostOffice
from support.scripts import install
from support.twin_campaigns import SEEING_MASTER, TwinCampaigns, install_engine, start_campaigns
from support.twin_games import SCRIPTS, for_twin
from support.twin_services import change_facts, mail_text, masked, moved_to, stop_clock

DAY = 86400
PLAYERS = {seat: f"p{seat}@example.test" for seat in range(1, 8)}
# Seat 1 is also the master of the games that are named "-played".
OUTSIDERS = {"seat 1": PLAYERS[1], "master": MASTER, "watcher": "fan@example.test",
             "stranger": None}
INSIDERS = {"seat 3": PLAYERS[3]}
GAMES = {f"{kind}-{master}": kind for kind in SCRIPTS for master in ("blind", "played")}
LONG_GAME = "lastjump-blind"
SETTINGS = {
    "WEB_METRICS_TOKEN": "for-the-operator", "WEB_PUBLIC_URL": "https://games.example.test",
    "LIMITS_ANSWERS_PER_HOUR": 1000, "LIMITS_PLAYER_FILE_BYTES": 40000,
}
SHOW_SECRETS = ["/games/{}", "/games/{}/past?step=3", "/games/{}/talk", "/games/{}/talk/stamp",
                "/api/games/{}"]
TALK_QUERIES = ["in=private-3-4", "from=p2", "through=2", "in=newspaper", "in=newspaper&from=p3",
                "in=alliance-1-north", "in=alliance-3-north"]
COMMANDS = ["status", "history", "facts", "facts 3", "go nowhere; vote 9", "alliance",
            "alliance join North (p3)", "alliance leave North (p3)"]
# With the second, a share is full.
PLANS = [random.Random(seed).randbytes(14000) for seed in range(3)]


def start_games(service):
    """Blind masters may not choose the seed, so it is set behind their backs."""
    for name, kind in GAMES.items():
        script = SCRIPTS[kind]
        master = [MASTER, "blind=on"] if name.endswith("blind") else [PLAYERS[1]]
        service.run("new", kind, name, "--gm", *master, *script.options, "seating=listed",
                    "early=off", "misses=9", "entry=open", "dice=on", "alliances=players",
                    "newspaper=on",
                    *(f"--player=p{seat}={PLAYERS[seat]}" for seat in range(1, script.seats + 1)))
    service.sql("UPDATE game SET seed = sha256('twins')")
    position = service.folder.with_name("position")
    position.write_text("population = 7")
    service.run("new", "lastjump", "waiting", "--gm", "host@example.test", "entry=open",
                "--position", position, f"--player=fan={OUTSIDERS['watcher']}")
    watcher = Client(service, OUTSIDERS["watcher"])
    for name in GAMES:
        service.run("gm", name, "start")
        assert watcher.send("waiting", f"watch {name}", phase_id=0).status == 200
    # The lobby lists a vacant seat, and this one's role differs between the twins.
    post = PostOffice(service)
    post.do(post.reply(post.latest(PLAYERS[6], "mafia-blind"), "resign"), "yes")


def post_maps(service):
    """Returns each game's addresses of a file that everyone may read."""
    writer, urls = Client(service, PLAYERS[2]), {}
    for name in GAMES:
        assert writer.upload(name, "orders", {"map.png": b"map"}, orders="say A map").status == 200
        (file,) = writer.call("GET", f"/games/{name}/posts").json["posts"][-1]["files"]
        urls[name] = [f"{root}/games/{name}/file?id={file['id']}" for root in ("", "/api")]
    return urls


def addresses_to_read(service, routes, visitors):
    """By game, and under None those of no game. They come from the routes, and from links."""
    shapes = {url for who in ("seat 1", "watcher") for url in visitors[who].explore(routes)[0]}
    shapes = {re.sub("|".join(GAMES), "NAME", url) for url in shapes}
    # One rulebook will do, as they are long.
    shapes = {url for url in shapes if not url.startswith("/rules/")} | {"/rules/mafia"}
    for route in routes:
        if route.method == "GET" and route.kind != "demo":
            shapes |= set(guesses(route, "NAME", 3))
    shapes |= {f"/games/NAME/past?step={step}" for step in range(1, 8)}
    shapes |= {f"/games/NAME/dashboard/view?seat={seat}" for seat in ("public", "gm", 1, 3)}
    shapes |= {f"/games/NAME/talk?{query}" for query in TALK_QUERIES}
    shapes |= {f"/api/games/NAME/posts?conversation={name}"
               for name in ("newspaper", "notes-3", "alliance-1-north", "alliance-3-north")}
    # Even whoever has got hold of the calendar address of seat 3 must learn nothing.
    shapes |= {visitor.calendar for visitor in visitors.values() if visitor.calendar}
    footer = service.sink.to(OUTSIDERS["watcher"])[-1].raw.decode()
    shapes.add(re.search(r"/unsubscribe/[^>\s]+", footer)[0])
    of_a_game = sorted(url for url in shapes if "/games/NAME" in url)
    return {None: sorted(shapes.difference(of_a_game))} | {
        name: [url.replace("NAME", name) for url in of_a_game] for name in GAMES}


class Twin:
    """One of the two services. `seen` has what it showed, by time, reader and what was asked."""

    def __init__(self, service, side, shared):
        self.service, self.side, self.shared, self.seen = service, side, shared, {}
        self.now = shared.now
        port = port_of(service)
        self.visitors = {who: moved_to(port, each) for who, each in shared.visitors.items()}
        self.seats = {seat: moved_to(port, each) for seat, each in shared.seats.items()}
        service.sink.mails.clear()
        service.serve()

    def keep(self, key, response):
        assert response.status not in (500, 502), key
        headers = [f"{name}: {value}" for name, value in response.headers.items() if name != "Date"]
        self.seen[key] = masked("\n".join([str(response.status), *headers, response.text]))

    def send(self, name, seat, text):
        answer = self.seats[seat].send(name, text)
        assert answer.status == 200, (name, text, answer.text)

    def write(self, name, seat, text):
        self.service.ingest(self.shared.mails[name, seat].reply(text, headers={"Date": None}))

    def pass_time(self, seconds):
        self.now += seconds
        stop_clock(self.service, self.now)
        due = "SELECT count(*) FROM game WHERE due_at <= service_now()"
        wait_for(lambda: self.service.sql(due) == "0", "the deadlines")

    def play_day(self, day):
        """Seat 3 of the second twin is also much busier."""
        await_rest(self.service)
        for name, kind in GAMES.items():
            for seat, orders in for_twin(self.side, SCRIPTS[kind].days[day]).items():
                for _ in range(1 + self.side * (seat == 3 and kind != "collective")):
                    if orders:
                        self.send(name, seat, orders)
            if self.side:
                assert self.seats[3].send(name, "go nowhere; vote 9").status == 422
                self.seats[3].send(name, f"tell 4 whisper {day}")
                self.seats[3].upload(name, "orders", {f"plan {day}.png": PLANS[day]},
                                     orders="tell 4 The plan")
                self.write(name, 3, "Maybe I'll pass")
            self.write(name, 1, "Maybe I'll vote for p4 and go to the bridge")
            self.write(name, 1, "I think I'll pass")
            self.seats[2].send(name, f"say hello {day}")
            self.write(name, 1, "I do not trust p4")
        # A question that is still queued when a day passes would be dropped.
        self.service.drain()

    def roll_and_plot(self, name):
        """In the second twin, seat 3 has secret rolls and a North, and writes the news."""
        if self.side:
            self.send(name, 3, "roll secret d20: hide; alliance new North: p4")
            self.send(name, 4, "alliance join North; roll secret d6")
        self.send(name, 3, "roll 9d100: luck")
        for who, command in [
            (1, "roll 9d100; roll secret 9d100; alliance new North: p2, p3"),
            (2, "alliance join North; team North: hello"),
        ]:
            answer = self.seats[who].send(name, command)
            assert answer.status == 200, answer.text
            self.seen["plotting", f"seat {who}", name] = answer.json["text"]
        self.send(name, 3 if self.side else 4, "unsigned The king is dead")

    def read_pages(self, when, visitors, names):
        self.read_addresses(when, visitors, [url for name in names
                                             for url in self.shared.urls[name]])

    def read_addresses(self, when, visitors, urls):
        """A page that is refused is not asked for again with arguments."""
        for who in visitors:
            refused = set()
            for url in urls:
                if url.partition("?")[0] not in refused:
                    response = self.visitors[who].get(url)
                    self.keep((when, who, url), response)
                    if response.status in (401, 404):
                        refused.add(url)

    def ask(self, when, readers, name, commands):
        url = f"/api/games/{name}/orders"
        phase = self.seats[1].view(name)["phase_id"]
        for who in readers:
            for command in commands:
                fields = {"orders": command, "phase_id": phase}
                answer = self.visitors[who].send("POST", url, fields)
                self.keep((when, who, f"{url} {command}"), answer)
                if answer.status in (401, 404):
                    break

    def look(self, when, names):
        await_rest(self.service)
        self.read_pages(when, OUTSIDERS, [None, *names])
        self.read_metrics(when)
        for name in names:
            self.ask(when, OUTSIDERS, name, COMMANDS)
            self.ask(when, INSIDERS, name, ["status", "history"])
            for url in (each.format(name) for each in SHOW_SECRETS):
                self.keep((when, "seat 3", url), self.visitors["seat 3"].get(url))

    def read_metrics(self, when):
        token = {"Authorization": f"Bearer {SETTINGS['WEB_METRICS_TOKEN']}"}
        page = fetch(port_of(self.service), "GET", "/metrics", headers=token)
        for line in page.text.splitlines():
            if not line.startswith("#"):
                self.seen[when, "operator", line.split()[0]] = line

    def read_mail(self):
        self.service.drain()
        for who, address in (OUTSIDERS | INSIDERS).items():
            for mail in self.service.sink.to(address):
                key = "mail", who, mail.subject.partition(":")[0]
                self.seen[key] = self.seen.get(key, "") + masked(mail_text(mail))

    def restart(self, paused):
        self.service.stop()
        self.service.settings["SMTP_PAUSED"] = paused
        self.service.serve()

    def let_mail_pile_up(self):
        """Answers merge, news outgrows a mail, and the masters are told that mail is stuck."""
        self.restart(paused="on")
        for number in range(8):
            self.send(LONG_GAME, 2, f"say post{number} " + "word " * 4000)
            if self.side:
                self.send(LONG_GAME, 3, f"tell 4 secret{number} " + "hush " * 4000)
        for text in "status", "status", "status":
            self.write(LONG_GAME, 1, text)
            if self.side:
                self.write(LONG_GAME, 3, text)
        for seat in 3, 4:
            self.send(LONG_GAME, seat, "pass")
        self.service.run("gm", LONG_GAME, "advance")
        self.pass_time(16 * 60)
        self.read_pages("stuck", OUTSIDERS, [None, LONG_GAME])
        self.read_metrics("stuck")
        self.ask("stuck", OUTSIDERS, LONG_GAME, ["status", "history 2", "history 99"])
        self.restart(paused="off")
        for text in "history", "history 2", "history 99":
            self.service.drain()
            self.write(LONG_GAME, 1, text)

    def post_on_the_page(self):
        for name in GAMES:
            url = f"/games/{name}/talk?in=private-1-3"
            fields = parse(self.visitors["seat 1"].get(url)).one(id="play").fields()
            self.keep(("posting", "seat 1", url), self.visitors["seat 1"].send(
                "POST", url, fields | {"send": "talk", "talk": "Busy?"}))

    def ask_for_secret_files(self):
        """The first twin has none, so there the id is of no file."""
        for name in GAMES:
            file_id = self.service.sql(
                "SELECT coalesce(min(file.id), repeat('0', 24)) FROM file JOIN game"
                f" ON game.id = game_id WHERE game.name = '{name}' AND file.name LIKE 'plan%'")
            for who in OUTSIDERS | INSIDERS:
                for url in f"/games/{name}/file", f"/api/games/{name}/file":
                    self.keep(("secret file", who, url),
                              self.visitors[who].get(f"{url}?id={file_id}"))

    def fill_a_share(self):
        """With the very files that seat 3 of the second twin has filled its share with."""
        for name in GAMES:
            for number, plan in enumerate(PLANS):
                self.keep(("filling", "seat 1", f"{name} {number}"), self.seats[1].upload(
                    name, "posts", {"mine.png": plan}, conversation="notes-1", text=""))

    def try_other_methods(self):
        """Signing out comes last."""
        routes = [route for route in self.shared.routes
                  if route.method != "GET" and route.kind != "demo"]
        routes.sort(key=lambda route: route.path in ("/sign-out", "/api/token"))
        phases = {name: self.seats[1].view(name)["phase_id"] for name in GAMES}
        for route in routes:
            for name in GAMES if "/games/" in route.path else [LONG_GAME]:
                url = guesses(route, name, 3)[0]
                fields = dict.fromkeys(("phase", "phase_id", "typed_phase"), phases[name]) | {
                    "typed": "status", "orders": "status", "send": "typed", "undo": "all",
                    "to": "table", "read": 2, "conversation": "table", "text": "Hello",
                    "nick": "p1"}
                for who in OUTSIDERS:
                    self.keep((route.method, who, url),
                              self.visitors[who].send(route.method, url, fields))

    def read_with_sight(self):
        blind = [name for name in GAMES if name.endswith("blind")]
        change = "UPDATE game SET settings = replace(settings, 'blind = {}', 'blind = {}')"
        self.service.sql(change.format("on", "off") + " WHERE name LIKE '%-blind'")
        for name in blind:
            for tab in TABS:
                url = f"/games/{name}/dashboard{tab}"
                self.keep(("sighted", "seeing master", url), self.visitors["master"].get(url))
        self.service.sql(change.format("off", "on") + " WHERE name LIKE '%-blind'")

    def play(self):
        for name, kind in GAMES.items():
            change_facts(self.service, name, for_twin(self.side, SCRIPTS[kind].facts))
            if self.side:
                self.write(name, 3, "go nowhere; vote 9")
        if self.side:
            self.service.sql("UPDATE chosen_position SET facts = 'set population = 9'")
        for name in GAMES:
            self.roll_and_plot(name)
        self.play_day(0)
        self.pass_time(DAY + 1)
        self.play_day(1)
        self.look("night", [name for name, kind in GAMES.items() if kind == "mafia"])
        self.pass_time(DAY + 1)
        self.play_day(2)
        self.look("third day", GAMES)
        self.read_with_sight()
        self.let_mail_pile_up()
        TwinCampaigns(self, OUTSIDERS).play()
        self.read_mail()
        self.post_on_the_page()
        self.ask_for_secret_files()
        self.try_other_methods()
        self.fill_a_share()
        return self.seen


def prepare(service):
    """All that the twins have in common."""
    install_engine(service)
    service.init("--smtp", service.sink.url)
    install(service, "market")
    service.serve()
    now = int(time.time()) + 1
    stop_clock(service, now)
    start_games(service)
    maps = post_maps(service)
    routes = routes_of(service)
    visitors = {who: Visitor(service, address) for who, address in (OUTSIDERS | INSIDERS).items()}
    urls = addresses_to_read(service, routes, visitors)
    start_campaigns(service, PLAYERS, Client(service, OUTSIDERS["watcher"]))
    visitors["seeing master"] = Visitor(service, SEEING_MASTER)
    shared = SimpleNamespace(
        now=now, routes=routes, visitors=visitors,
        seats={seat: Client(service, PLAYERS[seat]) for seat in range(1, 6)}
        | {"gm": Client(service, SEEING_MASTER)},
        urls={name: maps.get(name, []) + each for name, each in urls.items()},
        mails={(mail.subject.partition(":")[0], seat): mail
               for seat in (1, 3) for mail in service.sink.to(PLAYERS[seat])},
        kinds=set(re.findall(r"The options of (\w+):", service.run("new", "--help"))),
    )
    service.stop()
    return shared
