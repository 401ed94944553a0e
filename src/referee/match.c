#include "referee/match.h"

#include "base/option_files.h"
#include "referee/random_player.h"

static const struct option_spec fixture_options[] = {
	{"players", OPTION_NUMBER, NULL, 1, MAX_SEATS, .help = "referee.option.players"},
	{"seed", OPTION_NUMBER, "1", 0, INT64_MAX, .help = "referee.option.seed"},
	{0},
};

const struct message *fixture_read(struct arena *arena, const char *folder, struct strings words,
				   struct fixture *fixture)
{
	const char *id = text_lower(arena, words.count ? words.items[0] : "");
	struct facts *options = &fixture->setup.options;

	*fixture = (struct fixture){game_find(id)};
	if (!fixture->game)
		return game_unknown(arena, id);

	const struct option_spec *const tables[] = {fixture_options, fixture->game->options, NULL};
	const struct message *wrong =
		options_load_files(arena, fixture->game->options, folder, strings_from(words, 1));

	if (wrong || (wrong = options_read(arena, tables, strings_from(words, 1), options)))
		return wrong;
	fixture->setup.seats = option_number(options, "players", 0);
	fixture->seed = option_number(options, "seed", 0);
	facts_unset(options, "players");
	facts_unset(options, "seed");
	return NULL;
}

struct match match_start(struct arena *arena, const struct fixture *fixture, struct events *events)
{
	struct match match = {arena, *fixture, .chance = {seed_of_number(fixture->seed), 0}};
	struct events unheard = {0};

	match.state = fixture->game->rules->start(arena, &fixture->setup, &match.chance,
						  events ? events : &unheard);
	match.chance.phase_id++;
	return match;
}

enum outcome match_apply(struct match *match, viewer_t sender, struct strings orders,
			 struct events *events, struct refusal *refusal)
{
	struct events unheard = {0};
	enum outcome outcome = match->fixture.game->rules->apply(
		match->arena, match->state, sender, orders, &match->chance,
		events ? events : &unheard, refusal);

	match->chance.phase_id += outcome == ORDERS_ENDED_PHASE;
	return outcome;
}

void match_resolve(struct match *match, struct events *events)
{
	struct events unheard = {0};

	match->fixture.game->rules->resolve(match->arena, match->state, &match->chance,
					    events ? events : &unheard);
	match->chance.phase_id++;
}

bool match_is_over(const struct match *match)
{
	return match->fixture.game->rules->is_over(match->state);
}

struct pace match_pace(const struct match *match)
{
	const struct game *game = match->fixture.game;
	struct arena *scratch = arena_new();
	struct pace pace =
		view_pace(game->views, game->rules->view(scratch, match->state, VIEWER_PUBLIC),
			  match->fixture.setup.seats);

	arena_free(scratch);
	return pace;
}

static const struct message *let_bot_move(struct match *match, seat_t seat, int pass,
					  struct arena *scratch)
{
	struct arena *arena = match->arena;
	const struct game *game = match->fixture.game;
	/* A turn can take several messages, and each needs draws of its own. */
	const char *purpose = pass ? text_format(scratch, "bot %d again %d", seat, pass)
				   : text_format(scratch, "bot %d", seat);
	struct stream whim = chance_stream(&match->chance, purpose);
	const struct game_view *view = game->rules->view(scratch, match->state, seat);
	struct strings thought = match->fixture.random_seats & AUDIENCE_OF(seat)
					 ? random_player_orders(scratch, game->views, view, &whim)
					 : game->views->bot(scratch, view, &whim);
	struct strings orders = {0};
	struct refusal refusal;

	FOR_EACH (order, thought)
		PUSH(arena, orders, text_copy(arena, *order));
	if (match_apply(match, seat, orders, NULL, &refusal))
		return NULL;
	return MESSAGE(arena, "referee.bot-refused",
		       ARG_NUMBER("seats", match->fixture.setup.seats),
		       ARG_NUMBER("seed", match->fixture.seed),
		       ARG_NUMBER("phase", match->chance.phase_id), ARG_SEAT("seat", seat),
		       ARG_TEXT("orders", strings_join(arena, orders, "; ")),
		       ARG_MESSAGE("reason", refusal.reason));
}

const struct message *match_let_bots_play(struct match *match)
{
	int64_t phase_id = match->chance.phase_id;
	int pass = 0;

	do {
		audience_t awaited = match_pace(match).awaited;

		FOR_EACH_SEAT (seat, match->fixture.setup.seats) {
			if (!(awaited & AUDIENCE_OF(seat)))
				continue;

			struct arena *scratch = arena_new();
			const struct message *wrong = let_bot_move(match, seat, pass, scratch);

			arena_free(scratch);
			if (wrong || match->chance.phase_id != phase_id)
				return wrong;
		}
		pass++;
	} while (match->fixture.game->views->in_turns);
	match_resolve(match, NULL);
	return NULL;
}
