/* Starts a match of a script that a test has written, and says how it failed. */
#ifndef TURNPOST_TESTS_GAMES_SCRIPTED_H
#define TURNPOST_TESTS_GAMES_SCRIPTED_H

#include "games/api/failure.h"
#include "games/kit/orders.h"
#include "games/lua/scripts.h"
#include "i18n/format.h"
#include "referee/match.h"
#include "unit/unit.h"

/* The prelude is line 1, and the fields start on line 2. A later field overrules an earlier one. */
static inline const struct game *load_fields(struct arena *arena, const char *prelude,
					     const char *fields, const struct message **wrong)
{
	struct fact file = {"trial.lua",
			    text_format(arena,
					"%s return { players = 2, orders = { 'go' }, "
					"start = function() end, resolve = function() end,\n%s }",
					prelude, fields)};

	return script_load(arena, script_text(arena, "trial", (struct facts){&file, 1}), wrong);
}

static inline struct match start_fields(struct arena *arena, const char *prelude,
					const char *fields, struct events *events)
{
	const struct message *wrong;
	const struct game *game = load_fields(arena, prelude, fields, &wrong);

	if (!game)
		fail_msg("%s", message_words(arena, wrong, NULL));

	struct match_setup terms = {game, {2, .rules_version = 1}, 1};
	const struct option_spec *const tables[] = {game ? game->options : NULL, NULL};

	assert_null(options_read(arena, tables, (struct strings){0}, &terms.setup.options));
	return match_start(arena, &terms, events);
}

/* "" if nothing has failed. */
static inline const char *failure_text(struct arena *arena)
{
	struct game_failure failure;

	return game_failure_take(arena, &failure)
		       ? message_words(arena, game_failure_words(arena, failure), NULL)
		       : "";
}

static inline const char *position_text(const struct match *match)
{
	struct facts facts = match->match_setup.game->rules->write(match->arena, match->state);

	return facts_write(match->arena, &facts);
}

static inline const struct game_view *view_in(const struct match *match, viewer_t viewer)
{
	return match->match_setup.game->rules->view(match->arena, match->state, viewer);
}

#endif
