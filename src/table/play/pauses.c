#include "table/play/pauses.h"

#include <math.h>

#include "table/letters/brevity.h"
#include "table/letters/failures.h"
#include "table/letters/letters.h"
#include "table/play/deadlines.h"

const struct message *clock_resumed(const struct table *table)
{
	instant_t deadline = table->row.clock.deadline;

	return MESSAGE(table->arena, deadline ? "event.resumed" : "event.resumed-untimed",
		       ARG_TIME("deadline", deadline));
}

/*
 * The clock goes on with the time that was left, to the second, or a player could gain by causing
 * a pause. `with_notice` is for one that the players were told of, and may have relied on.
 */
static void restart(struct table *table, bool with_notice)
{
	struct game_clock *clock = &table->row.clock;
	instant_t left = clock->deadline - clock->paused_at;

	clock->paused_at = 0;
	FOR_EACH (member, table->members)
		(*member)->asks_to_resume = false;
	if (clock->deadline) {
		if (with_notice)
			left = fmax(left,
				    fmin(table_seconds(table, "recovery"), table_period(table)));

		instant_t deadline = table->transaction->now + left;

		clock_set_deadline(table, with_notice && !player_on_pool(table)
						  ? clock_next_slot(table, deadline)
						  : deadline);
		table_record(table, "deadline",
			     json_pack("{s:I}", "to", (json_int_t)clock->deadline));
	}
	table_announce(table, AUDIENCE_ALL, clock_resumed(table));
	table_send_notice(table, MESSAGE(table->arena, "subject.resumed"), NULL);
}

static void review_pause(struct table *table, bool with_notice)
{
	struct game_clock *clock = &table->row.clock;
	audience_t absent =
		table_absence_is(table, "pause")
			? audience_common(seats_absent(table), table_awaited_openly(table))
			: AUDIENCE_NONE;

	/* Only table_go_on_mended knows how much time such a game needs. */
	if (table->row.stage != STAGE_RUNNING || table->row.was_unreadable || clock->is_halted)
		return;
	if (clock->paused_at && !clock->paused_by_master && audience_is_empty(absent)) {
		restart(table, with_notice);
	} else if (!clock->paused_at && !audience_is_empty(absent)) {
		clock->paused_at = table->transaction->now;
		ANNOUNCE(table, AUDIENCE_ALL, "event.paused-for",
			 seats_in_brief(table->arena, absent));
	}
}

void clock_review_pause(struct table *table)
{
	review_pause(table, false);
}

void clock_review_pause_leaving(struct table *table, double seconds)
{
	struct game_clock *clock = &table->row.clock;

	if (clock->deadline && clock->paused_at && !clock->paused_by_master)
		clock->deadline = fmax(clock->deadline, clock->paused_at + seconds);
	review_pause(table, true);
}

bool clock_runs_for_master(const struct table *table)
{
	const struct member *master = table_playing_master(table);
	const struct member *seat =
		master ? table_part_of(table, master->person_id, ROLE_PLAYER) : NULL;

	return seat && audience_equal(table_awaited_openly(table), AUDIENCE_OF(seat->seat));
}

void table_pause(struct table *table, instant_t until)
{
	struct game_clock *clock = &table->row.clock;

	clock->paused_at = earlier(clock->paused_at, table->transaction->now);
	clock->paused_by_master = true;
	clock->resumes_at = until;
	table_record_intervention(table, "pause", json_pack("{s:I}", "until", (json_int_t)until));
	ANNOUNCE(table, AUDIENCE_ALL, until ? "event.paused-until" : "event.paused",
		 ARG_TIME("until", until));
	if (table_playing_master(table) && !table->row.awaits_review)
		ANNOUNCE(table, AUDIENCE_ALL, "event.may-resume");
	table_send_notice(table, MESSAGE(table->arena, "subject.paused"), NULL);
}

void table_resume(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	bool with_notice = clock->paused_by_master &&
			   (table->row.awaits_review || !clock_runs_for_master(table));

	clock->paused_by_master = false;
	clock->resumes_at = 0;
	table->changed = true;
	review_pause(table, with_notice);
}

void table_halt(struct table *table, struct game_failure failure)
{
	struct game_clock *clock = &table->row.clock;

	clock->paused_at = earlier(clock->paused_at, table->transaction->now);
	clock->is_halted = true;
	table_tell_of_failure(table, failure, true);
	ANNOUNCE(table, AUDIENCE_ALL, "failure.game-waits");
	table_tell_seats(table, AUDIENCE_SEATS, MESSAGE(table->arena, "failure.subject-halted"));
}

void table_lift_halt(struct table *table)
{
	struct game_clock *clock = &table->row.clock;

	clock->is_halted = clock->paused_by_master = false;
	clock->resumes_at = 0;
	table->changed = true;
	clock_review_pause_leaving(table, table_period(table) / 2);
}
