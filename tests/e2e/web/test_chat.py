"""Conversations on the page, without JavaScript and with it."""

from types import SimpleNamespace

import pytest
from support.api import Client
from support.harness import MASTER, wait_for
from support.pages import DESKTOP, PHONE, port_of, signed_in


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_ANSWERS_PER_HOUR": 1000}


def village(service, name, start=True):
    players = service.new_game(name, "setup=werewolf", "entry=open", "early=off", "digest=6h",
                               players=8, game="mafia", start=start)
    game = SimpleNamespace(players=players, path=f"/games/{name}", talk=f"/games/{name}/talk")
    clients = {}

    def send(seat, text):
        if seat not in clients:
            clients[seat] = Client(service, players[seat])
        answer = clients[seat].send(name, text)
        assert answer.status == 200, answer.text

    def holders(role):
        facts = service.facts(name)
        return [seat for seat in players if facts[f"role {seat}"] == role]

    game.send, game.holders = send, holders
    return game


def write(browser, page, text, button="talk"):
    return browser.play(page, button, talk=text)


def said(page):
    return [post.text for post in page.all("p", **{"class": "said"})]


def unread(page):
    """By the title of each conversation."""
    badges = {link.one("span").text: link.one("span", **{"class": "unread"})
              for link in page.one(id="conversation-list").all("a")}
    return {title: int(badge.text.split()[0]) if badge else 0 for title, badge in badges.items()}


def link(page, words):
    return next(each["href"] for each in page.all("a") if words in each.text).split("#")[0]


def test_a_game_of_talk_from_the_lobby_to_the_end(served, name):
    game = village(served, name, start=False)
    first = signed_in(served, game.players[1])
    assert said(write(first, first.get(game.path), "Hello")) == ["Hello"]
    assert "When?" in write(first, first.get(f"{game.talk}?in=notes-0"), "When?").answer
    served.run("gm", name, "start")
    wolf, mate = game.holders("Werewolf")
    (seer,), (ann, bob, cat, _) = game.holders("Seer"), game.holders("Villager")
    at = {seat: signed_in(served, game.players[seat]) for seat in (wolf, seer, ann, bob)}
    master = signed_in(served, MASTER)

    # The box takes text, and a form that comes twice posts once.
    texts = ["help", "resign", "I agree.\nEnd.\nsay <b>so</b>", "See https://example.test/a?b=1&c."]
    for text in texts:
        form = at[ann].get(game.talk)
        assert said(write(at[ann], form, text))[-1] == said(write(at[ann], form, text))[-1] == text
    game.send(bob, "timezone Asia/Kathmandu")
    page = at[bob].get(game.talk)
    assert said(page) == ["Hello", *texts] and not page.one(id="posts").one("b")
    assert page.one("a", href="https://example.test/a?b=1&c")
    assert [heading.text for heading in page.all("h3")] == ["Before the start", "Day 1"]
    assert page.all("p", **{"class": "byline"})[-1].one("span").text == served.sql(
        "SELECT to_char(max(at) AT TIME ZONE 'Asia/Kathmandu', 'HH24:MI') FROM event"
        " WHERE conversation IS NOT NULL")
    assert said(at[bob].get(f"{game.talk}?from=p{ann}"))[-4:] == texts
    assert said(at[bob].get(f"{game.talk}?from=p{cat}")) == ["Hello"] * (cat == 1)

    # Looking marks nothing, as mail scanners look. A mark is its reader's own, in any browser.
    fresh = unread(page)["The table"]
    assert fresh >= 4 and f"Unread: {fresh}" in at[bob].get("/").text
    assert unread(at[bob].submit(page, {"read": 3}, id="play"))["The table"] == 2
    assert unread(at[bob].submit(page, {"read": 1}, id="play"))["The table"] == 2
    assert unread(signed_in(served, game.players[bob]).get(game.path))["The table"] == 2
    assert unread(at[ann].get(game.talk))["The table"] == 0
    assert "6 unread" in master.get(f"{game.path}/dashboard").one(id="tabs").text

    voted = write(at[bob], at[bob].get(game.talk), f"Too quiet.\nVote: p{cat}")
    assert said(voted)[-1].startswith("Too quiet.") and f"1 × p{cat}" in voted.one(id="votes").text

    asked = write(at[ann], at[ann].get(game.talk), f"I think I'll vote for p{cat}")
    assert asked.status == 202 and "I think" in said(asked)[-1] and not asked.one(id="talk").text
    assert "Posted" not in asked.answer
    counted = write(at[ann], asked, "and another thing", "yes")
    assert f"2 × p{cat}" in counted.one(id="votes").text
    assert counted.one(id="talk").text == "and another thing"

    # Secret and private talk moves nothing for those who do not hear it.
    watcher = signed_in(served, f"fan.{name}@example.test")
    watcher.submit(watcher.get("/lobby"), {"send": "watch", "name": name}, id="by-name")

    def outside():
        return [browser.get(path).html if "stamp" in path else browser.get(path).one("main").text
                for browser in (at[seer], watcher)
                for path in ("/", game.talk, f"{game.talk}/stamp", f"{game.path}/stamp")]

    before = outside()
    game.send(mate, "team Whom tonight?")
    den = at[wolf].get(link(at[wolf].get(game.path), "Den"))
    assert said(den) == ["Whom tonight?"] and f"Only p{mate}" in den.one(id="who-reads").text
    assert "Den" not in at[wolf].get(game.talk).glance and "Den" not in den.one("title").text
    group = at[ann].get(f"{game.talk}?with{bob}=on&with{wolf}=on")
    assert said(write(at[ann], group, "Just us")) == ["Just us"]
    assert said(at[bob].get(link(at[bob].get(game.talk), "In private"))) == ["Just us"]
    write(at[ann], at[ann].get(link(group, "The game master")), "A question")
    write(master, master.get(f"{game.talk}?in=notes-{ann}"), "An answer")
    assert said(at[ann].get(link(group, "The game master"))) == ["A question", "An answer"]
    assert outside() == before
    for page in den, group:
        to = page.one(id="to")["value"]
        assert at[seer].get(f"{game.talk}?in={to}").status == 404
        refused = at[seer].play(at[seer].get(game.talk), "talk", talk="Let me in", to=to)
        assert refused.status == 404 and refused.one(id="unsent").text == "Let me in"

    # A watcher's posts count from when they came.
    game.send(cat, "say Not me!")
    watching = watcher.get(game.talk)
    assert said(watching) == ["Not me!"] and watching.one(id="post-1")
    assert unread(watching) == {"The table": 1} and not watching.one(id="talk")

    served.run("gm", name, "advance")
    held = write(at[seer], at[seer].get(game.talk), f"Good night.\nvision p{wolf}")
    assert held.status == 422 and held.one(id="talk").text == f"Good night.\nvision p{wolf}"
    assert "Good night" not in at[bob].get(game.talk).text
    assert held.one(id="post-answers").one("button", value="talk-as-text")
    published = write(at[seer], held, held.one(id="talk").text, "talk-as-text")
    assert said(published)[-1] == f"Good night.\nvision p{wolf}"
    assert published.all("h3")[-1].text == "Night 1" and not at[seer].get(game.path).sheet

    # The dead read the table and write among themselves, and a newcomer there is no surprise.
    dead = signed_in(served, game.players[cat])
    graveyard = dead.get(game.talk)
    assert graveyard.one(id="to")["value"] == "dead"
    assert "closed" in dead.get(game.path).one(id="who-reads")["class"]
    assert write(dead, dead.get(game.path), "Boo").status == 422
    served.run("gm", name, "kill", bob)
    crossed = write(dead, graveyard, "Alone at last")
    assert crossed.status == 422 and said(crossed) == []
    assert f"p{bob}" in crossed.one(id="who-reads").text
    assert said(dead.play(crossed, "talk")) == ["Alone at last"]

    served.run("gm", name, "finish")
    assert said(write(dead, dead.get(game.talk), "Good game"))[-1] == "Good game"
    assert "Den" not in dead.get(game.talk).one(id="conversation-list").text


