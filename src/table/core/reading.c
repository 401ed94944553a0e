#include "table/core/reading.h"

#include <string.h>

#include "games/registry.h"
#include "store/games/phase_history.h"
#include "table/core/editions.h"
#include "table/core/settings.h"

void table_take_state(struct table *table, struct game_state *state)
{
	const struct game_views *views = table->game->views;

	if (table_takes_newcomers(table))
		table->game->rules->reseat(table->arena, state, table->row.seats,
					   seats_left(table));
	table->state = state;
	table->phase_info =
		view_phase_info(views, views->phase_info ? table_view(table, VIEWER_PUBLIC) : NULL,
				table->setup.seats);
}

/* With no options stored at all, the fallbacks would pass for the game master's choice. */
static bool read_options(struct arena *arena, const struct option_spec *specs, const char *text,
			 struct facts *options)
{
	struct facts stored, recalled;

	if (facts_read(arena, text, &stored) || options_recall(arena, specs, &stored, &recalled) ||
	    (recalled.count && !stored.count))
		return false;
	*options = recalled;
	return true;
}

static bool has_every_seat(const struct table *table)
{
	int seats = table->row.seats;

	if (seats < table->game->min_seats ||
	    seats > (table->game->rules->reseat ? LAST_SEAT : table->game->max_seats))
		return false;
	FOR_EACH_SEAT (seat, seats)
		if (!table_seat(table, seat))
			return false;
	return true;
}

static bool read_state(struct table *table)
{
	const struct message *wrong = NULL;
	struct facts snapshot;

	if (!table->row.snapshot || facts_read(table->arena, table->row.snapshot, &snapshot))
		return false;

	struct game_state *state =
		table->game->rules->read(table->arena, &table->setup, &snapshot, &wrong);

	if (state)
		table_take_state(table, state);
	return state != NULL;
}

static const char *script_among(struct arena *arena, const char *options)
{
	struct facts facts;

	return strstr(options, SCRIPT_OPTION) && !facts_read(arena, options, &facts)
		       ? facts_get(&facts, SCRIPT_OPTION)
		       : NULL;
}

static void take_newest_edition(struct table *table)
{
	const struct message *wrong;
	const struct game *newest =
		edition_newest(table->arena, table->game, (int)table_players(table).count,
			       &table->setup.options, &wrong);

	if (!newest)
		return;
	table->game = newest;
	table->row.options = facts_write(table->arena, &table->setup.options);
	table->setup.rules_version = newest->rules_version;
}

/* Returns NULL, or the fault. What the readers say is wrong may quote a secret, so it is left out.
 */
static const char *read_game(struct table *table, struct db *db)
{
	struct arena *arena = table->arena;
	const struct game_row *row = &table->row;
	const char *script = script_among(arena, row->options);
	const struct game *game = table->game =
		script ? edition_recall(db, script) : game_find(row->kind);
	bool has_started = row->stage == STAGE_RUNNING || row->seats || row->snapshot;
	bool has_settings = read_options(arena, table_options, row->settings, &table->settings);

	table_index_seats(table);
	table->seat_spellings = seat_spellings_of(arena, table_seat_names(table));
	if (!game && script)
		return "its stored script is damaged, or does not load in this release";
	if (!game)
		return text_format(arena, "this program has no game of the kind %s", row->kind);
	if (!game_has_version(game, row->rules_version))
		return text_format(
			arena,
			"it needs version %d of the rules of %s, and this program has only up to %d",
			row->rules_version, game->id, game->rules_version);
	table->setup.uid = row->uid;
	table->setup.seats = row->seats;
	table->setup.rules_version = has_started ? row->rules_version : game->rules_version;
	if (!has_settings || !script != !game->script ||
	    !read_options(arena, game->options, row->options, &table->setup.options))
		return "its stored options are damaged";
	if (script && row->stage == STAGE_LOBBY && !has_started)
		take_newest_edition(table);
	if (has_started && !has_every_seat(table))
		return "its stored seats are damaged";
	return has_started && !read_state(table) ? "its stored position is damaged" : NULL;
}

/* It has no orders and no state, so that code that deals only with members needs no special case.
 */
static const struct game *game_without_rules(const struct table *table)
{
	static const struct option_spec no_options[] = {{0}};
	static const struct order_word no_orders[] = {{0}};
	static const struct game_rules rules = {0};
	static const struct game_views views = {
		.game_id = "", .order_words = no_orders, .vocabulary = ""};
	struct game *game = NEW(table->arena, struct game);

	*game = (struct game){table->row.kind,
			      table->game ? table->game->title : "unreadable.title",
			      .options = no_options, .rules = &rules, .views = &views};
	return game;
}

void table_read(struct table *table)
{
	table->fault = read_game(table, table->transaction->db);
	if (!table->fault)
		return;
	table->game = game_without_rules(table);
	for (const struct option_spec *spec = table_options; spec->name; spec++)
		if (spec->fallback && !facts_get(&table->settings, spec->name))
			facts_add(table->arena, &table->settings, spec->name, spec->fallback);
}

const char *stored_game_fault(struct arena *arena, struct db *db, const struct stored_game *stored)
{
	struct table table = {.arena = arena_new(), .row = stored->row, .members = stored->members};
	const char *fault = read_game(&table, db);

	fault = fault ? text_copy(arena, fault) : NULL;
	arena_free(table.arena);
	return fault;
}

const struct message *table_unreadable(const struct table *table)
{
	return MESSAGE(table->arena, "unreadable.refusal", ARG_TEXT("name", table->row.name));
}

const struct game_state *table_opening_state(const struct table *table, int64_t phase_id)
{
	const char *snapshot =
		phase_history_snapshot(table->transaction->db, table->row.id, phase_id);
	const struct message *wrong = NULL;
	struct facts facts;

	if (!snapshot || facts_read(table->arena, snapshot, &facts))
		return NULL;
	return table->game->rules->read(table->arena, &table->setup, &facts, &wrong);
}

const struct game_view *table_whole_view(const struct table *table, viewer_t viewer)
{
	struct arena *arena = table->arena;
	const struct game_rules *rules = table->game->rules;

	/* Outside a transaction there are no earlier phases to read. */
	if (!table->transaction || !rules->recall || !rules->lacks_past(table->state))
		return table_view(table, viewer);

	const struct message *wrong = NULL;
	struct facts facts = rules->write(arena, table->state);
	struct game_state *copy = rules->read(arena, &table->setup, &facts, &wrong);
	struct strings snapshots =
		phase_history_snapshots(table->transaction->db, table->row.id, table->row.phase_id);

	if (!copy)
		return table_view(table, viewer);
	FOR_EACH (snapshot, snapshots)
		if (rules->lacks_past(copy) && !facts_read(arena, *snapshot, &facts))
			rules->recall(arena, copy, &facts);
	return rules->view(arena, copy, viewer);
}
