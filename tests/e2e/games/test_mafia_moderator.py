"""A moderator's own set-up, and her orders."""

import email
import email.policy
import re

import pytest
from support.api import Client
from support.dashboard import Dashboard
from support.harness import MASTER, write_mail
from support.mafia_table import SEANCE, Table
from support.pages import DESKTOP, port_of, signed_in
from support.proving import Player, Record, server_key


@pytest.fixture(scope="module")
def settings():
    return {"GAMES_CREATORS": MASTER}


@pytest.fixture
def seance(tmp_path):
    path = tmp_path / "seance.txt"
    path.write_bytes(SEANCE.replace("\n", "\r\n").encode("utf-16"))
    return f"setup={path}"


def test_a_moderator_runs_her_own_game(served, name, seance, tmp_path):
    table = Table(served, name, seance, players=3)
    (medium,), (guest, other) = table.holders("Medium"), table.holders("Guest")
    first = table.mails(medium)[0]
    assert "<b>voices</b> & {{them}} {seat}." in first.text and "<b>voices" not in first.html
    assert table.column("date_trunc('minute', deadline - opened_at + '30s')") == "03:00:00"
    assert "Medium" not in table.heard(guest)
    assert served.sql("SELECT count(*) FROM outbox WHERE letter::text LIKE '%data:,%'") == "0"

    text = f"Who's there, P{guest}; is it ÉMILE? Vote 1 Kraków"
    wrapped = text.replace(" ÉMILE", "\nÉMILE")
    assert table.order(medium, f"use зов: {wrapped}").sheet == f"use зов: {text}"
    assert "command" in table.refusal(medium, "use зов: I knock and\nsay I am the medium")
    assert text in table.heard("gm") and "ÉMILE" not in table.heard(guest)
    assert "several channels" in table.refusal(medium, "team Hush")
    table.order(medium, "team attic: Hush")
    table.order(medium, "team Parlour: Welcome")
    assert "Welcome" in table.heard(guest) and "Hush" not in table.heard(guest)

    table.order("gm", f"answer p{medium}: It's Émile, yes.\nballot: Go on? | P{other} | Sleep")
    assert "in private: It's Émile, yes." in table.heard(medium)
    assert "Émile" not in table.heard(guest) and "has stepped in" in table.heard(guest)
    assert table.order(medium, f"vote p{other}").sheet.startswith(f"vote p{other}; use зов")

    table.gm("hold; advance")
    assert "under review" in table.mails(guest)[-1].subject
    assert "closed" in table.refusal(guest, "vote sleep")
    table.order("gm", f"kill p{other}")
    assert "Death" not in table.heard(guest)
    table.order("gm", "release")
    assert f"Death comes to p{other}" in table.heard(guest)
    table.gm(f"revive p{other}; reveal p{medium}")
    assert "Medium (Guests)" in table.heard(guest)
    table.order(other, "pass")
    table.gm(f"winners p{medium}")
    assert f"kill {other}" in table.verify(tmp_path)

    record = Record(served.run("export", name))
    options = record.entry(1)["options"]
    options["setup"] = options["setup"].replace("Medium", "Psychic")
    record.rebuild(server_key(served))
    assert "position" in served.run("verify", record.write(tmp_path / "forged"), status=1)


