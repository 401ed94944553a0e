#include "table/core/masters.h"

#include "table/core/talk_channels.h"

viewer_t master_own_seat(const struct table *table, const struct member *master)
{
	const struct member *player = table_part_of(table, master->person_id, ROLE_PLAYER);

	return player ? player->seat : VIEWER_PUBLIC;
}

bool master_may_view(const struct table *table, const struct member *master, viewer_t viewer)
{
	return !table_is_blind(table, master) || table_reveals_all(table) ||
	       viewer == VIEWER_PUBLIC || viewer == master_own_seat(table, master);
}

audience_t master_audience(const struct table *table, const struct member *master)
{
	if (table->row.stage != STAGE_RUNNING)
		return AUDIENCE_ALL;
	/* To resign is not to forget what the seat has heard. */
	FOR_EACH_SEAT (seat, table->row.seats)
		if (table_seat(table, seat)->person_id == master->person_id)
			return talk_channels_of_seat(table, seat).open.audience;
	return AUDIENCE_ALL;
}
