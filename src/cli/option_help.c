#include "cli/option_help.h"

#include <stdio.h>

#include "games/api/game.h"
#include "games/registry.h"
#include "i18n/format.h"

void print_options(struct arena *arena, const char *whose, const struct option_spec *specs)
{
	printf("\nThe options of %s:\n", whose);
	for (; specs->name; specs++)
		if (specs->kind != OPTION_FIXED)
			printf("  %-22s %s\n",
			       text_format(arena, "%s=%s", specs->name,
					   specs->fallback ? specs->fallback : ""),
			       message_words(arena, MESSAGE(arena, specs->help), NULL));
}

void print_game_options(struct arena *arena)
{
	for (const struct game *const *game = games_listed(); *game; game++)
		print_options(arena, (*game)->id, (*game)->options);
}
