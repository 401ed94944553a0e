#include "web/dashboard/roster.h"

#include "store/history.h"
#include "table/letters.h"
#include "table/masters.h"
#include "table/seats.h"
#include "web/dashboard/desk.h"

/* A seat is late once this share of the phase's time has gone. */
#define LATE_SHARE 0.75

static bool knows_who_is_awaited(const struct table *table, const struct member *master)
{
	return table->row.stage == STAGE_RUNNING &&
	       !(table->pace.discreet && table_is_blind(table, master));
}

static bool is_seen_awaited(const struct table *table, const struct member *master,
			    const struct member *player)
{
	return knows_who_is_awaited(table, master) &&
	       (table_awaited(table) & AUDIENCE_OF(player->seat));
}

static bool is_late(const struct table *table, const struct member *master,
		    const struct member *player)
{
	const struct game_clock *clock = &table->row.clock;

	if (!is_seen_awaited(table, master, player) || !player->person_id ||
	    member_is_absent(player) || clock->paused_at || !clock->deadline)
		return false;
	return table->visit->now - clock->opened_at >
		       LATE_SHARE * (clock->deadline - clock->opened_at) ||
	       (player->misses && !table_is_blind(table, master));
}

/* The flag drops when its player next writes, so a blind master has only the notices to go by. */
static struct strings bouncing_nicks(const struct table *table, const struct member *master)
{
	struct db *db = table->visit->db;
	struct members players = table_players(table);
	struct messages notices = {0};
	struct strings nicks = {0};
	bool is_blind = table_is_blind(table, master);

	if (is_blind)
		notices = events_since_phase(db, table->row.id, table->row.phase_id - 1,
					     AUDIENCE_MASTERS);
	FOR_EACH (player, players) {
		const struct person *person =
			member_reads_mail(*player) ? person_load(db, (*player)->person_id) : NULL;
		bool bounces = person && !is_blind && person->bouncing;

		FOR_EACH (notice, notices)
			bounces |= person && text_equal((*notice)->id, "event.bounce") &&
				   text_equal(message_argument(*notice, "address")->text,
					      person->address);
		if (bounces)
			PUSH(table->arena, nicks, (*player)->nick);
	}
	return nicks;
}

static void put_mark(json_t *seat, const struct table *table, const struct member *master,
		     const char *tone, const struct message *label)
{
	json_t *mark = put_item(seat, "marks");

	put_text(mark, "tone", tone);
	put_text(mark, "label", desk_words(table, master, label));
}

static void put_marks(json_t *seat, const struct table *table, const struct member *master,
		      const struct member *player)
{
	struct arena *arena = table->arena;

	if (is_late(table, master, player))
		put_mark(seat, table, master, "due", MESSAGE(arena, "dashboard.mark.late"));
	else if (is_seen_awaited(table, master, player))
		put_mark(seat, table, master, "wait", MESSAGE(arena, "dashboard.mark.awaited"));
	else if (knows_who_is_awaited(table, master) && !member_is_absent(player) &&
		 !table_is_in_turns(table) && (table->pace.awaited & AUDIENCE_OF(player->seat)))
		put_mark(seat, table, master, "done", MESSAGE(arena, "dashboard.mark.ready"));
	if (player->standing == STANDING_RESIGNED)
		put_mark(seat, table, master, "due", MESSAGE(arena, "dashboard.mark.resigned"));
	else if (player->abandoned)
		put_mark(seat, table, master, "due", MESSAGE(arena, "dashboard.mark.abandoned"));
	else if (player->away_until)
		put_mark(seat, table, master, "calm",
			 MESSAGE(arena, "dashboard.mark.away",
				 ARG_TIME("time", player->away_until)));
	else if (player->misses && !table_is_blind(table, master))
		put_mark(seat, table, master, "calm",
			 MESSAGE(arena, "dashboard.mark.misses", ARG_NUMBER("n", player->misses)));
}

