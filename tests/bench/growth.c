/*
 * What an order costs among more games, and after a longer history. The small case and the large
 * each have a daemon and a database, and take turns, so that a slow spell of the machine hits both.
 */
#include "load.h"
#include "parts.h"

#define ROUNDS 7
#define WINDOW 100 /* a game's actions in one round */
#define FEW_GAMES 10000
#define SHORT_HISTORY 150

/* Of one action, as the mean over the rounds. */
struct cost {
	double seconds, cpu_seconds;
};

static void add_round(struct cost *cost, struct result result)
{
	cost->seconds += 1 / result.per_second / ROUNDS;
	cost->cpu_seconds += (result.each.daemon_seconds + result.each.database_seconds) / ROUNDS;
}

static void figure_cost(const char *rate_name, const char *cpu_name, struct cost cost)
{
	figure(rate_name, 1 / cost.seconds);
	figure(cpu_name, 1000 * cost.cpu_seconds);
}

/*
 * Copies the first game's rows, with its people's, until there are this many games. Starting so
 * many one by one would take minutes. Ids are set far above those that the sequences give.
 */
static void multiply_games(struct subject *subject, int game_count)
{
#define MOVED(column) "'" column "', 10000000 + 4 * n + " column
#define MARKED(column) "'" column "', n || '-' || " column
	static const struct {
		const char *table, *which, *changes;
	} copies[] = {
		{"person", "id <= 3", MOVED("id") "," MARKED("address")},
		{"api_token", "person_id <= 3", MOVED("person_id") "," MARKED("hash")},
		{"game", "id = 1", MOVED("id") "," MARKED("uid") "," MARKED("name")},
		{"member", "game_id = 1", MOVED("id") "," MOVED("game_id") "," MOVED("person_id")},
		{"phase", "game_id = 1", MOVED("game_id")},
		{"record", "game_id = 1", MOVED("game_id")},
		{"event", "game_id = 1", MOVED("game_id")},
		{"outbox", "id <= 3",
		 MOVED("id") "," MOVED("person_id") "," MOVED("member_id") "," MARKED(
			 "token") ","
				  "'outcome', 'sent', 'done_at', queued_at"},
	};

	/* A replica checks no foreign keys. */
	for (size_t i = 0; i < COUNT_OF(copies); i++)
		subject_run_sql(
			subject,
			text_format(subject->arena,
				    "SET LOCAL session_replication_role = replica;"
				    " INSERT INTO %s OVERRIDING SYSTEM VALUE SELECT copy.*"
				    " FROM generate_series(2, %d) AS n, %s AS model,"
				    " jsonb_populate_record(model, jsonb_build_object(%s)) AS copy"
				    " WHERE model.%s",
				    copies[i].table, game_count, copies[i].table, copies[i].changes,
				    copies[i].which));
	subject_run_sql(subject, "VACUUM ANALYZE");
	rig_flush(subject->rig);
}

static struct subject *open_crowded(const struct rig *rig, const char *name, int game_count)
{
	struct subject *subject = subject_open_paused(rig, name);

	duel_add(subject, &usual_duel, 1);
	multiply_games(subject, game_count);
	subject_check(subject, "SELECT count(*) FROM game", game_count);
	return subject;
}

void measure_games(const struct rig *rig)
{
	struct subject *few = open_crowded(rig, "few", rig_scaled(rig, FEW_GAMES));
	struct subject *many = open_crowded(rig, "many", 10 * rig_scaled(rig, FEW_GAMES));
	size_t window = rig_scaled(rig, WINDOW), actions = (1 + ROUNDS) * window;
	struct load *among_few = load_new(few, by_api, GAMES_AT_ONCE, actions);
	struct load *among_many = load_new(many, by_api, GAMES_AT_ONCE, actions);
	struct cost with_few = {0}, with_many = {0};

	load_run(among_few, window, NO_LIMIT);
	load_run(among_many, window, NO_LIMIT);
	for (size_t through = 2 * window; through <= actions; through += window) {
		add_round(&with_few, load_run(among_few, through, NO_LIMIT));
		add_round(&with_many, load_run(among_many, through, NO_LIMIT));
	}
	figure_cost("few_games_per_second", "few_games_cpu_ms", with_few);
	figure_cost("many_games_per_second", "many_games_cpu_ms", with_many);
	subject_check(few, COUNT_ORDERS, load_played(among_few));
	subject_check(many, COUNT_ORDERS, load_played(among_many));
	subject_close(many);
	subject_close(few);
}

/* Short games are new in each round. Long ones play on, and are ten times as far on average. */
void measure_history(const struct rig *rig)
{
	struct subject *young = subject_open_paused(rig, "young");
	struct subject *old = subject_open_paused(rig, "old");
	size_t window = rig_scaled(rig, WINDOW);
	size_t history = window * SHORT_HISTORY / WINDOW;
	size_t short_from = history - window / 2, long_from = 10 * history - ROUNDS * window / 2;
	struct load *long_games = load_new(old, by_api, GAMES_AT_ONCE, long_from + ROUNDS * window);
	struct cost when_short = {0}, when_long = {0};
	int64_t played_short = 0;

	load_run(long_games, long_from, NO_LIMIT);
	for (size_t round = 1; round <= ROUNDS; round++) {
		struct load *short_games =
			load_new(young, by_api, GAMES_AT_ONCE, short_from + window);

		load_run(short_games, short_from, NO_LIMIT);
		add_round(&when_short, load_run(short_games, short_from + window, NO_LIMIT));
		add_round(&when_long, load_run(long_games, long_from + round * window, NO_LIMIT));
		played_short += load_played(short_games);
	}
	figure_cost("short_history_per_second", "short_history_cpu_ms", when_short);
	figure_cost("long_history_per_second", "long_history_cpu_ms", when_long);
	subject_check(young, COUNT_ORDERS, played_short);
	subject_check(old, COUNT_ORDERS, load_played(long_games));
	subject_close(old);
	subject_close(young);
}
