/*
 * The table in plain text. Each row starts with its r, and an empty cell shows its q:
 *
 *      ,1|    0   1   2
 *      ,0| -1  1M  2O   2
 *     ,-1|   -1   0   1
 */
#include <limits.h>
#include <string.h>

#include "games/collective/show/scene.h"
#include "games/collective/view.h"

#define CELL_WIDTH 4

static int column_of(struct hex cell)
{
	return (2 * cell.q - cell.r) * (CELL_WIDTH / 2);
}

static const char *cell_text(struct arena *arena, const struct cc_board *board, struct hex cell)
{
	const struct unit *top = cc_top(board, cell);

	if (top && top->owner)
		return text_format(arena, "%2d%c%s", top->owner, cc_kinds[top->kind].letter,
				   cc_height(board, cell) > 1 ? "^" : "");
	if (top)
		return " ##";
	if (cc_trapper(board, cell))
		return "(T)";
	return cc_has_marker(board, cell) ? "(P)" : text_format(arena, "%3d", cell.q);
}

struct strings cc_diagram(struct arena *arena, const struct cc_board *board)
{
	struct cells scene = cc_scene(arena, board);
	int left = INT_MAX, low = INT_MAX, high = INT_MIN, label_width = 0;
	struct strings lines = {0};

	FOR_EACH (cell, scene) {
		int width = (int)strlen(text_format(arena, ",%d|", cell->r));

		left = column_of(*cell) < left ? column_of(*cell) : left;
		low = cell->r < low ? cell->r : low;
		high = cell->r > high ? cell->r : high;
		label_width = width > label_width ? width : label_width;
	}
	for (int r = high; r >= low; r--) {
		struct buffer line = {arena};

		buffer_format(&line, "%*s", label_width, text_format(arena, ",%d|", r));
		FOR_EACH (cell, scene) {
			int gap = label_width + column_of(*cell) - left - (int)line.length;

			if (cell->r == r)
				buffer_format(&line, "%*s%s", gap > 0 ? gap : 0, "",
					      cell_text(arena, board, *cell));
		}
		PUSH(arena, lines, buffer_text(&line));
	}
	return lines;
}
