/* Any bytes as a set-up of Mafia. One that is taken must be playable, and store whole. */
#include <sodium.h>

#include "fuzz.h"
#include "games/mafia/mafia.h"
#include "referee/match.h"

#define PHASES 4

static void play(struct arena *arena, const struct match_setup *match_setup)
{
	struct match match = match_start(arena, match_setup, NULL);

	for (int phase = 0; phase < PHASES && !match_is_over(&match); phase++) {
		const struct game_view *view = mafia.rules->view(arena, match.state, 1);
		const struct message *wrong = NULL;
		struct facts written, stored;

		REQUIRE(view);
		mafia.views->describe(arena, view, DEPTH_WHOLE);
		mafia.views->menus(arena, view);
		mafia.views->draw(arena, view, DEPTH_WHOLE);
		REQUIRE(!match_let_bots_play(&match));
		written = mafia.rules->write(arena, match.state);
		REQUIRE(!facts_read(arena, facts_write(arena, &written), &stored));
		match.state = mafia.rules->read(arena, &match_setup->setup, &stored, &wrong);
		REQUIRE(match.state);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	const struct option_spec *const tables[] = {mafia.options, NULL};
	const char *word = text_format(arena, "setup=%s",
				       option_spell_document(arena, (const char *)data, size));
	struct match_setup match_setup = {&mafia,
					  {mafia.min_seats, .rules_version = mafia.rules_version}};

	REQUIRE(sodium_init() >= 0);
	if (!options_read(arena, tables, (struct strings){&word, 1}, &match_setup.setup.options)) {
		while (match_setup.setup.seats <= mafia.max_seats &&
		       game_check_setup(arena, &mafia, &match_setup.setup))
			match_setup.setup.seats++;
		if (match_setup.setup.seats <= mafia.max_seats)
			play(arena, &match_setup);
	}
	arena_free(arena);
	return 0;
}
