/* Whatever the greedy send, and in whatever order, the others' allowances and invitations pass. */
#include "mail/out/shares.h"

#include <glib.h>

#include "../unit/unit.h"
#include "model/talk_share.h"

#define SEEDS 300
#define GAMES 4
#define READERS_A_GAME 6
#define ALLOWANCE 2

struct day {
	int64_t quota, sent, invitations;
	int64_t left[GAMES][READERS_A_GAME][NEED_TURN + 1];
	int64_t by_game[GAMES], by_cause[GAMES][READERS_A_GAME];
};

static bool try_to_send(struct day *day, int game, int reader, enum need need)
{
	struct quota_use quota_use = {day->quota,
				      day->sent,
				      .allowance_left = day->left[game][reader][need],
				      .invitations_sent = day->invitations,
				      .used_by_game = day->by_game[game],
				      .used_by_cause =
					      need == NEED_TURN ? 0 : day->by_cause[game][reader]};

	for (int i = 0; i < GAMES * READERS_A_GAME; i++) {
		quota_use.turns_kept += day->left[i % GAMES][i / GAMES][NEED_TURN];
		quota_use.receipts_kept += day->left[i % GAMES][i / GAMES][NEED_RECEIPT];
	}

	enum grant grant = share_grant(need, &quota_use);

	day->sent += grant != GRANT_NONE;
	day->invitations += grant != GRANT_NONE && need == NEED_INVITATION;
	day->left[game][reader][need] -= grant == GRANT_OWED;
	day->by_game[game] += grant == GRANT_SPARE;
	day->by_cause[game][reader] += grant == GRANT_SPARE && need != NEED_TURN;
	return grant != GRANT_NONE;
}

static struct day new_day(int64_t quota)
{
	struct day day = {quota};

	for (int i = 0; i < GAMES * READERS_A_GAME; i++) {
		day.left[i % GAMES][i / GAMES][NEED_TURN] = ALLOWANCE;
		day.left[i % GAMES][i / GAMES][NEED_RECEIPT] = ALLOWANCE;
	}
	return day;
}

static void the_quiet_game_gets_its_mail(void **state)
{
	static const enum need greeds[] = {NEED_EXTRA, NEED_RECEIPT, NEED_TURN};

	for (guint32 seed = 0; seed < SEEDS; seed++) {
		GRand *chance = arena_adopt(*state, g_rand_new_with_seed(seed),
					    (void (*)(void *))g_rand_free);
		struct day day = new_day(g_rand_int_range(chance, 200, 900));
		int greedy_games = g_rand_int_range(chance, 1, GAMES);

		for (int64_t i = 0; i < 3 * day.quota; i++)
			try_to_send(&day, g_rand_int_range(chance, 1, greedy_games + 1),
				    g_rand_int_range(chance, 0, READERS_A_GAME),
				    greeds[g_rand_int_range(chance, 0, COUNT_OF(greeds))]);
		assert_true(day.sent > day.quota / 3);
		for (int i = 0; i < day.quota / 20; i++)
			assert_true(try_to_send(&day, 0, 0, NEED_INVITATION));
		for (int i = 0; i < ALLOWANCE * READERS_A_GAME; i++) {
			assert_true(try_to_send(&day, 0, i % READERS_A_GAME, NEED_RECEIPT));
			assert_true(try_to_send(&day, 0, i % READERS_A_GAME, NEED_TURN));
		}
		assert_true(day.sent <= day.quota);
	}
}

static void one_person_gets_a_third_of_what_is_spare(void **state)
{
	struct day day = new_day(450);

	(void)state;
	while (try_to_send(&day, 1, 0, NEED_EXTRA))
		continue;
	assert_int_equal(day.sent, (450 - 45 - 2 * ALLOWANCE * GAMES * READERS_A_GAME) / 3);
	assert_true(try_to_send(&day, 1, 1, NEED_EXTRA));
}

/* Otherwise the time of anyone's mail could tell how much is being said in secret. */
static void talk_within_its_part_changes_no_other_grant(void **state)
{
	static const enum need needs[] = {NEED_EXTRA, NEED_TALK, NEED_INVITATION, NEED_RECEIPT};
	g_autoptr(GRand) chance = g_rand_new_with_seed(1);
	int refused = 0;

	(void)state;
	for (int i = 0; i < 100 * SEEDS; i++) {
		int quota = g_rand_int_range(chance, 100, 900);
		int readers = g_rand_int_range(chance, 3, quota / 8);
		int part = (int)talk_share_of(quota, readers).all;
		int turns = g_rand_int_range(chance, 0, 2 * readers);
		enum need need = needs[i % COUNT_OF(needs)];
		struct quota_use quiet = {quota,
					  g_rand_int_range(chance, 0, quota - part - turns + 1),
					  turns,
					  g_rand_int_range(chance, 0, 2 * readers),
					  .allowance_left = need == NEED_RECEIPT && i % 3,
					  .readers = readers,
					  .used_by_game = g_rand_int_range(chance, 0, quota / 4)},
				 loud = quiet;

		loud.talk_sent = g_rand_int_range(chance, 0, part);
		loud.sent += loud.talk_sent;
		assert_int_equal(share_grant(need, &loud), share_grant(need, &quiet));
		refused += share_grant(need, &quiet) == GRANT_NONE;
	}
	assert_in_range(refused, 10 * SEEDS, 90 * SEEDS);
}

static void each_readers_talk_fits_the_part_for_all(void **state)
{
	(void)state;
	assert_int_equal(talk_share_of(450, 16).each, 14);
	assert_int_equal(talk_share_of(450, 32).each, 7);
	assert_int_equal(talk_share_of(450, 48).each, 3);
	for (int readers = 1; readers <= 64; readers++)
		assert_int_equal(talk_share_of(450, readers).each * readers,
				 talk_share_of(450, readers).all);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(the_quiet_game_gets_its_mail),
		UNIT(one_person_gets_a_third_of_what_is_spare),
		UNIT(talk_within_its_part_changes_no_other_grant),
		UNIT(each_readers_talk_fits_the_part_for_all),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
