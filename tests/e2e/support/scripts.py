"""Installing games in Lua, as an operator would."""

from pathlib import Path

from support.harness import wait_for

EXAMPLES = Path(__file__).parents[2] / "games/scripts"


def example(name):
    return (EXAMPLES / f"{name}.lua").read_text()


def install(service, name, text=None):
    """Writes games/NAME.lua, an example by default. Returns once a running daemon has seen it."""
    path = service.folder / "games" / f"{name}.lua"
    text = example(name) if text is None else text
    if path.exists() and path.read_text() == text:
        return
    before = service.log.count(f"{path} is ")
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").rename(path)
    if service.daemon:
        wait_for(lambda: service.log.count(f"{path} is ") > before, f"{name} to be noticed")
