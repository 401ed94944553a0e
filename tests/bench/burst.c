/* Many games of Last Jump that fall due at one instant, while a few people use the API. */
#include "load.h"
#include "parts.h"
#include "table/play/phases.h"

#define BURST_GAMES 1000
#define BURST_SEATS 9

#define PROBE_GAMES 8
#define PROBE_PAUSE 0.04
#define PROBE_ACTIONS 1500
#define USUAL_SECONDS 5

#define LOOK_SECONDS 0.02
#define THE_GAMES "(SELECT id FROM game WHERE kind = 'lastjump')"

static void add_game_with_sheets(struct subject *subject)
{
	struct transaction *transaction = transaction_begin(&subject->service);
	struct stream bot_random =
		chance_stream(&(struct chance){seed_of_number(subject->games)}, "bench");
	struct table *table =
		subject_add_game(subject, transaction, "lastjump", BURST_SEATS, "early=off");
	struct refusal refusal;

	FOR_EACH_SEAT (seat, BURST_SEATS)
		if (!table_apply(table, table_seat(table, seat),
				 table->game->views->bot(transaction->arena,
							 table_view(table, seat), &bot_random),
				 &refusal))
			rig_fail("a bot's sheet is refused");
	subject_commit(transaction);
}

/* Returns the seconds from the deadline until the last game is resolved. */
static double fall_due(const struct subject *subject)
{
	/* A deadline before the latest heartbeat cannot be taken for one missed in an outage. */
	subject_run_sql(subject,
			"UPDATE game SET remind_at = NULL, deadline = now() - interval '5 s',"
			" due_at = now() - interval '5 s' WHERE kind = 'lastjump';"
			" UPDATE service SET heartbeat_at = service_now(); NOTIFY turnpost_clock");

	double began_at = seconds_now();

	while (subject_count(subject, "SELECT (min(due_at) < now())::integer FROM game")) {
		if (seconds_now() > began_at + PATIENCE_SECONDS)
			rig_fail("the games that fell due are still not resolved");
		sleep_seconds(LOOK_SECONDS);
	}
	return seconds_now() - began_at;
}

void measure_burst(const struct rig *rig)
{
	struct subject *subject = subject_open(rig, "burst");
	int game_count = rig_scaled(rig, BURST_GAMES);
	size_t actions = rig_scaled(rig, PROBE_ACTIONS) + 10;

	for (int game = 0; game < game_count; game++)
		add_game_with_sheets(subject);
	/* No deadline falls for a seat whose turn mail is still waiting. */
	subject_run_sql(subject, "UPDATE outbox SET outcome = 'sent', done_at = queued_at");

	struct load *probe = load_new(subject, by_api, PROBE_GAMES, actions);

	subject_run_sql(subject, "VACUUM ANALYZE");
	rig_flush(subject->rig);
	subject_serve(subject, 0);
	load_run(probe, actions / 20 + 1, NO_LIMIT);
	probe->pause = PROBE_PAUSE;
	figure("burst_api_usual_p99_ms",
	       load_run(probe, actions / 4, USUAL_SECONDS * rig->scale).p99_ms);
	load_start(probe, NO_LIMIT);

	double seconds = fall_due(subject);
	struct result meanwhile = load_stop(probe);
	struct usage before = probe->before, after = subject_usage(subject);

	subject_check(subject, "SELECT count(*) FROM game WHERE kind = 'lastjump' AND phase_id = 2",
		      game_count);
	subject_check(subject,
		      "SELECT count(*) FROM record WHERE entry::jsonb ->> 'kind' = 'resolve'",
		      game_count);
	subject_check(subject,
		      "SELECT count(*) FROM outbox JOIN member ON member.id = member_id"
		      " WHERE outcome IS NULL AND kind = 'turn' AND member.game_id IN " THE_GAMES,
		      (int64_t)game_count * (BURST_SEATS + 1));
	figure("burst_api_p99_ms", meanwhile.p99_ms);
	figure("burst_per_second", game_count / seconds);
	figure("burst_daemon_cpu_ms",
	       1000 * (after.daemon_seconds - before.daemon_seconds) / game_count);
	figure("burst_database_cpu_ms",
	       1000 * (after.database_seconds - before.database_seconds) / game_count);
	subject_close(subject);
}
