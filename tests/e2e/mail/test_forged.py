"""Mail whose sender a server has marked as forged, the receipt as an alarm, and `rekey`."""

import pytest
from support.api import Client
from support.harness import write_mail
from support.post_office import PostOffice, words

FORGED = {
    "gmail": ["mx.google.com; spf=softfail smtp.mailfrom=b.test; dmarc=fail (p=NONE)"
              " header.from=example.test"],
    "no policy": ["mx.google.com; dkim=fail header.i=@example.test; spf=fail"
                  " smtp.mailfrom=example.test"],
    "outlook": ["spf=fail (sender IP is 192.0.2.1) smtp.mailfrom=example.test; dkim=none"
                " header.d=none;dmarc=fail action=none"],
    "yahoo": ["atlas220.free.mail.gq1.yahoo.com; dkim=unknown; spf=fail; dmarc=fail(p=NONE)"
              " header.from=example.test;"],
    "fastmail": ["mx1.test; x-csa=none", "mx1.test; bimi=skipped", "mx1.test; arc=none",
                 "mx1.test; dmarc=fail header.from=example.test"],
    "a pass of the forger's own": ["mx.test; dmarc=fail", "mx.test; dmarc=pass"],
    "signed for another domain": ["mx.test; spf=fail smtp.mailfrom=example.test;"
                                  " dkim=pass header.d=forger.test"],
}
GENUINE = {
    "passes": ["mx.google.com; dkim=pass header.i=@example.test; spf=pass; dmarc=pass"],
    "forwarded": ["mx.test; spf=fail smtp.mailfrom=example.test; dkim=pass header.d=example.test"],
    "forwarded to fastmail": ["mx1.test; spf=fail", "mx1.test; dmarc=pass"],
    "unchecked": ["mx.test; spf=none; dkim=none; dmarc=none (a remark; dmarc=fail)"],
}


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_ANSWERS_PER_HOUR": 8}


@pytest.fixture
def post(served):
    return PostOffice(served)


def marked(raw, results=FORGED["gmail"]):
    return "".join(f"Authentication-Results: {line}\r\n" for line in results).encode() + raw


@pytest.mark.parametrize("style", [*FORGED, *GENUINE])
def test_marked_mail_waits_for_its_owners_yes(served, post, name, style):
    turn = post.latest(served.new_game(name)[1])
    answer = post.deliver(marked(turn.reply("go war"), {**FORGED, **GENUINE}[style]), turn.to)
    if style in FORGED:
        assert "marked its sender as forged" in words(answer)
        assert served.facts(name).get("sheet 1") is None
        answer = post.reply(answer, "yes")
    assert answer.sheet == "go war"


def test_someone_whose_mail_is_always_marked_can_still_play(served, post, name):
    served.new_game(name, players=3, start=False)
    address = f"own.{name}@example.test"
    served.run("gm", name, "invite", address)

    def send(mail, text):
        return post.deliver(marked(mail.reply(text)), address)

    question = send(post.latest(address), "yes")
    assert "own" not in served.run("gm", name, "status").split("so far")[1].split(".")[0]
    assert "You have joined" in words(send(question, "yes"))
    served.run("gm", name, "start")
    question = send(post.latest(address), "go war")
    assert "confirm" in send(question, "go lab").subject
    assert send(question, "yes").sheet == "go war"
    assert "confirm" in send(question, "yes\ngo info").subject
    assert served.facts(name)["sheet 4"] == "go war"


def test_a_marked_command_with_no_key_waits_too(post, name):
    address = f"{name}@example.test"
    question = post.deliver(marked(write_mail("timezone Asia/Tokyo", address)), address)
    assert "marked its sender as forged" in words(question)
    assert "Asia/Tokyo" in words(post.reply(question, "yes"))


def test_a_changed_sheet_gets_its_receipt_past_the_limit(served, post, name):
    turn = post.latest(served.new_game(name)[1])
    for _ in range(9):
        served.ingest(turn.reply("status"))
    assert "No more answers" in post.latest(turn.to).subject
    assert not post.reply(turn, "status")
    assert post.reply(turn, "go war").sheet == "go war"
    assert not post.reply(turn, "go war")
    assert post.reply(turn, "pass").sheet == "pass"
    assert not post.reply(turn, "pass")
    assert post.reply(post.reply(turn, "rekey"), "go info").sheet == "go info"


@pytest.mark.parametrize("with_key", [True, False])
def test_rekey_covers_all_of_a_persons_games(served, post, name, with_key):
    address, other = f"ann.{name}@example.test", f"{name}b"
    for game, spelling in [(name, address), (other, address.replace("@", "+b@"))]:
        served.run("new", "lastjump", game, "--gm", "gm@example.test", f"--player=ann={spelling}",
                   "--bots=3", "--start")
    turns = post.latest(address), post.latest(spelling)
    question, client = post.reply(turns[1], "resign"), Client(served, spelling)
    answer = post.do(turns[0], "rekey") if with_key else post.write(address, "rekey")
    assert "in any of your games" in words(answer)
    assert "new reply key" in post.latest(spelling).subject
    assert post.do(post.latest(spelling), "go war").sheet == "go war"
    for old in (*turns, question):
        assert "not valid" in post.refusal(old, "yes\npass")
    assert client.call("GET", "/games").status == 401