static const struct message *sheet_of(const struct table *table, seat_t seat)
{
	struct strings orders =
		view_sheet(table->arena, table->game->views, table_view(table, seat));

	return MESSAGE(table->arena, "dashboard.orders",
		       ARG_ORDERS("orders", strings_join(table->arena, orders, "; ")));
}

void roster_put_seats(json_t *values, const struct table *table, const struct member *master)
{
	struct members players = table_players(table);
	struct strings bouncing = bouncing_nicks(table, master);

	put_text(values, "roll", desk_words(table, master, table_roll_call(table)));
	FOR_EACH (each, players) {
		const struct member *player = *each;
		const struct person *person =
			player->person_id ? person_load(table->visit->db, player->person_id) : NULL;
		json_t *seat = put_item(values, "seats");

		json_object_set_new(seat, "number", json_integer(each - players.items + 1));
		put_text(seat, "nick", player->nick);
		put_text(seat, "address", person ? person->address : NULL);
		put_flag(seat, "may_view",
			 table->state && master_may_view(table, master, player->seat));
		put_marks(seat, table, master, player);
		if (strings_contain(bouncing, player->nick))
			put_mark(seat, table, master, "due",
				 MESSAGE(table->arena, "dashboard.mark.bouncing"));
		if (table->row.stage == STAGE_RUNNING && !table_is_blind(table, master))
			put_text(seat, "sheet",
				 desk_words(table, master, sheet_of(table, player->seat)));
	}
}

static void put_need(json_t *values, const struct table *table, const struct member *master,
		     const char *place, const struct message *need)
{
	json_t *item = put_item(values, "needs");

	put_text(item, "text", desk_words(table, master, need));
	put_text(item, "place",
		 text_format(table->arena, "/games/%s/dashboard%s", table->row.name, place));
}

static void put_needs_of_seats(json_t *values, const struct table *table,
			       const struct member *master)
{
	struct arena *arena = table->arena;
	struct members players = table_players(table);
	struct strings bouncing = bouncing_nicks(table, master);
	const struct game_clock *clock = &table->row.clock;
	audience_t late = 0;

	FOR_EACH (player, players)
		late |= is_late(table, master, *player) ? AUDIENCE_OF((*player)->seat) : 0;
	if (late)
		put_need(values, table, master, "#nudge",
			 MESSAGE(arena, "dashboard.need.late", ARG_SEATS("seats", late)));
	if (seats_wanting_players(table))
		put_need(values, table, master, "#replace",
			 MESSAGE(arena, "roll.wanted",
				 ARG_SEATS("seats", seats_wanting_players(table))));
	if (bouncing.count)
		put_need(values, table, master, "#seats",
			 MESSAGE(arena, "dashboard.need.bouncing",
				 ARG_TEXT("nicks", strings_join(arena, bouncing, ", "))));
	if (table->state && table->pace.timing == UNTIMED && !table->pace.awaited &&
	    !table_is_blind(table, master))
		put_need(values, table, master, "", MESSAGE(arena, "dashboard.need.orders"));
	if (clock->paused_by_master && !clock->resumes_at)
		put_need(values, table, master, "#resume", MESSAGE(arena, "dashboard.need.paused"));
	if (table->row.stage == STAGE_LOBBY && players.count >= (size_t)table->game->min_seats)
		put_need(values, table, master, "#start", MESSAGE(arena, "dashboard.need.start"));
}

bool roster_put_needs(json_t *values, const struct table *table, const struct member *master)
{
	int64_t stuck = log_count_stuck(table->visit->db, desk_mail(table, master));

	if (table->row.stage != STAGE_OVER)
		put_needs_of_seats(values, table, master);
	if (stuck)
		put_need(values, table, master, "/outbox",
			 MESSAGE(table->arena, "dashboard.need.stuck", ARG_NUMBER("n", stuck)));

	bool has_needs = json_object_get(values, "needs") != NULL;

	put_flag(values, "has_needs", has_needs);
	return has_needs;
}
