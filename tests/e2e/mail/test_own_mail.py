"""What our mail shows first, and that none of it is read when a client quotes it."""

import html
import re
import textwrap
from email.message import EmailMessage

from support.harness import ADDRESS
from support.mafia_table import Table
from support.post_office import PostOffice

ZERO_WIDTH = "[\u200c\u200d]"
POST = "I don't trust Bob, he was too quick.\n\nNor Eve."
ATTRIBUTION = f"On Fri, 8 Jan 2027 at 10:02, Turnpost <{ADDRESS}> wrote:"
HEADERS = f"From: Turnpost <{ADDRESS}>\nSent: 8 January 2027 10:02\nTo: one\nSubject: Day 1\n"


def as_text(markup):
    """As a client makes its plain part from the HTML."""
    markup = re.sub(r"(?s)<(head|style)>.*?</\1>", "", markup).replace("\n", " ")
    lines = re.sub(r"</(div|p|li|tr|h\d)>|<br>", "\n", markup).split("\n")
    texts = (html.unescape(re.sub("<[^>]*>", "", line)).strip() for line in lines)
    return "\n".join(filter(None, texts))


def first_line(mail):
    line = re.sub(ZERO_WIDTH, "", mail.text).splitlines()[0]
    assert re.sub(ZERO_WIDTH, "", as_text(mail.html)).startswith(line)
    return line


def replies(mail):
    """Each client's reply as its plain and HTML parts, and whether the quote's start shows."""
    typed = POST.replace("\n", "<br>")
    body = mail.html[mail.html.index("<body"):]
    for text in mail.text, as_text(mail.html):
        wrapped = "\n".join(textwrap.fill(line, 72) for line in text.splitlines())
        bare = re.sub(ZERO_WIDTH, "", wrapped)
        yield f"{POST}\n{wrapped}", None, True
        yield f"{POST}\nAr ddydd Gwener:" + " ".join(text.split()), None, False
        yield f"{POST}\n\n{HEADERS}\n{bare}", None, True
        yield f"{POST}\n\n{ATTRIBUTION}\n{bare[:len(bare) // 2]}", None, True
        yield f"{POST}\n{textwrap.indent(bare, '> ')}", None, True
        yield f"{POST}\n{bare}", None, False
    yield "", f"{typed}<hr>{body}", True
    yield f"{POST}{as_text(mail.html)}", f"{typed}<div>{body}</div>", True
    yield "", f"{typed}<blockquote>{re.sub(ZERO_WIDTH, '', body)}</blockquote>", True
    yield "", f"{typed}<div>{re.sub(ZERO_WIDTH, '', body)}</div>", False


def test_no_quote_of_a_real_mail_is_read(served, name):
    wolf = Table(served, name, "setup=werewolf")
    wolf.gm("advance")
    crew = served.new_game(f"{name}ru", "language=ru")
    for mail in wolf.mails(wolf.holders("Werewolf")[0])[-1], PostOffice(served).latest(crew[1]):
        assert "[[" not in mail.html and not re.search("[0-9a-f]{24}", as_text(mail.html))
        for plain, markup, start_shows in replies(mail):
            reply = EmailMessage()
            reply["From"] = mail.to
            reply.set_content(plain)
            if markup:
                reply.add_alternative(markup, subtype="html")
            typed = served.run("mail-text", "-", stdin=bytes(reply)).removeprefix("reply\n")
            assert typed == f"{POST}\n" if start_shows else (
                typed.strip() in ("", f"{POST}\nAr ddydd Gwener:")), plain or markup


def test_the_first_line_says_what_stands_and_no_secret(served, name):
    table = Table(served, name, "setup=werewolf")
    wolf, (one, two, *_) = table.holders("Werewolf")[0], table.holders("Villager")
    first = table.mails(one)[0].text
    assert first.index("What to do now") < first.index("rules mafia") < first.index("How this game")

    assert re.match(f"Your vote for p{two}.* stands", first_line(table.order(one, f"vote p{two}")))
    assert f"Your vote for p{two}" in first_line(table.send(one, "vote 99"))
    assert "1 vote, from you" in table.send(one, "tally").text
    table.gm("advance")
    assert "You die." in table.heard(two)

    answers = table.order(wolf, f"vote p{one}"), table.order(one, "pass")
    assert len({(mail.subject, first_line(mail)) for mail in answers}) == 1
    assert "order" not in first_line(answers[0])


def test_a_key_in_an_html_quote_is_enough(served, name):
    mail = served.sink.next(served.new_game(name)[1])
    reply = EmailMessage()
    reply["From"], reply["To"] = mail.to, ADDRESS
    reply.set_content(f"go war<blockquote>{mail.html}</blockquote>", subtype="html")
    served.ingest(bytes(reply))
    assert served.sink.next(mail.to).sheet == "go war"
