#include "web/oversight/seat_troubles.h"

#include "store/games/phase_history.h"
#include "store/people/people.h"

/* A seat is late once this share of the phase's time has gone. */
#define LATE_SHARE 0.75

bool master_knows_who_is_awaited(const struct table *table, const struct member *master)
{
	return table->row.stage == STAGE_RUNNING &&
	       !(table->phase_info.discreet && table_is_blind(table, master));
}

bool seat_is_seen_awaited(const struct table *table, const struct member *master,
			  const struct member *player)
{
	return master_knows_who_is_awaited(table, master) && table_awaits(table, player);
}

bool seat_is_late(const struct table *table, const struct member *master,
		  const struct member *player)
{
	const struct game_clock *clock = &table->row.clock;

	if (!seat_is_seen_awaited(table, master, player) || !player->person_id ||
	    member_is_absent(player) || clock->paused_at || !clock->deadline)
		return false;
	return table->transaction->now - clock->opened_at >
		       LATE_SHARE * (clock->deadline - clock->opened_at) ||
	       (player->misses && !table_is_blind(table, master));
}

/* The flag drops when its player next writes, so a blind master has only the notices to go by. */
struct strings nicks_bouncing(const struct table *table, const struct member *master)
{
	struct db *db = table->transaction->db;
	struct members players = table_players(table);
	struct phase_history_events notices = {0};
	struct strings nicks = {0};
	bool is_blind = table_is_blind(table, master);

	if (table_hides_names(table, master))
		return nicks;
	if (is_blind)
		notices = phase_history_events(
			db, (struct phase_history_search){
				    table->row.id, phase_history_phase_back(db, table->row.id, 1),
				    table->row.phase_id, .news_hearing = AUDIENCE_MASTERS,
				    .most_news = INT64_MAX});
	FOR_EACH (player, players) {
		const struct person *person =
			member_reads_mail(*player) ? person_load(db, (*player)->person_id) : NULL;
		bool bounces = person && !is_blind && person->bouncing;

		FOR_EACH (notice, notices)
			bounces |= person && text_equal(notice->message->id, "event.bounce") &&
				   text_equal(message_argument(notice->message, "address")->text,
					      person->address);
		if (bounces)
			PUSH(table->arena, nicks, (*player)->nick);
	}
	return nicks;
}
