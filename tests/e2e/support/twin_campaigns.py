"""
The twins' campaigns: one with a game master who adjudicates, and two with an engine, whose masters
are blind or play. Seat 3's sheets, reports and files differ, and so do the drafts and corrections.
"""

from support.clocked_game import await_rest
from support.harness import MASTER, wait_for
from support.intruders import guesses, parse
from support.twin_games import CAMPAIGN_SECRETS, for_twin
from support.uploads import with_files

SEEING_MASTER = "referee@example.test"
BY_HAND = "campaign-by-hand"
CAMPAIGNS = {
    BY_HAND: [SEEING_MASTER],
    "campaign-blind": [MASTER, "blind=on", "engine=echo"],
    "campaign-played": ["p1@example.test", "engine=echo"],
}
# Each seat's report is its sheet with its files. The second turn fails, and prints them all.
ECHO_ENGINE = """#!/bin/sh
[ "$1" = turn ] || exit 0
[ "$TURNPOST_TURN" = 1 ] || { ls -lR orders | cut -d' ' -f5; cat orders/*.txt; exit 3; }
mkdir -p reports/all reports/gm
echo "It rained." >reports/all/message.txt
cp -r orders/. reports/
cp orders/3.txt reports/gm/message.txt
"""
QUERIES = ["/turns?turn=1", "/turns?through=1&as=master", "/dashboard/report?turn=1&seat=3",
           "/dashboard/reports?turn=1", "/dashboard/folder?turn=1", "/dashboard/view?seat=3",
           "/past?step=2", "?show=all"]
API_QUERIES = ["/sheets?seat=3", "/reports?seat=3", "/reports?seat=gm", "/reports?as=master",
               "/sheets?turn=1", "/folder?turn=1&as=master"]
COMMANDS = ["status", "history", "sheets", "reports"]
# From a player these would be sheets.
MASTERS_COMMANDS = ["sheet 3", "report 3 1", "preview 3"]


def install_engine(service):
    program = service.folder.with_name("echo") / "echo"
    program.parent.mkdir()
    program.write_text(ECHO_ENGINE)
    program.chmod(0o755)
    service.settings["ENGINES_ECHO"] = program


def await_engines(service):
    busy = "SELECT count(*) FROM engine_run WHERE stage IN ('due', 'running')"
    wait_for(lambda: service.sql(busy) == "0", "the engines")
    await_rest(service)


def start_campaigns(service, players, watcher):
    for name, master in CAMPAIGNS.items():
        service.run("new", "campaign", name, "--gm", *master, "seating=listed", "early=off",
                    "period=30d", "entry=open", "--start",
                    *(f"--player=p{seat}={players[seat]}" for seat in range(1, 5)))
        assert watcher.send("waiting", f"watch {name}", phase_id=0).status == 200
        await_engines(service)


