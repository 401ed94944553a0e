"""A game of Mafia whose players and moderator answer by mail."""

import re

from support.harness import MASTER, wait_for

ANSWERS = ("Orders received", "Answer to your message", "Message refused", "Please confirm",
           "Where shall your text go?")


class Table:
    def __init__(self, service, name, *options, players=7, bots=0):
        self.service, self.name = service, name
        self.players = service.new_game(name, *options, players=players, bots=bots, game="mafia")
        self.addresses = {**self.players, "gm": MASTER}

    def column(self, expression):
        return self.service.sql(f"SELECT {expression} FROM game WHERE name = '{self.name}'")

    def rest(self):
        """Waits until the scheduler and the bots have nothing left to do, and the mail is out."""
        busy = "coalesce(due_at <= service_now(), false) OR bots_due_at IS NOT NULL"
        wait_for(lambda: self.column(busy) == "f", "the scheduler")
        self.service.drain()

    def mails(self, who):
        self.rest()
        mails = self.service.sink.to(self.addresses[who])
        return [mail for mail in mails if mail.subject.startswith(f"{self.name}:")]

    def heard(self, who):
        return " ".join(" ".join(mail.text for mail in self.mails(who)).split())

    def send(self, who, text):
        """Replies to the latest mail, and returns the answer; a post has none."""
        before = self.mails(who)
        self.service.ingest(before[-1].reply(text))
        return next((
            mail for mail in self.mails(who)[len(before):]
            if any(word in mail.subject for word in ANSWERS)
        ), None)

    def order(self, who, text):
        answer = self.send(who, text)
        assert not answer or not re.search("refused|Where shall", answer.subject), answer.text
        return answer

    def refusal(self, who, text):
        answer = self.send(who, text)
        assert "refused" in answer.subject.lower(), answer.text
        return " ".join(answer.text.split())

    def gm(self, *words, status=0):
        return self.service.run("gm", self.name, *words, status=status)

    @property
    def facts(self):
        self.rest()
        return self.service.facts(self.name)

    def holders(self, role):
        facts = self.facts
        return [seat for seat in self.players if facts[f"role {seat}"] == role]

    def verify(self, folder):
        export = folder / f"{self.name}.jsonl"
        export.write_text(self.service.run("export", self.name))
        return self.service.run("verify", export)


SEANCE = """\
title = The séance
roles = closed

[team Guests]
wins = moderator

[role Medium]
team = Guests
text = You hear <b>voices</b> & {{them}} {seat}.
abilities = Зов

[role Guest]
team = Guests
count = rest

[channel Parlour]
members = everyone

[channel Attic]
members = Medium

[ability Зов]
does = free text

[phase Evening]
period = 3 hours
"""
