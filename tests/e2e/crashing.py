"""Two daemons on one database, players who keep trying, and the faults that befall them all."""

import collections
import http.client
import json
import os
import random
import re
import signal
import smtplib
import threading
import time
from dataclasses import dataclass, field

from api import fetch
from harness import PATIENCE, Service, Sink, free_port, wait_for

GAMES_AT_ONCE = 4
# Short games that following each mail's example brings to an end.
KINDS = [
    ("lastjump", 4, ["days=2"]),
    ("vorcept", 2, ["drones=1", "scouts=1", "vectors=0", "blocks=1", "quiet=6"]),
    ("neutronium", 2, ["universes=1"]),
]


class FlakySink(Sink):
    """Hangs up on the next message, before or after its final dot, for each fault it is owed."""

    def __init__(self):
        self.owed = collections.Counter()
        super().__init__()

    def hangs_up(self, server, when):
        if not self.owed[when]:
            return False
        self.owed[when] -= 1
        server.transport.abort()
        return True

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        self.hangs_up(server, "before the dot")
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        answer = await super().handle_DATA(server, session, envelope)
        self.hangs_up(server, "after the dot")
        return answer

    def distinct(self, address):
        return list({mail.message["Message-ID"]: mail for mail in self.to(address)}.values())


@dataclass
class Seat:
    game: str
    number: int
    address: str
    token: str = None
    answered: set = field(default_factory=set)
    orders: list = field(default_factory=list)
    by_mail: int = 0
    api_receipts: list = field(default_factory=list)
    saw_end: bool = False


