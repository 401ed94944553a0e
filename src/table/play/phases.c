#include "table/play/phases.h"

#include "base/log.h"
#include "games/api/outline.h"
#include "games/lua/scripts.h"
#include "games/registry.h"
#include "store/games/record.h"
#include "store/games/scripts.h"
#include "table/core/claims.h"
#include "table/core/editions.h"
#include "table/core/record.h"
#include "table/core/talk_channels.h"
#include "table/documents/documents.h"
#include "table/engines/runs.h"
#include "table/letters/failures.h"
#include "table/letters/letters.h"
#include "table/play/absence.h"
#include "table/play/chosen_position.h"
#include "table/play/deadlines.h"
#include "table/play/pauses.h"
#include "table/play/seats.h"
#include "table/talk/posting.h"

static struct chance chance_of(const struct table *table)
{
	return (struct chance){table->row.seed, table->row.phase_id};
}

static void announce_all(struct table *table, const struct member *cause,
			 const struct events *events)
{
	FOR_EACH (event, *events) {
		if (event->urgency == WITH_TALK)
			table_tell_with_talk(table, cause, event->audience, event->message);
		else
			table_announce(table, event->audience, event->message);
		if (event->urgency == WITH_MASTERS_TALK && table_has_seeing_master(table))
			table_call_digest(table, cause, AUDIENCE_MASTERS);
	}
}

/* A seat that the rules do not wait for owes nothing, and so counts as ready. */
static void follow_phase_info(struct table *table)
{
	FOR_EACH (each, table->members) {
		struct member *player = *each;

		if (player->seat && !audience_has(table->phase_info.awaited, player->seat))
			player->ready = true;
		else if (table_is_in_turns(table))
			player->ready = false;
	}
}

void table_reseat(struct table *table)
{
	table_index_seats(table);
	if (!table_takes_newcomers(table))
		return;
	table_take_state(table, table->state);
	follow_phase_info(table);
}

static void end_game(struct table *table)
{
	bool was_over = table->row.stage == STAGE_OVER;

	table->row.stage = STAGE_OVER;
	table->row.clock = (struct game_clock){0};
	table->row.awaits_review = false;
	if (!was_over)
		seats_reveal(table);
	log_info("game %s is over", table->row.name);
}

static void open_phase(struct table *table, int64_t follows)
{
	table_take_state(table, table->state);
	table->row.phase_id = table_next_phase_id(table);
	table->row.stage = STAGE_RUNNING;
	phase_add(table->transaction->db, table->row.id,
		  &(struct phase_row){table->row.phase_id, follows, table_snapshot(table)});
	FOR_EACH (member, table->members) {
		(*member)->ready = (*member)->holding = false;
		(*member)->sheet_written_at = 0;
	}
	follow_phase_info(table);
	clock_open_phase(table);
	if (table->game->rules->is_over(table->state))
		end_game(table);
	clock_review_pause(table);
}

/* The release that made the lobby may have had earlier rules, and fewer options. */
static void fix_setup(struct table *table)
{
	table->row.rules_version = table->setup.rules_version;
	table->row.options = facts_write(table->arena, &table->setup.options);
	game_save_setup(table->arena, table->transaction->db, table->game, &table->row);
	/* It may be the game's usual setting, and must hold even if the game cannot be read. */
	if (table_is_anonymous(table)) {
		facts_set(table->arena, &table->settings, ANONYMOUS_SETTING, "on");
		table->row.settings = facts_write(table->arena, &table->settings);
	}
}

/* The game's own reason may tell of options that a blind game master must not know. */
static const struct message *check_size(const struct table *table, const struct game_setup *setup)
{
	const struct message *wrong = game_check_setup(table->arena, table->game, setup);
	bool has_blind_master =
		table_playing_master(table) || option_is(&table->settings, "blind", "on");

	if (wrong && has_blind_master && game_outline(table->arena, table->game, setup).hides_sizes)
		return MESSAGE(table->arena, "terms.wrong-size", ARG_NUMBER("n", setup->seats));
	return wrong;
}

