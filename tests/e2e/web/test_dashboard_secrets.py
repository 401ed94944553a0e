"""What the dashboard must not show, and to whom it must not send."""

import re

import pytest
from support.dashboard import TABS, Dashboard, controls
from support.harness import MASTER, wait_for
from support.pages import signed_in


def everything(dashboard):
    """Every page, but for the values that are new with each."""
    pages = [dashboard.get(tab) for tab in (*TABS, "/timeline?page=2", "/outbox?page=2")]
    assert {page.status for page in pages} == {200}
    htmls = [page.html for page in pages] + [dashboard.browser.get("/dashboard").html]
    return [re.sub(r'name="request_id" value="\w+"', "", html) for html in htmls]


def test_only_a_game_master_of_this_game_gets_in(served, name):
    players = served.new_game(name)
    served.run("new", "lastjump", f"{name}-other", "--gm", "other@example.test")
    advance = Dashboard(served, name).get().one(id="advance").fields() | {"confirmed": "yes"}
    for address in players[1], "other@example.test":
        dashboard = Dashboard(served, name, address)
        assert {dashboard.get(tab).status for tab in TABS} == {404}
        csrf = dashboard.browser.get("/").one("input", name="csrf")["value"]
        assert dashboard.browser.post(dashboard.path, advance | {"csrf": csrf}).status == 404
    assert served.facts(name)["phase"] == "action"


def test_a_sighted_master_sees_each_seat_as_it_sees_itself(served, name):
    served.new_game(name)
    dashboard = Dashboard(served, name)
    for viewer in "1", "4", "public", "gm":
        shown = dashboard.get(f"/view?seat={viewer}").one(id="as-facts").one("pre").text
        assert shown.strip() == served.run("gm", name, "facts", viewer).strip()
    assert dashboard.get("/view?seat=5").status == 404


def test_the_log_says_what_became_of_each_message_and_holds_no_key(served, name):
    players = served.new_game(name)
    mail = served.sink.next(players[1])
    link = served.run("login", players[1]).strip()
    key, sign_in = mail.key, link.rpartition("/")[2]
    broken = f"{key[:13]}\n  {key[13:].upper()} and {sign_in[:20]} {sign_in[20:]}"
    order = mail.reply("go council")
    for raw in (
        order,
        order,
        mail.reply("go nowhere"),
        mail.reply(f"gm <i>Mine</i> is {key}, see {link}, or {broken}"),
        mail.reply("status", sender=f"me+{key}@example.test", headers={"Subject": link}),
        mail.reply("I am on holiday", headers={"Auto-Submitted": "auto-replied"}),
    ):
        served.ingest(raw)
    served.drain()

    dashboard = Dashboard(served, name)
    rows = dashboard.rows("/inbox")[::-1]
    assert [row.one("span", **{"class": "chip " + tone}).text for row, tone in zip(
        rows, ["done", "calm", "due", "done", "wait", "calm"], strict=True
    )] == ["Accepted", "Duplicate", "Refused", "Accepted", "Asked for a yes", "Automatic reply"]
    assert "nowhere" in rows[2].one("pre").text and "<i>Mine</i>" in rows[3].text

    shown = re.sub("[^a-z2-7]", "", "".join(dashboard.get(tab).text for tab in TABS).lower())
    keys = {each.key for each in served.sink.mails if each.key} | {sign_in}
    assert key in keys and not [each for each in keys if each[:13] in shown]


