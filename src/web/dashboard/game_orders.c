#include "web/dashboard/game_orders.h"

#include <glib.h>

#include "games/api/free_text.h"
#include "table/core/masters.h"
#include "table/parse/typed.h"
#include "web/dashboard/common.h"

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
	dashboard_put_words(exchange, blank, "label", field->label);
	put_flag(blank, "is_required", true);
	put_flag(blank, field->is_text ? "is_area" : "is_select", true);
	/* Nothing is picked beforehand, so that a slip cannot reach the first. */
	put_option(blank, "", NOTHING_PICKED, NULL);
	FOR_EACH (value, field->values)
		put_option(blank, value->words,
			   value->label ? dashboard_words(exchange->table, exchange->member,
							  value->label)
					: value->words,
			   json_text_at(draft, name));
}

static void put_choice(const struct exchange *exchange, json_t *group, const struct choice *choice,
		       const json_t *draft)
{
	const struct order_word *word = order_word_find(
		exchange->table->game->views, typed_first_word(exchange->arena, choice->opening));
	char *id = text_format(exchange->arena, "order-%s", choice->opening);
	json_t *form = put_item(group, "controls");
	bool is_drafted = text_equal(json_text_at(draft, "opening"), choice->opening);

	put_text(form, "command", g_strdelimit(id, " ", '-'));
	put_text(form, "opening", choice->opening);
	put_flag(form, "is_refilled", is_drafted);
	put_flag(form, "is_grave", word->is_grave);
	/* Blanks such as "Player" mean nothing until it is said what they are for. */
	dashboard_put_words(exchange, form, "purpose", choice->fields.count ? choice->label : NULL);
	dashboard_put_words(exchange, form, "button",
			    choice->fields.count ? MESSAGE(exchange->arena, "dashboard.box.send")
						 : choice->label);
	for (size_t i = 0; i < choice->fields.count; i++)
		put_field(exchange, form, &choice->fields.items[i], i, is_drafted ? draft : NULL);
}

static struct menus menus_of(const struct table *table, const struct member *master)
{
	const struct game_views *views = table->game->views;

	if (table->row.stage != STAGE_RUNNING || !game_takes_masters_orders(table->game))
		return (struct menus){0};
	if (!table_is_blind(table, master))
		return views->menus(table->arena, table_view(table, VIEWER_GM));
	if (!views->blind_menus || !audience_is_public(master_audience(table, master)))
		return (struct menus){0};
	return views->blind_menus(table->arena, table_view(table, VIEWER_PUBLIC));
}

void game_orders_put(const struct exchange *exchange, json_t *values, const json_t *draft)
{
	struct menus menus = menus_of(exchange->table, exchange->member);

	FOR_EACH (menu, menus) {
		json_t *group = put_item(values, "groups");

		put_text(group, "group_id",
			 text_format(exchange->arena, "game-orders-%d", (int)(menu - menus.items)));
		dashboard_put_words(exchange, group, "title", menu->title);
		put_flag(group, "is_open", !table_is_blind(exchange->table, exchange->member));
		FOR_EACH (choice, menu->choices)
			put_choice(exchange, group, choice, draft);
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

	struct strings words = text_words(arena, buffer_text(&order));
	const struct order_word *word =
		words.count ? order_word_find(exchange->table->game->views, words.items[0]) : NULL;

	/* On one line, so that no part of the text can be taken for a command. */
	return text_format(arena, "%s%s%s", strings_join(arena, words, " "), *text ? ": " : "",
			   word && word->has_paragraphs
				   ? free_text_in_one_line(arena, text)
				   : strings_join(arena, text_words(arena, text), " "));
}
