"""A game master mends mistakes by mail, on the dashboard and on the command line."""

import email.policy

import pytest
from support.api import Client
from support.dashboard import Dashboard
from support.harness import MASTER
from support.pages import signed_in
from support.post_office import PostOffice, words
from support.proving import Player, verify_in


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_ALL_UNVERIFIED_PER_DAY": 1000}


@pytest.fixture
def post(served):
    return PostOffice(served)


@pytest.fixture(params=["mail", "dashboard", "command line"])
def give(request, served, post, name):
    """Gives a command by one of the three ways. The blanks are those of its control."""
    def by_any_way(command, **blanks):
        if request.param == "command line":
            served.run("gm", name, command)
        elif request.param == "mail":
            answer = post.reply(post.master(name), command)
            answer = post.reply(answer, "yes") if "confirm" in answer.subject else answer
            assert "refused" not in answer.subject, answer.text
        else:
            dashboard = Dashboard(served, name)
            page = dashboard.press(command.split()[0], **blanks)
            page = dashboard.confirm(page) if page.one(id="confirm") else page
            assert page.status in (200, 303), page.answer

    by_any_way.vouches = request.param == "command line"
    return by_any_way


def column(service, name, expression):
    return service.sql(f"SELECT {expression} FROM game WHERE name = '{name}'")


def test_anyone_can_be_removed(served, post, name, give, tmp_path):
    players = served.new_game(name, "entry=open", players=5, bots=1, start=False)
    fan, second = f"fan.{name}@example.test", f"second.{name}@example.test"
    post.write(fan, f"watch {name}")
    served.run("gm", name, "master", second)
    for who in ("P5", "bot1", fan, second):
        give(f"remove {who}", who=who)
    served.run("gm", name, "start")
    for gone in (players[5], fan, second):
        assert "have been removed" in post.latest(gone).subject
    assert column(served, name, "seats") == "4"

    turn = post.latest(players[2])
    give("remove p2", who="p2")
    assert "not valid" in post.refusal(turn, "status")
    assert "A player is wanted for p2" in served.run("gm", name, "status")
    assert "needs a game master" in served.run("gm", name, "remove", MASTER, status=1)
    served.run("gm", name, "finish")
    report = verify_in(tmp_path, served.run("export", name).encode(), status=0)
    assert "removed" in report


def test_a_blind_master_cannot_take_a_seat_from_its_player(served, name):
    served.new_game(name, "blind=on")
    for command in ("remove p1", "readdress p1 mine@example.test"):
        assert "resigned or abandoned" in served.run("gm", name, command, status=1)


def test_a_player_moves_to_another_address(served, post, name, give, tmp_path):
    old, new = served.new_game(name, "early=off")[2], f"new.{name}@example.test"
    player = Player(served, old, tmp_path)
    player.pin()
    block = player.sign("go war")
    player.send(block)
    give(f"readdress p2 {new}", seat="2", address=new)
    if not give.vouches:
        assert "secrets" not in post.heard(new)
        post.do(post.latest(new), "yes")
    turn = next(mail for mail in post.mails(new) if "Your secrets" in mail.text)
    assert "You are p2 (2)" in turn.text and turn.sheet == "go war"
    assert "works only once" in post.refusal(turn, block)
    assert post.do(turn, player.sign("pass")).sheet == "pass"
    assert "new address" in post.latest(old).subject
    assert "not valid" in post.refusal(player.turn, "status")
    assert "another seat" in served.run("gm", name, "replace 3", old, status=1)
    served.run("gm", name, "finish")
    assert "signatures: 2" in verify_in(tmp_path, served.run("export", name).encode(), status=0)


def test_a_mistyped_address_is_mended_before_the_start(served, post, name):
    wrong, right = served.new_game(name, start=False)[1], f"right.{name}@example.test"
    served.run("gm", name, "readdress p1", right)
    served.run("gm", name, "start")
    assert "You are p1" in post.latest(right).text and "Your secrets" not in post.heard(wrong)


