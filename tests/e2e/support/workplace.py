"""A campaign with its people on the pages and in the API."""

import io
import json
import zipfile
from functools import cached_property

from support.api import Client, fetch
from support.campaigns import Campaign
from support.harness import MASTER
from support.pages import signed_in
from support.uploads import multipart


def in_zip(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def download(browser, url):
    cookies = "; ".join(map("=".join, browser.cookies.items()))
    return fetch(browser.port, "GET", url, headers={"Cookie": cookies})


def box_of(page, name):
    return page.one("textarea", name=name).text


class Program(Client):
    """Uses the routes for one game's sheets and reports."""

    def __init__(self, service, address, name):
        super().__init__(service, address)
        self.path = f"/games/{name}"

    def get(self, route):
        return self.call("GET", f"{self.path}/{route}")

    def post(self, route, files=None, **body):
        if files is None:
            return self.call("POST", f"{self.path}/{route}", body)
        form, headers = multipart({"request": json.dumps(body)}, files)
        return self.call("POST", f"{self.path}/{route}", form,
                         headers | {"Authorization": f"Bearer {self.token}"})

    def folder(self, query=""):
        return fetch(self.port, "GET", f"/api{self.path}/folder{query}",
                     headers={"Authorization": f"Bearer {self.token}"})


class WebCampaign(Campaign):
    def __init__(self, service, name, *arguments, **options):
        super().__init__(service, name, *arguments, **options)
        self.path = f"/games/{name}"
        self.turn_path = f"{self.path}/dashboard/reports"

    @cached_property
    def master(self):
        return signed_in(self.service, MASTER)

    @cached_property
    def masters_program(self):
        return self.program("gm")

    def program(self, who):
        return Program(self.service, self.addresses[who], self.name)

    def editor_path(self, seat, turn=1):
        return f"{self.path}/dashboard/report?turn={turn}&seat={seat}"

    def editor(self, seat, turn=1):
        return self.master.get(self.editor_path(seat, turn))

    def save(self, page, files=None, **fields):
        return self.master.upload(page, {"do": "save"} | fields, files, id="report-form")

    def texts(self, route):
        """What the game master's program lists there, by seat."""
        listed = self.masters_program.get(route).json[route.partition("?")[0]]
        return {each["seat"]: each["text"] for each in listed}
