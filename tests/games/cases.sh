#!/bin/sh
# Runs every script in tests/cases through the real program.
set -u

status=0
for script in "$SOURCE_DIR"/tests/cases/*/*.case; do
	if answers=$("$TURNPOST" referee "$script") && [ -n "$answers" ]; then
		echo "passed: $script"
	else
		echo "FAILED: $script"
		printf '%s\n' "$answers" | grep -vx ok
		status=1
	fi
done
exit $status