const struct message *table_start(struct table *table)
{
	struct members players = table_players(table);
	struct game_setup setup = {(int)players.count, table->setup.options,
				   table->setup.rules_version};
	const struct message *wrong = check_size(table, &setup);
	struct chance chance = chance_of(table);
	struct events events = {0};

	if (wrong ||
	    (wrong = options_judge_new(table->arena, table->game->options, &setup.options)))
		return wrong;
	if (table->game->rules->needs_master &&
	    table->game->rules->needs_master(table->arena, &setup) &&
	    !table_has_seeing_master(table))
		return MESSAGE(table->arena, "lobby.needs-master");
	seats_deal(table, players);
	fix_setup(table);
	game_failure_drop();
	table->state = table->game->rules->start(table->arena, &table->setup, &chance, &events);

	struct game_failure failure;
	struct strings changes;

	if (game_failure_take(table->arena, &failure))
		return MESSAGE(table->arena, "failure.start",
			       ARG_MESSAGE("failure", failure_for_master(table, NULL, failure)));
	wrong = position_lay(table, &changes);
	if (wrong)
		return wrong;
	table_record_start(table, changes);
	if (changes.count) {
		/* They tell of a deal that no longer holds. */
		events.count = 0;
		ANNOUNCE(table, AUDIENCE_ALL, "event.position-chosen");
	}
	if (table->row.seed_chosen)
		ANNOUNCE(table, AUDIENCE_ALL, "event.seed-chosen");
	announce_all(table, NULL, &events);
	open_phase(table, 0);
	table_send_turn_mail(table, true);
	return NULL;
}

/* A player's orders have put seats out in mid-phase. Those who have lost an order owe another. */
static void tell_of_seats_out(struct table *table, const struct member *cause, audience_t out,
			      const struct events *events)
{
	FOR_EACH (event, *events)
		FOR_EACH_SEAT (seat, table->row.seats)
			if (audience_equal(event->audience, AUDIENCE_OF(seat)) &&
			    seat != cause->seat)
				table_seat(table, seat)->ready = false;
	follow_phase_info(table);
	talk_channels_note_out(table, out);
	table_send_turn_mail(table, false);
}

/* A bot will send no more, however little it has sent. */
static bool has_done_enough(const struct table *table, const struct member *player, const char *by)
{
	const struct game_views *views = table->game->views;

	return !views->is_sheet_complete || !player->person_id || text_equal(by, "bot") ||
	       views->is_sheet_complete(table->arena, table_view(table, player->seat));
}

/* `by` is for the record, and NULL where the seat's own player gave the orders. */
static bool apply_for_seat(struct table *table, struct member *player, struct strings orders,
			   const char *by, struct refusal *refusal)
{
	struct chance chance = chance_of(table);
	struct events events = {0};
	audience_t was_out = table->phase_info.out;
	bool was_awaited = audience_has(table->phase_info.awaited, player->seat);
	enum outcome outcome = table->game->rules->apply(table->arena, table->state, player->seat,
							 orders, &chance, &events, refusal);

	if (outcome == ORDERS_REFUSED)
		return false;

	json_t *entry = json_pack("{s:i, s:o, s:s*}", "seat", player->seat, "orders",
				  json_of_strings(orders), "by", by);

	player->ready = outcome == ORDERS_ENDED_PHASE || has_done_enough(table, player, by);
	player->holding = false;
	if (outcome == ORDERS_ENDED_PHASE)
		table_record_position(table, entry);
	table_record(table, "orders", entry);
	announce_all(table, player, &events);
	if (outcome == ORDERS_ENDED_PHASE) {
		open_phase(table, table->row.phase_id);
		table_send_next_turn(table, AUDIENCE_NONE);
		return true;
	}
	table_take_state(table, table->state);
	follow_phase_info(table);
	if (!table_is_in_turns(table) && !audience_within(table->phase_info.out, was_out))
		tell_of_seats_out(table, player, audience_minus(table->phase_info.out, was_out),
				  &events);
	/* The seat in turn must not move on a position that has changed under it. */
	if (table_is_in_turns(table) && !was_awaited)
		table_send_next_turn(table, AUDIENCE_NONE);
	return true;
}

