#include "table/play/clocks.h"

#include <math.h>

#include "table/engines/checks.h"
#include "table/letters/letters.h"
#include "table/play/absence.h"
#include "table/play/deadlines.h"
#include "table/play/outages.h"
#include "table/play/pauses.h"
#include "table/play/phases.h"

/* How soon a phase that an outage holds up is looked at again. */
#define HELD_SECONDS 5

/* With nobody there, ending phases early would run the game out in minutes. */
static void plan_settling(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	/* A game that people may yet join is not left to its bots. */
	bool has_people = table_takes_newcomers(table), anyone_ready = false;

	FOR_EACH (member, table->members) {
		if ((*member)->seat && member_reads_mail(*member) &&
		    !audience_has(table->phase_info.out, (*member)->seat)) {
			has_people = true;
			anyone_ready |= (*member)->ready && !member_is_absent(*member);
		}
	}
	if (clock->paused_at || !clock->deadline || !audience_is_empty(table_awaited(table)) ||
	    (has_people && !anyone_ready) || option_is(&table->settings, "early", "off"))
		clock->settles_at = 0;
	else if (!clock->settles_at)
		clock->settles_at =
			table->transaction->now + (has_people ? table_seconds(table, "settle") : 0);
}

static instant_t phase_ends_at(const struct table *table)
{
	const struct game_clock *clock = &table->row.clock;

	return earlier(clock->deadline + table_seconds(table, "grace"), clock->settles_at);
}

instant_t clock_plan(struct table *table)
{
	const struct game_clock *clock = &table->row.clock;
	audience_t awaited = table_awaited(table);
	instant_t next = clock->resumes_at, pool = table_is_in_turns(table) ? 0 : table_pool(table);

	if (table->row.stage != STAGE_RUNNING)
		return 0;
	plan_settling(table);
	FOR_EACH (each, table->members) {
		const struct member *member = *each;

		if (member_reads_mail(member))
			next = earlier(next, member->away_until);
		if (pool && !clock->paused_at && member_reads_mail(member) &&
		    audience_has(awaited, member->seat))
			next = earlier(next,
				       table->transaction->now + fmax(pool - member->pool_used, 1));
	}
	if (clock->paused_at || !clock->deadline)
		return next;
	return earlier(earlier(next, clock->remind_at),
		       fmax(phase_ends_at(table), table->held_until));
}

/* A pool stands still in an outage, and so outlasts the deadline that was reckoned from it. */
static void let_pool_run_out(struct table *table, instant_t horizon)
{
	const struct game_clock *clock = &table->row.clock;
	const struct member *player = player_on_pool(table);

	if (!player || clock->deadline_is_chosen || clock->deadline > horizon ||
	    table_pool(table) - player->pool_used < 1)
		return;

	instant_t deadline = deadline_from(table, clock->opened_at);

	if (deadline <= horizon)
		return;
	clock_set_deadline(table, deadline);
	table_record(table, "outage", json_pack("{s:I}", "deadline", (json_int_t)deadline));
	ANNOUNCE(table, AUDIENCE_ALL, "event.outage", ARG_TIME("deadline", deadline));
}

static void end_phase(struct table *table, const char *by)
{
	struct game_failure failure;

	if (!table_resolve(table, by, &failure))
		table_halt(table, failure);
}

void clock_attend(struct table *table, instant_t horizon)
{
	struct game_clock *clock = &table->row.clock;

	if (table->row.stage != STAGE_RUNNING)
		return;
	seats_welcome_back(table, horizon);
	if (clock->resumes_at && clock->resumes_at <= horizon)
		table_resume(table);
	if (clock->paused_at || !clock->deadline)
		return;
	let_pool_run_out(table, horizon);

	bool held = outages_make_good(table, horizon);
	bool settled = clock->settles_at && clock->settles_at <= horizon;

	if (clock->remind_at && clock->remind_at <= horizon) {
		clock->remind_at = 0;
		/* Whoever has yet to answer still has their allowance of receipts. */
		if (phase_ends_at(table) > horizon)
			table_send_reminders(
				table,
				MESSAGE(table->arena, table->phase_info.discreet
							      ? "notice.discreet-reminder"
							      : "notice.reminder"),
				NEED_RECEIPT);
	}
	if (held)
		table->held_until = table->transaction->now + HELD_SECONDS;
	else if (phase_ends_at(table) <= horizon &&
		 (settled || !(table->held_until = engine_checks_hold_until(table))))
		end_phase(table, settled ? "ready" : "deadline");
}
