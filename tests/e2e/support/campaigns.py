"""A campaign that is played by mail, with its game master."""

import io
import zipfile

from support.harness import MASTER
from support.post_office import PostOffice
from support.uploads import UNKNOWN_TYPE, with_files


def files_of(mail):
    return {part.get_filename(): part.get_payload(decode=True)
            for part in mail.message.iter_attachments()}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unzipped(mail):
    [content] = [content for name, content in files_of(mail).items() if name.endswith(".zip")]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tree(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


class Campaign:
    """Seats are p1, p2 and so on. A turn closes only when it is told to."""

    def __init__(self, service, name, folder, *options, players=2):
        self.service, self.name, self.folder = service, name, folder
        self.post = PostOffice(service)
        self.addresses = service.new_game(name, "early=off", *options, players=players,
                                          game="campaign")
        self.addresses["gm"] = MASTER

    def mails(self, who):
        return self.post.mails(self.addresses[who], self.name)

    def latest(self, who):
        return self.mails(who)[-1]

    def send(self, who, text, files=None, to=None):
        """Answers their latest mail, or that one. Returns the last mail that this brings them."""
        before = self.mails(who)
        raw = (to or before[-1]).reply(text, headers={"Date": None})
        self.service.ingest(with_files(raw, files, UNKNOWN_TYPE) if files else raw)
        return next(reversed(self.mails(who)[len(before):]), None)

    def gm(self, *words, status=0):
        return self.service.run("gm", self.name, *words, status=status)

    def collect(self, *flags):
        self.service.run("collect", self.name, self.folder / "collected", *flags)
        return tree(self.folder / "collected")

    def deliver(self, files, *flags, status=0):
        folder = self.folder / f"delivered{len(list(self.folder.iterdir()))}"
        return self.service.run("deliver", self.name, fill(folder, files), *flags, status=status)

    def play(self, reports):
        self.gm("advance")
        self.deliver({f"reports/{who}/message.txt": text for who, text in reports.items()})
        self.gm("release")
