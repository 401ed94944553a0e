#include "render/buttons.h"

#include <string.h>

/* A ballot among 30 seats, with "nobody". */
#define MOST_VALUES 31
#define MOST_VALUES_IN_TURNS 8
#define FEW_CHOICES 3

static void add_each_value(struct arena *arena, struct strings *buttons,
			   const struct choice *choice)
{
	/* The example may start with what makes the choice legal, such as the way to a room. */
	const char *opening = strstr(choice->example, choice->opening);
	int before = opening ? (int)(opening - choice->example) : 0;

	FOR_EACH (value, choice->fields.items[0].values)
		PUSH(arena, *buttons,
		     text_trim(arena, text_format(arena, "%.*s%s %s", before, choice->example,
						  choice->opening, value->words)));
}

static void add_choice(struct arena *arena, struct strings *buttons, const struct game_views *views,
		       const struct choice *choice)
{
	size_t blanks = choice->fields.count;
	const struct field *last = blanks ? &choice->fields.items[blanks - 1] : NULL;

	if (last && last->is_text)
		return;
	if (last && blanks == 1 &&
	    last->values.count <= (views->in_turns ? MOST_VALUES_IN_TURNS : MOST_VALUES))
		add_each_value(arena, buttons, choice);
	else if (!blanks || !views->in_turns)
		PUSH(arena, *buttons, choice->example);
}

struct strings buttons_of_menus(struct arena *arena, const struct game_views *views,
				struct menus menus)
{
	struct strings buttons = {0};

	FOR_EACH (menu, menus) {
		/* Where a message replaces the sheet, a lesser order would drop the main one. */
		bool offers_all = menu->choices.count <= FEW_CHOICES &&
				  (views->amends_sheet || views->in_turns);

		FOR_EACH (choice, menu->choices)
			if (offers_all || (choice->likely && !views->in_turns))
				add_choice(arena, &buttons, views, choice);
	}
	return buttons;
}
