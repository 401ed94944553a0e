"""The room for a game's files, as players join."""

import random

import pytest

from support.campaigns import Campaign
from support.post_office import words


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_GAME_FILE_BYTES": 120_000}


def test_shrinking_shares_cannot_add_up_past_the_games_limit(served, name, tmp_path):
    game = Campaign(served, name, tmp_path)
    noise = random.Random(1).randbytes

    def fill_share(seat, size):
        """Once with a sheet, and once with a file that waits for a yes."""
        return (words(game.send(seat, "sheet: march", {"a.bin": noise(size)}))
                + words(game.send(seat, "flee", {"b.bin": noise(size)})))

    assert "no room" not in fill_share(1, 29_000) + fill_share(2, 29_000)
    game.addresses[3] = f"late.{name}@example.test"
    game.gm("admit", game.addresses[3], "as", "Late")
    game.play({"all": b"rain\n"})
    refusal = words(game.send(3, "march", {"c.bin": noise(10_000)}))
    assert "c.bin" in refusal and "together would pass 120 KB" in refusal
    assert "map.bin" in game.deliver({"reports/3/map.bin": noise(50_000)})
