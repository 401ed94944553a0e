"""The dashboard's controls and its form for a new game, without JavaScript."""

import re

import pytest
from support.dashboard import Dashboard, controls
from support.harness import MASTER, Sink, wait_for, write_mail
from support.pages import Element, TreeBuilder, signed_in


def command_words(element):
    lines = (re.sub("“.*?”", "", item.text) for item in element.all("li"))
    return {word[1] for line in lines if (word := re.search(r": (\w+)", line))}


def entries(service, name, kind):
    return int(service.sql(
        "SELECT count(*) FROM record JOIN game ON id = game_id"
        f" WHERE name = '{name}' AND entry::json ->> 'kind' = '{kind}'"
    ))


def test_no_command_of_a_game_master_lacks_a_control(served, name):
    served.new_game(name, start=False)
    dashboard = Dashboard(served, name)
    commands = command_words(dashboard.do("command-box", typed="help").one(id="answer"))
    served.ingest(write_mail("help", "outsider@example.test"))
    help_mail = Element("document")
    TreeBuilder(help_mail).feed(served.sink.next("outsider@example.test").html)
    for_anyone = set(re.findall(r"To [^:]+: (\w+)", help_mail.text))
    assert {"advance", "unset", "repin"} <= commands and "join" in for_anyone

    pages = [dashboard.get(), dashboard.do("start"), dashboard.do("pause"), dashboard.do("finish")]
    offered = set().union(*map(controls, pages))
    offered |= {box["name"] for box in pages[1].one(id="set").all("textarea")}
    offered.add("file")  # the pages link to each
    offered |= {"orders" for link in pages[1].all("a") if "/orders?seat=" in link["href"]}
    assert commands - for_anyone == offered - for_anyone
    assert "start" not in controls(pages[1]) and "advance" not in controls(pages[0])


def test_each_control_spells_its_command(served, name):
    players = served.new_game(name, "zone=Europe/Warsaw", players=3, start=False)
    dashboard = Dashboard(served, name)
    dashboard.do("invite", addresses=f"a.{name}@example.test; b.{name}@example.test,")
    served.sink.next(f"b.{name}@example.test", "nvit")
    assert f"a.{name}@example.test" in dashboard.get("/outbox").text
    assert "enough players" in dashboard.do("bot").one(id="needs").text
    dashboard.do("start")

    day = served.sql("SELECT to_char(service_now() + interval '9 days', 'YYYY-MM-DD')")
    assert "12:00 CE" in dashboard.do("deadline", time=f"{day}T12:00").one(id="clock").text
    assert "14:30 CE" in dashboard.do("extend", duration="2h 30m").one(id="clock").text
    assert "stopped until" in dashboard.do("pause", until=f"{day}T08:00").one(id="clock").text
    assert "Deadline" in dashboard.do("resume").one(id="clock").text
    dashboard.do("nudge")
    dashboard.do("tell", seat="2", text="Only <b>you</b>\nread this")
    assert "Only <b>you</b>" in served.sink.next(players[2], "Private conversation").text
    dashboard.do("announce", text="Hear ye")
    dashboard.do("absence", rule="bot")
    settings = dashboard.do("allowance", days="3").one(id="settings").text
    assert "absence=bot" in settings and "away=3" in settings
    dashboard.do("master", address=f"second.{name}@example.test")

    dashboard.do("set", set="population = 11\nday = 2")
    assert "population = 11" in dashboard.do("facts").answer
    assert "Hear ye" in dashboard.do("history").answer
    assert "waiting" in dashboard.do("status").answer
    assert "no fact" in dashboard.confirm(dashboard.press("set", unset="no such")).answer.lower()
    for control, blanks in ("unpin", {}), ("repin", {"key": "ab" * 32}):
        assert "no key" in dashboard.confirm(dashboard.press(control, seat="1", **blanks)).answer
    assert "crisis" in dashboard.do("advance").one("h1").text
    assert "action" in dashboard.do("rollback").one("h1").text
    page = dashboard.do("replace", seat="3", address="bot", nick="Robin")
    assert "Robin" in page.one(id="seat-3").text
    assert dashboard.do("finish").one("h1").text == "Game over"
    dashboard.do("rekey")
    assert dashboard.get().status == 401


