#include "table/bots.h"

#include "base/log.h"
#include "table/phases.h"
#include "table/seats.h"

struct bot_sheets bots_think(const struct table *table)
{
	struct bot_sheets sheets = {table->row.phase_id, table->row.record_length};
	struct chance own = {seed_random()};
	struct stream whim = chance_stream(&own, "bots");
	audience_t seats = seats_for_bots(table);

	FOR_EACH_SEAT (seat, table->row.seats)
		if (seats & AUDIENCE_OF(seat))
			sheets.orders[seat] = table->game->views->bot(
				table->arena, table_view(table, seat), &whim);
	return sheets;
}

void bots_send(struct table *table, const struct bot_sheets *sheets)
{
	bool is_outdated =
		table_is_in_turns(table) && table->row.record_length != sheets->record_length;
	audience_t seats = is_outdated ? 0 : seats_for_bots(table);

	table->changed = true;
	FOR_EACH_SEAT (seat, table->row.seats) {
		struct member *bot = table_seat(table, seat);
		struct refusal refusal;

		if (table->row.phase_id != sheets->phase_id || !(seats & AUDIENCE_OF(seat)) ||
		    !sheets->orders[seat].count)
			continue;
		if (table_apply(table, bot, sheets->orders[seat], &refusal))
			continue;
		/* The reason could name the bot's secrets, so it stays out of the log. */
		log_error("game %s: a bot's orders were refused, and it does nothing",
			  table->row.name);
		bot->ready = true;
	}
}
