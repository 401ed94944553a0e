/* How many mails a busy day of Mafia takes, and how long its talk waits. */
#include <glib.h>
#include <inttypes.h>
#include <math.h>

#include "figures.h"
#include "parts.h"
#include "replying.h"
#include "table/core/transaction.h"

#define PLAYERS 15
#define POSTS 300
#define VOTES 45
#define PRIVATE_MESSAGES 30
#define MOST_MAILS 300
#define QUOTA 450
#define MOST_GAMES 3

/* A smaller run keeps all but the posts, of which two an hour bring on nearly as many digests. */
#define FEWEST_POSTS 48
#define STEP (5 * MINUTE)
#define COARSE_STEP (30 * MINUTE)

/* Monday 6 January 2031, 20:00 UTC. */
#define START 1925496000

/* How much is said in each hour: an evening, a night, a working day, and a rush to the deadline. */
static const int usual_hours[24] = {8, 8, 6, 3, 1, 1, 0, 0, 0, 1, 2,  4,
				    5, 4, 4, 4, 6, 5, 4, 4, 5, 7, 10, 16};

struct scenario {
	const char *name; /* of its figures */
	int games, quota;
	bool is_even; /* talk never lets up, which brings on the most digests */
};

struct deed {
	int64_t at; /* seconds into the day */
	int game, seat;
	const char *typed;
};

struct day {
	struct scenario scenario;
	struct subject *subject;
	struct arena *arena;
	GRand *chance;
	LIST_OF(struct deed) deeds;
	const char *ways_back[MOST_GAMES][PLAYERS + 1];
};

static int64_t some_time(struct day *day)
{
	for (;;) {
		int at = g_rand_int_range(day->chance, 1, DAY - MINUTE);

		if (day->scenario.is_even ||
		    g_rand_int_range(day->chance, 0, usual_hours[23]) < usual_hours[at / HOUR])
			return at;
	}
}

/* The first seat says about four times as much as the last. */
static int some_talker(struct day *day)
{
	return 1 + (int)(pow(g_rand_double(day->chance), 1.5) * PLAYERS);
}

static int some_other(struct day *day, int seat)
{
	return 1 + (seat + g_rand_int_range(day->chance, 0, PLAYERS - 1)) % PLAYERS;
}

/* From 60 to 400 bytes, with a number by which it is found in the mail. */
static void plan_post(struct day *day, int64_t at, int game, int seat, const char *command)
{
	struct buffer typed = {day->arena};

	buffer_format(&typed, "%s Thought-%zu.", command, day->deeds.count);
	for (int count = g_rand_int_range(day->chance, 1, 9); count; count--)
		buffer_add(&typed, " That story does not fit what we heard before.");
	PUSH(day->arena, day->deeds, (struct deed){at, game, seat, buffer_text(&typed)});
}

static void plan_game(struct day *day, int game, int posts)
{
	struct arena *arena = day->arena;

	for (int i = 0; i < posts; i++)
		plan_post(day, some_time(day), game, some_talker(day), "say");
	/* Each private message is answered within two hours. */
	for (int i = 0; i < PRIVATE_MESSAGES / 2; i++) {
		int seat = some_talker(day), other = some_other(day, seat);
		int64_t at = some_time(day), gap = g_rand_int_range(day->chance, 0, 2 * HOUR);

		plan_post(day, at, game, seat, text_format(arena, "tell player%d", other));
		plan_post(day, MIN(at + gap, DAY - MINUTE), game, other,
			  text_format(arena, "tell player%d", seat));
	}
	/* The last seat votes at the last moment, or the day would end early. */
	for (int i = 0; i < VOTES; i++) {
		int seat = i ? g_rand_int_range(day->chance, 1, PLAYERS) : PLAYERS;

		PUSH(arena, day->deeds,
		     (struct deed){i ? some_time(day) : DAY - MINUTE, game, seat,
				   text_format(arena, "vote player%d", some_other(day, seat))});
	}
}