def test_grave_commands_ask_first_and_act_once(served, name):
    served.new_game(name)
    dashboard = Dashboard(served, name)
    one_tab, another = dashboard.get(), dashboard.get()

    question = dashboard.press("advance", one_tab)
    typed = dashboard.press("command-box", typed="extend 1h; finish")
    assert "for good" in typed.one(id="confirm").text
    assert entries(served, name, "resolve") == entries(served, name, "deadline") == 0
    assert dashboard.confirm(question).status == dashboard.confirm(question).status == 200
    assert dashboard.confirm(dashboard.press("advance", another)).status == 409
    assert dashboard.confirm(typed).status == 409
    assert entries(served, name, "resolve") == 1

    # Our page says nothing of `stop`, so its yes does not count for that.
    assert dashboard.confirm(dashboard.press("command-box", typed="finish; stop")).status == 202
    assert entries(served, name, "finish") == 0


@pytest.mark.parametrize("duration", ["1h; finish", "1h\nfinish", "", "soon"])
def test_a_bad_blank_is_refused_and_kept(served, name, duration):
    served.new_game(name)
    page = Dashboard(served, name).press("extend", duration=duration, confirmed="yes")
    assert page.status == 422 and page.one(id="extend-duration")["value"] == duration
    assert entries(served, name, "deadline") == entries(served, name, "finish") == 0


def test_the_timeline_is_paged_and_holds_orders_and_private_talk(served, name):
    players = served.new_game(name)
    player = signed_in(served, players[1])
    page = player.get(f"/games/{name}")
    player.play(page, "typed", typed="go council\naccuse 2 yellow white\ntell 2 psst")
    dashboard = Dashboard(served, name)
    dashboard.do("command-box", typed="\n".join(f"allowance {days}" for days in range(100, 160)))

    first = dashboard.get("/timeline")
    second = dashboard.get("/timeline" + first.one("a", rel="next")["href"])
    text = first.one(id="log").text + second.one(id="log").text
    assert re.findall(r"\b1\d\d\b", text) == [str(days) for days in range(159, 99, -1)]
    assert "p1 (1): go council; accuse p2 yellow white" in text
    assert "Only p1 (1), p2 (2)" in text
    assert second.one("a", rel="prev") and not second.one("a", rel="next")
    assert "go council" in dashboard.get().one(id="seat-1").text


def test_a_game_is_created_once_and_whole_or_not_at_all(served, name):
    served.new_game(f"{name}-earlier", start=False)
    browser = signed_in(served, MASTER)
    form = browser.get(browser.get("/new").one("main").one("a")["href"])
    guest = f"guest.{name}@example.test"
    good = {"game": "lastjump", "name": name, "bots": "3", "addresses": guest,
            "option.period": "2d", "option.goal": "4", "position": "population = 9"}

    for change, reason in [
        ({"option.goal": "many"}, "goal"),
        ({"name": "no spaces"}, "no spaces"),
        ({"bots": "99"}, "bots"),
        ({"addresses": f"{guest} nonsense"}, "nonsense"),
        ({"position": "population = 9\nwhat"}, "Line 2"),
        ({"position": "population = lots"}, "lots"),
        ({"option.blind": "on"}, "cannot choose the position"),
        ({"nick": "me"}, "cannot choose the position"),
    ]:
        refused = browser.submit(form, good | change)
        assert refused.status == 422 and reason in refused.one(id="trouble").text
        kept = refused.one(id="new-game").fields()
        assert {field: kept[field].strip() for field in good | change} == good | change
    assert served.sql(f"SELECT count(*) FROM person WHERE address = '{guest}'") == "0"

    for _ in range(2):
        assert browser.submit(form, good).headers["Location"] == f"/games/{name}/dashboard"
    served.ingest(served.sink.next(guest).reply("yes"))
    settings = Dashboard(served, name).do("start").one(id="settings").text
    assert "period=2d" in settings and "goal=4" in settings
    assert served.facts(name)["population"] == "9"
    served.drain()
    assert sum("nvit" in mail.subject for mail in served.sink.to(guest)) == 1

    player = signed_in(served, guest)
    assert player.get("/new").status == 403
    csrf = player.get("/").one("input", name="csrf")["value"]
    assert player.submit(form, good | {"name": f"{name}-mine", "csrf": csrf}).status == 403
    assert not player.get("/dashboard").all("a", href="/new")


