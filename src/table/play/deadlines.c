#include "table/play/deadlines.h"

#include <math.h>

#include "base/time/calendar.h"
#include "i18n/typed_time.h"

instant_t clock_next_slot(const struct table *table, instant_t time)
{
	struct slots slots = {facts_get(&table->settings, "zone"), ANY_MINUTE, EVERY_WEEKDAY,
			      slot_step((int64_t)table_period(table))};
	bool pinned = time_of_day_read(facts_get(&table->settings, "at"), &slots.minute);

	pinned |= weekdays_read(table->arena, facts_get(&table->settings, "weekdays"),
				&slots.weekdays);
	return pinned ? (instant_t)slot_from(&slots, (int64_t)ceil(time)) : time;
}

static instant_t period_from(const struct table *table, instant_t start)
{
	instant_t period = table_period(table);

	/* The slot nearest to a period on, but with half a period left once the mail is out. */
	if (facts_get(&table->settings, "at"))
		period = fmax(period - (double)slot_step((int64_t)period) / 2,
			      period / 2 + fmin(period / 10, 10 * MINUTE));
	return clock_next_slot(table, start + period);
}

struct member *player_on_pool(const struct table *table)
{
	if (!table_is_in_turns(table) || !table_pool(table) ||
	    audience_is_empty(table->phase_info.awaited))
		return NULL;
	return table_seat(table, audience_first_seat(table->phase_info.awaited));
}

instant_t deadline_from(const struct table *table, instant_t start)
{
	const struct member *player = player_on_pool(table);
	instant_t pool_ends =
		player ? table->transaction->now + table_pool(table) - player->pool_used : 0;

	if (table->phase_info.timing == UNTIMED)
		return 0;
	return table->phase_info.timing == TIMED_BY_POOL
		       ? pool_ends
		       : earlier(period_from(table, start), pool_ends);
}

instant_t clock_full_deadline(const struct table *table)
{
	return deadline_from(table, table->transaction->now);
}

void clock_set_deadline(struct table *table, instant_t deadline)
{
	struct game_clock *clock = &table->row.clock;
	instant_t lead = table_seconds(table, "remind");
	struct member *player = player_on_pool(table);

	/* Time that is granted goes into the pool, or the seat's next turn would end at once. */
	if (player)
		player->pool_used = fmin(player->pool_used,
					 table_pool(table) - (deadline - table->transaction->now));

	/* A reminder on the heels of the mail that gave the deadline would tell nobody anything. */
	clock->remind_at =
		lead && deadline - lead > table->transaction->now + lead / 4 ? deadline - lead : 0;
	clock->deadline = deadline;
	table->changed = true;
}

void clock_open_phase(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	instant_t now = table->transaction->now;

	*clock = (struct game_clock){
		.opened_at = now,
		.pools_charged_at = now,
		.paused_at = clock->paused_at && (!clock->is_halted || clock->paused_by_master)
				     ? now
				     : 0,
		.paused_by_master = clock->paused_by_master,
		.resumes_at = clock->resumes_at,
	};
	clock_set_deadline(table, clock_full_deadline(table));
}
