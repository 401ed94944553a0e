"""A program that uses the API."""

import contextlib
import http.client
import json
import threading
from types import SimpleNamespace

from support.harness import PATIENCE
from support.pages import port_of
from support.uploads import multipart

KEPT_CONNECTIONS = threading.local()


def connect(port):
    return http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)


def exchange(connection, method, path, body=None, headers=None):
    connection.request(method, path, body, headers or {})
    response = connection.getresponse()
    content = response.read()
    return SimpleNamespace(status=response.status, headers=response.headers, content=content,
                           text=content.decode(errors="replace"))


def fetch(port, method, path, body=None, headers=None):
    with contextlib.closing(connect(port)) as connection:
        return exchange(connection, method, path, body, headers)


def read_page(port, path, headers):
    """For those who read thousands: it keeps its connection, until the server closes that."""
    connection = vars(KEPT_CONNECTIONS).setdefault(str(port), connect(port))
    if connection.sock:
        with contextlib.suppress(ConnectionError):
            return exchange(connection, "GET", path, headers=headers)
        connection.close()
    return exchange(connection, "GET", path, headers=headers)


class Client:
    def __init__(self, service, address):
        self.port = port_of(service)
        self.token = service.run("token", address).strip()

    def call(self, method, path, body=None, headers=None):
        if isinstance(body, dict):
            body = json.dumps(body)
        headers = {"Authorization": f"Bearer {self.token}"} if headers is None else headers
        response = fetch(self.port, method, f"/api{path}", body, headers)
        assert response.headers["Content-Type"] == "application/json"
        assert "⟦" not in response.text, "a message has no wording"
        response.json = json.loads(response.text)
        assert bool(response.json.get("error")) == (response.status >= 400)
        return response

    def view(self, name, query=""):
        response = self.call("GET", f"/games/{name}{query}")
        assert response.status == 200
        return response.json

    def send(self, name, orders, **body):
        if "phase_id" not in body:
            body["phase_id"] = self.view(name)["phase_id"]
        return self.call("POST", f"/games/{name}/orders", {"orders": orders, **body})

    def upload(self, name, route, files, **body):
        """`files` are names and contents, and the route is "posts" or "orders"."""
        body.setdefault("phase_id", self.view(name)["phase_id"])
        form, headers = multipart({"request": json.dumps(body)}, files)
        return self.call("POST", f"/games/{name}/{route}", form,
                         headers | {"Authorization": f"Bearer {self.token}"})

    def download(self, name, file_id):
        return fetch(self.port, "GET", f"/api/games/{name}/file?id={file_id}",
                     headers={"Authorization": f"Bearer {self.token}"})
