#include "games/vorcept_match.h"

#include "games/kit/orders.h"
#include "i18n/format.h"
#include "unit/unit.h"

/* The small, crowded boards are where turns are lost and pieces enclosed. */
static const char *const boards[] = {
	"vorcept",
	"vorcept size=4 holes=a1,b1,b4,f5,g7 blocks=12",
	"vorcept size=6 holes=c3,d4,i9,h6 pylon=f7",
	"vorcept size=7 holes=g7,a1 pylon=off quiet=40",
	"pit",
	"pit size=4 holes=d4,a2,f7 lava=10 imps=8 gargoyles=6",
	"pit size=5 holes=c4,g6 pylon=e5 gargoyles=8",
	"pit size=7 holes=b2,g7,g8 pylon=d5 quiet=40",
};

struct match match_on(const char *terms, int64_t seed)
{
	struct arena *arena = arena_new();
	struct match_setup match_setup;

	assert_null(match_setup_read(arena, NULL, text_words(arena, terms), &match_setup));
	match_setup.setup.seats = 2;
	match_setup.seed = seed;
	assert_null(game_check_setup(arena, match_setup.game, &match_setup.setup));
	return match_start(arena, &match_setup, NULL);
}

const struct position *position_of(const struct match *match)
{
	return &((const struct duel *)match->state)->position;
}

const struct game_view *view_of(struct arena *arena, const struct match *match, seat_t seat)
{
	return match->match_setup.game->rules->view(arena, match->state, seat);
}

void send_orders(struct match *match, const char *orders)
{
	struct refusal refusal;

	if (!match_apply(match, position_of(match)->turn, orders_split(match->arena, orders), NULL,
			 &refusal))
		fail_msg("%s: %s", orders, message_words(match->arena, refusal.reason, NULL));
}

/* Every summons restarts the quiet count, and so does every loss of a summoned piece. */
static int longest_game(const struct position *position)
{
	int restarts = 0;

	FOR_EACH_RESERVE (kind, position)
		restarts += 4 * position->reserve[1][kind];
	return 2 + (restarts + 1) * position->quiet_limit;
}

void play_at_random(int games_a_board, void (*look)(const struct inspect *inspect))
{
	for (size_t i = 0; i < games_a_board * COUNT_OF(boards); i++) {
		struct match match = match_on(boards[i % COUNT_OF(boards)], (int64_t)i);
		struct stream bot_random = chance_stream(&match.chance, "test");

		for (int left = longest_game(position_of(&match)); !match_is_over(&match); left--) {
			struct position before = *position_of(&match);
			struct inspect inspect = {arena_new(), &match, &before, position_of(&match),
						  &bot_random};
			struct vc_actions legal = vc_actions(inspect.arena, &before);

			assert_true(left > 0 && legal.count > 0);
			send_orders(&match,
				    vc_action_text(
					    inspect.arena,
					    legal.items[stream_below(&bot_random, legal.count)]));
			look(&inspect);
			arena_free(inspect.arena);
		}
		arena_free(match.arena);
	}
}
