"""A game from `new` to its end, with nothing but mail."""

import pytest
from support.harness import ADDRESS, MASTER, write_mail


@pytest.fixture(scope="module")
def settings():
    return {"GAMES_CREATORS": f"masters, {MASTER}"}


@pytest.fixture
def post(served):
    return Post(served)


class Post:
    def __init__(self, service):
        self.service, self.sink = service, service.sink

    def deliver(self, raw, reader, subject):
        self.service.drain()
        self.sink.taken[reader] = len(self.sink.to(reader))
        self.service.ingest(raw)
        return self.sink.next(reader, subject)

    def write(self, sender, text, subject=""):
        return self.deliver(write_mail(text, sender), sender, subject)

    def answer(self, mail, text, subject=""):
        return self.deliver(mail.reply(text), mail.to, subject)

    def confirmed(self, sender, text):
        return self.answer(self.write(sender, text, "Please confirm"), "yes", "Answer")


def test_a_game_is_created_filled_played_and_ended(post, name):
    sink = post.sink
    ann, bo, fan = (f"{nick}.{name}@example.test" for nick in ("ann", "bo", "fan"))

    question = post.write(MASTER, f"new lastjump {name} settle=0 days=1 entry=open",
                          "Please confirm")
    assert "no game named" in post.service.run("gm", name, "status", status=1)
    master = post.answer(question, "yes", "Answer")

    post.answer(master, f"invite {ann}\nbot\nbot", "Answer")
    invitation = sink.next(ann, "invited")
    assert invitation.message["List-Unsubscribe"]
    assert "as ann" in post.answer(invitation, "Yes please", "Answer").text
    assert "4 to 9 players" in post.answer(master, "start", "refused").text

    assert "taken" in post.write(bo, f"join {name} as ANN", "refused").text
    assert name in post.write(bo, "games").text
    post.confirmed(bo, f"Hello!\njoin {name.upper()} as Bo")
    post.confirmed(fan, f"watch {name}")
    post.answer(master, "start", "Answer")

    watched = sink.next(fan, "Day 1, action")
    assert watched.message["List-Unsubscribe"] and "Your secrets" not in watched.text
    assert "Only a player" in post.answer(watched, "go war", "refused").text
    assert "already started" in post.write(fan, f"join {name} as fan", "refused").text
    for phase in ("action", "crisis"):
        for turn in [sink.next(player, f"Day 1, {phase}") for player in (ann, bo)]:
            post.service.ingest(turn.reply("pass"))
    for reader in (ann, bo, fan, MASTER):
        assert "cyborgs" in sink.next(reader, "ended on day 1").text


def test_a_game_master_commands_by_mail_and_a_stale_command_does_nothing(post, name):
    players = post.service.new_game(name)
    summary = post.sink.next(MASTER, f"{name}: Day 1, action")
    assert "loyalty 1 = " in post.answer(summary, "facts", "Answer").text
    post.answer(summary, "announce Be kind.", "Answer")
    assert "Be kind." in post.sink.next(players[2], "From the game master").text
    assert "must be the last" in post.answer(summary, "advance; nudge", "refused").text
    assert "sole game master" in post.answer(summary, f"master {players[1]}", "refused").text
    assert "no winner" in post.answer(summary, "finish", "confirm").text
    post.answer(summary, "advance", "Answer")
    assert "has passed" in post.answer(summary, "advance", "refused").text
    assert post.service.facts(name)["phase"] == "crisis"


def test_the_services_own_mailbox_can_be_the_game_master(post, name):
    master = post.confirmed(ADDRESS, f"new lastjump {name}")
    post.service.ingest(master.raw)
    assert "bot1" in post.answer(master, "bot", "Answer").text


def test_only_those_whom_the_operator_allows_create_games(post, name):
    assert "not allowed" in post.write("eve@example.test", f"new lastjump {name}").text


def test_anyone_can_ask_for_help_and_the_rules(post):
    asker = "reader@example.test"
    answer = post.deliver(write_mail("", asker, subject="Help"), asker, "")
    assert "join NAME as NICK" in answer.text
    assert "navigation" in post.write(asker, "rules lastjump").text


def test_alias_timezone_and_resign(post, name):
    players = post.service.new_game(name)
    turn = post.sink.next(players[1], "Day 1")
    assert "JST" in post.answer(turn, "timezone asia/tokyo").text

    post.answer(post.answer(turn, "alias Desk@example.test", "confirm"), "yes", "Answer")
    post.answer(post.sink.next("desk@example.test", "confirm"), "yes", "Answer")
    receipt = post.deliver(turn.reply("go war", "desk@example.test"), players[1], "")
    assert receipt.sheet == "go war"

    assert "said no" in post.answer(post.answer(turn, "resign", "confirm"), "no").text
    assert not post.answer(post.answer(turn, "resign", "confirm"), "yes", "Answer").key
    assert "p1 has resigned" in post.sink.next(MASTER, f"{name}: A player has left").text
    assert "not valid" in post.answer(turn, "status").text


def test_stop_ends_all_mail(post, name):
    leaver = post.service.new_game(name)[1]
    post.confirmed(leaver, "stop")
    post.service.run("gm", name, "advance")
    post.service.new_game(f"{name}b", start=False)
    assert "no mail" in post.service.run("gm", f"{name}b", "invite", leaver, status=1)
    post.service.drain()
    assert not post.sink.unread(leaver)


def test_the_operator_gives_a_game_a_new_master(post, name):
    leaver = f"{name}@example.test"
    post.service.run("new", "lastjump", name, "--gm", leaver)
    post.confirmed(leaver, "stop")
    assert "no game master left" in post.service.run("gm", name, "bot", status=1)
    post.service.run("gm", name, "master", MASTER)
    assert "bot1" in post.service.run("gm", name, "bot")