class Storm:
    def __init__(self, folder, seed):
        self.dice, self.whim = random.Random(seed), random.Random(-seed)
        self.sink = FlakySink()
        self.daemons = [Service(folder), Service(folder)]
        for daemon in self.daemons:
            daemon.lmtp, daemon.web = free_port(), free_port()
            daemon.settings = {"LMTP_LISTEN": f"127.0.0.1:{daemon.lmtp}", "WEB_PORT": daemon.web,
                               "LIMITS_ANSWERS_PER_HOUR": 100000}
        self.service = self.daemons[0]
        self.seats, self.delivered = {}, []
        self.faults = collections.Counter()
        self.failure = None
        self.closing = threading.Event()
        self.players = threading.Thread(target=self.play)

    def open(self):
        self.service.init("--smtp", self.sink.url)
        for daemon in self.daemons:
            daemon.serve()
        self.players.start()

    def close(self):
        self.closing.set()
        if self.players.is_alive():
            self.players.join()
        self.sink.stop()
        for daemon in self.daemons:
            daemon.close()

    @property
    def games(self):
        return sorted({seat.game for seat in list(self.seats.values())})

    def running(self):
        assert not self.failure, self.failure
        return {seat.game for seat in list(self.seats.values()) if not seat.saw_end}

    def start_game(self):
        kind, players, options = KINDS[len(self.games) % len(KINDS)]
        name = f"{kind}{len(self.games)}"
        for number in range(1, players + 1):
            seat = Seat(name, number, f"p{number}.{name}@example.test")
            self.seats[seat.address] = seat
        self.service.new_game(name, "recovery=0", "remind=0", *options, players=players, game=kind)
        # A turn's second half is asked for only by a mailed receipt.
        if kind != "vorcept":
            seat.token = self.service.run("token", seat.address).strip()

    def fill_tables(self):
        while len(self.running()) < GAMES_AT_ONCE:
            self.start_game()

    # The players, in a thread of their own.

    def play(self):
        read = 0
        try:
            while not self.closing.wait(0.01):
                for mail in self.sink.mails[read:]:
                    read += 1
                    if mail.to in self.seats:
                        self.answer(self.seats[mail.to], mail)
        except Exception as error:
            self.failure = error

    def answer(self, seat, mail):
        assert "refused" not in mail.subject, mail.text
        seat.saw_end |= "[[seed:" in mail.text
        if not mail.example or (mail.key, mail.example) in seat.answered:
            return
        seat.answered.add((mail.key, mail.example))
        seat.orders.append(mail.example)
        if seat.token:
            path = f"/api/games/{seat.game}"
            phase = self.insist(self.call, seat, "GET", path, None)["phase_id"]
            body = {"phase_id": phase, "orders": mail.example, "request_id": str(len(seat.orders))}
            answer = self.insist(self.call, seat, "POST", f"{path}/orders", json.dumps(body))
            seat.api_receipts.append(answer["receipt"])
        else:
            seat.by_mail += 1
            letter = (mail.to, str(mail.message["Reply-To"]), mail.reply(mail.example))
            self.insist(self.deliver, *letter)
            self.delivered.append(letter)

    def insist(self, attempt, *arguments):
        """Tries either daemon until one acknowledges, as a mail server or a bot would."""
        def probe():
            try:
                return attempt(self.whim.choice(self.daemons), *arguments)
            except smtplib.SMTPResponseException as refusal:
                assert refusal.smtp_code < 500, refusal
            except (OSError, http.client.HTTPException):
                pass
            return self.closing.is_set()
        return wait_for(probe, "a daemon to acknowledge", 3 * PATIENCE)

    @staticmethod
    def deliver(daemon, sender, recipient, raw):
        with smtplib.LMTP("127.0.0.1", daemon.lmtp, "mx.test", timeout=PATIENCE) as client:
            client.sendmail(sender, recipient, raw)
        return True

    @staticmethod
    def call(daemon, seat, method, path, body):
        response = fetch(daemon.web, method, path, body, {"Authorization": f"Bearer {seat.token}"})
        assert response.status in (200, 503), response.text
        return response.status == 200 and json.loads(response.text)

    # The faults.

    def kill_daemon(self):
        daemon = self.dice.choice(self.daemons)
        daemon.stop(signal.SIGKILL)
        daemon.serve()

    def postmaster(self):
        """Its process id once it is ready, or None."""
        try:
            lines = (self.service.folder / "db/data/postmaster.pid").read_text().splitlines()
        except FileNotFoundError:
            return None
        return int(lines[0]) if lines[7:] and lines[7].startswith("ready") else None

    def crash_database(self):
        """SIGQUIT is PostgreSQL's immediate mode. The daemons start it again themselves."""
        before = wait_for(self.postmaster, "PostgreSQL to be ready")
        os.kill(before, signal.SIGQUIT)
        wait_for(lambda: self.postmaster() not in (None, before), "PostgreSQL to come back")

    def drop_connection(self, when):
        """Hang-ups that piled up would be one long outage, in which nothing else is at stake."""
        def has_struck():
            self.fill_tables()
            return not self.sink.owed[when]

        self.sink.owed[when] += 1
        wait_for(has_struck, "a mail to hang up on", 3 * PATIENCE)

    def drop_before_dot(self):
        self.drop_connection("before the dot")

    def drop_after_dot(self):
        self.drop_connection("after the dot")

    def redeliver(self):
        wait_for(lambda: self.delivered, "a first reply")
        self.insist(self.deliver, *self.dice.choice(self.delivered[-20:]))

    def rage(self, faults):
        kinds = [self.kill_daemon, self.crash_database, self.drop_before_dot, self.drop_after_dot,
                 self.redeliver]
        for number in range(faults):
            self.fill_tables()
            if number % len(kinds) == 0:
                self.dice.shuffle(kinds)
            # Only to vary the moment at which the fault strikes.
            time.sleep(self.dice.uniform(0, 0.4))
            fault = kinds[number % len(kinds)]
            fault()
            self.faults[fault.__name__] += 1
        wait_for(lambda: not self.running(), "the games to end", 4 * PATIENCE)
        unjudged = "SELECT count(*) FROM inbox WHERE outcome IS NULL"
        wait_for(lambda: self.service.sql(unjudged) == "0", "the inbox to empty")
        self.service.drain()


def heads_in(mails):
    """The phases whose turn mail is among these."""
    texts = (re.sub(r"\s", "", mail.text) for mail in mails)
    return {int(phase) for text in texts for phase in re.findall(r"\[\[head:\w+:(\d+):", text)}
