/* A member's sheets and reports of all the turns so far. */
#include <glib.h>

#include "web/documents/own_documents.h"
#include "web/documents/shown.h"
#include "web/pages/handlers.h"
#include "web/pages/membership.h"

static void add_of_turn(const struct showing *showing, json_t *list, struct documents documents,
			int turn, int64_t most)
{
	FOR_EACH (document, documents)
		if (document->turn == turn)
			json_array_append_new(list, document_shown(showing, document, most));
}

static void put_turns(const struct showing *showing, json_t *values, struct turn_range range)
{
	const struct table *table = showing->table;
	struct documents sheets = own_documents(table, DOCUMENT_SHEET, showing->viewer, range);
	struct documents reports = own_documents(table, DOCUMENT_REPORT, showing->viewer, range);
	int64_t most = range.is_single ? SHOWN_WHOLE : SHOWN_IN_BRIEF;

	for (int turn = range.last; turn >= range.first; turn--) {
		json_t *shown = json_in(showing->arena, json_array());

		add_of_turn(showing, shown, sheets, turn, most);
		add_of_turn(showing, shown, reports, turn, most);
		if (!json_array_size(shown))
			continue;

		json_t *item = put_item(values, "turns");

		json_object_set_new(item, "number", json_integer(turn));
		json_object_set(item, "shown", shown);
		showing_put_words(
			showing, item, "title",
			MESSAGE(showing->arena, "web.turns.turn", ARG_NUMBER("turn", turn)));
	}
}

static void put_replaced_sheets(const struct showing *showing, json_t *values, int turn)
{
	struct documents sheets = table_documents(
		showing->table, (struct document_search){DOCUMENT_SHEET, DOCUMENT_REPLACED,
							 showing->viewer, turn, turn});
	json_t *shown = json_array();

	add_of_turn(showing, shown, sheets, turn, 0);
	json_object_set_new(values, "replaced", shown);
	put_flag(values, "has_replaced", sheets.count);
}

static void put_links(struct arena *arena, json_t *values, struct turn_range range, int latest)
{
	const char *name = range.is_single ? "turn" : "through";
	int later = MIN(latest, range.last + (range.is_single ? 1 : TURNS_PER_PAGE));

	/* A list of several turns reaches turn 0, if there is one. */
	if (range.first > 1)
		put_text(values, "earlier", text_format(arena, "%s=%d", name, range.first - 1));
	if (range.last < latest)
		put_text(values, "later", text_format(arena, "%s=%d", name, later));
	json_object_set_new(values, "latest", json_integer(latest));
}

struct response show_past_turns(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	struct turn_range range;

	if (!table_is_adjudicated(table) || !turn_range_read(exchange, TURNS_PER_PAGE, &range))
		return respond_not_found(exchange);

	struct showing showing = showing_for(exchange);
	json_t *values = page_values(arena, MESSAGE(arena, viewer_is_seat(showing.viewer)
								   ? "web.turns.title"
								   : "web.turns.reports"));

	put_text(values, "game_name", table->row.name);
	put_text(values, "path",
		 text_format(arena, "%s/games/%s", exchange->frame.root, table->row.name));
	put_text(values, "part", part_word(exchange->member->role));
	put_flag(values, "is_single", range.is_single);
	put_turns(&showing, values, range);
	if (range.is_single && viewer_is_seat(showing.viewer))
		put_replaced_sheets(&showing, values, range.last);
	put_links(arena, values, range, table->phase_info.turn);
	return respond_page(exchange, MHD_HTTP_OK, "web/documents/turns.html", values);
}
