"""Games of werewolf that talk by mail, on a clock that stands still between the test's steps."""

import re
import smtplib

from support.clocked_game import moment
from support.harness import ADDRESS, MASTER, PATIENCE, free_port, wait_for

START = moment("2031-01-06 08:00")
HOUR = 3600

AT_REST = (
    "SELECT NOT EXISTS (SELECT FROM inbox WHERE outcome IS NULL)"
    " AND NOT EXISTS (SELECT FROM game WHERE due_at <= service_now())"
    " AND NOT EXISTS (SELECT FROM outbox WHERE outcome IS NULL"
    "  AND (attempts > 0 OR NOT is_held OR due_at <= service_now()))"
)


class TalkingGame:
    """Times are in hours from the start. Seats are numbered, and "gm" is the game master."""

    def __init__(self, service, sink, *options, players=8, **settings):
        self.service, self.sink, self.port = service, sink, free_port()
        service.settings.update(LMTP_LISTEN=f"127.0.0.1:{self.port}", **settings)
        service.init("--smtp", sink.url)
        service.serve()
        self.stop_clock_at(START)
        self.addresses = {seat: f"p{seat}@example.test" for seat in range(1, players + 1)}
        service.run(
            "new", "mafia", "moon", "--gm", MASTER, "setup=werewolf", "seed=1", "seating=listed",
            *options, *(f"--player=p{seat}={to}" for seat, to in self.addresses.items()), "--start",
        )
        facts = service.facts("moon")
        self.wolves = [seat for seat in self.addresses if facts[f"role {seat}"] == "Werewolf"]
        self.others = [seat for seat in self.addresses if seat not in self.wolves]
        self.addresses["gm"] = MASTER
        self.rest()

    def stop_clock_at(self, time):
        self.service.sql(
            "CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS"
            f" $$ SELECT to_timestamp({time}) $$; UPDATE service SET heartbeat_at = service_now();"
            " NOTIFY turnpost_clock; NOTIFY turnpost_outbox")
        self.now = time

    def rest(self):
        wait_for(lambda: self.service.sql(AT_REST) == "t", "the service to rest")

    def run_to(self, hour):
        """Stops on the way whenever something falls due, so that each mail has its true time."""
        self.rest()
        while self.now < START + hour * HOUR:
            due = self.service.sql("SELECT ceil(extract(epoch FROM min(due_at))) FROM game")
            self.stop_clock_at(min(float(due or "inf"), START + hour * HOUR))
            self.rest()

    def mails(self, who, subject=""):
        return [mail for mail in self.sink.to(self.addresses[who]) if subject in mail.subject]

    def deliver(self, sender, recipient, raw):
        with smtplib.LMTP("127.0.0.1", self.port, "mx.test", timeout=PATIENCE) as client:
            client.sendmail(sender, recipient, raw)
        self.rest()

    def reply(self, mail, text):
        self.deliver(mail.to, str(mail.message["Reply-To"] or ADDRESS),
                     mail.reply(text, headers={"Date": None}))

    def send(self, who, text):
        """Replies to the latest turn mail."""
        turns = [mail for mail in self.mails(who) if re.search(r": (Day|Night) \d", mail.subject)]
        self.reply(turns[-1], text)


def hour_of(mail):
    return (mail.message["Date"].datetime.timestamp() - START) / HOUR