def test_options_change_before_and_after_the_start(served, post, name, give):
    players = served.new_game(name, "at=8:00", start=False)
    give("option days=3 period = 2 days, at=default", **{
        "option.days": "3", "option.period": "2 days", "option.at": ""})
    assert column(served, name, "seed_chosen") == "t"
    served.run("gm", name, "start")
    assert column(served, name, "round(extract(epoch FROM deadline - opened_at))") == "172800"
    assert "days = 3" in column(served, name, "options")

    give("option digest=30 min at=9pm", **{"option.digest": "30 min", "option.at": "21:00"})
    served.run("gm", name, "advance")
    assert column(served, name, "to_char(deadline AT TIME ZONE 'UTC', 'HH24:MI')") == "21:00"
    assert "changed the option digest to 30m" in words(post.latest(players[1]))
    for fixed in ("days=4", "blind=on", "seed=3"):
        assert "cannot be changed any more" in served.run("gm", name, "option", fixed, status=1)
    assert "no option “perod”" in served.run("gm", name, "option perod=1d", status=1)


def test_no_change_lets_a_blind_master_know_the_seed(served, name):
    served.new_game(name, start=False)
    assert "cannot choose the seed" in served.run("gm", name, "option blind=on", status=1)
    seed = column(served, name, "seed")
    served.run("gm", name, "option blind=on seed=default")
    assert column(served, name, "seed") != seed
    assert "cannot choose the seed" in served.run("gm", name, "option seed=1", status=1)


QUESTION = "[phase Voting]\n[ballot Lunch]\nquestion = {}\nanswers = Soup, Pie\n"


@pytest.mark.parametrize("way", ["mail", "dashboard", "command line"])
def test_the_set_up_can_be_changed(served, post, name, tmp_path, way):
    player = served.new_game(name, players=3, start=False, game="mafia")[1]
    text = QUESTION.format("Soup; or pie?")
    if way == "mail":
        reply = email.message_from_bytes(post.master(name).reply("option setup=My Lunch.txt"),
                                         policy=email.policy.SMTP)
        reply.add_attachment(text, filename="My Lunch.txt")
        assert "refused" not in post.deliver(reply.as_bytes(), MASTER).subject
    elif way == "dashboard":
        Dashboard(served, name).do("option", **{"document.setup": text})
    else:
        (tmp_path / "lunch").write_text(text)
        served.run("gm", name, "option", f"setup={tmp_path / 'lunch'}")
    Dashboard(served, name).do("option", **{"option.period": "3d"})
    served.run("gm", name, "start")
    assert "Soup; or pie?" in words(post.latest(player)) and "data:" not in post.heard(player)


def test_a_rematch_invites_the_same_people_to_the_same_game(served, post, name, give):
    players = served.new_game(name, "days=5", "period=3d", players=3, bots=1)
    served.run("gm", name, "finish")
    give(f"rematch {name}b", name=f"{name}b")
    for seat, address in players.items():
        assert f"as p{seat}" in words(post.do(post.latest(address, f"{name}b"), "yes"))
    post.do(post.master(f"{name}b"), "start")
    assert column(served, f"{name}b", "options || settings") == column(
        served, name, "options || settings")
    assert column(served, f"{name}b", "seed_chosen") == "f"
    assert "Write it as" in post.refusal(post.master(name), "Rematch anyone")


@pytest.mark.parametrize("was_played", [False, True])
def test_deleting_a_game_frees_its_name_and_leaves_nothing(served, post, name, give, was_played):
    players = served.new_game(name, "entry=open", start=False)
    invited = f"invited.{name}@example.test"
    served.run("gm", name, "invite", invited)
    if was_played:
        served.run("gm", name, "start")
        assert "End it first" in served.run("gm", name, "delete", status=1)
        Client(served, players[1]).send(name, "say only here", request_id="1")
        served.run("gm", name, "finish")
    mail = post.latest(players[1])
    post.do(mail, "status")
    game_id, uid = column(served, name, "id, uid").split("|")
    give("delete")
    assert ("cancelled" in post.latest(players[2]).subject) != was_played
    for table in ("member", "event", "record", "phase"):
        assert served.sql(f"SELECT count(*) FROM {table} WHERE game_id = {game_id}") == "0"
    assert served.sql(f"SELECT count(*) FROM judged WHERE answer LIKE '%{uid}%'") == "0"
    assert served.sql("SELECT count(*) FROM outbox WHERE letter LIKE '%only here%'") == "0"
    served.new_game(name, start=False)
    assert "not valid" in post.refusal(mail, "status")
    assert "no longer stands" in post.refusal(post.latest(invited), "yes")


def test_a_last_mail_outlives_its_game(service, sink):
    service.init("--smtp", sink.url)
    player = service.new_game("brief")[1]
    service.run("gm", "brief", "finish")
    service.run("gm", "brief", "delete")
    service.serve()
    assert list(sink.next(player, "ended").message.iter_attachments())


