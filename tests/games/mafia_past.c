/* What a long game of Mafia keeps of its past, and what it recalls. */
#include "games/mafia/mafia.h"
#include "games/random_cast.h"
#include "unit/unit.h"

#define TERMS "mafia players=5 deal=listed cast=Goon, Town Doctor, Town Cop, 2 Townie"

NAMED_LIST(openings, struct facts);

static void send_order(struct match *match, viewer_t sender, const char *order)
{
	struct refusal refusal;

	assert_int_not_equal(
		match_apply(match, sender, (struct strings){&order, 1}, NULL, &refusal),
		ORDERS_REFUSED);
}

static void end_phase(struct match *match, struct openings *openings)
{
	match_resolve(match, NULL);
	PUSH(match->arena, *openings, mafia.rules->write(match->arena, match->state));
}

static void play_rounds(struct match *match, int rounds, struct openings *openings)
{
	while (rounds--) {
		send_order(match, 4, "vote nobody");
		end_phase(match, openings);
		send_order(match, 1, "kill 5");
		send_order(match, 2, "use 5");
		end_phase(match, openings);
	}
}

static void recall_all(struct match *match, struct openings openings)
{
	while (openings.count-- && mafia.rules->lacks_past(match->state))
		mafia.rules->recall(match->arena, match->state, &openings.items[openings.count]);
}

static void the_state_stops_growing(void **state)
{
	struct match match = mafia_started(*state, TERMS);
	struct openings openings = {0};

	play_rounds(&match, 25, &openings);
	assert_int_equal(openings.items[49].count, openings.items[2 * RECENT_ROUNDS - 1].count);
}

/* The hashes in records of release 0.1.0 cover every count, and no report. */
static void the_first_rules_keep_every_count(void **state)
{
	struct match match = mafia_started(*state, "mafia players=7 rules_version=1");

	for (int phase = 0; phase < 20; phase++)
		match_resolve(&match, NULL);
	assert_int_equal(mafia_view(&match, VIEWER_GM)->counted.count, 20);
	assert_false(mafia.rules->lacks_past(match.state));
}

static void every_round_is_recalled_once(void **state)
{
	for (int rounds = 1; rounds <= 3 * RECENT_ROUNDS; rounds++) {
		struct match match = mafia_started(*state, TERMS);
		struct openings openings = {0};

		play_rounds(&match, rounds, &openings);
		recall_all(&match, openings);

		const struct mf_view *all = mafia_view(&match, VIEWER_GM),
				     *own = mafia_view(&match, 2);

		assert_int_equal(all->report.count, 2 * rounds);
		assert_int_equal(own->report.count, 0);
		assert_int_equal(own->counted.count, rounds);
		for (size_t i = 0; i < own->counted.count; i++) {
			assert_int_equal(own->counted.items[i].round, i + 1);
			assert_int_equal(all->report.items[2 * i].round, i + 1);
		}
		send_order(&match, VIEWER_GM, "winners nobody");
		assert_int_equal(mafia_view(&match, VIEWER_PUBLIC)->report.count, 2 * rounds);
	}
}

/* Or the record, with those votes in it, would be given out. */
static void a_secret_ballot_is_not_forgotten(void **state)
{
	struct match match = mafia_started(*state, TERMS);
	struct openings openings = {0};

	send_order(&match, VIEWER_GM, "ballot secret: Longer days?");
	end_phase(&match, &openings);
	end_phase(&match, &openings);
	play_rounds(&match, RECENT_ROUNDS, &openings);

	const struct mf_view *all = mafia_view(&match, VIEWER_GM);

	FOR_EACH (poll, all->counted)
		assert_false(poll->secret);
	assert_true(mafia.views->ballot_secrecy((const struct game_view *)all).was_held);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(the_state_stops_growing),
		UNIT(the_first_rules_keep_every_count),
		UNIT(every_round_is_recalled_once),
		UNIT(a_secret_ballot_is_not_forgotten),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
