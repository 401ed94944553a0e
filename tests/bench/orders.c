/* Actions through the API, with sending paused: their rate, and the daemon's memory. */
#include "load.h"
#include "parts.h"

/* Enough for a lane unless the service does over 8,000 a second; a run then just ends early. */
#define ACTIONS_A_SECOND 250
#define SOAK_SECONDS 60
#define SOAK_ROUNDS 5
#define QUIET_SECONDS 10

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

void measure_api(const struct rig *rig)
{
	struct subject *subject = subject_open_paused(rig, "api");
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

/* Each round has new games, people and connections, so that nothing kept for any of them hides. */
void measure_soak(const struct rig *rig)
{
	struct subject *subject = subject_open_paused(rig, "soak");
	double seconds = SOAK_SECONDS * rig->scale / SOAK_ROUNDS, megabytes[SOAK_ROUNDS];
	int64_t played = 0;

	for (int round = 0; round < SOAK_ROUNDS; round++) {
		struct load *load = load_new(subject, by_api, GAMES_AT_ONCE, actions_for(seconds));

		megabytes[round] =
			samples_percentile(load_run(load, NO_LIMIT, seconds).megabytes, 0.5);
		played += load_played(load);
	}
	figure("soak_early_memory_mb", megabytes[1]);
	figure("soak_late_memory_mb", megabytes[SOAK_ROUNDS - 1]);
	sleep_seconds(rig->scale);

	double used = family_cpu_seconds(subject->daemon), since = seconds_now();

	sleep_seconds(QUIET_SECONDS * rig->scale);
	figure("idle_cpu_percent",
	       100 * (family_cpu_seconds(subject->daemon) - used) / (seconds_now() - since));
	subject_check(subject, COUNT_ORDERS, played);
	subject_close(subject);
}
