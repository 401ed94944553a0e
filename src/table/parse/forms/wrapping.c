#include "table/parse/forms/wrapping.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"
#include "model/mail_markers.h"
#include "table/parse/forms/stretches.h"
#include "table/parse/sentences/spelling.h"

/* In characters, on either side of the break. */
#define LONGEST_PART 80

bool lines_unwrap_order(const struct reader_state *state, struct strings lines)
{
	struct arena *arena = state->arena;
	const char *line = lines.items[0];
	long columns = g_utf8_strlen(line, -1);

	bool is_long = columns >= SHORTEST_WRAPPED;

	/* Below a short line, "- bel" may be the rest of an order or a signature. */
	if (!*line || !*lines.items[1] ||
	    (!is_long && orders_skip_bullet(lines.items[1]) == orders_skip_spaces(lines.items[1])))
		return false;

	const char *tail = g_utf8_offset_to_pointer(line, MAX(columns - LONGEST_PART, 0));
	const char *joined = text_format(arena, "%s %s", tail,
					 text_shorten(arena, lines.items[1], LONGEST_PART));
	const char *joint = joined + strlen(tail);
	struct stretches stretches =
		stretches_find(&(struct matcher){arena, state->vocabulary}, joined);

	FOR_EACH (stretch, stretches) {
		if (stretch->sort != STRETCH_ORDER || stretch->is_partial || stretch->is_comment ||
		    stretch->start >= joint || stretch->stop <= joint ||
		    (!is_long && !orders_if_legal(arena, state->vocabulary,
						  (struct strings){&stretch->order, 1}, false)
					  .count))
			continue;

		const char *start = tail + (stretch->start - joined);
		struct clauses clauses = clauses_of_line(state, line);

		/* Talk and free text are kept as they were written. */
		FOR_EACH (clause, clauses)
			if (clause->text || clause_command(state, clause))
				return false;
		if (text_starts(line, NOT_AN_ORDER))
			return false;
		lines.items[1] = text_format(arena, "%s %s", start, lines.items[1]);
		lines.items[0] = text_slice(arena, line, start - line);
		return true;
	}
	return false;
}
