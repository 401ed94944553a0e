"""Runs `turnpost mail-text` on the public mail samples, where they are at hand."""
import os
import subprocess
import sys
from pathlib import Path

SKIPPED = 77
MAY_MISS_REPLIES = 1
MAY_MISS_MACHINES = 2


def mail_text(path):
    done = subprocess.run([os.environ["TURNPOST"], "mail-text", path], capture_output=True)
    kind, _, typed = done.stdout.decode().partition("\n")
    return kind, " ".join(typed.split())


def lines_of(path):
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def fault_in_reply(path, typed):
    first = lines_of(path.with_suffix(".txt"))[0]
    if first not in typed:
        return f"lost {first!r}"
    kept = [line for line in lines_of(path.with_suffix(".not")) if line in typed]
    return f"kept {kept[0]!r}" if kept else None


def main():
    beside_source = Path(os.environ["SOURCE_DIR"], "..", "shared", "mail-samples")
    folder = Path(os.environ.get("MAIL_SAMPLES") or beside_source)
    if not folder.is_dir():
        print(f"skipped: there are no mail samples in {folder}; set MAIL_SAMPLES")
        return SKIPPED

    replies = sorted(folder.glob("replies/*.eml"))
    machines = sorted(folder.glob("machine/*.eml"))
    misread = mistaken = missed = 0
    for path in replies:
        kind, typed = mail_text(path)
        fault = fault_in_reply(path, typed) if kind == "reply" else f"taken for {kind!r}"
        mistaken += kind != "reply"
        if fault:
            misread += 1
            print(f"{path.name}: {fault}")
    for path in machines:
        kind, _ = mail_text(path)
        if kind not in ("bounce", "auto"):
            missed += 1
            print(f"{path.name}: taken for {kind!r}")

    print(f"{len(replies) - misread} of {len(replies)} replies right, "
          f"{mistaken} taken for a machine's")
    print(f"{len(machines) - missed} of {len(machines)} machine mails recognised")
    good = misread <= MAY_MISS_REPLIES and missed <= MAY_MISS_MACHINES and not mistaken
    return 0 if replies and machines and good else 1


if __name__ == "__main__":
    sys.exit(main())
