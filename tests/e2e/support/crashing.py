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

from support.api import fetch
from support.faulty_smtp import OUR_REFUSALS
from support.harness import PATIENCE, Mail, Service, Sink, free_port, wait_for

GAMES_AT_ONCE = 4
LONGEST_TEXT = 15000
YEAR = 365 * 24 * 3600
# Short games that following each mail's example brings to an end.
KINDS = [
    ("lastjump", 4, ["days=2"]),
    ("vorcept", 2, ["drones=1", "scouts=1", "vectors=0", "blocks=1", "quiet=6"]),
    ("neutronium", 2, ["universes=1"]),
]


class FlakySink(Sink):
    """
    Hangs up on the next message, before or after its final dot, or refuses it, for each fault it
    is owed. It takes no long message.
    """

    def __init__(self):
        self.owed = collections.Counter()
        super().__init__()

    def hangs_up(self, server, when):
        if not self.owed[when]:
            return False
        self.owed[when] -= 1
        server.transport.abort()
        return True

    def refusal(self, command):
        for owed in OUR_REFUSALS.values():
            if owed[0] == command and self.owed[owed]:
                self.owed[owed] -= 1
                return owed[1]
        return None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self.refusal("RCPT"):
            return refusal
        envelope.rcpt_tos.append(address)
        self.hangs_up(server, "before the dot")
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if len(Mail(envelope.content).text) > LONGEST_TEXT:
            return "552 5.3.4 Error: message file too big"
        if refusal := self.refusal("DATA"):
            return refusal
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
        self.dice, self.players_dice = random.Random(seed), random.Random(-seed)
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
        self.bystanders = self.service.new_game("bulky", "period=52w", "remind=0")
        self.bystanders_deadline = self.deadline_of("bulky")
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

    def deadline_of(self, name):
        return self.service.sql(f"SELECT date_trunc('second', deadline) FROM game"
                                f" WHERE name = '{name}'")

    def running(self):
        assert not self.failure, self.failure
        return {seat.game for seat in list(self.seats.values()) if not seat.saw_end}

    def start_game(self):
        kind, players, options = KINDS[len(self.games) % len(KINDS)]
        name = f"{kind}{len(self.games)}"
        for number in range(1, players + 1):
            seat = Seat(name, number, f"p{number}.{name}@example.test")
            self.seats[seat.address] = seat
        self.service.new_game(name, "remind=0", *options, players=players, game=kind)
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
                return attempt(self.players_dice.choice(self.daemons), *arguments)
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

    def strike_mail(self, how):
        """Faults that piled up would be one long outage, in which nothing else is at stake."""
        def has_struck():
            self.fill_tables()
            return not self.sink.owed[how]

        self.sink.owed[how] += 1
        wait_for(has_struck, "a mail to strike", 3 * PATIENCE)

    def drop_before_dot(self):
        self.strike_mail("before the dot")

    def drop_after_dot(self):
        self.strike_mail("after the dot")

    def refuse_sender(self):
        self.strike_mail(self.dice.choice(list(OUR_REFUSALS.values())))

    def restart_with_quota(self, quota):
        for daemon in self.daemons:
            daemon.settings["SMTP_DAILY_QUOTA"] = quota
            daemon.stop()
            daemon.serve()

    def spend_quota(self):
        def mail_waits():
            self.fill_tables()
            return self.service.sql(
                "SELECT 1 FROM outage WHERE cause = 'sending' AND ended_at IS NULL")

        self.restart_with_quota(1)
        wait_for(mail_waits, "mail to wait for the quota")
        self.restart_with_quota(0)

    def send_oversized(self):
        """It waits for the outcome, since two announcements that wait together become one mail."""
        def all_are_told():
            self.fill_tables()
            return all(self.times_told(address) > self.faults["send_oversized"]
                       for address in self.bystanders.values())

        self.service.run("gm", "bulky", "announce", "Hear ye. " * (LONGEST_TEXT // 8))
        wait_for(all_are_told, "the readers to hear of it", 3 * PATIENCE)

    def times_told(self, address):
        return sum("not get through" in mail.subject for mail in self.sink.distinct(address))

    def set_clock(self, seconds):
        def is_noticed():
            self.fill_tables()
            return self.service.sql(
                "SELECT 1 FROM service WHERE heartbeat_at"
                " BETWEEN service_now() - interval '1 minute' AND service_now()")

        self.service.move_clock(seconds, asleep=True)
        wait_for(is_noticed, "a daemon to notice the clock")

    def mislead_clock(self, seconds):
        """Play goes on for a few mails by the wrong clock."""
        self.set_clock(seconds)
        enough = len(self.sink.mails) + 10
        wait_for(lambda: self.fill_tables() or len(self.sink.mails) >= enough, "play to go on")
        self.set_clock(0)

    def jump_ahead(self):
        self.mislead_clock(YEAR)

    def jump_back(self):
        self.mislead_clock(-YEAR)

    def redeliver(self):
        wait_for(lambda: self.delivered, "a first reply")
        self.insist(self.deliver, *self.dice.choice(self.delivered[-20:]))

    def rage(self, faults):
        kinds = [self.kill_daemon, self.crash_database, self.drop_before_dot, self.drop_after_dot,
                 self.redeliver, self.refuse_sender, self.spend_quota, self.send_oversized,
                 self.jump_ahead, self.jump_back]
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
