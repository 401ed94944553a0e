/* The page on which a game master enters or corrects a seat's orders. */
#include "table/commands/seat_orders.h"

#include "games/registry.h"
#include "render/wording.h"
#include "table/documents/documents.h"
#include "table/letters/letters.h"
#include "web/dashboard/common.h"
#include "web/dashboard/overview.h"
#include "web/game_page/order_form.h"
#include "web/pages/form_submit.h"

#define TEMPLATE "web/dashboard/orders.html"

/* NULL unless the query names a seat whose secrets the master may see. */
static const struct member *player_asked_for(const struct exchange *exchange)
{
	const struct table *table = exchange->table;
	const char *word = exchange_query(exchange, "seat");
	int64_t seat;

	if (!word || !table->state || table_is_blind(table, exchange->member) ||
	    !text_number(word, 1, table->row.seats, &seat))
		return NULL;
	return table_seat(table, (seat_t)seat);
}

static void put_sheet(const struct exchange *exchange, json_t *values, const struct member *player)
{
	const struct table *table = exchange->table;
	const struct document *sheet =
		table_document(table, DOCUMENT_SHEET, player->seat, table->phase_info.turn);

	put_flag(values, "is_adjudicated", true);
	put_text(values, "typed", sheet ? document_text(table, exchange->arena, sheet) : NULL);
	put_file_input(values, "files");
}

static void put_menus(const struct exchange *exchange, json_t *values, const struct member *player,
		      const json_t *draft)
{
	const struct table *table = exchange->table;
	struct letter *letter = letter_for(table, exchange->member, LETTER_TURN);

	letter->game.viewer = player->seat;
	letter_add_position(letter, table);
	letter_add_sheet(letter, table);

	json_t *seen = letter_wording(exchange->arena, letter_views(letter), letter);
	json_t *menus = json_object_get(seen, "menus"), *menu;
	size_t index;

	order_form_prepare(exchange->arena, menus, draft, table_sheet(table, player->seat));
	/* Each can be left out again, in favour of the box. */
	json_array_foreach (menus, index, menu)
		put_flag(menu, "offers_none", true);
	json_object_set(values, "seen", seen);
	put_flag(values, "in_turns", table_is_in_turns(table));
	put_flag(values, "amends_sheet", table->game->views->amends_sheet);
}

/* `draft` is a form that was refused, or NULL. */
static json_t *page_for(const struct exchange *exchange, const struct member *player,
			const json_t *draft)
{
	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	json_t *values = dashboard_values(exchange, "orders");
	const struct message *title =
		MESSAGE(arena, "dashboard.seat-orders.title", ARG_SEAT("seat", player->seat));
	const struct message *barred =
		table->row.stage == STAGE_OVER ? MESSAGE(arena, "refusal.over")
		: table->row.awaits_review     ? MESSAGE(arena, "restore.send-again")
					       : seat_orders_barred(table, player);

	dashboard_put_words(exchange, values, "page_title", title);
	dashboard_put_words(exchange, values, "barred", barred);
	put_count(values, "seat_number", player->seat);
	put_flag(values, "is_discreet", table->phase_info.discreet);
	if (!barred && table_is_adjudicated(table))
		put_sheet(exchange, values, player);
	else if (!barred)
		put_menus(exchange, values, player, draft);
	if (draft)
		put_text(values, "typed", json_text_at(draft, "typed"));
	return values;
}

struct response show_seat_orders(struct exchange *exchange)
{
	const struct member *player = player_asked_for(exchange);

	return player ? respond_page(exchange, MHD_HTTP_OK, TEMPLATE,
				     page_for(exchange, player, NULL))
		      : respond_not_found(exchange);
}

struct response take_seat_orders(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct member *player = player_asked_for(exchange);
	struct request request = request_of_member(exchange);

	if (!player)
		return respond_not_found(exchange);
	if (!*exchange_field(exchange, "request_id") ||
	    !text_number(exchange_field(exchange, "phase"), 0, INT64_MAX, &request.phase_id))
		return respond_incomplete(exchange);

	const char *typed = exchange_field(exchange, "typed");
	bool has_typed = *text_trim(arena, typed);
	/* Menus that only show what stands give way to the box. */
	const char *picked = has_typed && !order_form_is_changed(arena, exchange->form)
				     ? ""
				     : order_form_read(arena, exchange->form,
						       exchange->table->game->views->amends_sheet);

	request.attachments = upload_files(exchange->upload, "files");
	request.text = text_format(arena, SEAT_ORDERS_COMMAND " %d:\n%s%s%s", player->seat, picked,
				   *picked && has_typed ? "\n" : "", typed);

	struct submission done = send_form(exchange, &request, NULL);

	if (verdict_status(done.answer.verdict) < MHD_HTTP_BAD_REQUEST)
		return respond_with_answer(exchange, &done, OVERVIEW_TEMPLATE,
					   overview_values(exchange, NULL));
	/* A refusal has had the game loaded afresh. */
	return respond_with_answer(exchange, &done, TEMPLATE,
				   page_for(exchange, player_asked_for(exchange), exchange->form));
}
