#include "table/phases.h"

#include "base/log.h"
#include "store/history.h"
#include "table/chosen_position.h"
#include "table/clocks.h"
#include "table/letters.h"
#include "table/record.h"
#include "table/seats.h"
#include "table/signing.h"
#include "table/voices.h"

static struct chance chance_of(const struct table *table)
{
	return (struct chance){table->row.seed, table->row.phase_id};
}

static void announce_all(struct table *table, const struct member *cause,
			 const struct events *events)
{
	FOR_EACH (event, *events) {
		table_announce(table, event->audience, event->message);
		if (event->urgency == WITH_TALK)
			table_call_digest(table, cause, event->audience);
		if (event->urgency == WITH_MASTERS_TALK && table_has_seeing_master(table))
			table_call_digest(table, cause, AUDIENCE_MASTERS);
	}
}

/* A seat that the rules do not wait for owes nothing, and so counts as ready. */
static void follow_pace(struct table *table)
{
	FOR_EACH (each, table->members) {
		struct member *player = *each;

		if (player->seat && !(table->pace.awaited & AUDIENCE_OF(player->seat)))
			player->ready = true;
		else if (table_is_in_turns(table))
			player->ready = false;
	}
}

static void end_game(struct table *table)
{
	table->row.stage = STAGE_OVER;
	table->row.clock = (struct game_clock){0};
	log_info("game %s is over", table->row.name);
}

static void open_phase(struct table *table, int64_t follows)
{
	table_take_state(table, table->state);
	table->row.phase_id = table_next_phase_id(table);
	table->row.stage = STAGE_RUNNING;
	phase_add(table->visit->db, table->row.id,
		  &(struct phase_row){table->row.phase_id, follows, table_snapshot(table)});
	FOR_EACH (member, table->members) {
		(*member)->ready = (*member)->holding = false;
		(*member)->sheet_written_at = 0;
	}
	follow_pace(table);
	clock_open_phase(table);
	if (table->game->rules->is_over(table->state))
		end_game(table);
	clock_review_pause(table);
}

static void seat_players(struct table *table, struct members players)
{
	struct chance chance = chance_of(table);
	struct stream stream = chance_stream(&chance, "seating");
	int seats[MAX_SEATS] = {0};

	for (size_t i = 0; i < players.count; i++)
		seats[i] = (int)i + 1;
	if (option_is(&table->settings, "seating", "drawn"))
		stream_shuffle(&stream, seats, players.count);
	for (size_t i = 0; i < players.count; i++)
		players.items[i]->seat = seats[i];
	table->row.seats = table->setup.seats = (int)players.count;
}

const struct message *table_start(struct table *table)
{
	struct members players = table_players(table);
	struct game_setup setup = {(int)players.count, table->setup.options};
	const struct message *wrong = game_check_setup(table->arena, table->game, &setup);
	struct chance chance = chance_of(table);
	struct events events = {0};

	if (wrong)
		return wrong;
	if (table->game->rules->needs_master &&
	    table->game->rules->needs_master(table->arena, &setup) &&
	    !table_has_seeing_master(table))
		return MESSAGE(table->arena, "lobby.needs-master");
	seat_players(table, players);
	table->state = table->game->rules->start(table->arena, &table->setup, &chance, &events);

	struct strings changes;

	wrong = position_lay(table, &changes);
	if (wrong)
		return wrong;
	table_record_start(table, changes);
	if (changes.count) {
		/* They tell of a deal that no longer holds. */
		events.count = 0;
		table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.position-chosen"));
	}
	if (table->row.seed_chosen)
		table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.seed-chosen"));
	announce_all(table, NULL, &events);
	open_phase(table, 0);
	table_send_turn_mail(table, true);
	return NULL;
}

bool table_apply(struct table *table, struct member *player, struct strings orders,
		 struct refusal *refusal)
{
	struct chance chance = chance_of(table);
	struct events events = {0};
	bool was_awaited = table->pace.awaited & AUDIENCE_OF(player->seat);
	enum outcome outcome = table->game->rules->apply(table->arena, table->state, player->seat,
							 orders, &chance, &events, refusal);

	if (outcome == ORDERS_REFUSED)
		return false;

	/* In a discreet phase an absent player can send orders and stay absent. */
	bool by_bot = member_is_absent(player) &&
		      !(table->speaker && table->speaker->seat == player->seat);
	json_t *entry = json_pack("{s:i, s:o, s:s*}", "seat", player->seat, "orders",
				  json_of_strings(orders), "by", by_bot ? "bot" : NULL);

	player->ready = true;
	player->holding = false;
	if (outcome == ORDERS_ENDED_PHASE)
		table_record_position(table, entry);
	table_record(table, "orders", entry);
	announce_all(table, player, &events);
	if (outcome == ORDERS_ENDED_PHASE) {
		open_phase(table, table->row.phase_id);
		table_send_next_turn(table, 0);
		return true;
	}
	table_take_state(table, table->state);
	follow_pace(table);
	/* The seat in turn must not move on a position that has changed under it. */
	if (table_is_in_turns(table) && !was_awaited)
		table_send_next_turn(table, 0);
	return true;
}

/* What a game master's orders may change for the players. */
struct outlook {
	const char *public_view;
	size_t menus[MAX_SEATS + 1], orders[MAX_SEATS + 1];
};

static struct outlook outlook_of(const struct table *table)
{
	const struct game_views *views = table->game->views;
	struct facts public = views->facts(table->arena, table_view(table, VIEWER_PUBLIC));
	struct outlook outlook = {facts_write(table->arena, &public)};

