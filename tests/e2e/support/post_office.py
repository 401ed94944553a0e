"""People who write to a running service by mail, and read what comes back."""

import re

from support.clocked_game import await_rest
from support.harness import MASTER, write_mail
from support.mafia_table import ANSWERS


def words(mail):
    """The text on one line, without its key, whose random letters can spell anything."""
    return " ".join(re.sub(r"(?s)\[\[\w+:.*?\]\]", "", mail.text).split())


class PostOffice:
    def __init__(self, service, sink=None):
        self.service, self.sink = service, sink or service.sink

    def mails(self, address, game=None):
        await_rest(self.service)
        mails = self.sink.to(address)
        return [mail for mail in mails if not game or mail.subject.startswith(f"{game}:")]

    def latest(self, address, game=None):
        return self.mails(address, game)[-1]

    def heard(self, address, game=None):
        return " ".join(map(words, self.mails(address, game)))

    def deliver(self, raw, reader):
        """Returns the answer, or None if none came."""
        before = len(self.mails(reader))
        self.service.ingest(raw)
        new = self.mails(reader)[before:]
        return next((mail for mail in new[::-1] if any(s in mail.subject for s in ANSWERS)), None)

    def reply(self, mail, text, sender=None, headers=None):
        return self.deliver(mail.reply(text, sender, headers={"Date": None, **(headers or {})}),
                            mail.to)

    def do(self, mail, text):
        answer = self.reply(mail, text)
        assert not answer or not re.search("refused|confirm|Where", answer.subject), answer.text
        return answer

    def refusal(self, mail, text):
        answer = self.reply(mail, text)
        assert "refused" in answer.subject, answer.text
        return words(answer)

    def write(self, sender, text):
        """A fresh mail, and the yes that it may need."""
        answer = self.deliver(write_mail(text, sender), sender)
        return self.reply(answer, "yes") if "confirm" in answer.subject else answer

    def master(self, game):
        return self.latest(MASTER, game)
