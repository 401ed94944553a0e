#include "table/play/bots.h"

#include "base/log.h"
#include "table/play/phases.h"

struct bot_sheets bots_think(const struct table *table)
{
	struct bot_sheets sheets = {table->row.phase_id, table->row.record_length,
				    seats_for_bots(table)};
	struct chance own = {seed_random()};
	struct stream bot_random = chance_stream(&own, "bots");

	FOR_EACH_SEAT (seat, table->row.seats)
		PUSH(table->arena, sheets.orders,
		     audience_has(sheets.seats, seat)
			     ? table->game->views->bot(table->arena, table_view(table, seat),
						       &bot_random)
			     : (struct strings){0});
	return sheets;
}

void bots_send(struct table *table, const struct bot_sheets *sheets)
{
	bool is_outdated =
		table_is_in_turns(table) && table->row.record_length != sheets->record_length;
	audience_t seats =
		is_outdated ? AUDIENCE_NONE : audience_common(sheets->seats, seats_for_bots(table));

	table->changed = true;
	FOR_EACH_SEAT (seat, (int)sheets->orders.count) {
		struct member *bot = table_seat(table, seat);
		struct refusal refusal;

		if (table->row.phase_id != sheets->phase_id || !audience_has(seats, seat))
			continue;
		game_failure_drop();
		if (sheets->orders.items[seat - 1].count &&
		    table_apply(table, bot, sheets->orders.items[seat - 1], &refusal))
			continue;
		/* The reason could name the bot's secrets, so it stays out of the log. */
		log_error("game %s: a bot has no orders that the rules take, and does nothing",
			  table->row.name);
		bot->ready = true;
	}
}

bool bots_have_company(const struct table *table)
{
	FOR_EACH (player, table->members)
		if ((*player)->seat && member_reads_mail(*player) && !member_is_absent(*player) &&
		    !audience_has(table->phase_info.out, (*player)->seat))
			return true;
	return false;
}
