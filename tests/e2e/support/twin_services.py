"""
A service and a copy of it, on one stopped clock, so that their outputs can be compared byte for
byte. They have the same keys, games and signed-in people until a test makes them differ.
"""

import copy
import itertools
import re
import subprocess

from support.clocked_game import await_rest
from support.harness import Service, Sink, free_port

# Each is drawn afresh in each service, or is a hash or signature over something that is.
RANDOM_BY_NATURE = [
    # A key whose kind is spelt "ay" holds the number of a reply route, which is drawn at random.
    r"(\+|key:|key%3A|tp\.)[a-z2-7]{16}ay[a-z2-7]{14}",
    r'(name="request_id" value=")\w+',
    # The id of a file.
    r'(file\?id=|"id":")[0-9a-f]{24}',
    # These two come from a mail's token.
    r'(name="letter" value=")\w+',
    r"(cid:picture\d+\.)\w+",
    # Hashes over salted entries, and signatures of them: on a page, and in a mail's text.
    r"(\| )[0-9a-f]{64}",
    r"(\[\[(?:head|receipt):[\w:]+:)[0-9a-f]{40}",
    # The same in a whole receipt, as the API and a page give it.
    r"(\[\[receipt:[\w:]+:)(?:\\n|</span>).*?\]\]",
]


def masked(text):
    for pattern in RANDOM_BY_NATURE:
        text = re.sub(pattern, r"\1…", text)
    return text


def stop_clock(service, seconds):
    """Holds the service's clock at this Unix time. It was at work until then."""
    service.sql(
        "CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS"
        f" $$ SELECT to_timestamp({seconds}) $$; UPDATE service SET heartbeat_at = service_now();"
        " NOTIFY turnpost_clock; NOTIFY turnpost_outbox"
    )


def copy_of(service, folder):
    """The service must be stopped. The copy has a port and a sink of its own."""
    subprocess.run(["cp", "-a", service.folder, folder], check=True)
    twin = Service(folder)
    twin.sink = Sink()
    twin.settings = service.settings | {"SMTP_URL": twin.sink.url}
    config = twin.folder / "turnpost.conf"
    config.write_text(re.sub(r"(?m)^port = \d+", f"port = {free_port()}", config.read_text()))
    return twin


def moved_to(port, caller):
    """The same Visitor or Client, at another service."""
    moved = copy.copy(caller)
    moved.port = port
    # A page may repeat a form's id, so the twins must not draw from one counter.
    moved.request_ids = itertools.count()
    return moved


def change_facts(service, name, changes):
    """Changes the open phase as if it had been dealt so. None takes a fact away."""
    await_rest(service)
    lines = service.sql(f"SELECT snapshot FROM game WHERE name = '{name}'").splitlines()
    facts = dict(line.split(" = ", 1) for line in lines) | changes
    snapshot = "".join(f"{key} = {value}\n" for key, value in facts.items() if value is not None)
    service.sql(
        f"WITH changed AS (UPDATE game SET snapshot = $${snapshot}$$ WHERE name = '{name}'"
        " RETURNING *) UPDATE phase SET snapshot = changed.snapshot FROM changed"
        " WHERE (game_id, phase.id) = (changed.id, changed.phase_id)"
    )


def mail_text(mail):
    files = [f"{part.get_filename()} {part.get_payload()}" for part in mail.message.walk()
             if part.get_filename()]
    return "\n".join([mail.subject, str(mail.message["Reply-To"]), mail.text, mail.html or "",
                      *files])