bool table_apply(struct table *table, struct member *player, struct strings orders,
		 struct refusal *refusal)
{
	/* In a discreet phase an absent player can send orders and stay absent. */
	bool by_bot = member_is_absent(player) &&
		      !(table->speaker && table->speaker->seat == player->seat);

	return apply_for_seat(table, player, orders, by_bot ? "bot" : NULL, refusal);
}

/* What a game master's orders may change for the players. */
struct outlook {
	const char *public_view;
	size_t *menus, *orders; /* by seat */
};

static struct outlook outlook_of(const struct table *table)
{
	const struct game_views *views = table->game->views;
	struct facts public = views->facts(table->arena, table_view(table, VIEWER_PUBLIC));
	struct outlook outlook = {facts_write(table->arena, &public),
				  NEW_ARRAY(table->arena, size_t, table->row.seats + 1),
				  NEW_ARRAY(table->arena, size_t, table->row.seats + 1)};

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
	audience_t addressed = {0};

	FOR_EACH_SEAT (seat, table->row.seats)
		if (after.menus[seat] > before->menus[seat] ||
		    after.orders[seat] < before->orders[seat])
			table_seat(table, seat)->ready = false;
	follow_phase_info(table);
	FOR_EACH (event, *events)
		addressed = audience_union(addressed, event->audience);
	if (text_equal(after.public_view, before->public_view))
		table_tell_seats(table, addressed, MESSAGE(table->arena, "subject.talk"));
	else
		table_send_turn_mail(table, false);
}

/* Once a phase, or the players could count the private answers. */
static void announce_stepping_in(struct table *table)
{
	const struct message *news = MESSAGE(table->arena, "event.moderated");

	if (!phase_has_news(table->transaction->db, &table->row, news))
		table_announce(table, AUDIENCE_ALL, news);
}

bool table_apply_by_master(struct table *table, struct member *player, struct strings orders,
			   struct refusal *refusal)
{
	if (table->phase_info.discreet)
		announce_stepping_in(table);
	else
		ANNOUNCE(table, AUDIENCE_ALL, "event.orders-entered",
			 ARG_SEAT("seat", player->seat));
	return apply_for_seat(table, player, orders, "master", refusal);
}

bool table_moderate(struct table *table, struct strings orders, struct refusal *refusal)
{
	struct chance chance = chance_of(table);
	struct outlook before = outlook_of(table);
	struct seat_channels seat_channels = talk_channels_at(table);
	struct events events = {0};
	enum outcome outcome = table->game->rules->apply(table->arena, table->state, VIEWER_GM,
							 orders, &chance, &events, refusal);

	if (outcome == ORDERS_REFUSED)
		return false;

	json_t *entry = json_pack("{s:o}", "orders", json_of_strings(orders));

	table_record_position(table, entry);
	table_record_intervention(table, "moderate", entry);
	announce_stepping_in(table);
	announce_all(table, NULL, &events);
	talk_channels_announce_changes(table, &seat_channels);
	if (outcome == ORDERS_ENDED_PHASE) {
		open_phase(table, table->row.phase_id);
		table_send_next_turn(table, AUDIENCE_NONE);
	} else {
		table_take_state(table, table->state);
		tell_changes(table, &before, &events);
	}
	return true;
}

/* An engine would at once play a closed turn again, so its game rolls back to the open one. */
static int64_t phase_before_release(const struct table *table)
{
	struct phase_row open;

	if (!facts_get(&table->setup.options, ENGINE_OPTION))
		return table->row.phase_id;
	return phase_load_previous(table->transaction->db, table->row.id, table->row.phase_id,
				   &open)
		       ? open.id
		       : 0;
}

