#include "games/api/outline.h"

static void try_each_size(struct arena *arena, const struct game *game, struct game_setup setup,
			  struct outline *outline)
{
	for (setup.seats = game->min_seats; setup.seats <= game->max_seats; setup.seats++) {
		const struct message *wrong = game_check_setup(arena, game, &setup);

		if (!wrong)
			PUSH(arena, outline->sizes, setup.seats);
		else if (!outline->misfit)
			outline->misfit = wrong;
	}
}

struct outline game_outline(struct arena *arena, const struct game *game,
			    const struct game_setup *setup)
{
	struct outline outline = {0};

	if (game->rules->outline)
		game->rules->outline(arena, setup, &outline);
	if (!outline.sizes.count && !outline.misfit)
		try_each_size(arena, game, *setup, &outline);
	if (outline.sizes.count)
		outline.misfit = NULL;
	/* The start shows the number of players, so a single size is no secret. */
	outline.hides_sizes &= outline.sizes.count > 1;
	return outline;
}

bool sizes_contain(struct sizes sizes, int64_t size)
{
	FOR_EACH (each, sizes)
		if (*each == size)
			return true;
	return false;
}

const struct message *sizes_words(struct arena *arena, struct sizes sizes)
{
	struct messages runs = {0};

	for (size_t first = 0, last = 0; first < sizes.count; first = ++last) {
		while (last + 1 < sizes.count && sizes.items[last + 1] == sizes.items[last] + 1)
			last++;
		PUSH_MESSAGE(arena, runs, first == last ? "sizes.one" : "sizes.run",
			     ARG_NUMBER("min", sizes.items[first]),
			     ARG_NUMBER("max", sizes.items[last]));
	}
	return MESSAGE(arena, "sizes.list", ARG_LIST("runs", runs));
}
