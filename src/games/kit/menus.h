/* Helps a game to build its menus. */
#ifndef TURNPOST_GAMES_KIT_MENUS_H
#define TURNPOST_GAMES_KIT_MENUS_H

#include "games/api/view.h"

/* A choice with no blanks, so far: the order is its own usage and example. */
static inline struct choice choice_plain(const struct message *label, const char *order,
					 bool likely)
{
	return (struct choice){label, order, .usage = order, .example = order, .likely = likely};
}

static inline void field_add(struct arena *arena, struct field *field, const char *words,
			     const struct message *label)
{
	PUSH(arena, field->values, (struct field_value){words, label});
}

#endif
