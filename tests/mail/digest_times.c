/* However the talk comes, a reader's mails keep to their allowance and beat the deadline. */
#include "table/letters/digest_times.h"

#include <glib.h>

#include "../unit/unit.h"

#define SEEDS 200
#define DAYS 3
#define CONVERSATIONS 4
#define START (1000.0 * DAY)
#define LAST_CALL (30 * MINUTE)

struct reader {
	struct digest_pace pace;
	struct gathered_talk talk[CONVERSATIONS];
	instant_t due_at;
	int table_mails;
};

static struct reader new_reader(int64_t gathering, int64_t allowance)
{
	return (struct reader){{START, START, START + DAY, gathering, allowance}, {{true}}};
}

/* As letters/digests.c does when the reader's time has come. */
static void attend(struct arena *arena, struct reader *reader)
{
	struct digest_pace *pace = &reader->pace, today = *pace;
	int64_t due = 0;

	today.mailed = (__typeof__(today.mailed)){0};
	FOR_EACH (mail, pace->mailed)
		if (*mail > pace->now - DAY)
			PUSH(arena, today.mailed, *mail);
	for (struct gathered_talk *talk = reader->talk; talk < reader->talk + CONVERSATIONS; talk++)
		if (talk->since && digest_due(&today, *talk) <= pace->now) {
			*talk = (struct gathered_talk){talk->is_table, 0, pace->now};
			reader->table_mails += talk->is_table;
			due++;
		}
	assert_true(!due || digest_mails_left(&today) > 0);
	for (due = MIN(due, digest_mails_left(&today)); due > 0; due--)
		PUSH(arena, today.mailed, pace->now);
	assert_true(!pace->allowance || (int64_t)today.mailed.count <= pace->allowance);
	*pace = today;
	reader->due_at = 0;
	for (int i = 0; i < CONVERSATIONS; i++)
		if (reader->talk[i].since)
			reader->due_at = earlier(reader->due_at, digest_due(pace, reader->talk[i]));
	assert_true(!reader->due_at || reader->due_at > pace->now);
}

/* Each minute has a post at the table, and one in private, with these chances. */
static void live_a_day(struct arena *arena, struct reader *reader, GRand *chance, double table,
		       double private)
{
	struct digest_pace *pace = &reader->pace;

	for (; pace->now < pace->deadline; pace->now += MINUTE) {
		int other = g_rand_int_range(chance, 1, CONVERSATIONS);

		for (int i = 0; i < CONVERSATIONS; i++)
			if (!reader->talk[i].since &&
			    g_rand_double(chance) < (!i ? table : private * (i == other)))
				reader->due_at = reader->talk[i].since = pace->now;
		if (reader->due_at && reader->due_at <= pace->now)
			attend(arena, reader);
	}
	/* The turn mail takes the rest, which must have come too late to be mailed before it. */
	for (int i = 0; i < CONVERSATIONS; i++) {
		assert_true(!reader->talk[i].since ||
			    reader->talk[i].since >= pace->deadline - LAST_CALL);
		reader->talk[i].since = 0;
	}
	reader->due_at = 0;
	pace->opened_at = pace->deadline;
	pace->deadline += DAY;
}

static void talk_keeps_to_the_allowance_and_comes_before_the_deadline(void **state)
{
	static const int64_t gatherings[] = {GATHERING_WIDENS, 0, HOUR, 7 * DAY};

	for (guint32 seed = 0; seed < SEEDS; seed++) {
		g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
		struct reader reader = new_reader(gatherings[seed % COUNT_OF(gatherings)],
						  g_rand_int_range(chance, 1, 20));

		for (int day = 0; day < DAYS; day++)
			live_a_day(*state, &reader, chance, g_rand_double(chance) / 4,
				   g_rand_double(chance) / 50);
	}
}

static void a_table_that_never_rests_takes_ten_mails_a_day(void **state)
{
	g_autoptr(GRand) chance = g_rand_new_with_seed(1);
	struct reader reader = new_reader(GATHERING_WIDENS, 0);

	live_a_day(*state, &reader, chance, 1, 0);
	assert_int_equal(reader.table_mails, 10);
}

static void a_quiet_conversation_is_mailed_within_minutes(void **state)
{
	struct digest_pace pace = new_reader(GATHERING_WIDENS, 14).pace;

	for (int i = 0; i < 5; i++)
		PUSH(*state, pace.mailed, START);
	pace.now += 5 * HOUR;
	assert_true(digest_due(&pace, (struct gathered_talk){true, pace.now, START}) ==
		    pace.now + 10 * MINUTE);
	assert_true(digest_due(&pace, (struct gathered_talk){false, pace.now, START}) ==
		    pace.now + 5 * MINUTE);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(talk_keeps_to_the_allowance_and_comes_before_the_deadline),
		UNIT(a_table_that_never_rests_takes_ten_mails_a_day),
		UNIT(a_quiet_conversation_is_mailed_within_minutes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
