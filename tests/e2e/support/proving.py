"""A player who can sign, and the record implemented anew from doc/developers/record-format.md."""

import hashlib
import json
import re

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from support.harness import Service


class Player:
    """Holds a seat's address and the latest turn mail."""

    def __init__(self, service, address, folder):
        self.service, self.address = service, address
        self.key_file = folder / f"{address}.key"
        self.next_turn()

    def next_turn(self):
        self.turn = self.await_mail(lambda mail: "[[head:" in mail.text)
        return self.turn

    def await_mail(self, wanted):
        while not wanted(mail := self.service.sink.next(self.address)):
            pass
        return mail

    def deliver(self, raw):
        """Returns the answer to a message. Mail that was queued before it is passed over."""
        self.service.drain()
        self.service.sink.taken[self.address] = len(self.service.sink.to(self.address))
        self.service.ingest(raw)
        return self.service.sink.next(self.address)

    def send(self, text, to=None):
        return self.deliver((to or self.turn).reply(text))

    def keygen(self):
        printed = self.service.run("keygen", "--key", self.key_file)
        return re.search(r"^pin (\w{64})$", printed, re.MULTILINE).group(1)

    def pin(self):
        self.public_key = self.keygen()
        self.turn = self.send("yes", self.send(f"pin {self.public_key}"))
        return self.turn

    @property
    def terms(self):
        return self.turn.find(r"^turnpost sign (.*)$").split()

    def sign(self, text, *flags, terms=None):
        return self.service.run(
            "sign", *(terms or self.terms), "--key", self.key_file, *flags, stdin=text.encode()
        )

    def sign_by_hand(self, text, moves):
        """Makes a block as another program might, whatever the moves."""
        key = Ed25519PrivateKey.from_private_bytes(
            bytes.fromhex(self.key_file.read_text().rpartition("-")[2])
        )
        uid, seat, phase = self.terms
        terms = {"game": uid, "seat": int(seat), "phase": int(phase), "counter": 1, "moves": moves}
        claim = canonical({**terms, "text_hash": blake(bytes(16) + text.encode()).hex()})
        body = json.dumps({**terms, "salt": bytes(16).hex(), "text": text}).encode()
        return f"[[signed:1:{key.sign(f'turnpost:move:{claim}'.encode()).hex()}:{body.hex()}]]"


def seat_players(service, name, folder, *options, **kinds):
    addresses = service.new_game(name, "early=off", *options, **kinds)
    return [Player(service, address, folder) for address in addresses.values()]


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def blake(data):
    return hashlib.blake2b(data, digest_size=32).digest()


def server_key(service):
    secret = bytes.fromhex((service.folder / "secret.key").read_text())
    derived = hashlib.blake2b(
        digest_size=32, key=secret, salt=(1).to_bytes(16, "little"), person=b"tp-proof"
    )
    return Ed25519PrivateKey.from_private_bytes(derived.digest())


def public_hex(key):
    return key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw).hex()


def terms_of(block):
    """What a record keeps of a block, as `signed`."""
    *_, signature, body = "".join(block.split()).strip("[]").split(":")
    terms = json.loads(bytes.fromhex(body))
    salted = bytes.fromhex(terms.pop("salt")) + terms.pop("text").encode()
    return {**terms, "text_hash": blake(salted).hex(), "signature": signature}


def verify_in(folder, record, *mails, status=1):
    """Runs with a service folder that does not exist, and so with no database."""
    paths = [folder / f"{index}.eml" for index in range(len(mails))]
    for path, mail in zip(paths, mails):
        path.write_bytes(getattr(mail, "raw", mail))
    path = folder / "record"
    if isinstance(record, Record):
        record.write(path)
    else:
        path.write_bytes(getattr(record, "raw", record))
    return Service(folder / "nowhere").run("verify", path, *paths, status=status)


class Record:
    def __init__(self, export):
        self.header, *self.lines, self.closing = map(json.loads, export.splitlines())

    def entry(self, number):
        return self.lines[number - 1]["entry"]

    def number_of(self, kind, having=None, **values):
        """The first entry of this kind with these values."""
        return next(
            line["number"]
            for line in self.lines
            if {"kind": kind, **values}.items() <= line["entry"].items()
            and (not having or having in line["entry"])
        )

    def insert(self, number, *entries):
        """Puts entries before the numbered one, in its phase and at its time."""
        when = {key: self.entry(number)[key] for key in ("phase", "at")}
        self.lines[number - 1:number - 1] = [
            {"entry": {**when, **entry}, "salt": "00" * 16} for entry in entries
        ]
        self.rebuild()

    def remove(self, number):
        entry = self.lines.pop(number - 1)["entry"]
        self.rebuild()
        return entry

    def rebuild(self, key=None):
        """Links the entries anew, as a dishonest operator would; with a key, signs the end too."""
        head = bytes(32)
        for number, line in enumerate(self.lines, 1):
            salted = bytes.fromhex(line["salt"]) + canonical(line["entry"]).encode()
            head = blake(head + blake(salted))
            line.update(number=number, head=head.hex())
        self.closing["entries"] = len(self.lines)
        if key:
            claim = f"turnpost:end:{self.entry(1)['uid']}:{head.hex()}"
            self.closing["signature"] = key.sign(claim.encode()).hex()
        return self

    def write(self, path):
        lines = [self.header, *self.lines, self.closing]
        path.write_text("".join(canonical(line) + "\n" for line in lines))
        return path
