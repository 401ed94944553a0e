#include "web/dashboard/roster.h"

#include "table/core/masters.h"
#include "table/documents/documents.h"
#include "table/letters/brevity.h"
#include "table/letters/letters.h"
#include "table/letters/roster.h"
#include "table/letters/terms.h"
#include "web/dashboard/common.h"
#include "web/oversight/seat_troubles.h"

static void put_mark(json_t *seat, const struct table *table, const struct member *master,
		     const char *tone, const struct message *label)
{
	json_t *mark = put_item(seat, "marks");

	put_text(mark, "tone", tone);
	put_text(mark, "label", dashboard_words(table, master, label));
}

static void put_marks(json_t *seat, const struct table *table, const struct member *master,
		      const struct member *player)
{
	struct arena *arena = table->arena;

	if (seat_is_late(table, master, player))
		put_mark(seat, table, master, "due", MESSAGE(arena, "dashboard.mark.late"));
	else if (seat_is_seen_awaited(table, master, player))
		put_mark(seat, table, master, "wait", MESSAGE(arena, "dashboard.mark.awaited"));
	else if (master_knows_who_is_awaited(table, master) && !member_is_absent(player) &&
		 !table_is_in_turns(table) && audience_has(table->phase_info.awaited, player->seat))
		put_mark(seat, table, master, "done", MESSAGE(arena, "dashboard.mark.ready"));
	else if (audience_has(table->phase_info.waiting, player->seat))
		put_mark(seat, table, master, "calm", MESSAGE(arena, "dashboard.mark.waiting"));
	if (player->standing == STANDING_RESIGNED)
		put_mark(seat, table, master, table->game->rules->reseat ? "out" : "due",
			 MESSAGE(arena, player->was_removed ? "dashboard.mark.removed"
							    : "dashboard.mark.resigned"));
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
		       ARG_ORDERS("orders", table_named_orders(table, seat, orders)));
}

static void put_note(json_t *seat, const struct table *table, const struct member *master,
		     const struct game_view *view, seat_t number)
{
	const struct game_views *views = table->game->views;
	struct seat_note note = {0};

	if (views->seat_note)
		note = views->seat_note(table->arena, view, number);
	if (!note.out && audience_has(table->phase_info.out, number))
		note.out = MESSAGE(table->arena, "dashboard.mark.out");
	put_text(seat, "identity", dashboard_words(table, master, note.identity));
	put_flag(seat, "is_out", note.out);
	if (note.out)
		put_mark(seat, table, master, "out", note.out);
}

/* The roll call says how many the game takes, unless that is a secret. */
static void put_secret_sizes(json_t *values, const struct table *table, const struct member *master)
{
	struct arena *arena = table->arena;
	struct outline outline = table_outline(table);

	if (outline.hides_sizes && !table_is_blind(table, master))
		put_words(arena, values, "secret_sizes",
			  MESSAGE(arena, "terms.sizes-for-master",
				  ARG_MESSAGE("sizes", sizes_words(arena, outline.sizes))));
}

void roster_put_seats(json_t *values, const struct table *table, const struct member *master)
{
	struct members players = table_players(table);
	struct strings bouncing = nicks_bouncing(table, master);
	const struct game_view *view = dashboard_view(table, master);
	audience_t left = seats_left(table);

	put_flag(values, "is_crowded", table_is_crowded(table));
	put_flag(values, "has_former_seats", !audience_is_empty(left));
	put_text(values, "roll", dashboard_words(table, master, table_roll_call(table)));
	if (table->row.stage == STAGE_LOBBY)
		put_secret_sizes(values, table, master);
	FOR_EACH (each, players) {
		const struct member *player = *each;
		const struct person *person =
			player->person_id ? person_load(table->transaction->db, player->person_id)
					  : NULL;
		bool has_left = audience_has(left, player->seat);
		json_t *seat = put_item(values, has_left ? "former_seats" : "seats");

		json_object_set_new(seat, "number", json_integer(each - players.items + 1));
		put_text(seat, "nick", player_label(table, player, master));
		if (!table_hides_names(table, master)) {
			put_text(seat, "address", person ? person->address : NULL);
			put_flag(seat, "is_bot", !person);
		}
		put_flag(seat, "may_view",
			 table->state && master_may_view(table, master, player->seat));
		put_flag(seat, "takes_orders", dashboard_takes_orders_for(table, master, player));
		if (view && player->seat && !has_left)
			put_note(seat, table, master, view, player->seat);
		put_marks(seat, table, master, player);
		if (strings_contain(bouncing, player->nick))
			put_mark(seat, table, master, "due",
				 MESSAGE(table->arena, "dashboard.mark.bouncing"));
		if (table->row.stage == STAGE_RUNNING && !table_is_blind(table, master) &&
		    !table_is_adjudicated(table))
			put_text(seat, "sheet",
				 dashboard_words(table, master, sheet_of(table, player->seat)));
	}
}

void roster_put_guests(json_t *values, const struct table *table, const struct member *master)
{
	static const char *const commands[] = {[GUEST_MASTER] = "remove",
					       [GUEST_WATCHER] = "remove",
					       [GUEST_INVITED] = "uninvite",
					       [GUEST_APPLICANT] = "uninvite"};
	static const char *const buttons[] = {[GUEST_MASTER] = "dashboard.do.remove",
					      [GUEST_WATCHER] = "dashboard.do.remove",
					      [GUEST_INVITED] = "dashboard.do.uninvite",
					      [GUEST_APPLICANT] = "dashboard.do.turn-away"};
	const struct person *self = person_load(table->transaction->db, master->person_id);
	struct guests guests = roster_guests(table);

	FOR_EACH (guest, guests) {
		if (self && text_equal(guest->address, self->address) &&
		    guest->kind == GUEST_MASTER)
			continue;

		json_t *item = put_item(values, "guests");

		put_flag(values, "has_guests", true);
		put_text(item, "address", guest->address);
		put_text(item, "part", dashboard_words(table, master, guest->part));
		put_flag(item, "may_admit", guest->kind == GUEST_APPLICANT);
		put_text(item, "command", commands[guest->kind]);
		put_words(table->arena, item, "button",
			  MESSAGE(table->arena, buttons[guest->kind]));
		if (guest->state)
			put_mark(item, table, master, guest->needs_master ? "due" : "wait",
				 guest->state);
	}
}