const struct message *table_release(struct table *table, const char *order, json_t *entry)
{
	struct chance chance = chance_of(table);
	struct strings orders = {&order, 1};
	struct events events = {0};
	struct refusal refusal;

	if (table->game->rules->apply(table->arena, table->state, VIEWER_GM, orders, &chance,
				      &events, &refusal) == ORDERS_REFUSED) {
		json_decref(entry);
		return refusal.reason;
	}
	json_object_set_new(entry, "orders", json_of_strings(orders));
	table_record_position(table, entry);
	table_record(table, "release", entry);
	announce_all(table, NULL, &events);
	open_phase(table, phase_before_release(table));
	table_send_next_turn(table, AUDIENCE_NONE);
	return NULL;
}

bool table_resolve(struct table *table, const char *by, struct game_failure *failure)
{
	struct chance chance = chance_of(table);
	struct events events = {0};
	audience_t awaited = table->phase_info.awaited, silent = seats_silent(table);

	game_failure_drop();
	table->game->rules->resolve(table->arena, table->state, &chance, &events);
	if (game_failure_take(table->arena, failure))
		return false;
	seats_note_silence(table, silent, text_equal(by, "master"));
	table_record(table, "resolve", json_pack("{s:s}", "by", by));
	announce_all(table, NULL, &events);
	open_phase(table, table->row.phase_id);
	table_send_next_turn(table, awaited);
	return true;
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
	    !apply_for_seat(table, player, (struct strings){&empty, 1}, "replacement", &refusal))
		db_fail(table->transaction->db, "game %s refuses an empty sheet", table->row.name);
	player->ready = false;
	follow_phase_info(table);
}

/* What made a script loop may be gone from this position, or may be only in it. */
static struct game_state *read_afresh(const struct table *table, const struct game *game,
				      const struct game_setup *setup, const struct facts *position,
				      const struct message **wrong)
{
	struct game_state *state = game->rules->read(table->arena, setup, position, wrong);

	if (game->script)
		script_forget_overruns(game, setup->uid);
	return state;
}

const struct message *table_roll_back(struct table *table)
{
	struct arena *arena = table->arena;
	struct phase_row previous;
	struct seat_channels seat_channels = talk_channels_at(table);
	struct facts position;

	if (!phase_load_previous(table->transaction->db, table->row.id, table->row.phase_id,
				 &previous))
		return MESSAGE(arena, "refusal.first-phase");

	const struct message *wrong = facts_read(arena, previous.snapshot, &position);
	struct game_state *state =
		wrong ? NULL : read_afresh(table, table->game, &table->setup, &position, &wrong);

	if (!state)
		return wrong;
	table_take_state(table, state);
	if ((wrong = engine_bars_rollback(table)))
		return wrong;
	table_record_intervention(table, "rollback",
				  json_pack("{s:I}", "to", (json_int_t)previous.id));
	ANNOUNCE(table, AUDIENCE_ALL, "event.rolled-back");
	talk_channels_announce_changes(table, &seat_channels);
	open_phase(table, previous.follows);
	if (table_is_adjudicated(table))
		reports_take_back(table);
	table_send_turn_mail(table, false);
	return NULL;
}

/* [KEY, BEFORE, AFTER] for each fact that differs, with null where it is absent. */
static json_t *differences(const struct facts *before, const struct facts *after)
{
	json_t *changed = json_array();

	FOR_EACH (fact, *after)
		if (!text_equal(facts_get(before, fact->key), fact->value))
			json_array_append_new(changed,
					      json_pack("[s, s?, s]", fact->key,
							facts_get(before, fact->key), fact->value));
	FOR_EACH (fact, *before)
		if (!facts_get(after, fact->key))
			json_array_append_new(changed,
					      json_pack("[s, s, n]", fact->key, fact->value));
	return changed;
}

