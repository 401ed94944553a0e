"""
Whatever happens to a game while a reply is on its way, it reaches only those whom the mail that it
answers gave its writer to expect, and one that reaches nobody comes back with its text.
READERS_SEEDS=N tries N seeds.
"""

import os
import random
import re
from collections import Counter

import pytest
from support.harness import free_port
from support.talkers import NICKS, Talkers, flat, is_thread

STEPS = 25  # before the backup, after it, and after the restore
EVERYONE = None


class Model:
    """Knows the roles from the game master's facts, and the readers from the mails' own words."""

    def __init__(self, game, seed):
        self.game, self.chance = game, random.Random(seed)
        self.seated = list(NICKS)
        self.expectations = []  # a mail, what to write above the text, and who may then read it
        self.mails_seen = len(game.sink.mails)
        self.outcomes = Counter()
        self.look(0)

    def look(self, first_mail):
        facts = self.game.service.facts(self.game.name)
        seats = dict(enumerate(self.seated, 1))
        self.dead = {seats[int(seat)] for seat in re.findall(r"\d+", facts.get("dead", ""))}
        self.wolves = {nick for seat, nick in seats.items()
                       if facts[f"role {seat}"] == "Werewolf"} - self.dead
        self.note_mails(first_mail)

    def note_mails(self, first):
        for mail in self.game.sink.mails[first:]:
            nick = mail.to.partition(".")[0]
            if nick in self.seated:
                self.expectations += [(mail, *each) for each in self.ways_to_answer(mail, nick)]
        self.mails_seen = len(self.game.sink.mails)

    def ways_to_answer(self, mail, nick):
        text = flat(mail)
        if is_thread(mail):
            named = re.search(r"Only (.*?) will (get|read) what you write", text)
            yield "", EVERYONE if "Everyone in the game will read" in text else {
                nick, *re.findall(r"\w+", named[1] if named else "")}
        elif re.search(r": (Day|Night) \d", mail.subject):
            yield "say ", self.dead if nick in self.dead else EVERYONE
            if nick in self.wolves:
                yield "team ", self.wolves
            seats = self.chance.sample(range(1, 9), 2)
            yield "tell {}, {}: ".format(*seats), {nick, *(self.seated[each - 1] for each in seats)}

    def any_seat(self, nicks):
        return self.seated.index(self.chance.choice(sorted(nicks))) + 1

    def change(self):
        living = sorted(set(self.seated) - self.dead)
        villagers = sorted(set(living) - self.wolves)
        seat = self.chance.randrange(8)
        newcomer = f"new{self.mails_seen}"
        commands = [f"replace {seat + 1} {newcomer}.{self.game.name}@example.test as {newcomer}"]
        if len(villagers) > len(self.wolves) + 2:
            commands += ["advance", f"kill {self.chance.choice(villagers)}",
                         f"set role {self.any_seat(villagers)} = Werewolf"]
        if len(self.wolves) > 1:
            commands += [f"kill {self.chance.choice(sorted(self.wolves))}",
                         f"set role {self.any_seat(self.wolves)} = Villager"]
        if self.dead and len(villagers) > len(self.wolves) + 1:
            commands += [f"revive {self.chance.choice(sorted(self.dead))}"]
        if self.game.service.sql("SELECT follows FROM phase ORDER BY id DESC LIMIT 1"):
            commands += ["rollback"]
        command = self.chance.choice(commands)
        self.game.gm(command)
        if command.startswith("replace"):
            self.seated[seat] = newcomer
        self.look(self.mails_seen)

    def send(self, mail, text, token, expected):
        posts, answer = self.game.reply(mail, text)
        if answer and "restored" in flat(answer) and "confirm" in answer.subject:
            posts, answer = self.game.reply(answer, "yes")
        for _, _, seats in posts:
            readers = {self.seated[seat - 1] for seat in seats}
            assert expected is EVERYONE or (seats and readers <= expected), (text, mail.text)
        self.outcomes["posted" if posts else "held"] += 1
        if not posts and mail.to.partition(".")[0] in self.seated:
            assert token in flat(answer), answer.text
        return answer

    def write(self, number):
        narrow = [each for each in self.expectations if each[2] is not EVERYONE]
        pool = self.chance.choice([self.expectations, narrow, narrow[-30:]])
        kind = self.chance.choice(sorted({each[1][:4] for each in pool}))
        mail, opening, expected = self.chance.choice([each for each in pool if each[1][:4] == kind])
        token = f"Remark number {number} of mine"
        answer = self.send(mail, opening + token, token, expected)
        offers = re.findall(r"“(\w+)” sends it only to ([^.]*)\.", flat(answer)) if answer else []
        if offers:
            word, named = self.chance.choice(offers)
            if self.chance.random() < 0.5:
                self.note_mails(self.mails_seen)
                self.change()
            self.send(answer, word, token, {mail.to.partition(".")[0], *re.findall(r"\w+", named)})
        self.note_mails(self.mails_seen)

    def play(self, first):
        for number in range(first, first + STEPS):
            self.change() if self.chance.random() < 0.25 else self.write(number)


@pytest.mark.parametrize("seed", range(int(os.environ.get("READERS_SEEDS", 1))))
def test_a_reply_never_reaches_anyone_unexpected(service, sink, tmp_path, seed):
    service.sink = sink
    service.settings.update(LMTP_LISTEN=f"127.0.0.1:{free_port()}", LIMITS_ANSWERS_PER_HOUR=1000)
    service.init("--smtp", sink.url)
    service.serve()
    model = Model(Talkers(service, "moon"), seed)
    model.play(0)
    service.run("backup", tmp_path / "backup")
    seated = list(model.seated)
    model.play(STEPS)

    service.stop()
    service.folder = tmp_path / "restored"
    service.run("restore", tmp_path / "backup")
    service.serve()
    model.game.gm("resume")
    model.seated = seated
    model.look(model.mails_seen)
    model.play(2 * STEPS)
    assert model.outcomes["posted"] > 10 and model.outcomes["held"] > 10, model.outcomes