def test_a_conversation_on_a_phone(screen, served, name):
    def top_of(selector):
        return screen.run("return document.querySelector(arguments[0]).getBoundingClientRect().top",
                          selector)

    def is_in_view(selector):
        return screen.run(
            "const {x, y, width, height} = document.querySelector(arguments[0])"
            ".getBoundingClientRect();"
            "return document.elementFromPoint(x + width / 2, y + height - 3)"
            "?.closest(arguments[0]) != null", selector)

    def places():
        return screen.run("return Array.from(document.querySelectorAll('#posts > li'),"
                          " (post) => +post.dataset.place)")

    def arrives(text):
        game.send(2, f"say {text}")
        screen.run("document.dispatchEvent(new Event('visibilitychange'))")
        screen.wait_for_text("#posts", text)

    def typed():
        return screen.find("#talk").get_property("value")

    def still_unread():
        return unread(reader.get(game.talk))["The table"]

    game = village(served, name)
    for number in range(70):
        game.send(2 + number // 10 % 2, f"say Post {number + 1} " + "and so on " * (number % 9))
    game.send(2, "vote p3")
    reader = signed_in(served, game.players[1])
    site = f"http://127.0.0.1:{port_of(served)}"
    screen.sign_in(served.run("login", game.players[1]))
    screen.open(site + game.path)
    screen.follow("#to-talk")
    assert all(map(is_in_view, ["#post-70 .post", "#talk", ".votes summary", "#backlog"]))
    screen.check()

    # Catching up: only what has been on the screen counts as read.
    assert still_unread() == 70
    screen.follow("#backlog a")
    assert is_in_view("#post-1 .post") and not is_in_view("#post-29 .post")
    wait_for(lambda: 40 < still_unread() < 70, "the first posts to be read")
    screen.click(".further.edge-after")
    wait_for(lambda: 58 in places(), "later posts")
    assert is_in_view("#post-29 .post")

    screen.open(site + game.talk)
    screen.click("#skip-backlog")
    wait_for(lambda: still_unread() == 0, "all to be read")
    for earliest in 12, 1:
        anchor = f"#post-{places()[0]} .post"
        screen.scroll_to(".further")
        top = top_of(anchor)
        screen.click(".further")
        wait_for(lambda: places() == list(range(earliest, 71)), "earlier posts")
        assert abs(top_of(anchor) - top) < 2
    assert screen.run("return document.querySelectorAll('#posts h3, .further').length") == 1

    # News moves neither what is being read nor what is being typed.
    screen.find("#talk").send_keys("End.\nI was about to say")
    top = top_of("#post-12")
    arrives("Is anyone there?")
    assert abs(top_of("#post-12") - top) < 2 and still_unread() == 1
    assert screen.run("return document.activeElement.value") == "End.\nI was about to say"
    screen.click("#newest")
    wait_for(lambda: still_unread() == 0, "the new post to be read")
    arrives("Hello?")
    assert is_in_view("#post-72 .post")

    screen.click(".chat-bar .to-list")
    screen.click("[name=with2]")
    screen.resize(PHONE, "dark")
    screen.check()
    screen.follow("#begin button")
    assert "Only p2" in screen.text("#who-reads") and typed() == ""
    screen.check()
    screen.open(site + game.talk)
    assert typed() == "End.\nI was about to say"

    # The answer is lost on its way back, so the writer taps again, and twice.
    screen.run("const real = fetch; fetch = (url, how) => !how?.body.has('send') ? real(url, how)"
               " : real(url, how).then(() => { fetch = real; throw new Error(); })")
    screen.press("[value=talk]")
    assert screen.is_shown("#offline") and typed()
    screen.run("const send = document.querySelector('[value=talk]'); send.click(); send.click()")
    wait_for(lambda: typed() == "", "the box to empty")
    assert said(reader.get(game.talk))[-2:] == ["Hello?", "End.\nI was about to say"]
    assert is_in_view("#post-73 .own") and not screen.is_shown("#offline")

    screen.click("#filter summary")
    screen.follow("#filter a[href$=p3]")
    assert places() == [*range(11, 21), *range(31, 41), *range(51, 61)]
    screen.resize(DESKTOP)
    screen.check()


def test_a_long_talk_is_not_read_again(served, name):
    """In one phase: 10,000 unread posts at the table, and then as many that seat 1 cannot hear."""
    def rows_read():
        """PostgreSQL is sure to have added up its counts only once it has been stopped."""
        served.stop()
        served.serve()
        return int(served.sql(
            "SELECT seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes"
            " WHERE relname = 'event') FROM pg_stat_user_tables WHERE relname = 'event'"))

    game = village(served, name)
    for text in "say Hello", "tell 3 Psst":
        game.send(2, text)
        served.sql(
            "WITH grown AS (UPDATE game SET event_count = event_count + 10000"
            f"  WHERE name = '{name}' RETURNING id, event_count - 10000 AS model),"
            " counted AS (UPDATE conversation SET post_count = 10001, last_post = model + 10000"
            "  FROM grown WHERE game_id = id AND last_post = model)"
            " INSERT INTO event SELECT copy.* FROM grown, event, generate_series(1, 10000) AS n,"
            " jsonb_populate_record(event, jsonb_build_object('number', model + n)) AS copy"
            " WHERE event.game_id = id AND event.number = model ORDER BY n")
    served.sql("ANALYZE event")
    player, master = signed_in(served, game.players[1]), signed_in(served, MASTER)
    program = Client(served, game.players[1])
    before = rows_read()

    pages = [player.get(game.path + path)
             for path in ("", "/stamp", "/talk", "/talk/stamp", "/talk?from=p2", "/past")]
    pages += [master.get(game.path + path)
              for path in ("/dashboard", "/dashboard/stamp", "/dashboard/timeline", "/talk")]
    pages += [player.get("/"), write(player, pages[0], "At last")]
    assert all(page.status == 200 and len(page.html) < 80000 for page in pages)
    assert unread(pages[0])["The table"] == 10001 and pages[-1].one(id="post-10002")
    view = program.view(name)
    assert view["news_is_cut"] and [news["id"] for news in view["news"]].count("talk.say") == 50
    for orders in "status", "vote p2", "say Once more":
        assert program.send(name, orders).status == 200
    served.run("gm", name, "advance")
    assert rows_read() - before < 8000
    assert len(program.view(name, "?news=all")["news"]) > 10000