def test_finished_games_move_out_of_the_way(served, post, name):
    boss = f"boss.{name}@example.test"
    for game in (f"{name}old", f"{name}new"):
        served.run("new", "lastjump", game, "--gm", boss, "--bots=4", "--start", "early=off")
    served.run("gm", f"{name}old", "finish")
    browser = signed_in(served, boss)
    for path in ("/", "/dashboard"):
        page = browser.get(path).one("main")
        assert f"{name}new" in page.glance and f"{name}old" not in page.glance
        assert f"{name}old" in page.text
    assert f"Finished: {name}old." in words(post.write(boss, "games"))
    rows = [line.split() for line in served.run("games").splitlines() if boss in line]
    assert [row[:5] for row in rows] == [[f"{name}new", "lastjump", "running", "4", "invitation"],
                                         [f"{name}old", "lastjump", "over", "4", "invitation"]]


def test_a_player_downloads_the_record_once_the_game_is_over(served, post, name, tmp_path):
    player = served.new_game(name)[1]
    browser = signed_in(served, player)
    assert browser.get(f"/games/{name}/record").status == 404
    served.run("gm", name, "finish")
    download = browser.get(browser.get(f"/games/{name}").one(id="record")["href"])
    assert download.headers["Content-Disposition"] == f'attachment; filename="{name}.jsonl"'
    assert "Verified." in verify_in(tmp_path, download.html.encode(), *post.mails(player), status=0)


def test_forgetting_a_person_erases_every_address_of_theirs(served, post, name, tmp_path):
    own, alias = "ann.forgotten@gmail.com", "ann.at.work@example.test"
    neighbour = "joann.forgotten@gmail.com"
    for game in (f"{name}done", f"{name}on"):
        served.run("new", "lastjump", game, "--gm", MASTER, f"--player=jo={neighbour}", "--bots=2",
                   "entry=open", "digest=0")
        post.write(own, f"join {game} as ann")
        served.run("gm", game, "start")
    post.reply(post.reply(post.latest(own), f"alias {alias}"), "yes")
    post.do(post.latest(alias), "yes")
    post.reply(post.latest(own, f"{name}done"), "go war", "AnnForgotten+x@googlemail.com")
    post.do(post.latest(neighbour), f"say Write to\n{own.upper()}. Or to {neighbour}")
    served.new_game(name, start=False)
    Dashboard(served, name).do("invite", addresses=own)
    client = Client(served, own)
    served.run("gm", f"{name}done", "finish")
    kept_mails = post.mails(own, f"{name}done")

    assert f"They have left: {name}on" in served.run("forget", alias)
    served.run("backup", tmp_path / "backup")
    everything = (tmp_path / "backup").read_text().lower().replace(neighbour, "")
    inbox = served.sql("SELECT encode(raw, 'escape') FROM inbox")
    everything += inbox.lower().replace(neighbour, "")
    for trace in (own, alias, "annforgotten"):
        assert trace not in everything
    assert f"…. Or to {neighbour}" in words(post.do(post.latest(neighbour, f"{name}on"), "history"))
    assert client.call("GET", "/games").status == 401
    assert "A player is wanted for ann" in served.run("gm", f"{name}on", "status")
    record = served.run("export", f"{name}done").encode()
    assert "Verified." in verify_in(tmp_path, record, *kept_mails, status=0)
    assert "nobody here" in served.run("forget", own, status=1)


def test_settings_makes_lists_and_revokes_tokens(served, name):
    address = f"{name}@example.test"
    older, browser = Client(served, address), signed_in(served, address)
    form = browser.get("/settings")
    made = browser.submit(form, {"send": "token", "label": "<b>my bot"}, id="add-token")
    newer = {"Authorization": f"Bearer {made.one(id='new-token').text}"}
    assert older.call("GET", "/games", headers=newer).status == 200
    markup = {"send": "token", "label": "<b>my bot"}
    assert browser.submit(form, markup, id="add-token").status == 422

    page = browser.get("/settings")
    rows = page.one(id="tokens").all("li")
    assert len(rows) == 2 and "<b>my bot" in rows[1].text and "turnpost_" not in page.html
    revoking = rows[1].one("form").fields() | {"send": "revoke"}
    other = signed_in(served, MASTER)
    other.post("/settings", other.get("/settings").one(id="add-token").fields() | {
        "send": "revoke", "handle": revoking["handle"]})
    assert older.call("GET", "/games", headers=newer).status == 200
    browser.post("/settings", revoking)
    assert older.call("GET", "/games", headers=newer).status == 401
    assert older.call("GET", "/games").status == 200