static int by_time(const void *one, const void *other)
{
	return (int)(((const struct deed *)one)->at - ((const struct deed *)other)->at);
}

static void await_rest(const struct day *day)
{
	double give_up = seconds_now() + PATIENCE_SECONDS;

	while (subject_count(day->subject,
			     "SELECT 1 FROM inbox WHERE outcome IS NULL"
			     " UNION ALL SELECT 1 FROM game WHERE due_at <= service_now()"
			     " UNION ALL SELECT 1 FROM outbox WHERE outcome IS NULL"
			     " AND (attempts > 0 OR NOT is_held OR due_at <= service_now())")) {
		if (seconds_now() > give_up)
			rig_fail("the service does not come to rest");
		sleep_seconds(0.01);
	}
}

static void stop_clock_at(const struct day *day, int64_t seconds)
{
	subject_run_sql(day->subject,
			text_format(day->arena,
				    "CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz"
				    " LANGUAGE sql AS 'SELECT to_timestamp(%" PRId64 ")';"
				    " UPDATE service SET heartbeat_at = service_now();"
				    " NOTIFY turnpost_clock; NOTIFY turnpost_outbox",
				    START + seconds));
}

static void start_games(struct day *day)
{
	struct subject *subject = day->subject;
	struct transaction *transaction = transaction_begin(&subject->service);

	for (int game = 0; game < day->scenario.games; game++) {
		const struct table *table =
			subject_add_game(subject, transaction, "mafia", PLAYERS, "setup=werewolf");

		FOR_EACH_SEAT (seat, PLAYERS) {
			struct key_claim claim = {KEY_MEMBER, table_seat(table, seat)->id, 0,
						  table->row.phase_id};

			day->ways_back[game][seat] =
				text_format(day->arena, "turns+%s@" BENCH_DOMAIN,
					    key_write(day->arena, &subject->service.secret, claim));
		}
	}
	subject_commit(transaction);
}

/* What is planned for the last step is done a minute before the deadline. */
static void live_through(struct day *day, int64_t step)
{
	struct wire wire = lmtp_greet(day->subject);
	size_t next = 0;

	qsort(day->deeds.items, day->deeds.count, sizeof *day->deeds.items, by_time);
	for (int64_t now = 0; now <= DAY; now += step) {
		stop_clock_at(day, MIN(now, DAY - MINUTE));
		await_rest(day);
		for (; next < day->deeds.count && day->deeds.items[next].at <= now; next++) {
			const struct deed *deed = &day->deeds.items[next];
			const char *from = text_format(day->arena, "s%d.g%d@" BENCH_DOMAIN,
						       deed->seat, deed->game);

			if (!lmtp_reply(day->arena, &wire, from,
					day->ways_back[deed->game][deed->seat], deed->typed))
				rig_fail("a mail was not taken");
			await_rest(day);
		}
	}
	wire_close(&wire);
	stop_clock_at(day, DAY);
	await_rest(day);
}

/* A row for each post and each other player who hears it, with the seconds until it was mailed. */
#define MAKE_WAITS                                                                                 \
	"CREATE TABLE waits AS SELECT thread = 'table' AS is_public,"                              \
	" extract(epoch FROM at) AS posted, extract(epoch FROM done_at - at) AS seconds"           \
	" FROM event JOIN member ON member.game_id = event.game_id AND member.id <> speaker_id"    \
	"  AND seat > 0 AND meets(audience, ('1' || repeat('0', seat) || '1')::varbit)"            \
	" LEFT JOIN (SELECT member_id, done_at, tag[1] FROM outbox,"                               \
	"  regexp_matches(letter, 'Thought-\\d+', 'g') AS tag WHERE outcome = 'sent') AS mailed"   \
	"  ON member_id = member.id AND tag = substring(message FROM 'Thought-\\d+')"              \
	" WHERE conversation IS NOT NULL"

