"""Who is mailed a link, what a newcomer then sees, and the lobby."""

import pytest
from support.api import Client
from support.harness import ADDRESS, MASTER, write_mail
from support.pages import Browser, port_of, signed_in


@pytest.fixture(scope="module")
def settings():
    return {"WEB_PUBLIC_URL": "http://games.example.test", "WEB_LINKS_PER_HOUR": 1000,
            "GAMES_CREATORS": "ann@example.test @club.test", "LIMITS_ALL_UNVERIFIED_PER_DAY": 25}


def ask(served, address):
    browser = Browser(port_of(served))
    return browser.submit(browser.get("/"), {"address": address})


def links_to(served, address):
    served.drain()
    return [mail for mail in served.sink.to(address) if "sign-in" in mail.subject]


def enter(served, address):
    ask(served, address)
    browser = Browser(port_of(served))
    browser.sign_in(served.sink.next(address, "sign-in").find(r"(http://\S+/sign-in/\w+)"))
    return browser


def test_nobody_learns_who_is_known_and_strangers_are_spared(served):
    stranger = ask(served, "nobody@example.test")
    assert ADDRESS in stranger.one(id="how-to-begin").text
    assert served.sql("SELECT count(*) FROM person") == "0" and not served.sink.mails

    for tag in "", "+a", "+b", "+c":
        assert ask(served, f"pestered{tag}@club.test").html == stranger.html
    served.drain()
    assert len(served.sink.mails) == 3 and served.sink.mails[0].message["List-Unsubscribe"]

    # A fifth of the mail to strangers is now used up, which keeps out nobody who is named.
    for number in range(3):
        ask(served, f"member{number}@club.test")
    assert [len(links_to(served, f"member{number}@club.test")) for number in range(3)] == [1, 1, 0]
    assert ask(served, "ann+chosen@example.test").html == stranger.html
    assert len(links_to(served, "ann@example.test")) == 1
    assert enter(served, "ann@example.test").get("/").one(id="create")


def test_unused_links_slow_down_to_one_at_a_time(served, name):
    address = served.new_game(name)[1]
    served.sql(
        "INSERT INTO sign_in (person_id, made_at, expires_at) SELECT id, now() - interval '2h',"
        f" now() - interval '1h' FROM person, generate_series(1, 5) WHERE address = '{address}'")
    for _ in range(2):
        ask(served, address)
    assert len(links_to(served, address)) == 1


def test_an_invitation_lets_its_reader_in_and_is_answered_on_the_page(served, name):
    guest, games = "guest@example.test", [f"{name}-{word}" for word in ("a", "b", "c", "d")]
    for game in games:
        served.new_game(game, players=2, start=False, game="mafia")
    for game in games[:3]:
        served.run("gm", game, "invite", guest)
    Client(served, MASTER).send(games[3], f"master {guest}")
    served.run("gm", games[2], "; ".join(["bot"] * 5))
    browser = enter(served, guest)
    page = browser.get("/")

    def answer(game, send, **fields):
        return browser.submit(page, {"send": send, **fields}, id=f"invitation-{game}")

    assert MASTER in page.text and "p1" not in page.text and not page.one(id="create")
    full = page.one(id=f"invitation-{games[2]}")
    assert "is full" in full.text and not full.one(value="yes")
    taken = answer(games[0], "yes", nick="p1")
    assert taken.status == 422 and taken.one(name="nick")["value"] == "p1"
    assert answer(games[0], "yes", nick="Gus").headers["Location"] == f"/games/{games[0]}"
    assert answer(games[0], "yes", nick="Gus").status == 303
    assert "Gus" in browser.get(f"/games/{games[0]}").text
    assert served.sink.next(guest, games[0]).key
    assert answer(games[1], "no").status == 303
    assert guest in served.sink.next(MASTER, "declined").text
    assert answer(games[3], "yes").headers["Location"] == f"/games/{games[3]}/dashboard"
    assert [form["id"] for form in browser.get("/").one("main").all("form")] == [full["id"]]

    other = signed_in(served, "other@example.test")
    stolen = full.fields() | {"csrf": other.get("/session").html, "send": "no"}
    assert other.post("/invitations", stolen).status == 409


def test_long_lists_go_on_and_a_full_game_offers_no_join(served, name):
    address = served.new_game(name)[1]
    client, browser = Client(served, address), signed_in(served, address)
    creator = Client(served, "ann@example.test")
    served.run("new", "mafia", "full", "--gm", "ann@example.test", "entry=open", "--bots=7")
    for number in range(31):
        assert creator.send("full", f"new pit open{number} entry=open").status == 200

    first = browser.get("/lobby")
    second = browser.get(first.one(rel="next")["href"])
    listed = [form["id"] for page in (first, second) for form in page.all("form")]
    assert all(listed.count(f"open-open{number}") == 1 for number in range(31))
    assert second.one(id="open-open0").one(value="join") and not second.one(rel="next")
    full = second.one(id="open-full")
    assert "Full" in full.text and full.one(value="watch") and not full.one(value="join")
    assert "“games page 2”" in client.send(name, "games").json["text"]
    rest = client.send(name, "games page 2").json["text"]
    assert "open0" in rest and "full" not in rest and "page 3" not in rest

    served.ingest(write_mail("games", "curious@example.test", subject="Turnpost"))
    assert "open30" in served.sink.next("curious@example.test").text

    for number in range(1, 104):
        client.send(name, f"say post {number}", phase_id=1)
    newest = client.call("GET", f"/games/{name}/posts").json
    assert (newest["earlier"], newest["posts"][0]["text"]) == (3, "post 4")
    oldest = client.call("GET", f"/games/{name}/posts?through=3").json
    assert [post["text"] for post in oldest["posts"]] == ["post 1", "post 2", "post 3"]
    assert oldest["earlier"] == 0
    assert client.call("GET", f"/games/{name}/posts?through=x").status == 400

    latest = signed_in(served, MASTER).get(f"/games/{name}/dashboard").one(id="to-timeline")
    assert latest["href"] == f"/games/{name}/dashboard/timeline"

    chat = browser.play(browser.get(f"/games/{name}"), "typed", typed="status" + "\nla la" * 13)
    assert "Further ones: 3" in chat.answer
