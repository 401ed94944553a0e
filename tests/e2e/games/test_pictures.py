"""Pictures in mail and in rulebooks, and `turnpost draw`."""

import email
import email.policy
import re
from email.message import EmailMessage
from xml.etree import ElementTree

import pytest
from support.pages import Browser, port_of

PNG = b"\x89PNG\r\n\x1a\n"


def first_turn(served, name):
    players = served.new_game(name)
    return served.sink.next(players[1], "Day 1")


def images(mail):
    return [part for part in mail.message.walk() if part.get_content_maintype() == "image"]


def test_a_turn_mail_carries_the_pictures_that_its_html_shows(served, name, tmp_path):
    first = first_turn(served, name)
    served.run("gm", name, "advance")
    mail = served.sink.next(first.to, "Day 1, crisis")
    assert [part.get_content_type() for part in mail.message.walk()] == [
        "multipart/alternative", "text/plain", "multipart/related", "text/html",
        "image/png", "image/png",
    ]
    shown = re.findall(r'<img src="cid:([^"]+)" alt="[^"]+"', mail.html)
    assert [part["Content-ID"].strip() for part in images(mail)] == [f"<{id}>" for id in shown]
    assert images(first)[0]["Content-ID"] != images(mail)[0]["Content-ID"]

    served.run("draw", tmp_path / "ship.png", "--nicks", "p1 p2 p3 p4",
               stdin=b"game lastjump players=4 seed=1\ndeadline\n")
    assert images(mail)[0].get_content() == (tmp_path / "ship.png").read_bytes()
    assert images(mail)[0].get_content().startswith(PNG)


def html_over(mail, typed):
    return f"<div>{typed}</div><blockquote type='cite'>{mail.html}</blockquote>"


def pictures_beside_the_html(reply, mail, picture):
    reply.add_alternative(html_over(mail, "go war"), subtype="html")
    reply.get_body(("html",)).add_related(picture, "image", "png", cid="<quoted@example.test>")


def only_html(reply, mail, picture):
    reply.set_content(html_over(mail, "go war"), subtype="html")
    reply.add_related(picture, "image", "png", cid="<quoted@example.test>")


def a_picture_splits_the_quote(reply, mail, picture):
    above, marker, below = reply.get_content().partition("> == The ship ==")
    assert marker
    reply.set_content(above)
    reply.add_attachment(picture, "image", "png", disposition="inline", filename="picture1.png")
    reply.add_attachment(marker + below, disposition="inline")


def an_unmarked_quote_names_the_picture(reply, mail, picture):
    quoted = mail.text.replace("== The ship ==", "[cid:picture1@x]\n<picture1.png>\n\ufffc")
    reply.set_content(f"go war\n\n{quoted}")
    reply.add_attachment(picture, "image", "png", filename="picture1.png")


@pytest.mark.parametrize("client", [
    pictures_beside_the_html, only_html, a_picture_splits_the_quote,
    an_unmarked_quote_names_the_picture,
])
def test_a_reply_that_quotes_a_picture_is_read(served, name, client):
    mail = first_turn(served, name)
    reply = email.message_from_bytes(mail.reply("go war"), EmailMessage, policy=email.policy.SMTP)
    client(reply, mail, images(mail)[0].get_content())
    served.ingest(reply.as_bytes())
    assert served.sink.next(mail.to, "Orders received").sheet == "go war"


def test_a_mailed_rulebook_leaves_out_its_diagrams(served, name):
    mail = first_turn(served, name)
    served.ingest(mail.reply("rules lastjump"))
    text = served.sink.next(mail.to).text
    assert "L36" in text and "![" not in text and ".svg" not in text


def test_the_rulebook_page_reaches_its_diagrams(served):
    browser = Browser(port_of(served))
    sources = [image["src"] for image in browser.get("/rules/lastjump").all("img")]
    assert "/diagrams/lastjump-ship.svg" in sources
    for source in sources:
        assert browser.get(source).headers["Content-Type"] == "image/svg+xml"
    assert browser.get("/diagrams/lastjump-ship.case").status == 404


def test_draw_writes_svg_or_says_what_is_wrong(service, tmp_path):
    out, script = tmp_path / "out.svg", b"game lastjump players=4\n"
    service.run("draw", out, "--bots", 4, "--picture", 2, "--nicks", "<a&b>", stdin=script)
    assert "votes" in ElementTree.parse(out).find("{*}title").text
    service.run("draw", out, "--nicks", "<a&b>", stdin=script + b"set population = 777")
    assert {"<a&b>", "seat 2", "777"} <= {each.text for each in ElementTree.parse(out).iter()}

    out.unlink()
    for flags, lines, reason in [
        (["--picture", 2], script, "from 1 to 1"),
        (["--viewer", 5], script, "a seat from 1 to 4"),
        (["--clicks", "a"], script, "cannot make these clicks"),
        ([], script + b"1: fly\n", "-:2:"),
        ([], b"", "game"),
    ]:
        assert reason in service.run("draw", out, *flags, stdin=lines, status=1)
    assert not out.exists()
    assert ".svg or .png" in service.run("draw", tmp_path / "out.gif", status=2)
