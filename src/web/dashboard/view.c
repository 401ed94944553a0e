/* The game as any one viewer sees it. */
#include "games/registry.h"
#include "render/wording.h"
#include "table/core/masters.h"
#include "table/letters/letters.h"
#include "web/dashboard/common.h"
#include "web/game_page/board.h"

static void put_viewer(const struct exchange *exchange, json_t *values, viewer_t viewer,
		       viewer_t current)
{
	struct arena *arena = exchange->arena;

	if (!master_may_view(exchange->table, exchange->member, viewer))
		return;

	json_t *item = put_item(values, "viewers");

	put_flag(item, "is_current", viewer == current);
	if (viewer_is_seat(viewer)) {
		put_text(item, "word", text_format(arena, "%d", viewer));
		put_text(item, "label", dashboard_seat_label(exchange, viewer));
	} else {
		put_text(item, "word", viewer == VIEWER_GM ? "gm" : "public");
		put_words(arena, item, "label",
			  MESSAGE(arena, viewer == VIEWER_GM ? "dashboard.view.all"
							     : "dashboard.view.public"));
	}
}

/* Returns NULL if the query names no viewer whose view the master may have. */
static struct letter *letter_asked_for(const struct exchange *exchange)
{
	const struct table *table = exchange->table;
	const char *word = exchange_query(exchange, "seat");
	struct letter *letter = letter_for(table, exchange->member, LETTER_TURN);

	if (!table->state || (word && !viewer_read(word, table->row.seats, &letter->game.viewer)) ||
	    !master_may_view(table, exchange->member, letter->game.viewer))
		return NULL;
	letter->shows_whole_past = true;
	letter_add_position(letter, table);
	letter_add_sheet(letter, table);
	return letter;
}

struct response show_seat_view(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct letter *letter = letter_asked_for(exchange);
	json_t *values = dashboard_values(exchange, "view");

	if (!letter)
		return exchange->table->state ? respond_not_found(exchange)
					      : respond_page(exchange, MHD_HTTP_OK,
							     "web/dashboard/view.html", values);

	json_t *seen = letter_wording(arena, letter_views(letter), letter);

	if (!seen)
		return respond_broken();
	put_viewer(exchange, values, VIEWER_GM, letter->game.viewer);
	for (viewer_t viewer = VIEWER_PUBLIC; viewer <= exchange->table->row.seats; viewer++)
		put_viewer(exchange, values, viewer, letter->game.viewer);
	put_text(seen, "facts", facts_write(arena, &letter->game.view));
	put_flag(seen, "has_secrets", json_array_size(json_object_get(seen, "secrets")) > 0);
	put_flag(seen, "is_own",
		 viewer_is_seat(letter->game.viewer) &&
			 letter->game.viewer == master_own_seat(exchange->table, exchange->member));
	board_put(arena, seen, &(struct game_page){letter});
	json_object_set(values, "seen", seen);
	return respond_page(exchange, MHD_HTTP_OK, "web/dashboard/view.html", values);
}
