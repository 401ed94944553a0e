/*
 * The board in letters. A row is numbered at its left, and a stroke at the lower right leads from
 * each diagonal to its letter.
 */
#include <glib.h>
#include <string.h>

#include "games/vorcept/view.h"

#define COLUMNS (4 * MAX_SIZE + 8)

static char symbol_of(const struct position *position, struct square square)
{
	if (square.seat)
		return vc_letter(square.seat, square.kind);
	if (square.ground == BLOCKED)
		return vc_kinds[vc_block_kind(position)].letter;
	if (square.ground == PYLON)
		return PYLON_LETTER;
	return square.ground == HOLE ? ' ' : '.';
}

static const char *row_text(struct arena *arena, const struct position *position, int r)
{
	int size = position->size, margin = size > 5 ? 3 : 2;
	char row[COLUMNS + 1] = {0};

	memset(row, ' ', COLUMNS);
	for (int q = 1; q < 2 * size; q++) {
		char *place = row + margin + 2 * (q - 1) + size - r;
		int lowest = q > size ? q - size + 1 : 1;

		if (r == lowest - 1)
			*place = '\\';
		if (r == lowest - 2)
			*place = (char)('a' + q - 1);
		if (!vc_is_within(size, (struct hex){q, r}))
			continue;
		*place = symbol_of(position, position->at[vc_cell(q, r)]);
		if (vc_is_within(size, (struct hex){q - 1, r}))
			continue;
		place[-2] = (char)('0' + r % 10);
		if (r >= 10)
			place[-3] = '1';
	}
	return text_copy(arena, g_strchomp(row));
}

struct strings vc_diagram(struct arena *arena, const struct position *position)
{
	struct strings rows = {0};

	for (int r = 2 * position->size - 1; r >= -1; r--)
		PUSH(arena, rows, row_text(arena, position, r));
	return rows;
}
