#include "web/game_page/board.h"

#include "games/registry.h"
#include "i18n/format.h"
#include "render/letter_view.h"
#include "render/picture/cutting.h"
#include "render/picture/svg.h"
#include "render/template.h"

struct page_board {
	struct arena *arena;
	const struct game_page *page;
	const struct game_views *views;
	const struct game_view *view;
	struct reader reader;
};

static void put_message(const struct page_board *board, json_t *object, const char *name,
			const struct message *message)
{
	put_text(object, name, message_words(board->arena, message, &board->reader));
}

static void put_messages(const struct page_board *board, json_t *object, const char *list,
			 struct messages messages)
{
	FOR_EACH (message, messages)
		put_message(board, put_item(object, list), "text", *message);
}

static void put_band(const struct page_board *board, json_t *object, const char *name,
		     const struct picture *band, struct offered_spots offered)
{
	json_object_set_new(
		object, name,
		band ? template_markup(svg_inline(board->arena, band, &board->reader, offered))
		     : json_false());
}

static bool has_secret_shapes(const struct picture *picture)
{
	FOR_EACH (shape, picture->shapes)
		if (shape->secrecy == SHOWN_WITH_SECRETS)
			return true;
	return false;
}

static void put_picture(const struct page_board *board, json_t *object,
			const struct picture *picture, struct offered_spots offered)
{
	struct bands bands = picture_bands(board->arena, picture);

	put_band(board, object, "above", bands.above, offered);
	put_band(board, object, "svg", bands.map, offered);
	put_band(board, object, "below", bands.below, offered);
	put_flag(object, "has_long_key", picture->map.has_long_key);
	put_flag(object, "has_secret_shapes", has_secret_shapes(picture));
	put_message(board, object, "title", picture->title);
}

static json_t *draft_values(const struct page_board *board, const struct draft *draft)
{
	struct arena *arena = board->arena;
	json_t *values = json_object();

	put_text(values, "clicks", strings_join(arena, board->page->clicks, " "));
	put_message(board, values, "prompt", draft->prompt);
	put_messages(board, values, "notes", draft->notes);
	put_messages(board, values, "warnings", draft->warnings);
	put_text(values, "orders", strings_join(arena, draft->orders, "; "));
	put_message(board, values, "shown_orders",
		    MESSAGE(arena, "web.draft.orders",
			    ARG_ORDERS("orders", view_mark_seats(arena, board->views, board->view,
								 board->reader.nicks,
								 json_text_at(values, "orders")))));
	FOR_EACH (click, draft->next) {
		bool is_spot = draft->picture && picture_has_spot(draft->picture, click->name);
		json_t *item = put_item(values, is_spot ? "spots" : "buttons");

		put_text(item, "name", click->name);
		put_message(board, item, "label", click->label);
		put_flag(values, is_spot ? "has_spots" : "has_buttons", true);
	}
	return values;
}

static void put_pictures(const struct page_board *board, json_t *values, struct draft draft)
{
	struct pictures pictures =
		view_pictures(board->arena, board->views, board->view,
			      board->page->letter->shows_whole_past ? DEPTH_WHOLE : DEPTH_RECENT);
	struct offered_spots offered = {0};

	FOR_EACH (click, draft.next)
		PUSH(board->arena, offered, (struct offered_spot){click->name});
	if (draft.picture || pictures.count) {
		json_object_set_new(values, "picture", json_object());
		put_picture(board, json_object_get(values, "picture"),
			    draft.picture ? draft.picture : pictures.items[0], offered);
	}
	for (size_t i = 1; i < pictures.count; i++)
		put_picture(board, put_item(values, "more_pictures"), pictures.items[i],
			    (struct offered_spots){0});
}

/* A picture marks the moves that led to it, so it is the one after the phase that shows them. */
static void put_outcome(const struct page_board *board, json_t *values)
{
	struct letter after = *board->page->letter;

	after.game.view = board->page->step.outcome;

	const struct game_view *view = letter_read_view(board->arena, board->views, &after);
	struct pictures pictures =
		view ? view_pictures(board->arena, board->views, view, DEPTH_RECENT)
		     : (struct pictures){0};

	if (!pictures.count)
		return;
	json_object_set(values, "opening_picture", json_object_get(values, "picture"));
	json_object_set_new(values, "picture", json_object());
	put_picture(board, json_object_get(values, "picture"), pictures.items[0],
		    (struct offered_spots){0});
}

static void put_turn(const struct page_board *board, json_t *values)
{
	const struct letter_game *game = &board->page->letter->game;
	audience_t awaited = view_phase_info(board->views, board->view, game->seats).awaited;

	put_flag(values, "in_turns", true);
	if (!audience_is_empty(awaited) && !game->is_over)
		put_message(board, values, "turn",
			    MESSAGE(board->arena, "web.state.turn", ARG_SEATS("seats", awaited)));
}

void board_put(struct arena *arena, json_t *values, const struct game_page *page)
{
	const struct letter *letter = page->letter;
	struct page_board board = {arena, page, letter_views(letter),
				   .reader = letter_reader(letter)};
	struct draft draft = {0};

	if (!letter->shows_position)
		return;
	board.view = letter_read_view(arena, board.views, letter);
	if (!board.view)
		return;
	if (board.views->in_turns)
		put_turn(&board, values);
	put_flag(values, "composes", board.views->follow_clicks != NULL);

	bool has_draft = board.views->follow_clicks && json_flag_at(values, "may_order") &&
			 board.views->follow_clicks(arena, board.view, page->clicks, &draft);

	if (has_draft)
		json_object_set_new(values, "draft", draft_values(&board, &draft));
	put_pictures(&board, values, has_draft ? draft : (struct draft){0});
	if (page->step.outcome.count)
		put_outcome(&board, values);
}
