"""Who gets into a game: requests, invitations, offers, one person's addresses and nicknames."""

import pytest
from support.dashboard import Dashboard
from support.harness import MASTER, write_mail
from support.pages import Browser, port_of, signed_in
from support.post_office import PostOffice, words


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_UNVERIFIED_PER_DAY": 50, "LIMITS_ALL_UNVERIFIED_PER_DAY": 1000,
            "WEB_PUBLIC_URL": "http://127.0.0.1"}


@pytest.fixture
def post(served):
    return PostOffice(served)


def lobby(service, name, *options, players=0):
    return service.new_game(name, *options, players=players, start=False)


@pytest.mark.parametrize("command", ["join {} as zed", "watch {}"])
@pytest.mark.parametrize("start", [False, True])
def test_a_private_game_answers_a_stranger_as_none_does(served, post, name, command, start):
    served.new_game(name, start=start)
    stranger, missing = f"zed.{name}@example.test", f"{name}x"
    real, unreal = (post.write(stranger, command.format(each)) for each in (name, missing))
    assert words(real) == words(unreal).replace(missing, name) and real.subject == unreal.subject
    assert not real.key and name not in words(post.write(stranger, "games"))
    browser = signed_in(served, stranger)
    assert name not in browser.get("/lobby").one("main").text
    assert browser.get(f"/games/{name}").status == 404
    assert f"admit {stranger}" in words(post.master(name))
    assert not post.mails(stranger, name)


def test_the_master_admits_those_who_ask_or_turns_them_away(served, post, name):
    lobby(served, name, players=3)
    zed, fan, pest = (f"{nick}.{name}@example.test" for nick in ("zed", "fan", "pest"))
    post.write(zed, f"join {name} as Zed")
    post.write(fan, f"watch {name}")
    post.write(pest, f"join {name} as pest")
    told = len(post.mails(MASTER, name))
    post.write(pest, f"join {name} as pest")
    assert len(post.mails(MASTER, name)) == told
    assert "3 people ask to come in" in Dashboard(served, name).get().one(id="needs").text

    post.do(post.master(name), f"Admit Zed.\nadmit {fan}\nuninvite {pest}")
    assert "as Zed" in words(post.latest(zed, name)) and not post.mails(pest, name)
    assert "No one request" in post.refusal(post.master(name), f"admit {pest}")
    assert f"{fan}: watches" in words(post.do(post.master(name), "status"))
    assert fan in Dashboard(served, name).get().one(id="guests").text
    post.do(post.master(name), "start")
    assert "Your secrets" in post.latest(zed, name).text
    assert "Day 1" in post.latest(fan, name).subject


def test_the_dashboard_admits_with_one_press(served, post, name):
    lobby(served, name)
    zed = f"zed.{name}@example.test"
    asker = signed_in(served, zed)
    page = asker.submit(asker.get("/lobby"), {"name": name, "nick": "Zed", "send": "join"},
                        id="by-name")
    assert "its game master now has your request" in page.answer
    dashboard = Dashboard(served, name)
    form = dashboard.get().one(id="guests").one("form")
    admit = form.fields() | {"control": "admit"}
    assert dashboard.browser.post(dashboard.path, admit).status == 200
    assert asker.get(f"/games/{name}").status == 200


def test_a_watcher_of_an_open_game_gets_no_talk_from_before(served, post, name):
    players = served.new_game(name, "entry=open")
    fan = f"fan.{name}@example.test"
    post.do(post.latest(players[1]), "say earlier words")
    post.do(post.master(name), "announce earlier notice")
    watching = post.write(fan, f"watch {name}")
    post.do(post.latest(players[1]), "say later words")
    browser = signed_in(served, fan)
    served.run("gm", name, "finish")
    for seen in (words(post.do(watching, "history")), browser.get(f"/games/{name}?show=all").text,
                 browser.get(f"/games/{name}/past").text):
        assert "later words" in seen and "earlier" not in seen.replace("Earlier", "")
    assert f"{fan} is now watching" in post.heard(MASTER, name)


def test_someone_removed_from_an_open_game_must_ask_again(served, post, name):
    lobby(served, name, "entry=open")
    pest = f"pest.{name}@example.test"
    assert name in words(post.write(pest, "games"))
    assert "You have joined" in words(post.write(pest, f"join {name} as pest"))
    post.do(post.master(name), "remove pest")
    assert "has your request" in words(post.write(pest, f"join {name} as pest2"))


def test_a_replacement_gets_no_secret_until_it_says_yes(served, post, name):
    players = served.new_game(name)
    wrong, right = f"typo.{name}@example.test", f"nova.{name}@example.test"
    old_turn = post.latest(players[2])
    post.do(post.master(name), f"replace p2 {wrong}")
    Dashboard(served, name).do("replace", seat="2", address=right, nick="Nova")
    for address in (wrong, right):
        offer, = post.mails(address)
        assert "secrets" not in offer.text and "cyborg" not in words(offer).split("To play")[1]
    assert signed_in(served, right).get(f"/games/{name}").status == 404
    assert post.do(old_turn, "go war").sheet == "go war"

    assert "no longer stands" in post.refusal(post.latest(wrong), "yes")
    post.do(post.mails(right)[0], "Sure!\nyes")
    assert "Your secrets" in post.heard(right) and "Your secrets" not in post.heard(wrong)
    assert "not valid" in post.refusal(old_turn, "status")


