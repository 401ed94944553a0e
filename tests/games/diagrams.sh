#!/bin/sh
# The rulebooks' diagrams are up to date, and each image that a rulebook shows is there.
set -u

"$SOURCE_DIR/contrib/draw-diagrams" --check || exit 1
status=0 images=0
for rulebook in "$SOURCE_DIR"/doc/games/*.md "$SOURCE_DIR"/doc/games/*/*.md; do
	[ -f "$rulebook" ] || continue
	# shellcheck disable=SC2013 # a path is one word
	for image in $(sed -n 's/.*](\([^)]*\.svg\)).*/\1/p' "$rulebook"); do
		images=$((images + 1))
		[ -f "${rulebook%/*}/$image" ] || { echo "$rulebook: no $image" && status=1; }
	done
done
[ "$images" != 0 ] || { echo "no rulebook shows an image" && status=1; }
exit $status
