#include "table/clocks.h"

#include <math.h>

#include "base/calendar.h"
#include "table/letters.h"
#include "table/outages.h"
#include "table/phases.h"
#include "table/seats.h"

/* How soon a phase that an outage holds up is looked at again. */
#define HELD_SECONDS 5

instant_t earlier(instant_t one, instant_t other)
{
	return one && (!other || one < other) ? one : other;
}

static instant_t setting(const struct table *table, const char *name)
{
	return (instant_t)option_seconds(&table->settings, name);
}

instant_t clock_next_slot(const struct table *table, instant_t time)
{
	struct slots slots = {facts_get(&table->settings, "zone"), ANY_MINUTE, EVERY_WEEKDAY};
	bool pinned = time_of_day_read(facts_get(&table->settings, "at"), &slots.minute);

	pinned |= weekdays_read(table->arena, facts_get(&table->settings, "weekdays"),
				&slots.weekdays);
	return pinned ? (instant_t)slot_from(&slots, (int64_t)ceil(time)) : time;
}

static instant_t period_from(const struct table *table, instant_t start)
{
	instant_t period = table_period(table);

	/* The hour nearest to a period on, but with half a period left once the mail is out. */
	if (facts_get(&table->settings, "at"))
		period = fmax(period - 12 * HOUR, period / 2 + fmin(period / 10, 10 * MINUTE));
	return clock_next_slot(table, start + period);
}

/* The player whose turn ends when their pool is empty, or NULL. */
static struct member *player_on_pool(const struct table *table)
{
	if (!table_is_in_turns(table) || !table_pool(table) || !table->pace.awaited)
		return NULL;
	return table_seat(table, __builtin_ctz(table->pace.awaited));
}

static instant_t deadline_from(const struct table *table, instant_t start)
{
	const struct member *player = player_on_pool(table);
	instant_t pool_ends =
		player ? table->visit->now + table_pool(table) - player->pool_used : 0;

	if (table->pace.timing == UNTIMED)
		return 0;
	return table->pace.timing == TIMED_BY_POOL ? pool_ends
						   : earlier(period_from(table, start), pool_ends);
}

instant_t clock_full_deadline(const struct table *table)
{
	return deadline_from(table, table->visit->now);
}

void clock_set_deadline(struct table *table, instant_t deadline)
{
	struct game_clock *clock = &table->row.clock;
	instant_t lead = setting(table, "remind");
	struct member *player = player_on_pool(table);

	/* Time that is granted goes into the pool, or the seat's next turn would end at once. */
	if (player)
		player->pool_used =
			fmin(player->pool_used, table_pool(table) - (deadline - table->visit->now));

	/* A reminder on the heels of the mail that gave the deadline would tell nobody anything. */
	clock->remind_at =
		lead && deadline - lead > table->visit->now + lead / 4 ? deadline - lead : 0;
	clock->deadline = deadline;
	table->changed = true;
}

void clock_open_phase(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	instant_t now = table->visit->now;

	*clock = (struct game_clock){
		.opened_at = now,
		.pools_charged_at = now,
		.paused_at = clock->paused_at ? now : 0,
		.paused_by_master = clock->paused_by_master,
		.resumes_at = clock->resumes_at,
	};
	clock_set_deadline(table, clock_full_deadline(table));
}

void clock_charge_pools(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	instant_t pool = table_pool(table), now = table->visit->now;
	audience_t awaited = table_awaited(table);

	if (!pool || table->row.stage != STAGE_RUNNING || now <= clock->pools_charged_at)
		return;

	double spent = clock->paused_at ? 0 : seconds_in_service(table, clock->pools_charged_at);

	FOR_EACH (member, table->members)
		if (member_reads_mail(*member) && (awaited & AUDIENCE_OF((*member)->seat)))
			(*member)->pool_used = fmin(pool, (*member)->pool_used + spent);
	clock->pools_charged_at = now;
	table->changed = true;
}