	FOR_EACH_SEAT (seat, table->row.seats) {
		const struct game_view *view = table_view(table, seat);

		outlook.menus[seat] = views->menus(table->arena, view).count;
		outlook.orders[seat] = view_sheet(table->arena, views, view).count;
	}
	return outlook;
}

/* A seat that has more to decide, or has lost an order, is awaited again. */
static void tell_changes(struct table *table, const struct outlook *before,
			 const struct events *events)
{
	struct outlook after = outlook_of(table);
	audience_t addressed = 0;

	FOR_EACH_SEAT (seat, table->row.seats)
		if (after.menus[seat] > before->menus[seat] ||
		    after.orders[seat] < before->orders[seat])
			table_seat(table, seat)->ready = false;
	follow_pace(table);
	FOR_EACH (event, *events)
		addressed |= event->audience;
	if (text_equal(after.public_view, before->public_view))
		table_tell_seats(table, addressed, MESSAGE(table->arena, "subject.talk"));
	else
		table_send_turn_mail(table, false);
}

bool table_moderate(struct table *table, struct strings orders, struct refusal *refusal)
{
	struct chance chance = chance_of(table);
	struct outlook before = outlook_of(table);
	struct voices voices = voices_at(table);
	struct events events = {0};
	enum outcome outcome = table->game->rules->apply(table->arena, table->state, VIEWER_GM,
							 orders, &chance, &events, refusal);

	if (outcome == ORDERS_REFUSED)
		return false;

	json_t *entry = json_pack("{s:o}", "orders", json_of_strings(orders));

	table_record_position(table, entry);
	table_record_intervention(table, "moderate", entry);
	table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.moderated"));
	announce_all(table, NULL, &events);
	voices_announce_changes(table, &voices);
	if (outcome == ORDERS_ENDED_PHASE) {
		open_phase(table, table->row.phase_id);
		table_send_next_turn(table, 0);
	} else {
		table_take_state(table, table->state);
		tell_changes(table, &before, &events);
	}
	return true;
}

void table_resolve(struct table *table, const char *by)
{
	struct chance chance = chance_of(table);
	struct events events = {0};
	audience_t silent = table->pace.awaited;

	seats_note_silence(table, text_equal(by, "master"));
	table->game->rules->resolve(table->arena, table->state, &chance, &events);
	table_record(table, "resolve", json_pack("{s:s}", "by", by));
	announce_all(table, NULL, &events);
	open_phase(table, table->row.phase_id);
	table_send_next_turn(table, silent);
}

static bool has_sheet(const struct table *table, seat_t seat)
{
	return table_sheet(table, seat).count > 0;
}

void table_drop_sheet(struct table *table, struct member *player)
{
	const char *empty = EMPTY_SHEET;
	struct refusal refusal;

	if (has_sheet(table, player->seat) &&
	    !table_apply(table, player, (struct strings){&empty, 1}, &refusal))
		db_fail(table->visit->db, "game %s refuses an empty sheet", table->row.name);
	player->ready = false;
	follow_pace(table);
}

const struct message *table_roll_back(struct table *table)
{
	struct arena *arena = table->arena;
	struct phase_row previous;
	struct voices voices = voices_at(table);
	struct facts position;

	if (!phase_load_previous(table->visit->db, table->row.id, table->row.phase_id, &previous))
		return MESSAGE(arena, "refusal.first-phase");

	const struct message *wrong = facts_read(arena, previous.snapshot, &position);
	struct game_state *state =
		wrong ? NULL : table->game->rules->read(arena, &table->setup, &position, &wrong);

	if (!state)
		return wrong;
	table->state = state;
	table_record_intervention(table, "rollback",
				  json_pack("{s:I}", "to", (json_int_t)previous.id));
	table_announce(table, AUDIENCE_ALL, MESSAGE(arena, "event.rolled-back"));
	voices_announce_changes(table, &voices);
	open_phase(table, previous.follows);
	table_send_turn_mail(table, false);
	return NULL;
}

const struct message *table_correct(struct table *table, const struct facts *position,
				    struct strings changes)
{
	const struct message *wrong = NULL;
	struct game_state *corrected =
		table->game->rules->read(table->arena, &table->setup, position, &wrong);
	audience_t had_sheets = 0, awaited = table->pace.awaited;
	struct voices voices = voices_at(table);

	if (!corrected)
		return wrong;
	FOR_EACH_SEAT (seat, table->row.seats)
		had_sheets |= has_sheet(table, seat) ? AUDIENCE_OF(seat) : 0;
	table_take_state(table, corrected);
	table_record_intervention(table, "correct",
				  json_pack("{s:o}", "changes", json_of_strings(changes)));
	table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.corrected"));
	voices_announce_changes(table, &voices);
	FOR_EACH_SEAT (seat, table->row.seats) {
		if (table->pace.awaited & ~awaited & AUDIENCE_OF(seat))
			table_seat(table, seat)->ready = false;
		if ((had_sheets & AUDIENCE_OF(seat)) && !has_sheet(table, seat)) {
			table_seat(table, seat)->ready = false;
			table_announce(
				table, AUDIENCE_OF(seat),
				MESSAGE(table->arena, "event.sheet-void", ARG_SEAT("seat", seat)));
		}
	}
	follow_pace(table);
	if ((table_is_in_turns(table) && table->pace.awaited != awaited) ||
	    (table->pace.timing == UNTIMED) != !table->row.clock.deadline)
		clock_open_phase(table);
	if (table->game->rules->is_over(table->state))
		end_game(table);
	table_send_turn_mail(table, false);
	return NULL;
}

void table_finish(struct table *table)
{
	table_record_intervention(table, "finish", NULL);
	table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.finished"));
	end_game(table);
	table_send_turn_mail(table, false);
}
