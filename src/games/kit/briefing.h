/* Helps a game to put a view into words. */
#ifndef TURNPOST_GAMES_KIT_BRIEFING_H
#define TURNPOST_GAMES_KIT_BRIEFING_H

#include "games/api/view.h"

/* The label is a message id, or NULL for none. */
static inline void section_add(struct arena *arena, struct section *section, const char *label,
			       const struct message *value)
{
	PUSH(arena, section->rows, (struct row){label ? MESSAGE(arena, label) : NULL, value});
}

/* A section with no rows is left out. */
static inline void sections_add(struct arena *arena, struct sections *sections,
				struct section section)
{
	if (section.rows.count)
		PUSH(arena, *sections, section);
}

#endif
