"""Talk that crosses an intervention, and what is left to the dead."""

from support.dashboard import Dashboard, controls
from support.harness import MASTER
from support.harness import free_port
from support.mafia_table import SEANCE, Table
from support.pages import signed_in
from support.post_office import PostOffice

HELD = "Who would read this may have changed"


def send_late(table, mail, text, seat):
    """Replies to an earlier mail, and returns the answer's words."""
    table.service.ingest(mail.reply(text))
    return " ".join(table.mails(seat)[-1].text.split())


def test_talk_for_the_graveyard_does_not_outlive_a_revival(served, name):
    table = Table(served, name)
    ghost, other, *_ = table.holders("Citizen")
    table.gm(f"kill {ghost}")
    while_dead = table.mails(ghost)[-1]
    table.gm(f"revive {ghost}")

    assert HELD in send_late(table, while_dead, "say All: I saw the killer", ghost)
    table.service.ingest(table.send(ghost, "say Good to be back").reply("yes"))
    table.order(other, "say Welcome")
    table.gm("advance")
    table.order(ghost, "say Good night")
    assert HELD in send_late(table, while_dead, "say The killer, I said", ghost)
    heard = table.heard(other)
    assert "killer" not in heard and "heard by everyone again" not in heard
    assert "| Good to be back" in heard and "Good night" in heard


def test_talk_for_the_graveyard_does_not_outlive_a_rollback(served, name):
    table = Table(served, name)
    ghost, other, *_ = table.holders("Citizen")
    table.gm(f"kill {ghost}; advance")
    while_dead = table.mails(ghost)[-1]
    browser = signed_in(served, table.players[ghost])
    page = browser.get(f"/games/{name}")
    table.gm("rollback")

    assert HELD in send_late(table, while_dead, "say I saw the killer", ghost)
    refreshed = browser.play(page, "typed", typed="status", talk="The killer is near")
    assert refreshed.phase != page.phase
    refused = browser.play(refreshed, "talk")
    assert refused.status == 422 and refused.one(id="talk").text == "The killer is near"
    assert browser.play(refused, "talk", talk="Good morning").status == 200
    assert "killer" not in table.heard(other) and "Good morning" in table.heard(other)


def test_talk_for_the_graveyard_does_not_outlive_a_restore(served, name, service, tmp_path):
    table = Table(served, name)
    ghost, *_ = table.holders("Citizen")
    served.run("backup", tmp_path / "backup")
    table.gm(f"advance; kill {ghost}")
    while_dead = table.mails(ghost)[-1]
    service.run("restore", tmp_path / "backup")
    service.run("gm", name, "resume")
    service.settings["WEB_PORT"] = free_port()
    service.serve()

    post = PostOffice(service, served.sink)
    for text, word in ("say I saw the killer", "no"), ("say Here I am", "table"):
        post.reply(post.reply(post.reply(while_dead, text), "yes"), word)
    history = service.run("gm", name, "history")
    assert "killer" not in history and "Here I am" in history


def test_talk_for_one_channel_does_not_follow_a_convert_into_another(served, name, tmp_path):
    path = tmp_path / "seance.txt"
    path.write_text(SEANCE.replace("members = everyone", "members = Guest"))
    table = Table(served, name, f"setup={path}", players=3)
    (medium,), (guest, _) = table.holders("Medium"), table.holders("Guest")
    table.gm(f"set role {guest} = Medium")

    assert HELD in table.send(guest, "team Let us fool her").text
    table.order(guest, "team attic: Hello, colleague")
    assert "fool" not in table.heard(medium) and "Hello, colleague" in table.heard(medium)


def test_a_master_whose_seat_is_dead_cannot_write_to_the_living(served, name):
    served.new_game(name, "blind=on", f"--player=boss={MASTER}", players=6, game="mafia")
    players = [signed_in(served, f"p{seat}.{name}@example.test") for seat in range(2, 7)]
    dashboard = Dashboard(served, name)
    assert "announce" in controls(dashboard.get()) and dashboard.get().one(id="order-ballot")
    served.run("gm", name, "announce Good luck")
    for player in players[:4]:
        player.play(player.get(f"/games/{name}"), "typed", typed="vote boss")
    assert served.facts(name)["dead"] == "1"

    for command in "announce It is p2", "tell p3 It is p2", "ballot: Is it p2?":
        assert "no voice" in served.run("gm", name, command, status=1)
    assert "announce" not in controls(dashboard.get())
    assert not dashboard.get().one(id="order-ballot")
    served.run("gm", name, "extend 1h")
    served.run("gm", name, "finish")
    served.run("gm", name, "announce Well played")


def test_a_dead_seat_is_not_vacant(served, name):
    table = Table(served, name, "entry=open")
    first, second, *_ = table.holders("Citizen")
    for seat in first, second:
        served.ingest(table.order(seat, "resign").reply("yes"))
    browser = signed_in(served, f"onlooker.{name}@example.test")

    def listed():
        opening = browser.get("/lobby").one(id=f"open-{name}")
        return opening and opening.one("p").children[0].split(": ")[-1]

    assert listed() == f"{first}, {second}"
    table.gm(f"kill {first}")
    assert listed() == f"{second}"
    table.gm(f"kill {second}")
    assert not listed()
    assert f"running game {name} " not in table.order("gm", "games").text
