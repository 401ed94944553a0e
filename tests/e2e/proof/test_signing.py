import email
import email.policy
import html
import json
import re
import textwrap

import pytest
from support.harness import MASTER
from support.pages import signed_in
from support.proving import seat_players


@pytest.fixture
def players(served, name, tmp_path):
    return seat_players(served, name, tmp_path)


@pytest.fixture
def ann(players):
    """Seat 1, pinned. `order` is legal for her now."""
    ann = players[0]
    ann.order = ann.turn.example
    ann.pin()
    return ann


def says(mail, words):
    return words in " ".join(mail.text.split())


def with_body(raw, text, subtype, encoding):
    message = email.message_from_bytes(raw, policy=email.policy.SMTP)
    message.clear_content()
    message.set_content(text, subtype, cte=encoding)
    return message.as_bytes()


def with_terms(block, **changes):
    """The block with other terms under the same signature."""
    *opening, body = "".join(block.split()).strip("[]").split(":")
    terms = {**json.loads(bytes.fromhex(body)), **changes}
    return f"[[{':'.join(opening)}:{json.dumps(terms).encode().hex()}]]"


def test_keygen_keeps_its_key_private_and_never_replaces_it(service, tmp_path):
    first = service.run("keygen")
    assert service.run("keygen") == first
    assert (service.folder / "player.key").stat().st_mode & 0o777 == 0o600
    assert "nothing to sign" in service.run("sign", "ab12", 1, 1, status=1)
    assert "foot of your latest mail" in service.run("sign", "myname", 1, 1, "pass", status=2)
    missing = service.run("sign", "ab12", 1, 1, "pass", "--key", tmp_path / "none", status=1)
    assert "turnpost keygen" in missing


def test_a_pin_waits_for_a_yes_and_is_announced(served, name, players):
    ann, bob = players[:2]
    key = ann.keygen()
    assert says(ann.send(f"pin {key[:-2]}"), "not a public key")
    assert says(ann.send(ann.sign("pass", terms=["ab", 1, 1])), "no pinned key")
    question = ann.send(f"pin {key}")
    assert ann.send("pass").sheet == "pass"
    assert says(ann.send("yes", question), "turnpost sign")
    served.run("gm", name, "advance")
    assert says(bob.next_turn(), "now signs every message") and key in bob.turn.text
    assert "turnpost sign" not in bob.turn.text
    ann.next_turn()
    assert ann.terms[1:] == ["1", "2"]


def test_what_is_not_rightly_signed_is_refused(served, name, players, ann):
    uid = ann.terms[0]
    early = ann.sign("pass")
    good = ann.sign(ann.order)
    sheet = ann.send(good).sheet
    assert sheet and sheet != "pass"
    players[1].keygen()
    fresh = ann.sign("pass")
    for text, reason in [
        ("pass", "not signed"),
        ("say hello", "not signed"),
        ("rekey", "not signed"),
        (good, "already been carried out or declined, and each works only once"),
        (early, "signed later"),
        (with_terms(fresh, text="resign"), "does not match"),
        (with_terms(fresh, moves=[]), "does not match"),
        (with_terms(good, counter=2**50), "does not match"),
        (players[1].sign("pass", terms=ann.terms), "does not match"),
        (fresh[:200], "damaged"),
        (fresh + fresh, "more than one"),
        (ann.sign("pass", terms=[uid, 2, 1]), "another seat"),
        (ann.sign("pass", terms=["ab" * 12, 1, 1]), "another game"),
        (ann.sign("pass", terms=[uid, 1, 2]), "another phase"),
        (ann.sign("Hello, all\npass"), "this line is none"),
    ]:
        answer = ann.send(text)
        assert says(answer, reason), text
        assert answer.sheet == sheet and "[[receipt:" not in answer.text
        assert f"turnpost sign {uid} 1 1" in answer.text
    served.run("gm", name, "advance")
    ann.next_turn()
    assert says(ann.send(fresh), "another phase")
    assert ann.send(ann.sign("pass")).sheet == "pass"


def test_the_moves_must_be_those_of_the_text(ann):
    for text, moves in [(ann.order, ["pass"]), ("resign", []), ("pass", ["pass", "resign"])]:
        assert says(ann.send(ann.sign_by_hand(text, moves)), "read in two ways")
    assert ann.send(ann.sign_by_hand("Pass", ["pass"])).sheet == "pass"


def test_text_outside_the_block_is_not_carried_out(ann):
    answer = ann.send(f"{ann.order}\n{ann.sign('pass')}\nresign\nsay hello")
    assert answer.sheet == "pass" and says(answer, "Only the signed block was read")
    assert not says(ann.send(ann.sign("pass")), "Only the signed block")


def test_a_block_survives_mail_clients(ann):
    def rewrapped(block):
        return ann.turn.reply(textwrap.fill(block.replace("\n", " "), 37))

    def as_html(block):
        quoted = html.escape(ann.turn.text).replace("\n", "<br>")
        lines = "".join(f"<p>{line}&nbsp;</p>" for line in block.splitlines())
        page = f"<html><body>{lines}<blockquote>{quoted}</blockquote></body></html>"
        return with_body(ann.turn.reply(""), page, "html", "quoted-printable")

    def as_one_line(block):
        text = f"{block.replace(chr(10), '').upper()}\n\nSent from my iPhone\n"
        return with_body(ann.turn.reply(""), text, "plain", "quoted-printable")

    def above_a_trimmed_quote(block):
        return ann.turn.reply(block + ann.turn.text[ann.turn.text.index("Your seat"):], quote=False)

    for client in [rewrapped, as_html, as_one_line, above_a_trimmed_quote]:
        answer = ann.deliver(client(ann.sign(f"pass\nsay Zażółć  {client.__name__} = ok")))
        assert answer.sheet == "pass" and "[[receipt:" in answer.text, client.__name__
        assert f"Zażółć  {client.__name__} = ok" in answer.text


