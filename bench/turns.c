/* Whole turns by mail: from a reply over LMTP until the receipt and the opponent's mail arrive. */
#include <inttypes.h>

#include "load.h"
#include "parts.h"
#include "sink.h"

#define ACTIONS_A_SECOND 60
#define QUOTED_LINES 60

static struct wire greet(const struct subject *subject)
{
	struct wire wire = wire_connect(subject->lmtp_port);

	wire_expect(&wire, "220");
	wire_send(&wire, "LHLO " BENCH_DOMAIN "\r\n");
	wire_expect(&wire, "250");
	return wire;
}

static const char *write_reply(struct arena *arena, struct duel *duel, const char *from,
			       const char *to)
{
	int64_t phase_id = duel->actions.items[duel->played].phase_id;
	struct buffer mail = {arena};

	buffer_format(&mail,
		      "From: %s\r\nTo: %s\r\nSubject: Re: your turn\r\nMessage-ID: <%" PRId64
		      ".%s>\r\n"
		      "MIME-Version: 1.0\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n",
		      from, to, phase_id, from);
	while (duel->played < duel->actions.count &&
	       duel->actions.items[duel->played].phase_id == phase_id)
		buffer_format(&mail, "%s\r\n", duel->actions.items[duel->played++].order);
	buffer_add(&mail, "\r\nOn Friday, Turnpost <" BENCH_MAILBOX "> wrote:\r\n");
	for (int line = 0; line < QUOTED_LINES; line++)
		buffer_add(
			&mail,
			"> A line of the turn mail, which the player has left in the reply.\r\n");
	buffer_add(&mail, ".\r\n");
	return buffer_text(&mail);
}

static void mail_turn(struct arena *arena, struct lane *lane)
{
	struct sink *sink = lane->load->way.context;
	struct duel *duel = lane->duel;
	struct action first = duel->actions.items[duel->played];
	const char *from = text_format(arena, "s%d.g%d@" BENCH_DOMAIN, first.seat, duel->number);
	const char *to = sink_way_back(arena, sink, duel->number, first.seat);

	wire_send(&lane->wire,
		  text_format(arena, "MAIL FROM:<%s>\r\nRCPT TO:<%s>\r\nDATA\r\n", from, to));
	wire_expect(&lane->wire, "250");
	wire_expect(&lane->wire, "250");
	wire_expect(&lane->wire, "354");
	wire_send(&lane->wire, write_reply(arena, duel, from, to));
	wire_expect(&lane->wire, "250");
	/* Two mails at the start, and two for each turn. A refusal would bring only one. */
	sink_await(sink, duel->number, 2 + 2 * (int)first.phase_id);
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
	struct load *load = load_new(subject, (struct way){greet, mail_turn, sink}, GAMES_AT_ONCE,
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