static void report(const struct day *day, const char *name, const char *query)
{
	figure(text_format(day->subject->rig->arena, "%s_%s", day->scenario.name, name),
	       (double)subject_count(day->subject, query));
}

static void check_mail(const struct day *day, int posts, int64_t mails)
{
	const struct subject *subject = day->subject;
	int64_t games = day->scenario.games;

	subject_check(subject, "SELECT count(*) FROM outbox WHERE outcome = 'sent'", mails);
	if (mails > MIN(games * MOST_MAILS, QUOTA))
		rig_fail("%s took %" PRId64 " mails", day->scenario.name, mails);
	subject_check(subject, COUNT_ORDERS, games * VOTES);
	subject_check(
		subject,
		"SELECT count(*) FROM outbox WHERE kind = 'turn' AND outcome = 'sent'"
		" AND done_at = queued_at AND extract(hour FROM done_at AT TIME ZONE 'UTC') = 20",
		games * 2 * (PLAYERS + 1));
	subject_check(subject,
		      "SELECT count(*) FROM outbox WHERE kind = 'answer' AND outcome = 'sent'"
		      " AND done_at = queued_at",
		      games * VOTES);
	subject_run_sql(subject, MAKE_WAITS);
	subject_check(subject, "SELECT count(seconds) FROM waits",
		      games * (posts * (PLAYERS - 1) + PRIVATE_MESSAGES));
	subject_check(subject,
		      text_format(day->arena,
				  "SELECT count(*) FROM waits WHERE posted < %" PRId64
				  " AND posted + seconds >= %" PRId64,
				  START + DAY - 30 * MINUTE, START + DAY),
		      0);
}

static void measure(const struct rig *rig, struct scenario scenario)
{
	struct subject *subject = subject_open(rig, scenario.name);
	struct day day = {scenario, subject, subject->arena, g_rand_new_with_seed(1)};
	struct sink *sink = sink_start(0);
	int posts = CLAMP(rig_scaled(rig, POSTS), FEWEST_POSTS, POSTS);

	subject->daily_quota = scenario.quota;
	subject->has_usual_limits = true;
	for (int game = 0; game < scenario.games; game++)
		plan_game(&day, game, posts);
	stop_clock_at(&day, 0);
	start_games(&day);
	subject_serve(subject, sink_port(sink));
	live_through(&day, posts == FEWEST_POSTS ? COARSE_STEP : STEP);
	check_mail(&day, posts, sink_mails(sink));
	report(&day, "mails", "SELECT count(*) FROM outbox WHERE outcome = 'sent'");
	report(&day, "gathered_mails",
	       "SELECT count(*) FROM outbox WHERE json_array_length(letter::json -> 'threads') > 1");
	report(&day, "table_wait_minutes",
	       "SELECT (percentile_disc(0.5) WITHIN GROUP (ORDER BY seconds) / 60)::bigint"
	       " FROM waits WHERE is_public");
	report(&day, "private_wait_minutes",
	       "SELECT (percentile_disc(0.5) WITHIN GROUP (ORDER BY seconds) / 60)::bigint"
	       " FROM waits WHERE NOT is_public");
	g_rand_free(day.chance);
	subject_close(subject);
	sink_stop(sink);
}

void measure_talk(const struct rig *rig)
{
	measure(rig, (struct scenario){"talk_even", 1, 0, true});
	measure(rig, (struct scenario){"talk_three", MOST_GAMES, QUOTA});
	/* A smaller run has only those two, which come nearest to the limits. */
	if (rig_scaled(rig, POSTS) <= FEWEST_POSTS)
		return;
	measure(rig, (struct scenario){"talk", 1});
	measure(rig, (struct scenario){"talk_quota", 1, QUOTA});
	measure(rig, (struct scenario){"talk_even_quota", 1, QUOTA, true});
}