def test_a_second_master_has_no_power_until_it_says_yes(served, post, name):
    served.new_game(name)
    friend = f"friend.{name}@example.test"
    post.do(post.master(name), f"master {friend}")
    offer, = post.mails(friend)
    assert "reply with the word" in post.refusal(offer, "facts")
    assert signed_in(served, friend).get(f"/games/{name}/dashboard").status == 404
    assert "loyalty 1" in post.do(post.do(offer, "yes"), "facts").text


def test_an_offer_to_a_second_master_dies_when_the_first_takes_a_seat(served, post, name):
    served.run("new", "lastjump", name, "--gm", MASTER)
    other = f"other.{name}@example.test"
    post.do(post.master(name), f"master {other}")
    post.do(post.master(name), f"join {name} as boss")
    assert "sole game master" in post.refusal(post.latest(other), "yes")


def test_an_invitation_can_be_taken_under_another_nickname(served, post, name):
    lobby(served, name)
    first, second, third = (f"ann@{host}.{name}.test" for host in "abc")
    post.do(post.master(name), f"invite {first} {second} {third}")
    assert "as ann" in words(post.do(post.latest(first), "yes"))
    assert "as player1" in words(post.do(post.latest(second), "Yes!"))
    post.do(post.latest(third), f"Yes\njoin {name} as Annie")
    assert "ann, player1, Annie" in served.run("gm", name, "status")


@pytest.mark.parametrize("seated, other", [
    ("ann.{}@example.test", "ann.{}+again@example.test"),
    ("ann.{}+one@example.test", "ann.{}@example.test"),
    ("ann.{}@gmail.com", "a.nn{}@googlemail.com"),
])
def test_one_person_takes_one_seat_and_plays_from_any_spelling(served, post, name, seated, other):
    seated, other = seated.format(name), other.format(name)
    served.run("new", "lastjump", name, "--gm", MASTER, f"--player=ann={seated}", "--bots=3",
               "entry=open")
    assert "another address" in served.run(
        "new", "lastjump", f"{name}b", "--gm", MASTER, f"--player=ann={seated}",
        f"--player=bob={other}", status=1)
    assert "another address" in post.refusal(post.master(name), f"invite {other}")
    assert "sole game master" in served.run("gm", name, "master", other, status=1)
    asked = post.deliver(write_mail(f"join {name} as ann", other), seated)
    assert "already has that part" in words(asked)
    served.run("gm", name, "start")
    assert "another seat" in served.run("gm", name, "replace bot1", other, status=1)
    assert post.reply(post.latest(seated), "go war", other).sheet == "go war"


def test_dots_matter_elsewhere(served, name):
    served.run("new", "lastjump", name, "--gm", MASTER, "--player=ann=a.b@example.test",
               "--player=bob=ab@example.test")
    assert "ann, bob" in served.run("gm", name, "status")


def test_an_alias_needs_both_yeses_and_then_signs_in(served, post, name):
    owner, alias = served.new_game(name)[1], f"work.{name}@example.test"
    turn = post.latest(owner)
    browser = Browser(port_of(served))

    def links_mailed_to_alias():
        before = len(post.mails(alias))
        browser.submit(browser.get("/"), {"address": alias})
        return [mail.find(r"(http://\S+/sign-in/\w+)") for mail in post.mails(alias)[before:]]

    post.reply(post.reply(turn, f"alias {alias}"), "yes")
    offer, = post.mails(alias)
    assert "confirm" in post.reply(turn, "go war", alias).subject
    assert not links_mailed_to_alias()
    assert "can sign in" in words(post.do(offer, "yes"))
    assert post.reply(turn, "go war", alias).sheet == "go war"
    browser.sign_in(*links_mailed_to_alias())
    assert browser.get(f"/games/{name}").sheet == "go war"
    assert "another seat" in served.run("gm", name, "replace 2", alias, status=1)


def test_two_players_cannot_become_one_person_in_mid_game(served, post, name):
    players = served.new_game(name)
    post.reply(post.reply(post.latest(players[1]), f"alias {players[2]}"), "yes")
    assert "until that game is over" in post.refusal(post.latest(players[2]), "yes")


def test_a_sighted_master_cannot_play_from_another_address(served, post, name):
    boss, alias = f"boss.{name}@example.test", f"home.{name}@example.test"
    served.run("new", "lastjump", name, "--gm", boss, "--bots=3", "entry=open")
    assert "belongs to a game master" in served.run(
        "gm", name, "invite", boss.replace("@", "+play@"), status=1)
    post.reply(post.reply(post.latest(boss), f"alias {alias}"), "yes")
    post.do(post.latest(alias), "yes")
    post.reply(post.deliver(write_mail(f"join {name} as me", alias), boss), "yes")
    served.run("gm", name, "start")
    assert "has a seat" in served.run("gm", name, "facts gm", status=1)


