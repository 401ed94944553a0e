/* The map in plain text: "1bM2" is segment 1b, held by Mi-TO with 2 armies. */
#include "games/neutronium/show/pictures.h"
#include "games/neutronium/view.h"

#include <string.h>

static const char *const outline[] = {
	"        1c..  2c..",         "       /  |    |  \\",       "   1b..-1a..--2a..-2b..",
	"     |     \\  /     |",     "   6b..    0a..    3b..",    "  /  |     /  \\     |  \\",
	"6c.. |  0c..--0b..  | 3c..", "  \\  | /  |    |  \\ |  /", "   6a..-5a..  4a..-3a..",
	"       /  |    |  \\",       "   5c..-5b..--4b..-4c..",
};

struct strings nt_diagram(struct arena *arena, const struct nt_board *board)
{
	struct strings lines = {0};

	for (size_t i = 0; i < COUNT_OF(outline); i++) {
		char *line = text_copy(arena, outline[i]);

		FOR_EACH_SEGMENT (segment, WHOLE_MAP) {
			const struct ground *ground = &board->ground[segment];
			char *cell = strstr(line, nt_segment_name(segment));

			if (!cell || !ground->holder)
				continue;
			cell[2] = *nt_race_letter(board->empires[ground->holder].race);
			cell[3] = (char)('0' + ground->armies);
		}
		PUSH(arena, lines, line);
	}
	return lines;
}