def test_free_text_keeps_its_paragraphs(served, name, seance, tmp_path):
    table = Table(served, name, seance, players=3)
    (medium,), (guest, _) = table.holders("Medium"), table.holders("Guest")
    browser = signed_in(served, table.players[medium])
    text = "By {}.\n\nUse it <wisely>; or not.\n\nGood luck!"

    def assert_whole(who, way):
        mail = next(mail for mail in table.mails(who) if f"By {way}." in mail.text)
        assert text.format(way) in re.sub(r"(?m)^ *\| ?", "", mail.text), mail.text
        assert "&lt;wisely&gt;" in mail.html

    table.order("gm", f"answer p{medium}: {text.format('mail')}\n\nanswer p{guest}: Other.")
    assert_whole(medium, "mail")
    assert "Other." not in table.heard(medium) and "wisely" not in table.heard(guest)
    Client(served, MASTER).send(name, f"answer {medium}: {text.format('API')}")
    assert_whole(medium, "API")
    Dashboard(served, name).press("order-answer", part0=medium, text=text.format("page"))
    assert_whole(medium, "page")

    table.order(medium, f"use зов: {text.format('letter')}")
    table.order("gm", "status")
    assert_whole("gm", "letter")
    Client(served, table.players[medium]).send(name, f"use зов: {text.format('program')}")
    table.order("gm", "status")
    assert_whole("gm", "program")
    browser.play(browser.get(f"/games/{name}"), "menus",
                 {"menu.0": "0", "text.0.0": text.format("form").replace("\n", "\r\n")})
    table.order("gm", "status")
    assert_whole("gm", "form")

    for unclear in "Tell nobody.", "Kill nobody tonight.", f"To p{guest}: you are next":
        assert "more of the text" in table.refusal("gm", f"answer p{medium}: Hush.\n\n{unclear}")
    assert "more of the text" in table.refusal(medium, "use зов: I knock.\n\nPass the salt.")
    table.order("gm", "ballot: Go on? | Yes | Sleep\n\nThanks")
    assert table.facts["question 1 answers"] == "Yes | Sleep"
    table.gm("winners nobody")
    table.verify(tmp_path)


def test_a_signing_seat_sends_free_text(served, name, seance, tmp_path):
    table = Table(served, name, seance, players=3)
    (medium,) = table.holders("Medium")
    player = Player(served, table.players[medium], tmp_path)
    player.pin()
    assert player.send(player.sign("tally\nUse Зов: P1, knock; Twice")).sheet == (
        "use зов: P1, knock; Twice"
    )
    table.gm("winners nobody")
    table.verify(tmp_path)


def test_a_blind_master_has_no_edge(served, name, seance):
    assert "not blind" in served.run(
        "new", "mafia", name, "--gm", MASTER, "--bots", 3, "--start", "blind=on", seance, status=1
    )
    table = Table(served, name, "blind=on")
    for order in "kill 1", "revive 1", "reveal 1", "answer 1: Hello", "hold", "winners town":
        assert "blind" in table.gm(order, status=1)
    table.gm("advance")
    dashboard = Dashboard(served, name)
    tabs = "/stamp", "/timeline", "/inbox"

    def shown():
        table.rest()
        return [dashboard.get().one(id="seats").text] + [dashboard.get(tab).text for tab in tabs]

    before = shown()
    table.order(1, "pass")
    assert shown() == before
    assert not dashboard.get().one(id="order-kill")
    assert dashboard.press("order-ballot", text="Longer nights?").status == 200
    assert table.order(2, "vote yes").sheet.endswith("yes")


def write_new(served, line, attached=None):
    raw = write_mail(line, MASTER)
    if attached:
        message = email.message_from_bytes(raw, policy=email.policy.SMTP)
        message.add_attachment(attached, "application", "octet-stream", filename="Mine.txt")
        raw = message.as_bytes()
    served.drain()
    served.sink.taken[MASTER] = len(served.sink.to(MASTER))
    served.ingest(raw)
    return served.sink.next(MASTER)


def test_a_setup_comes_as_an_attachment_and_never_from_the_server(served, name, seance):
    refusal = write_new(served, f"new mafia {name} {seance}")
    assert "refused" in refusal.subject and "attached" in refusal.text

    wrong = SEANCE.replace("does = free text", "does = fly").encode()
    assert "line 23" in write_new(served, f"new mafia {name} setup=mine.txt", wrong).text

    question = write_new(served, f"new mafia {name} early=off", SEANCE.encode("utf-8-sig"))
    assert "data:" not in question.text
    served.ingest(question.reply("yes"))
    served.run("gm", name, "bot; bot; bot; start")
    assert served.facts(name)["title"] == "The séance"


