"""A campaign whose people talk by mail, on the page and through the API."""

import functools

from support.api import Client
from support.pages import signed_in
from support.talkers import Talkers


class Adventurers(Talkers):
    game = "campaign"
    usual_options = ["early=off"]
    nicks = "ann bob cat dan".split()

    def __init__(self, service, name, *options):
        super().__init__(service, name, *options)
        self.client = functools.cache(lambda who: Client(service, self.addresses[who]))
        self.browser = functools.cache(lambda who: signed_in(service, self.addresses[who]))

    def turn(self, who):
        return self.mails(who)[0]

    def send(self, who, text, status=200, **body):
        """Returns the text of the answer."""
        answer = self.client(who).send(self.name, text, **body)
        assert answer.status == status, answer.text
        self.rest()
        return answer.json["text"]

    def get(self, who, path):
        return self.client(who).call("GET", f"/games/{self.name}/{path}")

    def log(self, who, conversation="table"):
        """None if they have no such conversation."""
        return self.get(who, f"posts?conversation={conversation}").json.get("posts")

    def said(self, who, conversation):
        return [post["text"] for post in self.log(who, conversation) if post["kind"] != "notice"]

    def page(self, who, conversation="table"):
        return self.browser(who).get(f"/games/{self.name}/talk?in={conversation}")

    def submit(self, who, form, conversation="table", **fields):
        page = self.browser(who).submit(self.page(who, conversation), fields, id=form)
        self.rest()
        return page
