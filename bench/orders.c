/* Actions through the API, with sending paused: their rate, and how it and memory scale. */
#include "load.h"
#include "parts.h"

/* Enough for a lane unless the service does over 8,000 a second; a run then just ends early. */
#define ACTIONS_A_SECOND 250
#define FEW_GAMES 10000
#define SHORT_HISTORY 150
#define HISTORY_WINDOW 100
#define SOAK_SECONDS 60
#define SOAK_ROUNDS 5
#define IDLE_SECONDS 10

static size_t actions_for(double seconds)
{
	return (size_t)(ACTIONS_A_SECOND * seconds) + 4;
}

static struct load *add_warm_games(struct subject *subject)
{
	double scale = subject->rig->scale;
	struct load *load = load_new(subject, by_api, GAMES_AT_ONCE,
				     actions_for((WARM_SECONDS + RUN_SECONDS) * scale));

	load_run(load, actions_for(WARM_SECONDS * scale) / 2, WARM_SECONDS * scale);
	return load;
}

static struct subject *open_paused(const struct rig *rig, const char *name)
{
	struct subject *subject = subject_open(rig, name);

	subject_serve(subject, 0);
	return subject;
}

void measure_api(const struct rig *rig)
{
	struct subject *subject = open_paused(rig, "api");
	struct load *load = add_warm_games(subject);
	struct result result = load_run(load, NO_LIMIT, RUN_SECONDS * rig->scale);

	subject_check(subject, COUNT_ORDERS, load_played(load));
	/* Three first mails a game, and one for each later turn. */
	subject_check(subject,
		      "SELECT (SELECT count(*) FROM outbox WHERE kind = 'turn')"
		      " - (SELECT sum(phase_id + 2) FROM game)",
		      0);
	figure("api_per_second", result.per_second);
	figure("api_p50_ms", result.p50_ms);
	figure("api_p99_ms", result.p99_ms);
	figure("api_daemon_cpu_ms", 1000 * result.each.daemon_seconds);
	figure("api_database_cpu_ms", 1000 * result.each.database_seconds);
	figure("api_round_trips", result.each.round_trips);
	figure("api_memory_mb", samples_percentile(result.megabytes, 1));
	subject_close(subject);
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

	for (size_t i = 0; i < COUNT_OF(copies); i++)
		subject_run_sql(
			subject,
			text_format(
				subject->arena,
				"SET LOCAL session_replication_role = replica;" /* checks no foreign
										   keys */
				" INSERT INTO %s OVERRIDING SYSTEM VALUE SELECT copy.*"
				" FROM generate_series(2, %d) AS n, %s AS model,"
				" jsonb_populate_record(model, jsonb_build_object(%s)) AS copy"
				" WHERE model.%s",
				copies[i].table, game_count, copies[i].table, copies[i].changes,
				copies[i].which));
	subject_run_sql(subject, "VACUUM ANALYZE");
	rig_flush(subject->rig);
}

static void figure_cost(const char *rate_name, const char *cpu_name, struct result result)
{
	figure(rate_name, result.per_second);
	figure(cpu_name, 1000 * (result.each.daemon_seconds + result.each.database_seconds));
}

static struct result run_among(const struct rig *rig, const char *name, int game_count)
{
	struct subject *subject = open_paused(rig, name);

	duel_add(subject, 1);
	multiply_games(subject, game_count);
	subject_check(subject, "SELECT count(*) FROM game", game_count);

	struct load *load = add_warm_games(subject);
	struct result result = load_run(load, NO_LIMIT, RUN_SECONDS * rig->scale);

	subject_close(subject);
	return result;
}

void measure_games(const struct rig *rig)
{
	int few = rig_scaled(rig, FEW_GAMES);

	figure_cost("few_games_per_second", "few_games_cpu_ms", run_among(rig, "few", few));
	figure_cost("many_games_per_second", "many_games_cpu_ms", run_among(rig, "many", 10 * few));
}

static struct result run_around(struct load *load, size_t history, size_t reach)
{
	load_run(load, history - reach, NO_LIMIT);
	return load_run(load, history + reach, NO_LIMIT);
}

void measure_history(const struct rig *rig)
{
	struct subject *subject = open_paused(rig, "history");
	size_t reach = rig_scaled(rig, HISTORY_WINDOW / 2);
	size_t history = reach * 2 * SHORT_HISTORY / HISTORY_WINDOW;
	struct load *load = load_new(subject, by_api, GAMES_AT_ONCE, 10 * history + reach);

	figure_cost("short_history_per_second", "short_history_cpu_ms",
		    run_around(load, history, reach));
	figure_cost("long_history_per_second", "long_history_cpu_ms",
		    run_around(load, 10 * history, reach));
	subject_check(subject, COUNT_ORDERS, load_played(load));
	subject_close(subject);
}

/* Each round has new games, people and connections, so that nothing kept for any of them hides. */
void measure_soak(const struct rig *rig)
{
	struct subject *subject = open_paused(rig, "soak");
	double seconds = SOAK_SECONDS * rig->scale / SOAK_ROUNDS, megabytes[SOAK_ROUNDS];

	for (int round = 0; round < SOAK_ROUNDS; round++) {
		struct load *load = load_new(subject, by_api, GAMES_AT_ONCE, actions_for(seconds));

		megabytes[round] =
			samples_percentile(load_run(load, NO_LIMIT, seconds).megabytes, 0.5);
	}
	figure("soak_early_memory_mb", megabytes[1]);
	figure("soak_late_memory_mb", megabytes[SOAK_ROUNDS - 1]);
	sleep_seconds(rig->scale);

	double used = family_cpu_seconds(subject->daemon), since = seconds_now();

	sleep_seconds(IDLE_SECONDS * rig->scale);
	figure("idle_cpu_percent",
	       100 * (family_cpu_seconds(subject->daemon) - used) / (seconds_now() - since));
	subject_close(subject);
}
