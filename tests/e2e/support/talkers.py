"""A game of werewolf whose people reply to any of their mails, through LMTP for speed."""

import json
import re
import smtplib

from support.harness import MASTER, PATIENCE, wait_for

AT_REST = (
    "SELECT NOT EXISTS (SELECT FROM inbox WHERE outcome IS NULL)"
    " AND NOT EXISTS (SELECT FROM game WHERE due_at <= service_now())"
    " AND NOT EXISTS (SELECT FROM outbox WHERE outcome IS NULL)"
)
NICKS = "ann bob cat dan eve finn gus ida".split()


def flat(mail):
    return " ".join(mail.text.split())


def is_thread(mail):
    return bool(re.search("what you write here|but not write|no longer write", flat(mail)))


class Talkers:
    """People are known by nickname, and the game master as "gm"."""

    game = "mafia"
    usual_options = ["setup=werewolf"]
    nicks = NICKS

    def __init__(self, service, name, *options, start=True):
        self.service, self.sink, self.name = service, service.sink, name
        self.addresses = {nick: f"{nick}.{name}@example.test" for nick in self.nicks}
        service.run(
            "new", self.game, name, "--gm", MASTER, *self.usual_options, "digest=0",
            *["seating=listed"] * ("seating=drawn" not in options),
            *options, *["seed=1"] * ("blind=on" not in options), *["--start"] * start,
            *(f"--player={nick}={address}" for nick, address in self.addresses.items()),
        )
        self.addresses["gm"] = MASTER
        self.rest()

    def rest(self):
        wait_for(lambda: self.service.sql(AT_REST) == "t", "the service to rest")

    def gm(self, command):
        self.service.run("gm", self.name, command)
        self.rest()

    def holders(self, role):
        facts = self.service.facts(self.name)
        return [nick for seat, nick in enumerate(NICKS, 1) if facts[f"role {seat}"] == role]

    def mails(self, who):
        return [mail for mail in self.sink.to(self.addresses[who]) if self.name in mail.subject]

    def turn(self, who):
        return [mail for mail in self.mails(who)
                if re.search(r": (Day|Night) \d", mail.subject)][-1]

    def thread(self, who, words):
        """The latest mail of a conversation that holds these words."""
        return [mail for mail in self.mails(who) if is_thread(mail) and words in flat(mail)][-1]

    def posts(self, after=0):
        """Each as (conversation, text, the seats that hear it); none stands for everyone."""
        rows = json.loads(self.service.sql(
            "SELECT coalesce(json_agg(json_build_array(conversation,"
            " message::json #>> '{with,text}', audience) ORDER BY number), '[]')"
            " FROM event JOIN game ON game.id = game_id"
            f" WHERE name = '{self.name}' AND conversation IS NOT NULL"))
        return [(name, text, {seat for seat, bit in enumerate(audience[2:], 1) if bit == "1"})
                for name, text, audience in rows[after:]]

    def files(self):
        """The names of the game's files that have been posted."""
        return self.service.sql(
            "SELECT file.name FROM file JOIN game ON game.id = game_id"
            f" WHERE game.name = '{self.name}' AND purpose = 'talk' ORDER BY after_event, 1"
        ).splitlines()

    def deliver(self, reader, recipient, raw):
        """Returns the new posts, and the reader's answer or None."""
        posts, mails = len(self.posts()), len(self.sink.to(reader))
        host, port = self.service.settings["LMTP_LISTEN"].split(":")
        with smtplib.LMTP(host, int(port), "mx.test", timeout=PATIENCE) as client:
            client.sendmail(reader, recipient, raw)
        self.rest()
        answers = [mail for mail in self.sink.to(reader)[mails:]
                   if mail.message["Auto-Submitted"] == "auto-replied"]
        assert len(answers) <= 1 and not any("⟦" in mail.text for mail in answers)
        return self.posts(posts), answers[0] if answers else None

    def reply(self, mail, text, sender=None, headers=None):
        return self.deliver(mail.to, str(mail.message["Reply-To"]),
                            mail.reply(text, sender, headers={"Date": None, **(headers or {})}))

    def posted(self, mail, text):
        """The conversation and the text of the one post that a reply makes, with no answer."""
        posts, answer = self.reply(mail, text)
        assert not answer, answer.text
        (post,) = posts
        return post[:2]

    def answer(self, mail, text, **options):
        """The answer to a reply that posts nothing."""
        posts, answer = self.reply(mail, text, **options)
        assert not posts and answer, (text, posts)
        return answer
