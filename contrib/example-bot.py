#!/usr/bin/env python3
"""Plays a seat of any Turnpost game at random, through the API, until the game is over.

    TURNPOST_TOKEN=$(turnpost token bot@example.org) contrib/example-bot.py URL NAME

To make it play well, rewrite choose_orders. doc/developers/api.md describes the view.
"""

import argparse
import http.client
import json
import os
import random
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid
from typing import Any, Optional

Json = dict[str, Any]

TRIES = 10


def choose_orders(view: Json) -> str:
    if view["moves"]:
        return str(random.choice(view["moves"]))
    examples = [choice["example"] for menu in view["menus"] or [] for choice in menu["choices"]]
    return str(random.choice(examples or ["pass"]))


def call(url: str, token: str, body: Optional[Json] = None) -> tuple[int, Json]:
    """Tries again after a fault. That is safe, since orders carry a request_id."""
    request = urllib.request.Request(
        url,
        data=None if body is None else json.dumps(body).encode(),
        headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
    )
    for attempt in range(TRIES):
        time.sleep(2**attempt - 1)
        try:
            with urllib.request.urlopen(request, timeout=60) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as error:
            if error.code == 429:
                time.sleep(int(error.headers.get("Retry-After", 1)))
                continue
            if error.code < 500 and error.headers.get_content_type() == "application/json":
                return error.code, json.load(error)
            if error.code < 500:
                sys.exit(f"{url} is not Turnpost's API: {error}")
            print(error, file=sys.stderr)
        except (OSError, http.client.HTTPException) as error:
            print(error, file=sys.stderr)
    sys.exit(f"{url} does not answer")


def play(url: str, token: str, pause: float) -> None:
    while True:
        status, view = call(f"{url}?as=player", token)
        if status != 200:
            sys.exit(view["error"])
        if view["stage"] == "over":
            print("The game is over.")
            return
        if not view["awaited"]:
            time.sleep(pause)
            continue
        orders = choose_orders(view)
        body = {"phase_id": view["phase_id"], "orders": orders, "request_id": str(uuid.uuid4())}
        status, answer = call(f"{url}/orders", token, body)
        if status == 200:
            print(f"Phase {view['phase_id']}: {orders}", flush=True)
        elif status != 409:  # 409: the phase ended meanwhile, so look again
            sys.exit(f"{orders}: {answer.get('error', answer)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays a seat of any Turnpost game at random.")
    parser.add_argument("url", help="where the web pages are, such as http://127.0.0.1:8080")
    parser.add_argument("name", help="the game's name")
    parser.add_argument("--pause", type=float, default=5, help="seconds between looks")
    parser.add_argument("--seed", type=int, help="makes its choices repeatable")
    arguments = parser.parse_args()
    token = os.environ.get("TURNPOST_TOKEN")
    if not token:
        parser.error('set TURNPOST_TOKEN to a token from "turnpost token"')
    random.seed(arguments.seed)
    url = f"{arguments.url.rstrip('/')}/api/games/{urllib.parse.quote(arguments.name)}"
    play(url, token, arguments.pause)


if __name__ == "__main__":
    main()
