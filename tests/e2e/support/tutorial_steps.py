"""Reads the steps out of a tutorial, and follows them as its reader would.

    $ turnpost games               a command; the lines under it are parts of what it prints
    > **Bo replies to “Day 1”:**   a reply to Bo's newest mail with that in its subject
    > **Bo gets “Night 1”:**       a new mail; the lines under it are parts of its text

"…" stands for words that are left out.
"""

import re
import textwrap
from pathlib import Path

from support.harness import wait_for

SOURCE = Path(__file__).resolve().parents[3]
STEP = re.compile(
    r"^    \$ (?P<command>(?:.*\\\n)*.*)\n(?P<printed>(?:    [^$].*\n)*)"
    r"|^> \*\*(?P<who>\w+) (?P<verb>reply to|replies to|gets?) “(?P<subject>.*)”:\*\*\n"
    r"(?P<text>(?:> .*\n)+)",
    re.MULTILINE,
)


def manual_page(name):
    (page,) = SOURCE.glob(f"doc/**/{name}")
    return page


def assert_shows(shown, whole):
    for part in re.split(r"…|\n", shown):
        assert " ".join(part.split()) in " ".join(whole.split()), f"no “{part}” in:\n{whole}"


def follow(name, terminal, post=None, before=lambda step: None):
    """
    `post` stands for the readers' mail programs: `mails_of(who)` lists their mails, oldest first,
    and `answer(mail, text)` replies to one. `before` is called with each step's text.
    """
    def newest(who, subject, but=()):
        fitting = (mail for mail in reversed(post.mails_of(who)) if subject in mail.subject)
        return next((mail for mail in fitting if mail not in but), None)

    text = manual_page(name).read_text()
    steps = list(STEP.finditer(text))
    assert len(steps) == len(re.findall(r"(?m)^\s*\$ |^> \*\*", text)) > 0, "a step is misspelt"
    read = []
    for step in steps:
        before(step[0])
        if step["command"]:
            assert_shows(step["printed"], terminal.type(textwrap.dedent(step["command"])))
            continue
        who, subject, words = step["who"], step["subject"], re.sub(r"(?m)^> ", "", step["text"])
        if step["verb"].startswith("get"):
            read.append(wait_for(lambda: newest(who, subject, read), step[0]))
            assert_shows(words.replace("\n", " "), read[-1].text)
        else:
            post.answer(wait_for(lambda: newest(who, subject), step[0]), words)
