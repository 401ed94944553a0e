#include "table/play/retiming.h"

#include <math.h>

#include "base/log.h"
#include "table/letters/letters.h"
#include "table/play/absence.h"
#include "table/play/deadlines.h"
#include "table/play/pauses.h"

/* Nobody has changed this time since the first jump, so it is off by just that jump. */
static bool is_only_displaced(const struct retimed_game *game, instant_t time, instant_t former)
{
	return time && former && fabs(fabs(time - former) - fabs(game->seconds)) < 1;
}

static bool was_jumped_over(const struct table *table, const struct retimed_game *game,
			    instant_t former)
{
	return table->transaction->now < former && former <= game->arrived_at;
}

static instant_t due_deadline(const struct table *table, const struct retimed_game *game)
{
	const struct game_clock *clock = &table->row.clock;
	bool has_former = game->deadline && game->phase_id == table->row.phase_id;
	bool is_masters = clock->deadline_is_chosen || clock->extended_at > game->left_at;
	bool is_exact = is_masters || (table_is_in_turns(table) && table_pool(table));
	double recovery = table_seconds(table, "recovery");
	instant_t soonest = table->transaction->now + fmin(recovery, table_period(table));
	instant_t deadline = clock->deadline;

	if (has_former)
		deadline = is_masters ? fmax(deadline, game->deadline) : game->deadline;
	if (fabs(deadline - game->told_deadline) < 1 || (has_former && deadline >= soonest))
		return deadline;
	deadline = fmax(deadline, soonest);
	return is_exact ? deadline : clock_next_slot(table, deadline);
}

static void restore_absence(struct table *table, const struct retimed_game *game,
			    const struct former_absence *former)
{
	struct member *player = table_member(table, former->member_id);
	double left = former->away_until - table->transaction->now;

	if (!player || !member_reads_mail(player))
		return;
	if (is_only_displaced(game, player->away_until, former->away_until))
		player->away_until = former->away_until;
	/* The record must show that a pinned seat signed for each absence. */
	if (player->away_until || player->pinned_key ||
	    !was_jumped_over(table, game, former->away_until))
		return;
	player->away_used -= left;
	if (player->sheet_written_at < floor(player->returned_at) &&
	    seat_go_away(table, player, (int64_t)ceil(left)))
		log_info("game %s: the allowance no longer covers an absence that was cut short",
			 table->row.name);
}

void table_retime(struct table *table, const struct retimed_game *game)
{
	struct game_clock *clock = &table->row.clock;
	struct arena *arena = table->arena;
	bool is_timed = clock->deadline && !clock->paused_at;

	if (table->row.stage != STAGE_RUNNING)
		return;
	if (is_timed) {
		clock_set_deadline(table, due_deadline(table, game));
		clock->has_slipped = false;
	}
	if (is_only_displaced(game, clock->resumes_at, game->resumes_at))
		clock->resumes_at = game->resumes_at;
	table_record(table, "clock",
		     json_pack("{s:I, s:I}", "seconds", (json_int_t)game->seconds, "deadline",
			       (json_int_t)(is_timed ? clock->deadline : 0)));
	ANNOUNCE(table, AUDIENCE_ALL, "event.clock-changed");
	FOR_EACH (absence, game->absences)
		restore_absence(table, game, absence);

	if (!clock->paused_by_master && was_jumped_over(table, game, game->resumes_at)) {
		table_pause(table, game->resumes_at);
	} else if (clock->resumes_at) {
		ANNOUNCE(table, AUDIENCE_ALL, "event.paused-until",
			 ARG_TIME("until", clock->resumes_at));
		table_send_notice(table, MESSAGE(arena, "subject.paused"), NULL);
	} else if (is_timed && fabs(clock->deadline - game->told_deadline) >= 1) {
		ANNOUNCE(table, AUDIENCE_ALL, "event.retimed",
			 ARG_TIME("deadline", clock->deadline));
		table_send_notice(table, MESSAGE(arena, "subject.deadline"), NULL);
	}
}
