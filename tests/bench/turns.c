/* Whole turns by mail: from a reply over LMTP until the receipt and the opponent's mail arrive. */
#include "load.h"
#include "parts.h"
#include "replying.h"

#define ACTIONS_A_SECOND 60

static void mail_turn(struct arena *arena, struct lane *lane)
{
	duel_mail_turn(arena, &lane->wire, lane->load->way.context, lane->duel);
}

static int64_t turns_played(const struct subject *subject)
{
	return subject_count(subject, "SELECT sum(phase_id - 1) FROM game");
}

void measure_turns(const struct rig *rig)
{
	struct subject *subject = subject_open(rig, "turns");
	struct sink *sink = sink_start(GAMES_AT_ONCE);
	size_t warm = rig_scaled(rig, WARM_SECONDS * ACTIONS_A_SECOND);
	struct load *load =
		load_new(subject, (struct way){lmtp_greet, mail_turn, sink}, GAMES_AT_ONCE,
			 warm + 2 + rig_scaled(rig, RUN_SECONDS * ACTIONS_A_SECOND));

	subject_serve(subject, sink_port(sink));
	for (int game = 0; game < GAMES_AT_ONCE; game++)
		sink_await(sink, game, 2);
	load_run(load, warm, WARM_SECONDS * rig->scale);

	int64_t turns = turns_played(subject);
	int pictures = sink_pictures(sink);
	struct result result = load_run(load, NO_LIMIT, RUN_SECONDS * rig->scale);

	subject_check(subject, COUNT_ORDERS, turns_played(subject));
	figure("turns_per_second", result.per_second);
	figure("turns_p99_ms", result.p99_ms);
	figure("turns_pictures_each",
	       (sink_pictures(sink) - pictures) / (double)(turns_played(subject) - turns));
	figure("turns_daemon_cpu_ms", 1000 * result.each.daemon_seconds);
	figure("turns_database_cpu_ms", 1000 * result.each.database_seconds);
	figure("turns_round_trips", result.each.round_trips);
	figure("turns_memory_mb", samples_percentile(result.megabytes, 1));
	subject_close(subject);
	sink_stop(sink);
}