def test_nicknames_that_deceive_are_refused(served, post, name):
    served.run("new", "lastjump", name, "--gm", MASTER, "entry=open",
               *(f"--player={nick}={n}.{name}@example.test"
                 for n, nick in enumerate(["ann", "Bill", "cope", "Łucja"])))
    mail = post.write(f"zed.{name}@example.test", f"watch {name}")
    for nick, cause in {
        "\u0430nn": "mixes alphabets", "an\u034fn": "do not show", "ann\ufe0f": "do not show",
        "a\u200dnn": "cannot be a nickname", "\u3164": "do not show", "BiII": "too much like Bill",
        "\u0441\u043e\u0440\u0435": "too much like cope", "\uff41nn": "too much like ann",
        "Lucja": "too much like", "ANN": "is taken", "Moderator": "taken for the game master",
        "turnpost": "taken for", "M0derator": "taken for", "Game-Master": "taken for",
        "admin2": "taken for", "Ведущий": "taken for",
    }.items():
        assert cause in post.refusal(mail, f"join {name} as {nick}"), nick
    for nick in ("Анна", "Anna", "Żaneta", "Modesty", "明美"):
        post.do(mail, f"join {name} as {nick}")
        assert nick in served.run("gm", name, "status")


PASTED = """\
Hi!

Invite: "Example, Ann" <ann@{0}>; Doe, Bob <bob@{0}>;
Cat
 Stevens <cat@{0}>, dan@{0} eve@{0}<mailto:eve@{0}>; ANN@{0},
Финн Финнов <finn@{0}>; Gus [mailto:gus@{0}] and ida@{0}
Jo Smith\tjo@{0}
bot

Thanks, and write to me at home@{0} if not"""


def test_a_list_is_invited_as_it_was_pasted(served, post, name):
    lobby(served, name)
    host = f"{name}.test"
    answer = post.do(post.master(name), PASTED.format(host))
    nicks = "ann bob cat dan eve finn gus ida jo".split()
    assert [len(post.mails(f"{nick}@{host}")) for nick in nicks + ["home"]] == [1] * 9 + [0]
    assert "bot1" in answer.text and "write to me at" in words(answer).split("Your draft")[1]

    for typed, cause in [(f"kim@{host}, Lee", "“Lee” is not a mail address"),
                         (f"kim@@{host}, lee@{host}", "cannot tell the addresses apart"),
                         ("g:" * 6000 + f"kim@{host}", "at most 10000 bytes")]:
        assert cause in post.refusal(post.master(name), f"invite {typed}")
    assert not post.mails(f"kim@{host}") + post.mails(f"lee@{host}")
    Dashboard(served, name).do("invite", addresses=f"Kim, J. <kim@{host}>;\r\nstart <lee@{host}>")
    assert post.mails(f"kim@{host}") and post.mails(f"lee@{host}")


def bounce_of(mail):
    return (
        "From: MAILER-DAEMON@example.test\r\nTo: turns@service.test\r\nSubject: Undelivered\r\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\r\n\r\n'
        "--b\r\nContent-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; a.test\r\n\r\n"
        f"Final-Recipient: rfc822; {mail.to}\r\nAction: failed\r\nStatus: 5.1.1\r\n\r\n"
        "--b\r\nContent-Type: text/rfc822-headers\r\n\r\n"
        f"Message-ID: {mail.message['Message-ID'].strip()}\r\n\r\n--b--\r\n"
    ).encode()


def test_the_dashboard_tells_what_became_of_each_invitation(served, post, name):
    lobby(served, name)
    slow, busy, typo = (f"{nick}@{name}.test" for nick in ("slow", "busy", "typo"))
    dashboard = Dashboard(served, name)
    dashboard.do("invite", addresses=f"{slow} {busy} {typo}")
    post.reply(post.latest(busy), "No, thanks")
    assert not dashboard.get().one(id="needs")
    served.ingest(bounce_of(post.latest(typo)))

    def states():
        rows = dashboard.get().one(id="guests").all("li")
        return {row.one("b").text: row.one(**{"class": "seat-marks"}).text for row in rows}

    assert states() == {slow: "Waiting", busy: "Declined", typo: "Bounced"}
    assert typo in dashboard.get().one(id="needs").text and typo in words(post.master(name))
    letters = dashboard.rows("/outbox")
    assert [("Bounced" in row.text) for row in letters if typo in row.text] == [True]
    dashboard.do("uninvite", who=typo)
    post.do(post.master(name), f"uninvite {slow}")
    assert states() == {busy: "Declined"} and not dashboard.get().one(id="needs")
    assert "no longer stands" in post.refusal(post.latest(slow), "yes")
    assert "has your request" in words(post.write(slow, f"join {name} as slow"))
