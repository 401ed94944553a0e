#include "web/board.h"

#include "base/catalogue.h"
#include "render/svg.h"
#include "render/template.h"

struct board {
	struct arena *arena;
	const struct game_page *page;
	const struct game_views *views;
	const struct game_view *view;
	struct reader reader;
};

static void put_message(const struct board *board, json_t *object, const char *name,
			const struct message *message)
{
	put_text(object, name, message_words(board->arena, message, &board->reader));
}

static void put_messages(const struct board *board, json_t *object, const char *list,
			 struct messages messages)
{
	FOR_EACH (message, messages)
		put_message(board, put_item(object, list), "text", *message);
}

static void put_picture(const struct board *board, json_t *object, const struct picture *picture,
			struct offered_spots offered)
{
	json_object_set_new(
		object, "svg",
		template_markup(svg_inline(board->arena, picture, &board->reader, offered)));
	put_message(board, object, "title", picture->title);
}

static json_t *draft_values(const struct board *board, const struct draft *draft)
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
			    ARG_ORDERS("orders", json_text_at(values, "orders"))));
	FOR_EACH (click, draft->next) {
		bool is_spot = draft->picture && picture_has_spot(draft->picture, click->name);
		json_t *item = put_item(values, is_spot ? "spots" : "buttons");

		put_text(item, "name", click->name);
		put_message(board, item, "label", click->label);
		put_flag(values, is_spot ? "has_spots" : "has_buttons", true);
	}
	return values;
}

static void put_pictures(const struct board *board, json_t *values, struct draft draft)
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

static void put_turn(const struct board *board, json_t *values)
{
	const struct letter_game *game = &board->page->letter->game;
	audience_t awaited = view_pace(board->views, board->view, game->seats).awaited;

	put_flag(values, "in_turns", true);
	if (awaited && !game->is_over)
		put_message(board, values, "turn",
			    MESSAGE(board->arena, "web.state.turn", ARG_SEATS("seats", awaited)));
}

void board_put(struct arena *arena, json_t *values, const struct game_page *page)
{
	const struct letter *letter = page->letter;
	const struct letter_game *game = &letter->game;
	struct game_setup setup = {game->seats, game->options};
	struct board board = {arena, page, game_views_find(game->kind),
			      .reader = {letter->zone, game->nicks, game->kind}};
	struct draft draft = {0};

	if (!letter->shows_position || !board.views)
		return;
	board.view = board.views->read(arena, &setup, game->viewer, &game->view);
	if (!board.view)
		return;
	if (board.views->in_turns)
		put_turn(&board, values);
	put_flag(values, "composes", board.views->compose != NULL);

	bool has_draft = board.views->compose && json_flag_at(values, "may_order") &&
			 board.views->compose(arena, board.view, page->clicks, &draft);

	if (has_draft)
		json_object_set_new(values, "draft", draft_values(&board, &draft));
	put_pictures(&board, values, has_draft ? draft : (struct draft){0});
}