class TwinCampaigns:
    def __init__(self, twin, outsiders):
        self.twin, self.service, self.outsiders = twin, twin.service, outsiders
        self.secrets = for_twin(twin.side, CAMPAIGN_SECRETS)

    def mail(self, name, seat, text, files=None):
        raw = self.twin.shared.mails[name, seat].reply(text, headers={"Date": None})
        self.service.ingest(with_files(raw, files) if files else raw)
        wait_for(lambda: self.service.sql("SELECT count(*) FROM inbox WHERE outcome IS NULL")
                 == "0", "the mail to be judged")
        await_rest(self.service)

    def post(self, client, name, route, files=None, **body):
        answer = client.upload(name, route, files or {}, **body)
        assert answer.status == 200, answer.text
        return answer

    def send_sheets(self, name):
        """Seat 1 sends its own last, by each of the three ways."""
        twin, path = self.twin, f"/games/{name}"
        self.mail(name, 3, self.secrets["sheet"], self.secrets["mailed files"])
        if self.secrets["later files"]:
            self.post(twin.seats[3], name, "sheets", self.secrets["later files"], turn=1)
        self.mail(name, 1, "march north", {"route.png": b"\0route"})
        fields = parse(twin.visitors["seat 1"].get(path)).one(id="play").fields()
        twin.keep(("sending", "seat 1", path), twin.visitors["seat 1"].send(
            "POST", path, fields | {"send": "sheet", "sheet": "march south"}))
        # The very bytes that seat 3 of the second twin has stored.
        twin.keep(("POST", "seat 1", f"/api{path}/sheets"), self.post(
            twin.seats[1], name, "sheets", {"own.png": b"\0" * 900}, turn=1))

    def report(self, seat, text, files=None, **how):
        self.post(self.twin.seats["gm"], BY_HAND, "reports", files, turn=1, seat=seat, text=text,
                  **how)
        await_rest(self.service)

    def addresses(self, name):
        routes = [route for route in self.twin.shared.routes
                  if route.method == "GET" and "/games/*" in route.path]
        return ([guesses(route, name, 3)[0] for route in routes]
                + [f"/games/{name}{query}" for query in QUERIES]
                + [f"/api/games/{name}{query}" for query in API_QUERIES])

    def fetch_files(self, when, name, readers):
        """Each file that only the second twin has is asked for by a made-up id in the first."""
        for file in "route.png", "plot.png", "dossier.png", "unreleased.png":
            file_id = self.service.sql(
                "SELECT coalesce(min(file.id), repeat('0', 24)) FROM file JOIN game"
                f" ON game.id = game_id WHERE game.name = '{name}' AND file.name = '{file}'")
            for who in readers:
                for url in f"/games/{name}/file", f"/api/games/{name}/file":
                    self.twin.keep((when, who, f"{url}?{file}"),
                                   self.twin.visitors[who].get(f"{url}?id={file_id}"))

    def look(self, when):
        await_engines(self.service)
        for name in CAMPAIGNS:
            readers = [*self.outsiders, *(["seat 3", "seeing master"] if name == BY_HAND else [])]
            self.twin.read_addresses(when, readers, self.addresses(name))
            self.fetch_files(when, name, readers)
            self.twin.ask(when, self.outsiders, name, COMMANDS)
            self.twin.ask(when, ["master", "watcher"], name, MASTERS_COMMANDS)

    def try_masters_forms(self, name):
        fields = {"turn": 1, "seat": 3, "text": "Mine", "report": "Mine", "version": "none",
                  "do": "preview", "correct": True}
        for route in self.twin.shared.routes:
            if route.method == "POST" and route.path.endswith(("report", "reports", "folder")):
                url = guesses(route, name, 3)[1]
                for who in self.outsiders:
                    self.twin.keep(("POST", who, url),
                                   self.twin.visitors[who].send("POST", url, fields))

    def advance(self, names):
        for name in names:
            # A master who plays cannot close a turn that waits for anybody.
            for seat in (1, 2, 4) if name == "campaign-played" else ():
                client = self.twin.seats[seat]
                listed = client.call("GET", f"/games/{name}/sheets").json
                if listed["turn"] not in [sheet["turn"] for sheet in listed["sheets"]]:
                    client.send(name, "sheet: wait")
                    await_rest(self.service)
            self.service.run("gm", name, "advance")
            await_engines(self.service)

    def play(self):
        secrets = self.secrets
        for name in CAMPAIGNS:
            self.send_sheets(name)
        self.advance([BY_HAND])
        self.report(3, secrets["report"], secrets["report's files"], markdown=bool(self.twin.side))
        self.report("gm", secrets["report"])
        for seat in 1, "all":
            self.report(seat, secrets["draft"], secrets["draft's files"])
        self.look("drafted")

        for seat in 1, "all":
            self.report(seat, "Nothing happens.", {"view.png": b"\0view"},
                        discard=list(secrets["draft's files"]))
        self.service.run("gm", BY_HAND, "release")
        await_rest(self.service)
        for seat in secrets["corrected"]:
            self.report(seat, "That was wrong.", correct=True)
        with_engines = [name for name in CAMPAIGNS if name != BY_HAND]
        self.advance(with_engines)
        for name in with_engines:
            self.post(self.twin.seats[3], name, "sheets", secrets["later files"], turn=2,
                      text=secrets["sheet"])
        self.advance(with_engines)
        self.look("released")
        for name in CAMPAIGNS:
            self.try_masters_forms(name)
            for command in "sheets", "reports":
                self.mail(name, 1, command)
