/* A game in progress, for the targets that need one. */
#ifndef TURNPOST_TESTS_FUZZ_STARTED_H
#define TURNPOST_TESTS_FUZZ_STARTED_H

#include <sodium.h>

#include "fuzz.h"
#include "games/lua/scripts.h"
#include "games/registry.h"

/* It has the kinds of blank that Diplomacy lacks. */
#define SCRIPT_WITH_BLANKS                                                                             \
	"local function coins() return range(-9, 99) end\n"                                            \
	"return { blanks = { SUM = 'number', WHO = 'seat', WHAT = 'text', LOT = { 'salt', 'c3' } },\n" \
	"  orders = { { 'bid SUM for LOT', sum = coins }, { 'gift WHO SUM', sum = coins },\n"          \
	"    'note: WHAT', 'WHO [gets] LOT' }, start = function() end, resolve = function() end }"

/* The listed games and that script, with NULL after them. */
static inline const struct game *const *fuzzed_games(void)
{
	static LIST_OF(const struct game *) games;
	static struct arena *arena;
	struct facts files = {0};
	const struct message *wrong;

	if (arena)
		return games.items;
	arena = arena_new();
	for (const struct game *const *game = games_listed(); *game; game++)
		PUSH(arena, games, *game);
	PUSH(arena, files, (struct fact){SCRIPT_MAIN_FILE, SCRIPT_WITH_BLANKS});
	PUSH(arena, games, script_load(arena, script_text(arena, "blanks", files), &wrong));
	REQUIRE(games.items[games.count - 1]);
	PUSH(arena, games, NULL);
	return games.items;
}

struct started {
	struct game_setup setup;
	struct chance chance;
	struct game_state *state;
};

static inline struct phase_info phase_info_of(struct arena *arena, const struct game *game,
					      const struct started *started)
{
	return view_phase_info(game->views, game->rules->view(arena, started->state, VIEWER_PUBLIC),
			       started->setup.seats);
}

/* As the server would: never in a game that is over or has no clock. */
static inline void pass_deadline(struct arena *arena, const struct game *game,
				 struct started *started)
{
	struct events events = {0};

	if (game->rules->is_over(started->state) ||
	    phase_info_of(arena, game, started).timing == UNTIMED)
		return;
	game->rules->resolve(arena, started->state, &started->chance, &events);
	started->chance.phase_id++;
}

static inline enum outcome send_orders(struct arena *arena, const struct game *game,
				       struct started *started, seat_t seat, struct strings orders)
{
	struct events events = {0};
	struct refusal refusal = {0};
	enum outcome outcome = game->rules->apply(arena, started->state, seat, orders,
						  &started->chance, &events, &refusal);

	REQUIRE(outcome != ORDERS_REFUSED || refusal.reason);
	started->chance.phase_id += outcome == ORDERS_ENDED_PHASE;
	return outcome;
}

/* The seat in turn sends one of its legal orders, which `pick` chooses. */
static inline void play_a_move(struct arena *arena, const struct game *game,
			       struct started *started, size_t pick)
{
	FOR_EACH_SEAT (seat, started->setup.seats) {
		struct strings moves =
			game->views->moves(arena, game->rules->view(arena, started->state, seat));

		if (!moves.count)
			continue;

		struct strings order = {&moves.items[pick % moves.count], 1};

		REQUIRE(send_orders(arena, game, started, seat, order) != ORDERS_REFUSED);
		return;
	}
}

/* A snapshot that could not be read back would strand the game. */
static inline void check_snapshot(struct arena *arena, const struct game *game,
				  const struct started *started)
{
	const struct message *wrong = NULL;
	struct facts snapshot = game->rules->write(arena, started->state);

	REQUIRE(game->rules->read(arena, &started->setup, &snapshot, &wrong));
}

static inline struct started start_game(struct arena *arena, const struct game *game)
{
	const struct option_spec *const tables[] = {game->options, NULL};
	struct events events = {0};

	REQUIRE(sodium_init() >= 0);

	struct started started = {{game->demo_seats, .rules_version = game->rules_version},
				  {seed_of_number(1)}};

	REQUIRE(!options_read(arena, tables, (struct strings){0}, &started.setup.options));
	started.state = game->rules->start(arena, &started.setup, &started.chance, &events);
	started.chance.phase_id++;
	return started;
}

#endif