def test_a_wrong_setup_sends_no_mail(served, name, tmp_path):
    path = tmp_path / "wrong.txt"
    path.write_text(SEANCE.replace("team = Guests\ncount", "team = Ghosts\ncount"))
    master = f"{name}@example.test"
    refusal = served.run("new", "mafia", name, "--gm", master, f"setup={path}", status=1)
    assert "line 13" in refusal and "[team Ghosts]" in refusal
    served.drain()
    assert not served.sink.to(master)


def test_a_moderator_in_the_browser(served, screen, name):
    def sign_in(address):
        served.drain()
        served.sink.taken[address] = len(served.sink.to(address))
        screen.sign_in(served.run("login", address).strip())

    def fill(selector, text):
        screen.find(selector).send_keys(text)

    site = f"http://127.0.0.1:{port_of(served)}"
    players = [f"{nick}.{name}@example.test" for nick in ("ann", "bo", "cy")]
    served.new_game(f"{name}-earlier", start=False)
    screen.resize(DESKTOP)
    sign_in(MASTER)
    screen.open(f"{site}/new?game=mafia")
    fill("#name", name)
    fill("#addresses", " ".join(players))
    screen.click("#source-file")
    fill("#document-setup", SEANCE.replace("count = rest", "count = lots"))
    screen.follow("#new-game > button")
    assert "line 14" in screen.text("#trouble")
    screen.forget_errors()
    screen.check()
    screen.run("const area = document.querySelector('#document-setup');"
               "area.value = area.value.replace('lots', 'rest')")
    screen.follow("#new-game > button")
    for address in players:
        served.ingest(served.sink.next(address, "invited").reply("yes"))
    served.run("gm", name, "start")
    facts = served.facts(name)
    seat = next(seat for seat in (1, 2, 3) if facts[f"role {seat}"] == "Medium")
    medium = next(address for address in players
                  if "“Medium”" in served.sink.next(address, "Evening").text)

    screen.open(f"{site}/games/{name}/dashboard")
    fill("#order-ballot-text", "Light the candles? | Light them | Stay dark")
    screen.follow("#order-ballot button")

    sign_in(medium)
    screen.open(f"{site}/games/{name}")
    screen.run("for (const fold of document.querySelectorAll('details')) fold.open = true")
    assert "<b>voices</b>" in screen.text("main")
    screen.click("[name='menu.0'][value='0']")
    screen.click("option[value='stay dark']")
    screen.click("[name='menu.1'][value='0']")
    fill("[name='text.1.0']", "Is <i>anyone</i> there?\nsay Knock, once.")
    screen.check()
    screen.press("button[value=menus]")

    sign_in(MASTER)
    screen.open(f"{site}/games/{name}/dashboard")
    assert "vote stay dark; use зов: Is <i>anyone</i> there?↵say Knock, once." in screen.text(
        f"#seat-{seat}"
    )
    screen.check()
    screen.click(f"#order-answer-part0 option[value='{seat}']")
    fill("#order-answer-text", "One knock, from below.")
    screen.follow("#order-answer button")
    assert "One knock, from below." in served.sink.next(medium, "New messages").text

    screen.follow("#advance button")
    screen.follow("#confirm button")
    assert "Chosen: “Stay dark”" in screen.text("#latest")
    screen.click("#order-winners-part0 option[value=guests]")
    screen.follow("#order-winners button")
    screen.follow("#confirm button")
    assert served.facts(name)["winners"] == "1 2 3"


def test_a_new_ballot_leaves_a_half_written_action_in_its_place(served, screen, name, seance):
    table = Table(served, name, seance, players=3)
    (medium,) = table.holders("Medium")
    screen.sign_in(served.run("login", table.players[medium]).strip())
    screen.open(f"http://127.0.0.1:{port_of(served)}/games/{name}")
    screen.run("document.querySelector('#secret-orders').open = true")
    screen.click("[name='menu.0'][value='0']")
    screen.find("[name='text.0.0']").send_keys("Who is there?")
    table.gm("ballot players: Who pours the tea?")
    screen.wait_for_text("#orders", "Who pours the tea?")
    screen.press("button[value=menus]")
    assert table.order(medium, "status").sheet == "use зов: Who is there?"
