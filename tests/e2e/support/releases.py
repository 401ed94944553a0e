"""What each release left with its users. keep_release.py makes the archives."""

from pathlib import Path

ARCHIVES = sorted(Path(__file__).parents[2].glob("releases/*.tar.xz"))