const struct message *clock_pool_notice(const struct table *table, const struct member *member)
{
	const struct game_clock *clock = &table->row.clock;
	double pool = table_pool(table), used = member->pool_used;

	if (!pool || !member->seat || table->row.stage != STAGE_RUNNING)
		return NULL;
	/* A visit that only reads has charged nothing. */
	if (table->visit->now > clock->pools_charged_at && !clock->paused_at &&
	    (table_awaited(table) & AUDIENCE_OF(member->seat)))
		used = fmin(pool, used + seconds_in_service(table, clock->pools_charged_at));
	return MESSAGE(
		table->arena,
		used < pool || table_is_in_turns(table) ? "notice.pool" : "notice.pool-empty",
		ARG_LIST("left", duration_parts(table->arena, (int64_t)pool - (int64_t)used)));
}

const struct message *clock_resumed(const struct table *table)
{
	instant_t deadline = table->row.clock.deadline;

	return MESSAGE(table->arena, deadline ? "event.resumed" : "event.resumed-untimed",
		       ARG_TIME("deadline", deadline));
}

/* Those who were not looking while the clock stood get the time they had, or time to notice. */
static void restart(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	instant_t left = fmax(clock->deadline - clock->paused_at,
			      fmin(setting(table, "recovery"), table_period(table)));

	clock->paused_at = 0;
	if (clock->deadline) {
		instant_t deadline = table->visit->now + left;

		clock_set_deadline(table, player_on_pool(table) ? deadline
								: clock_next_slot(table, deadline));
		table_record(table, "deadline",
			     json_pack("{s:I}", "to", (json_int_t)clock->deadline));
	}
	table_announce(table, AUDIENCE_ALL, clock_resumed(table));
	table_send_notice(table, MESSAGE(table->arena, "subject.resumed"), NULL);
}

void clock_review_pause(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	audience_t absent = table_absence_is(table, "pause")
				    ? seats_absent(table) & table_awaited_openly(table)
				    : 0;

	if (table->row.stage != STAGE_RUNNING)
		return;
	if (clock->paused_at && !clock->paused_by_master && !absent) {
		restart(table);
	} else if (!clock->paused_at && absent) {
		clock->paused_at = table->visit->now;
		table_announce(
			table, AUDIENCE_ALL,
			MESSAGE(table->arena, "event.paused-for", ARG_SEATS("seats", absent)));
	}
}

void table_pause(struct table *table, instant_t until)
{
	struct game_clock *clock = &table->row.clock;

	clock->paused_at = earlier(clock->paused_at, table->visit->now);
	clock->paused_by_master = true;
	clock->resumes_at = until;
	table_record_intervention(table, "pause", json_pack("{s:I}", "until", (json_int_t)until));
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(table->arena, until ? "event.paused-until" : "event.paused",
			       ARG_TIME("until", until)));
	table_send_notice(table, MESSAGE(table->arena, "subject.paused"), NULL);
}

void table_resume(struct table *table)
{
	table->row.clock.paused_by_master = false;
	table->row.clock.resumes_at = 0;
	table->changed = true;
	clock_review_pause(table);
}

/* With nobody there, ending phases early would run the game out in minutes. */
static void plan_settling(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	bool has_people = false, anyone_ready = false;

	FOR_EACH (member, table->members) {
		if ((*member)->seat && member_reads_mail(*member) &&
		    !(table->pace.out & AUDIENCE_OF((*member)->seat))) {
			has_people = true;
			anyone_ready |= (*member)->ready && !member_is_absent(*member);
		}
	}
	if (clock->paused_at || !clock->deadline || table_awaited(table) ||
	    (has_people && !anyone_ready) || option_is(&table->settings, "early", "off"))
		clock->settles_at = 0;
	else if (!clock->settles_at)
		clock->settles_at = table->visit->now + (has_people ? setting(table, "settle") : 0);
}

static instant_t phase_ends_at(const struct table *table)
{
	const struct game_clock *clock = &table->row.clock;

	return earlier(clock->deadline + setting(table, "grace"), clock->settles_at);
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
		    (awaited & AUDIENCE_OF(member->seat)))
			next = earlier(next, table->visit->now + fmax(pool - member->pool_used, 1));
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
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(table->arena, "event.outage", ARG_TIME("deadline", deadline)));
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
		if (phase_ends_at(table) > horizon)
			table_send_reminders(
				table, MESSAGE(table->arena, table->pace.discreet
								     ? "notice.discreet-reminder"
								     : "notice.reminder"));
	}
	if (held)
		table->held_until = table->visit->now + HELD_SECONDS;
	else if (phase_ends_at(table) <= horizon)
		table_resolve(table, settled ? "ready" : "deadline");
}
