"""`turnpost mail-text` on whole MIME messages."""
import os
import subprocess
from email.message import EmailMessage
from pathlib import Path

import pytest

HEADERS = b"From: one@example.net\r\nSubject: Re: ark: day 3\r\n"
OURS = "[[turnpost]]\nYou are a cyborg.\n[[/turnpost]]\n"


@pytest.fixture
def mail_text(tmp_path):
    def run(mail):
        path = tmp_path / "mail.eml"
        if mail is not None:
            path.write_bytes(bytes(mail))
        return subprocess.run([os.environ["TURNPOST"], "mail-text", path],
                              capture_output=True, encoding="utf-8")
    return run


def reply(text, **options):
    mail = EmailMessage()
    mail["From"] = "one@example.net"
    mail.set_content(text, **options)
    return mail


@pytest.mark.parametrize("orders", [
    "A par - bur\nF bre - mao", "Paris - Burgundy\nMunich Holds",
    "F StP (sc) → GoB", "Париж - Бургундия"])
@pytest.mark.parametrize("layout", [
    "Hi\n\n{}\nAnn Lee\n+44 20 7946 0000", "Thanks,\nAnn\nann@example.org\n\n{}"])
def test_orders_that_start_with_a_place_are_no_signature(mail_text, layout, orders):
    assert orders in mail_text(reply(layout.format(orders))).stdout


def test_a_quoted_header_made_of_a_games_words_is_no_order(mail_text):
    mail = reply("vote bob\n\nFrom: The Paris Club <club@example.org>\nSent: Monday\n"
                 "To: Ann\nSubject: Day 2\n\nvote cat")
    assert mail_text(mail).stdout == "reply\nvote bob\n"


def test_an_address_of_places_is_still_a_signature(mail_text):
    mail = reply("vote bob\n\nAnn Lee\nParis, France\nNorth London\n+44 20 7946 0000")
    assert mail_text(mail).stdout == "reply\nvote bob\n"


@pytest.mark.parametrize("encoding", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize("charset, text", [
    ("koi8-r", "say Иду на мостик"),
    ("windows-1251", "say Иду на мостик"),
    ("iso-8859-2", "say Już idę"),
    ("shift_jis", "say こんにちは"),
])
def test_encodings_and_charsets(mail_text, encoding, charset, text):
    mail = reply(f"{text}\n{OURS}", charset=charset, cte=encoding)
    assert mail_text(mail).stdout == f"reply\n{text}\n"


@pytest.mark.parametrize("parameters, body", [
    (b"format=flowed", b"play crisis \r\n3y\r\n"),
    (b'Format="Flowed"; DelSp=Yes', b"play cri \r\nsis 3y\r\n"),
])
def test_flowed(mail_text, parameters, body):
    mail = HEADERS + b"Content-Type: text/plain; " + parameters + b"\r\n\r\n" + body
    assert mail_text(mail).stdout == "reply\nplay crisis 3y\n"


@pytest.mark.parametrize("plain, typed", [
    ("go bridge\n> old", "go bridge\n"),
    ("\n", "go lab\nwait\n"),
    ("go labwait" + OURS, "go lab\nwait\n"),
])
def test_html_is_read_when_the_plain_text_is_poor(mail_text, plain, typed):
    mail = reply(plain)
    mail.add_alternative(f"go lab<br>wait<pre>{OURS}</pre>", subtype="html")
    assert mail_text(mail).stdout == "reply\n" + typed


@pytest.mark.parametrize("first, between", [("say" + " well" * 14, " "), ("wait", "\n")])
def test_html_mends_only_a_long_line_that_was_broken(mail_text, first, between):
    mail = reply(f"{first}\ngo home")
    mail.add_alternative(f"<p>{first}\ngo home</p>", subtype="html")
    assert mail_text(mail).stdout == f"reply\n{first}{between}go home\n"


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n", b"\r"])
def test_line_ends(mail_text, line_end):
    mail = (HEADERS + b"\r\ngo lab\r\nwait\r\n").replace(b"\r\n", line_end)
    assert mail_text(mail).stdout == "reply\ngo lab\nwait\n"


def test_attachments_are_not_typed(mail_text):
    mail = reply("go lab")
    mail.add_attachment("go bridge", filename="orders.txt")
    mail.add_attachment("go council", filename="more.txt", disposition="inline")
    mail.add_attachment(reply("go engine"), disposition="inline")
    assert mail_text(mail).stdout == "reply\ngo lab\n"


def test_text_on_both_sides_of_a_picture(mail_text):
    mail = reply("go lab")
    mail.add_attachment(b"GIF89a", maintype="image", subtype="gif", disposition="inline")
    mail.add_attachment("wait", disposition="inline")
    assert mail_text(mail).stdout == "reply\ngo lab\nwait\n"


@pytest.mark.parametrize("header, kind", [
    (b"Auto-Submitted: auto-replied", "auto"),
    (b"X-Failed-Recipients: two@example.net", "bounce"),
])
def test_the_kind_comes_first(mail_text, header, kind):
    assert mail_text(HEADERS + header + b"\r\n\r\nHello").stdout == f"{kind}\nHello\n"


@pytest.mark.parametrize("mail, error", [
    (None, "cannot read"),
    (b"\x00\x01\x02", "not a mail message"),
    (HEADERS + b"To: " + b"g:" * 60000 + b"\r\n\r\ngo lab", "too malformed"),
], ids=["absent", "noise", "groups"])
def test_errors(mail_text, mail, error):
    done = mail_text(mail)
    assert (done.returncode, done.stdout) == (1, "")
    assert error in done.stderr


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("messages/*.eml")),
                         ids=lambda path: path.stem)
def test_a_saved_message_gives_the_text_beside_it(mail_text, path):
    typed = path.with_suffix(".txt").read_text(encoding="utf-8")
    assert mail_text(path.read_bytes()).stdout == "reply\n" + typed


@pytest.mark.parametrize("plain, html, typed", [
    ("vote cy bo", "vote <s>cy</s> bo", "vote bo"),
    ("He lies. Vote Bo, now", "He lies. <b>Vote Bo</b>, now", "He lies. *Vote Bo*, now"),
    ("see this", "see <a href='https://a.example/b'>this</a>", "see this <https://a.example/b>"),
    ("hi\n\nAnn, Sales", "hi<div class=gmail_signature>Ann, Sales</div>", "hi"),
    ("vote boAnnSent from my Galaxy", "vote bo<br>Ann<br>Sent from my Galaxy", "vote bo\nAnn"),
    ("hi\n> a secret", "<b>hi</b><div class=unknown>a secret</div>", "hi"),
])
def test_html_is_read_for_what_the_plain_text_has_lost(mail_text, plain, html, typed):
    mail = reply(plain)
    mail.add_alternative(html, subtype="html")
    assert mail_text(mail).stdout == f"reply\n{typed}\n"


def test_reactions_are_known(mail_text):
    gmail = reply("👍\n\nOne zareagował w Gmailu")
    gmail.add_alternative('{"version": 1, "emoji": "👍"}', subtype="vnd.google.email-reaction+json")
    standard = reply("👍", disposition="reaction")
    outlook = [reply(f"[like]\tOne Example {words}:\n________\n{OURS}") for words in (
        "reacted to your message", "отреагировал(а) на ваше сообщение",
        "zareagował(a) na Twoją wiadomość")]
    for mail in gmail, standard, *outlook:
        assert mail_text(mail).stdout.startswith("reaction\n")
    with_words = reply("go lab")
    with_words.add_attachment("👍", disposition="reaction")
    assert mail_text(with_words).stdout == "reply\ngo lab\n"
