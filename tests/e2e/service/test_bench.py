"""The benchmark still runs, and its own checks hold. At this scale only its counts mean much."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from support.harness import PATIENCE, TURNPOST


@pytest.fixture
def scratch():
    """pytest's own folders are too deep for a Unix socket's path."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def test_the_benchmark_prints_its_figures_and_leaves_nothing_behind(scratch):
    output = subprocess.check_output(
        [Path(TURNPOST).with_name("turnpost-bench"), "--program", TURNPOST, "--scale", "0.001",
         "api", "turns", "burst", "games", "history", "neighbour", "talk", "posts", "engine",
         "engine_age", "phases", "diplomacy", "scripts",
         "--baselines", Path(__file__).parents[2] / "bench/baselines"],
        env={**os.environ, "TMPDIR": str(scratch)}, text=True, timeout=10 * PATIENCE,
    )
    figures = {name: float(value) for name, value in map(str.split, output.splitlines())}

    assert all(figures[f"{part}_per_second"] > 0 for part in ("api", "turns", "burst"))
    assert all(figures[f"{part}_cost_ratio"] > 0 for part in ("games", "history"))
    assert figures["neighbour_ratio"] > 0 and 0 < figures["neighbour_quota_used"] <= 450
    assert figures["talk_even_mails"] <= 300 and figures["talk_three_mails"] <= 450
    assert all(figures[f"{case}_post_ratio"] > 0 for case in ("heard", "unheard"))
    assert figures["engine_turn_seconds"] > 0 and figures["engine_age_ratio"] > 0
    assert figures["phase_ms_ratio"] > 0 and figures["verify_ms_ratio"] > 0
    assert figures["diplomacy_phases"] > 0
    assert figures["script_sheet_ratio"] > 0 and figures["script_turn_ratio"] > 0
    assert not list(scratch.iterdir())
