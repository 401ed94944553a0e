#include "web/dashboard/game_orders.h"

#include <glib.h>

#include "table/reading.h"
#include "web/dashboard/desk.h"

/* More than any choice has, and bounds the work on a form that is not ours. */
#define MAX_FIELDS 20

static void put_field(const struct exchange *exchange, json_t *form, const struct field *field,
		      size_t number, const json_t *draft)
{
	struct arena *arena = exchange->arena;
	const char *name = field->is_text ? "text" : text_format(arena, "part%zu", number);
	json_t *blank = put_item(form, "fields");

	put_text(blank, "id", text_format(arena, "%s-%s", json_text_at(form, "command"), name));
	put_text(blank, "name", name);
	put_text(blank, "value", json_text_at(draft, name));
	desk_put_words(exchange, blank, "label", field->label);
	put_flag(blank, "is_required", true);
	put_flag(blank, field->is_text ? "is_area" : "is_select", true);
	/* Nothing is picked beforehand, so that a slip cannot reach the first. */
	json_object_set_new(blank, "options", json_pack("[{s:s, s:s}]", "value", "", "label", "…"));
	FOR_EACH (value, field->values) {
		json_t *option = put_item(blank, "options");

		put_text(option, "value", value->words);
		put_text(option, "label", value->words);
		if (value->label)
			desk_put_words(exchange, option, "label", value->label);
		put_flag(option, "selected", text_equal(value->words, json_text_at(draft, name)));
	}
}

static void put_choice(const struct exchange *exchange, json_t *group, const struct choice *choice,
		       const struct order_word *word, const json_t *draft)
{
	char *id = text_format(exchange->arena, "order-%s", choice->opening);
	json_t *form = put_item(group, "controls");
	bool is_drafted = text_equal(json_text_at(draft, "opening"), choice->opening);

	put_text(form, "command", g_strdelimit(id, " ", '-'));
	put_text(form, "opening", choice->opening);
	put_flag(form, "is_grave", word->is_grave);
	desk_put_words(exchange, form, "button", choice->label);
	for (size_t i = 0; i < choice->fields.count; i++)
		put_field(exchange, form, &choice->fields.items[i], i, is_drafted ? draft : NULL);
}

void game_orders_put(const struct exchange *exchange, json_t *values, const json_t *draft)
{
	const struct table *table = exchange->table;
	const struct game_views *views = table->game->views;

	if (table->row.stage != STAGE_RUNNING || !game_takes_masters_orders(table->game))
		return;

	struct menus menus = views->menus(exchange->arena, table_view(table, VIEWER_GM));
	bool is_blind = table_is_blind(table, exchange->member);

	FOR_EACH (menu, menus) {
		json_t *group = put_item(values, "groups");

		desk_put_words(exchange, group, "title", menu->title);
		put_flag(group, "is_open", !is_blind);
		FOR_EACH (choice, menu->choices) {
			const struct order_word *word = order_word_find(
				views, reading_first_word(exchange->arena, choice->opening));

			if (!is_blind || word->giver == GIVER_ANY_MASTER)
				put_choice(exchange, group, choice, word, draft);
		}
	}
}

const char *game_orders_read(const struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct buffer order = {arena};
	const char *text = exchange_field(exchange, "text");

	if (!*exchange_field(exchange, "opening"))
		return NULL;
	buffer_add(&order, exchange_field(exchange, "opening"));
	for (int i = 0; i < MAX_FIELDS; i++)
		buffer_format(&order, " %s",
			      exchange_field(exchange, text_format(arena, "part%d", i)));
	/* On one line, so that no part of the text can be taken for a command. */
	return strings_join(arena,
			    text_words(arena, text_format(arena, "%s%s %s",
							  text_trim(arena, buffer_text(&order)),
							  *text ? ":" : "", text)),
			    " ");
}
