"""A game on a clock that the test controls."""

import time
from datetime import datetime, timezone

from support.harness import wait_for


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=timezone.utc).timestamp()


def await_rest(service):
    """Waits until no bot, digest or deadline is due in any game, and the mail is out."""
    busy = "SELECT count(*) FROM game WHERE due_at <= service_now() OR bots_due_at IS NOT NULL"
    wait_for(lambda: service.sql(busy) == "0", "the scheduler and the bots")
    service.drain()


class ClockedGame:
    """Times are UTC, written as "2031-03-29 12:00"."""

    def __init__(self, service, sink, start, *options, players=4, bots=0, flags=(),
                 game="lastjump"):
        self.service, self.sink = service, sink
        service.init("--smtp", sink.url, *flags)
        service.serve()
        self.at(start)
        self.players = service.new_game("saga", *options, players=players, bots=bots, game=game)
        self.rest()

    def at(self, when, asleep=False):
        self.service.move_clock(moment(when) - time.time() + 1, asleep)
        self.rest()

    def rest(self):
        """Waits until the scheduler and the bots have nothing left to do, and the mail is out."""
        wait_for(
            lambda: self.service.sql(
                "SELECT count(*) FROM service WHERE heartbeat_at > service_now() - interval '1 min'"
                " AND NOT EXISTS (SELECT FROM game"
                " WHERE due_at <= service_now() OR bots_due_at IS NOT NULL)"
            ) == "1",
            "the scheduler",
        )
        if self.sink:
            self.service.drain()

    def column(self, expression):
        return self.service.sql(f"SELECT {expression} FROM game")

    @property
    def phase(self):
        return int(self.column("phase_id"))

    @property
    def deadline(self):
        return self.column("to_char(deadline AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI')")

    def entries(self, kind):
        return int(self.service.sql(
            f"SELECT count(*) FROM record WHERE entry::jsonb ->> 'kind' = '{kind}'"
        ))

    def mails(self, seat):
        return self.sink.to(self.players[seat])

    def last(self, seat):
        return self.mails(seat)[-1]

    def send(self, seat, text):
        """Replies to the seat's latest mail, and returns what that brings them."""
        before = len(self.mails(seat))
        self.service.ingest(self.last(seat).reply(text, headers={"Date": None}))
        self.rest()
        return self.mails(seat)[before:]

    def gm(self, *words, status=0):
        answer = self.service.run("gm", "saga", *words, status=status)
        self.rest()
        return answer
