"""A backup cannot know what was revoked after it, so a restore trusts nothing from before."""

from types import SimpleNamespace

import pytest
from support.api import Client
from support.dashboard import Dashboard, controls
from support.harness import Service, free_port
from support.pages import calendar_of, port_of, signed_in
from support.post_office import PostOffice, words

HEIR, INVITED = "heir@example.test", "invited@example.test"


@pytest.fixture(scope="module")
def lost(served, tmp_path_factory):
    """After the backup, seat 1 voids its keys and tokens, and seat 2 is handed on."""
    post, players = PostOffice(served), served.new_game("saga", "blind=on")
    served.new_game("later", players=0, start=False)
    served.run("gm", "later", "invite", INVITED)
    lost = SimpleNamespace(
        file=tmp_path_factory.mktemp("backup") / "backup", players=players,
        turns={seat: post.latest(address) for seat, address in players.items()},
        client=Client(served, players[1]), browser=signed_in(served, players[1]),
        invitation=post.latest(INVITED), summary=post.master("saga"),
    )
    lost.calendar = calendar_of(lost.browser)
    post.do(lost.turns[3], "go war")
    served.run("backup", lost.file)
    post.do(lost.turns[1], "rekey")
    post.reply(post.reply(lost.turns[2], "resign"), "yes")
    served.run("gm", "saga", "replace 2", HEIR)
    lost.heirs_turn = post.latest(HEIR)
    return lost


@pytest.fixture
def post(lost, service, sink):
    service.settings = {"WEB_PORT": free_port(), "SMTP_URL": sink.url}
    service.printed = service.run("restore", lost.file)
    config = service.folder / "turnpost.conf"
    config.write_text(config.read_text().replace(
        f"port = {port_of(service)}", f"port = {service.settings['WEB_PORT']}"))
    service.serve()
    return PostOffice(service, sink)


def test_all_access_ends_and_an_earlier_key_only_earns_a_question(lost, service, post):
    lost.client.port = lost.browser.port = port_of(service)
    assert lost.client.call("GET", "/games").status == 401
    assert lost.browser.get("/settings").status == 401
    assert lost.browser.get(lost.calendar).status == 404
    assert "have lapsed" in post.refusal(lost.invitation, "yes")
    assert "restored from a backup" in post.refusal(lost.heirs_turn, "go war")
    assert "restored from a backup" in words(post.write(lost.players[4], "games"))

    question = post.reply(lost.turns[1], "go info")
    assert "restored from a backup" in words(question) and "confirm" in question.subject
    kept = post.reply(question, "yes")
    assert "Your message is kept" in words(kept)
    resuming = post.reply(lost.summary, "resume")
    assert f"2. p2: {lost.players[2]}" in words(resuming) and "confirm" in resuming.subject
    post.do(resuming, "yes")
    assert post.do(kept, "yes").sheet == "go info"

    post.reply(lost.turns[1], "go war", "thief@example.test")
    assert "confirm" in post.reply(lost.turns[1], "go war").subject
    assert not post.mails("thief@example.test")
    post.do(post.latest(lost.players[1]), "rekey")
    assert "not valid" in post.refusal(lost.turns[1], "go war")


def test_no_secret_goes_out_until_the_master_has_checked_the_seats(lost, service, post):
    assert f"2. p2: {lost.players[2]}" in service.printed
    notice = post.master("saga")
    assert f"2. p2: {lost.players[2]}" in words(notice)
    revived = post.latest(lost.players[2])
    for text in ("go war", "history", "say hello"):
        assert "has checked who holds each seat" in post.refusal(revived, text)
    post.do(post.latest(lost.players[3]), "status")
    service.run("gm", "saga", "advance")
    for page in (signed_in(service, lost.players[2]).get("/games/saga"),
                 Client(service, lost.players[2]).call("GET", "/games/saga")):
        assert page.status == 503 and "restored from a backup" in page.text
    page = Dashboard(service, "saga").get()
    assert "Check who holds each seat" in page.one(id="needs").text
    assert {"resume", "replace"} <= controls(page) and "announce" not in controls(page)

    post.do(notice, f"replace p2 {HEIR}")
    for address in (*lost.players.values(), HEIR):
        assert "Your secrets" not in post.heard(address)
        assert "You are a" not in post.heard(address) and "go war" not in post.heard(address)
    post.do(post.reply(notice, "status"), "resume")
    post.do(post.latest(HEIR), "yes")
    assert "Your secrets" in post.heard(HEIR) and "Your secrets" in post.heard(lost.players[3])
    assert "Your secrets" not in post.heard(lost.players[2])


@pytest.mark.parametrize("place", ["key", "url"])
def test_a_backup_holds_no_mail_password_and_restore_asks_for_it(service, tmp_path, place):
    login = "me@example.test:hunter2%21@" * (place == "url")
    service.init()
    with (service.folder / "turnpost.conf").open("a") as config:
        config.write(f"[smtp]\n# password = hunter1\n"
                     f"url = smtps://{login}127.0.0.1:{free_port()}\n"
                     + "Password = hunter2 #!\n" * (place == "key"))
    service.run("backup", tmp_path / "backup")
    assert b"hunter" not in (tmp_path / "backup").read_bytes()

    moved = Service(tmp_path / "moved")
    assert "no password was given" in moved.run("restore", tmp_path / "backup", status=1)
    assert "Password for SMTP" in moved.run("restore", tmp_path / "backup", stdin=b" new one\n")
    assert 'password = " new one"' in (moved.folder / "turnpost.conf").read_text()