static audience_t seats_with_orders(const struct table *table)
{
	audience_t seats = {0};

	FOR_EACH_SEAT (seat, table->row.seats)
		if (has_sheet(table, seat))
			audience_add(&seats, seat);
	return seats;
}

/* The state has changed in mid-phase. The two audiences are as they were before that. */
static void go_on_from_change(struct table *table, audience_t awaited, audience_t had_sheets)
{
	FOR_EACH_SEAT (seat, table->row.seats) {
		if (audience_has(table->phase_info.awaited, seat) && !audience_has(awaited, seat))
			table_seat(table, seat)->ready = false;
		if (audience_has(had_sheets, seat) && !has_sheet(table, seat)) {
			table_seat(table, seat)->ready = false;
			ANNOUNCE(table, AUDIENCE_OF(seat), "event.sheet-void",
				 ARG_SEAT("seat", seat));
		}
	}
	follow_phase_info(table);
	if (table->row.clock.is_halted ||
	    (table_is_in_turns(table) && !audience_equal(table->phase_info.awaited, awaited)) ||
	    (table->phase_info.timing == UNTIMED) != !table->row.clock.deadline)
		clock_open_phase(table);
	if (table->game->rules->is_over(table->state))
		end_game(table);
	table_send_turn_mail(table, false);
}

const struct message *table_correct(struct table *table, const struct facts *position,
				    struct strings changes)
{
	const struct message *wrong = NULL;
	struct game_state *corrected =
		read_afresh(table, table->game, &table->setup, position, &wrong);
	audience_t had_sheets = seats_with_orders(table), awaited = table->phase_info.awaited;
	struct seat_channels seat_channels = talk_channels_at(table);

	if (!corrected || (wrong = game_check_seating(table->arena, table->game, corrected,
						      table->row.seats, seats_left(table))))
		return wrong;

	struct facts before = table->game->rules->write(table->arena, table->state);

	table_take_state(table, corrected);

	struct facts after = table->game->rules->write(table->arena, table->state);

	table_record_intervention(table, "correct",
				  json_pack("{s:o, s:o}", "changes", json_of_strings(changes),
					    "changed", differences(&before, &after)));
	ANNOUNCE(table, AUDIENCE_ALL, "event.corrected");
	talk_channels_announce_changes(table, &seat_channels);
	go_on_from_change(table, awaited, had_sheets);
	return NULL;
}

const struct message *table_change_edition(struct table *table, const struct game *edition,
					   struct facts options)
{
	struct arena *arena = table->arena;
	struct game_setup setup = {table->row.seats, options, edition->rules_version,
				   table->row.uid};
	struct facts position = table->game->rules->write(arena, table->state);
	const struct message *wrong = game_check_setup(arena, edition, &setup);
	struct game_state *state =
		wrong ? NULL : read_afresh(table, edition, &setup, &position, &wrong);
	audience_t had_sheets = seats_with_orders(table), awaited = table->phase_info.awaited;
	struct seat_channels seat_channels = talk_channels_at(table);

	if (!state)
		return wrong;
	table->game = edition;
	table->setup = setup;
	fix_setup(table);
	failure_rows_remove(table->transaction->db, table->row.id);
	table_take_state(table, state);
	table_record(table, "edition",
		     json_pack("{s:s, s:i, s:o}", "game", edition->id, "rules_version",
			       edition->rules_version, "options", json_of_facts(&options)));
	ANNOUNCE(table, AUDIENCE_ALL, "event.edition",
		 ARG_TEXT("edition", text_slice(arena, game_edition(edition), EDITION_DIGITS)));
	talk_channels_announce_changes(table, &seat_channels);
	go_on_from_change(table, awaited, had_sheets);
	return NULL;
}

void table_finish(struct table *table)
{
	table_record_intervention(table, "finish", NULL);
	ANNOUNCE(table, AUDIENCE_ALL, "event.finished");
	end_game(table);
	table_send_turn_mail(table, false);
}
