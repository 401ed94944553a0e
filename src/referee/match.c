#include "referee/match.h"

#include <glib.h>

#include "games/api/failure.h"
#include "games/lua/scripts.h"
#include "games/registry.h"
#include "model/option_files.h"
#include "model/script_files.h"
#include "referee/random_player.h"

static const struct option_spec match_setup_options[] = {
	{"players", OPTION_NUMBER, NULL, 1, LAST_SEAT, .help = "referee.option.players"},
	{"seed", OPTION_NUMBER, "1", 0, INT64_MAX, .help = "referee.option.seed"},
	{"rules_version", OPTION_NUMBER, NULL, FIRST_RULES_VERSION, INT32_MAX,
	 .help = "referee.option.rules-version"},
	{0},
};

static const struct game *game_in_files(struct arena *arena, const char *folder, const char *path,
					const struct message **wrong)
{
	const char *id;
	struct facts files;

	if (folder && !g_path_is_absolute(path))
		path = text_format(arena, "%s/%s", folder, path);
	*wrong = script_files_read(arena, path, &id, &files);
	return *wrong ? NULL : script_load(arena, script_text(arena, id, files), wrong);
}

const struct message *match_setup_for(struct arena *arena, const struct game *game,
				      const char *folder, struct strings words,
				      struct match_setup *match_setup)
{
	struct facts *options = &match_setup->setup.options;
	int newest = game->rules_version;
	const struct option_spec *const tables[] = {match_setup_options, game->options, NULL};
	const struct message *wrong = options_load_files(arena, game->options, folder, words);

	*match_setup = (struct match_setup){game};
	if (wrong || (wrong = options_read(arena, tables, words, options)))
		return wrong;
	match_setup->setup.seats = option_number(options, "players", 0);
	match_setup->seed = option_number(options, "seed", 0);
	match_setup->setup.rules_version = (int)option_number(options, "rules_version", newest);
	for (const struct option_spec *spec = match_setup_options; spec->name; spec++)
		facts_unset(options, spec->name);
	return game_has_version(match_setup->game, match_setup->setup.rules_version)
		       ? NULL
		       : MESSAGE(arena, "referee.no-version", ARG_TEXT("id", game->id),
				 ARG_NUMBER("newest", newest));
}

const struct message *match_setup_read(struct arena *arena, const char *folder,
				       struct strings words, struct match_setup *match_setup)
{
	const char *name = words.count ? words.items[0] : "", *id = text_lower(arena, name);
	const struct message *wrong = NULL;
	const struct game *game = names_script_files(name)
					  ? game_in_files(arena, folder, name, &wrong)
					  : game_find(id);

	*match_setup = (struct match_setup){game};
	if (!game)
		return wrong ? wrong : game_unknown(arena, id);
	return match_setup_for(arena, game, folder, strings_from(words, 1), match_setup);
}

const struct message *match_take_failure(struct arena *arena)
{
	struct game_failure failure;

	return game_failure_take(arena, &failure) ? game_failure_words(arena, failure) : NULL;
}

struct match match_start(struct arena *arena, const struct match_setup *match_setup,
			 struct events *events)
{
	struct match match = {arena, *match_setup,
			      .chance = {seed_of_number(match_setup->seed), 0}};
	struct events unheard = {0};

	match.state = match_setup->game->rules->start(arena, &match_setup->setup, &match.chance,
						      events ? events : &unheard);
	match.chance.phase_id++;
	return match;
}

enum outcome match_apply(struct match *match, viewer_t sender, struct strings orders,
			 struct events *events, struct refusal *refusal)
{
	struct events unheard = {0};
	enum outcome outcome = match->match_setup.game->rules->apply(
		match->arena, match->state, sender, orders, &match->chance,
		events ? events : &unheard, refusal);

	match->chance.phase_id += outcome == ORDERS_ENDED_PHASE;
	return outcome;
}

const struct message *match_resolve(struct match *match, struct events *events)
{
	struct events unheard = {0};

	match->match_setup.game->rules->resolve(match->arena, match->state, &match->chance,
						events ? events : &unheard);

	const struct message *failure = match_take_failure(match->arena);

	match->chance.phase_id += !failure;
	return failure;
}

bool match_is_over(const struct match *match)
{
	return match->match_setup.game->rules->is_over(match->state);
}

struct phase_info match_phase_info(const struct match *match)
{
	const struct game *game = match->match_setup.game;
	struct arena *scratch = arena_new();
	struct phase_info phase_info = view_phase_info(
		game->views, game->rules->view(scratch, match->state, VIEWER_PUBLIC),
		match->match_setup.setup.seats);

	arena_free(scratch);
	return phase_info;
}

const struct message *match_blame(const struct match *match, const struct message *failure)
{
	return failure ? MESSAGE(match->arena, "referee.script-failed",
				 ARG_NUMBER("seats", match->match_setup.setup.seats),
				 ARG_NUMBER("seed", match->match_setup.seed),
				 ARG_NUMBER("phase", match->chance.phase_id),
				 ARG_MESSAGE("failure", failure))
		       : NULL;
}

struct strings match_bot_orders(const struct match *match, seat_t seat, int pass)
{
	struct arena *scratch = arena_new();
	const struct game *game = match->match_setup.game;
	/* A turn can take several messages, and each needs draws of its own. */
	const char *purpose = pass ? text_format(scratch, "bot %d again %d", seat, pass)
				   : text_format(scratch, "bot %d", seat);
	struct stream bot_random = chance_stream(&match->chance, purpose);
	const struct game_view *view = game->rules->view(scratch, match->state, seat);
	struct strings thought =
		audience_has(match->match_setup.random_seats, seat)
			? random_player_orders(scratch, game->views, view, &bot_random)
			: game->views->bot(scratch, view, &bot_random);
	struct strings orders = {0};

	FOR_EACH (order, thought)
		PUSH(match->arena, orders, text_copy(match->arena, *order));
	arena_free(scratch);
	return orders;
}

static const struct message *let_bot_move(struct match *match, seat_t seat, int pass)
{
	struct arena *arena = match->arena;
	struct strings orders = match_bot_orders(match, seat, pass);
	struct refusal refusal;
	const struct message *failure = match_take_failure(arena);

	if (!failure && match_apply(match, seat, orders, NULL, &refusal))
		return NULL;
	if (failure || (failure = match_take_failure(arena)))
		return match_blame(match, failure);
	return MESSAGE(arena, "referee.bot-refused",
		       ARG_NUMBER("seats", match->match_setup.setup.seats),
		       ARG_NUMBER("seed", match->match_setup.seed),
		       ARG_NUMBER("phase", match->chance.phase_id), ARG_SEAT("seat", seat),
		       ARG_TEXT("orders", strings_join(arena, orders, "; ")),
		       ARG_MESSAGE("reason", refusal.reason));
}

const struct message *match_let_bots_play(struct match *match)
{
	int64_t phase_id = match->chance.phase_id;
	int pass = 0;

	do {
		audience_t awaited = match_phase_info(match).awaited;

		FOR_EACH_SEAT (seat, match->match_setup.setup.seats) {
			if (!audience_has(awaited, seat))
				continue;

			const struct message *wrong = let_bot_move(match, seat, pass);

			if (wrong || match->chance.phase_id != phase_id)
				return wrong;
		}
		pass++;
	} while (match->match_setup.game->views->in_turns);
	return match_blame(match, match_resolve(match, NULL));
}
