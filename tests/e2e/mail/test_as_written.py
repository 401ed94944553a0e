"""A post reaches its readers as it was written, and its writer is told of anything left out."""

import html
import re
from email.message import EmailMessage
from urllib.parse import unquote

import pytest
from support.harness import free_port
from support.pages import signed_in
from support.talkers import Talkers, flat

POST = (
    "Here is my case.\n\n\n  - he was quick 😀\n  - he was loud\nEnd.\nend\n"
    "https://drive.google.com/file/d/1aBcDeFgHiJkLmNoPqRsTuVwXyZaBcDeF/view?usp=sharing\n"
    "Donaudampfschifffahrtsgesellschaftskapitaen d41d8cd98f00b204e9800998ecf8427e"
)


@pytest.fixture(scope="module")
def settings():
    return {"LMTP_LISTEN": f"127.0.0.1:{free_port()}", "LIMITS_ANSWERS_PER_HOUR": 1000}


def test_a_post_arrives_as_written(served, name):
    game = Talkers(served, name)
    game.reply(game.turn("bob"), "say Good morning")
    thread = game.thread("ann", "Good morning")
    key, address = thread.key, str(thread.message["Reply-To"])

    def send(plain, markup=None, add=lambda mail: None):
        mail = EmailMessage()
        mail["From"], mail["In-Reply-To"] = thread.to, thread.message["Message-ID"].strip()
        mail.set_content(plain)
        if markup:
            mail.add_alternative(markup, subtype="html")
        add(mail)
        posts, answer = game.deliver(thread.to, address, bytes(mail))
        return [text for _, text, _ in posts], answer and flat(answer)

    def with_picture(mail):
        mail.get_body(("html",)).add_related(b"GIF89a", "image", "gif", cid="<1>", filename="a.gif")

    assert game.posted(thread, f"{POST}\n\nBest,\nAnn\n+1 555 0100") == ("table", POST)
    heard = game.thread("cat", "my case")
    assert all(line in heard.text and line.strip() in html.unescape(heard.html)
               for line in POST.splitlines())
    assert game.posted(thread, f"Look: {key[:20]}\n{key[20:].upper()} [[key:{key}]] t+{key}@x "
                               f"https://a.test/sign-in/{key}")[1] == (
        "Look: … … t+…@x https://a.test/sign-in/…")
    browser = signed_in(served, thread.to)
    browser.play(browser.get(f"/games/{name}/talk"), "talk", talk=f"{POST}\n{key[:9]}\n> {key[9:]}")
    assert game.posts()[-1][1] == f"{POST}\n…"
    assert game.posted(thread, "Bob said:\n> vote cat\nI say no.")[1].count("> vote cat") == 1
    typed = "Look:\n> vote cat\nSo fake."
    wrote = f"On 8 Jan 2027, at 09:00, Turnpost <{address}> wrote:"
    quote = "".join(f"> {line}\n" for line in thread.text.splitlines())
    assert send(f"{typed}\n\n{wrote}\n\n>\n{quote}") == ([typed], None)
    assert send(f"{typed}\n\n> {wrote}\n>\n{quote}") == ([typed], None)
    assert send(f"Also.\n\n> Earlier.\n>\n> {wrote}\n>\n{quote}") == (["Also."], None)
    assert "You have no vote standing" in flat(game.answer(thread, "status"))

    posts, answer = game.reply(game.turn("ann"), "say One\nEnd.\nTwo\nend\nThree")
    assert posts[0][1] == "One\nEnd.\nTwo" and "passed on: Three" in flat(answer)

    posts, answer = send("He lies. vote cat vote bob", "He lies. <s>vote cat</s> <b>vote bob</b>")
    assert posts == ["He lies. *vote bob*"] and "struck out" in answer
    assert "Your vote for bob" in answer

    posts, answer = send("See [image: a.gif]", "See <img src='cid:1'>", with_picture)
    assert posts == ["See"] and not answer and len(game.files()) == 1
    logo = "Hello all<div class=gmail_signature>Ann<img src='cid:1'></div>"
    assert send("Hello all\nAnn", logo, with_picture) == (["Hello all"], None)
    assert send("👍", add=lambda mail: mail.add_alternative(
        "{}", subtype="vnd.google.email-reaction+json")) == ([], None)

    assert game.posted(game.turn("ann"), "*say So bold*") == ("table", "*So bold*")
    for link in re.findall('href="mailto:[^"]*body=([^"]*)"', heard.html)[-2:]:
        assert "refused" not in game.answer(heard, unquote(link)).subject

    # A client that marks no quote, and makes it from the HTML.
    for markup in heard.html, re.sub("[\u200c\u200d]", "", heard.html):
        quote = f"<p>From: Turnpost &lt;{address}&gt;<br>Sent: 8 January 2027</p>{markup}"
        text = f"Number {len(markup)}."
        assert send("", text + quote) == ([text], None)

    # No line of our own needs the arrow that keeps it from being read as an order.
    for nick, language in ("gus", "ru"), ("ida", "pl"):
        game.reply(game.turn(nick), f"language {language}")
    game.posted(thread, "Good night")
    for mail in game.mails("gus")[-1], game.mails("ida")[-1]:
        assert "Good night" in mail.text and "→" not in mail.text