def test_the_form_keeps_to_the_limit_on_invitations(served, name):
    served.new_game(name, start=False)
    browser = signed_in(served, MASTER)
    fields = {"name": f"{name}-flood", "addresses": f"victim.{name}@example.test"}
    for _ in range(5):
        served.run("gm", name, "invite", fields["addresses"])
    assert browser.submit(browser.get("/new?game=lastjump"), fields).status == 422
    assert served.sql(f"SELECT count(*) FROM game WHERE name = '{name}-flood'") == "0"


class RefusingSink(Sink):
    is_mended = False

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith(("p3.needy", "p4.needy")) and not self.is_mended:
            return "550 5.1.1 no such user" if address.startswith("p3") else "452 4.2.2 full"
        envelope.rcpt_tos.append(address)
        return "250 OK"


def test_games_that_need_me_come_first_and_say_why(service, request):
    sink = RefusingSink()
    request.addfinalizer(sink.stop)
    service.init("--smtp", sink.url)
    service.serve()
    service.new_game("calm", "period=30d")
    players = service.new_game("needy", "period=40d", "remind=0")
    service.ingest(sink.next(players[1]).reply("resign"))
    service.ingest(sink.next(players[1]).reply("yes"))
    dashboard = Dashboard(service, "needy")

    def needs():
        return dashboard.browser.get("/dashboard").one(id="games").one("section").text

    wait_for(lambda: "reach: p3" in needs() and "stuck" in needs(), "the troubles to show")
    assert "wanted for p1" in needs() and "Late" not in needs()
    assert [row.one("pre").text for row in dashboard.rows("/inbox")] == ["yes", "resign"]
    stuck = next(row for row in dashboard.rows("/outbox") if "Stuck" in row.text)
    assert "4.2.2 full" in stuck.text and "Try now" in stuck.text
    # Were it tried again by itself before the button is pressed, that would send a second copy.
    wait_for(lambda: service.sql(
        "UPDATE outbox SET due_at = now() + interval '1 day' WHERE outcome IS NULL"
        " AND trouble LIKE '%4.2.2 full%' AND leased_by IS NULL RETURNING id"
    ), "the letter to be put off")
    sink.is_mended = True
    assert dashboard.resend(stuck).status == 200
    service.drain()
    assert sum("Day 1" in mail.subject for mail in sink.to(players[4])) == 1

    service.run("gm", "calm", "extend 30d")
    service.move_clock(35 * 24 * 3600)
    dashboard = Dashboard(service, "needy")
    assert "Late with orders: p2 (2), p3 (3), p4 (4)." in needs() and "stuck" not in needs()


def test_the_controls_work_in_another_language(served, name):
    master = f"boss.{name}@example.test"
    served.run("new", "lastjump", name, "--gm", master, f"--player=p1=p1.{name}@example.test",
               "--bots", 3, "--start", "seating=listed")
    dashboard = Dashboard(served, name, master)
    dashboard.do("command-box", typed="language ru")
    assert dashboard.get().one(id="extend").one("button").text == "Продлить"
    dashboard.do("extend", duration="1d")
    dashboard.do("absence", rule="pause")
    dashboard.do("set", set="population = 11")
    dashboard.do("replace", seat="2", address="bot", nick="Робин")
    assert "Робин" in dashboard.get().one(id="seat-2").text
    assert served.facts(name)["population"] == "11"