def test_a_signed_command_waits_for_its_yes_past_other_messages_and_phases(served, name, ann):
    question = ann.send(ann.sign("alias second@example.test"))
    assert says(question, "alias second@example.test")
    assert ann.send(ann.sign("pass")).sheet == "pass"
    served.run("gm", name, "advance")
    assert says(ann.send("yes", question), "second@example.test")
    assert ann.address in served.sink.next("second@example.test", "confirm").text


def test_a_late_yes_does_not_bring_back_older_orders(ann):
    question = ann.send(ann.sign(f"{ann.order}\nalias third@example.test"))
    ann.send(ann.sign("pass"))
    assert ann.send("yes", question).sheet == "pass"


def test_a_signed_move_needs_no_yes(served, name, players, ann):
    assert says(ann.send(ann.sign(f"pin {players[1].keygen()}")), "You now sign every message")
    ann.key_file = players[1].key_file
    answer = ann.send(ann.sign("resign"))
    assert says(answer, "You have left") and "[[receipt:" in answer.text


def test_a_yes_does_not_carry_a_move_into_another_phase(served, name, ann):
    question = ann.send(ann.sign("alias fourth@example.test\nresign"))
    served.run("gm", name, "advance")
    assert says(ann.send("yes", question), "another phase")
    ann.turn = ann.send(ann.sign("status", terms=[*ann.terms[:2], 2]))
    assert ann.send(ann.sign("pass")).sheet == "pass"


def test_away_must_be_among_the_signed_moves(ann):
    assert says(ann.send(ann.sign_by_hand("away 2", [])), "Upgrade the program")
    assert "[[receipt:" in ann.send(ann.sign("Away 2 days.")).text


def test_a_game_master_replaces_or_removes_a_lost_key_in_the_open(served, name, players, ann):
    assert "pinned no key" in served.run("gm", name, "repin", 2, ann.public_key, status=1)
    stolen = ann.sign("pass")
    ann.key_file.unlink()
    key = ann.keygen()
    served.run("gm", name, "repin", "p1", key)
    assert key in served.sink.next(players[2].address, "key has changed").text
    assert says(ann.send(stolen), "does not match")
    assert ann.send(ann.sign("pass")).sheet == "pass"
    served.drain()
    summary = next(mail for mail in served.sink.to(MASTER) if f"[[head:{ann.terms[0]}" in mail.text)
    served.ingest(summary.reply("unpin 1"))
    assert says(served.sink.next(players[2].address, "key has changed"), "removed the key of")
    assert ann.send(ann.order).sheet not in (None, "pass")


def test_proofs_show_nothing_of_other_seats_and_cannot_be_planted(served, name, players):
    ann, bob = players[:2]
    planted = "say [[head:00:1:00:00]] [[SEED:00:00]] look"
    receipts = [ann.send("pass").text, ann.send(f"pass\n{planted}").text]
    hashes = {re.search(r"\[\[receipt:\w+:1:1:(\w{40})]]", text).group(1) for text in receipts}
    assert len(hashes) == 2
    assert "[[head:" not in bob.send("status").text
    served.run("gm", name, "advance")
    bob.next_turn()
    served.drain()
    heard = "".join(mail.text for mail in served.sink.to(bob.address)).lower()
    assert "look" in heard and "[[head:00:" not in heard and "[[seed:" not in heard


def test_the_web_form_takes_a_block_and_nothing_else(served, name, ann):
    browser = signed_in(served, ann.address)
    page = browser.get(f"/games/{name}")
    assert f"turnpost sign {' '.join(ann.terms)}" in page.one(id="signing").text
    for refused in [
        browser.play(page, "menus", page.choose("pass")),
        browser.play(page, "typed", typed="pass"),
        browser.play(page, "talk", talk="hello"),
    ]:
        assert "not signed" in refused.answer and refused.sheet is None
    block = ann.sign("pass")
    done = browser.play(page, "typed", typed=block.replace("\n", "\r\n"))
    assert done.sheet == "pass" and "[[receipt:" in done.answer
    assert says(ann.send(block), "works only once")


def test_a_yes_with_more_text_keeps_its_receipt(players):
    ann, bob = players[:2]
    question = ann.send(f"{ann.turn.example}\npin {ann.keygen()}")
    answer = ann.send("yes\n\nThanks, Ann", question)
    assert "Orders received" in answer.subject and "[[receipt:" in answer.text
    question = bob.send(f"{bob.turn.example}\nalias desk@example.test")
    assert "[[receipt:" in bob.send("yes\nstatus", question).text


def test_nothing_follows_a_change_of_key_in_one_message(players):
    ann, bob = players[:2]
    assert says(ann.send(f"pin {ann.keygen()}\npin {bob.keygen()}"), "must be the last")


def test_a_late_yes_to_the_page_does_not_undo_a_later_sheet(served, name, players):
    ann = players[0]
    browser = signed_in(served, ann.address)
    page = browser.play(browser.get(f"/games/{name}"), "typed", typed="pass\nalias a@example.test")
    question = ann.await_mail(lambda mail: "alias a@" in mail.text)
    served.sql("UPDATE question SET written_at = written_at - interval '1 minute'")
    browser.play(page, "typed", typed="go war")
    assert ann.send("yes", question).sheet == "go war"