@pytest.mark.parametrize("plays", [False, True])
def test_nothing_that_players_do_in_private_changes_a_blind_masters_pages(served, name, plays):
    master = f"p1.{name}@example.test" if plays else f"blind.{name}@example.test"
    players = {seat: f"p{seat}.{name}@example.test" for seat in range(1, 5)}
    served.run(
        "new", "lastjump", name, "--gm", master, "--start", "seating=listed", "digest=0",
        *(f"--player=p{seat}={address}" for seat, address in players.items()),
        *([] if plays else ["blind=on"]),
    )
    mails = {seat: served.sink.next(players[seat], "Day 1") for seat in (2, 3)}
    served.ingest(mails[2].reply("go council"))
    served.drain()
    dashboard = Dashboard(served, name, master)
    before = everything(dashboard)

    served.ingest(mails[2].reply("go war"))
    served.ingest(mails[3].reply("go nowhere"))
    served.ingest(mails[3].reply("team hush"))
    for number in range(3):
        served.ingest(mails[2].reply(f"tell 3 whisper {number}"))
    unsent = "SELECT count(*) FROM member WHERE coalesce(digest_at, talk_due_at) IS NOT NULL"
    wait_for(lambda: served.sql(unsent) == "0", "the digests")
    served.drain()
    served.sql(
        "UPDATE outbox SET outcome = NULL, trouble = 'full', due_at = now() + interval '1 year'"
        " WHERE kind = 'talk'"
        f" AND person_id = (SELECT id FROM person WHERE address = '{players[3]}')"
    )
    assert everything(dashboard) == before
    served.sql("UPDATE outbox SET outcome = 'sent' WHERE trouble = 'full'")

    assert "go council" not in "".join(page for page in before if "as-facts" not in page)
    assert not controls(dashboard.get()) & {"set", "rollback", "replace"}
    assert dashboard.confirm(dashboard.press("command-box", typed="rollback")).status == 422
    seen = [viewer for viewer in ("gm", "public", "1", "2")
            if dashboard.get(f"/view?seat={viewer}").status == 200]
    assert seen == ["public", "1"][:1 + plays]
    handle = served.sql(
        "SELECT left(encode(sha256(token::bytea), 'hex'), 16) FROM outbox JOIN person"
        f" ON person.id = person_id WHERE address = '{players[3]}' LIMIT 1"
    )
    form = dashboard.rows("/outbox")[0].one("form").fields() | {"letter": handle}
    assert dashboard.browser.post(dashboard.path + "/outbox", form).status == 404

    # The same pages do change for what the master may know.
    served.ingest(mails[2].reply("gm a word with you"))
    assert "a word with you" in dashboard.get("/timeline").text
    assert dashboard.rows("/inbox")[0].text == "Nothing so far."
    dashboard.do("finish")
    assert "whisper" not in "".join(everything(dashboard))


@pytest.mark.parametrize("blind", [False, True])
def test_who_is_ready_at_night_shows_only_to_a_master_who_sees_secrets(served, name, blind):
    players = served.new_game(name, *["blind=on"] * blind, players=7, game="mafia")
    served.run("gm", name, "advance")
    night = served.sink.next(players[1], "Night")
    served.drain()
    dashboard = Dashboard(served, name)
    before = everything(dashboard)

    served.ingest(night.reply("ready"))
    if blind:
        assert everything(dashboard) == before and "Awaited" not in dashboard.get().text
    else:
        assert "Ready" in dashboard.get().one(id="seat-1").text
        assert "Awaited" in dashboard.get().one(id="seat-2").text


def test_mail_is_resent_to_the_present_holder_only_and_not_without_end(served, name):
    players = served.new_game(name)
    first = served.sink.next(players[2])
    dashboard = Dashboard(served, name)

    def oldest():
        served.drain()
        return [row for row in dashboard.rows("/outbox") if players[2] in row.text][-1]

    row = oldest()
    assert dashboard.resend(row).status == dashboard.resend(row).status == 200
    assert served.sink.next(players[2]).text == first.text
    row = oldest()
    assert not served.sink.unread(players[2])
    assert [dashboard.resend(oldest()).status for _ in range(2)] == [200, 422]

    heir = f"heir.{name}@example.test"
    served.run("gm", name, "replace 2", heir)
    assert not oldest().one("form")
    count = len(served.sink.mails)
    refused = dashboard.resend(row)
    assert refused.status == 422 and "not in the game" in refused.answer
    served.drain()
    assert len(served.sink.mails) == count

    served.run("new", "lastjump", f"{name}-other", "--gm", MASTER)
    row = next(each for each in dashboard.rows("/outbox") if heir in each.text)
    theirs = row.one("form").fields()
    browser = signed_in(served, MASTER)
    theirs["csrf"] = browser.get("/").one("input", name="csrf")["value"]
    assert browser.post(f"/games/{name}-other/dashboard/outbox", theirs).status == 404
