#include "web/game_page.h"

#include <inttypes.h>

#include "render/wording.h"
#include "web/order_form.h"

const char *game_page_stamp(struct arena *arena, const struct letter *letter)
{
	return stamp_of(arena, letter_write(arena, letter));
}

static void put_listener(struct arena *arena, json_t *values, const char *command,
			 const struct message *label, const char *picked)
{
	json_t *listener = put_item(values, "listeners");

	put_text(listener, "command", command);
	put_words(arena, listener, "label", label);
	put_flag(listener, "selected", text_equal(command, picked));
}

/* Everyone is offered the team, so that a glance at the page does not tell who has one. */
static void put_listeners(struct arena *arena, json_t *values, const struct letter_game *game,
			  const char *picked)
{
	put_listener(arena, values, "say", MESSAGE(arena, "web.talk.all"), picked);
	for (size_t i = 0; i < game->nicks.count && viewer_is_seat(game->viewer); i++)
		if ((seat_t)i + 1 != game->viewer)
			put_listener(arena, values, text_format(arena, "tell %zu", i + 1),
				     MESSAGE(arena, "web.talk.seat", ARG_TEXT("nick", game->nicks.items[i]),
					     ARG_NUMBER("seat", i + 1)),
				     picked);
	if (viewer_is_seat(game->viewer))
		put_listener(arena, values, "team", MESSAGE(arena, "web.talk.team"), picked);
	put_listener(arena, values, "gm", MESSAGE(arena, "web.talk.master"), picked);
}

static bool put_answer(struct arena *arena, json_t *values, const struct game_page *page)
{
	json_t *answer = letter_wording(arena, page->answer);

	if (!answer)
		return false;
	put_text(answer, "verdict", page->verdict);
	put_words(arena, answer, "outcome",
		  MESSAGE(arena, text_format(arena, "web.verdict.%s", page->verdict)));
	put_flag(answer, "is_repeat", page->is_repeat);
	put_flag(answer, "has_list", page->answer->list.count > 0);
	put_flag(answer, "has_unread", page->answer->unread.count > 0);
	json_object_set(values, "answer", answer);
	return true;
}

const char *game_page_html(struct arena *arena, const struct game_page *page)
{
	const struct letter_game *game = &page->letter->game;
	json_t *letter = letter_wording(arena, page->letter);
	json_t *values = json_in(arena, json_object());
	bool is_player = text_equal(page->part, "player");

	if (!letter || (page->answer && !put_answer(arena, values, page)))
		return NULL;
	if (game->is_over)
		json_object_del(letter, "menus");
	order_form_prepare(arena, json_object_get(letter, "menus"), page->draft);
	json_object_set(values, "letter", letter);

	put_text(values, "page_title", json_text_at(letter, "subject"));
	put_text(values, "path", text_format(arena, "%s/games/%s", page->frame.root, game->name));
	put_text(values, "part", page->part);
	put_text(values, "kind", game->kind);
	put_text(values, "phase", text_format(arena, "%" PRId64, game->phase_id));
	put_text(values, "stamp", game_page_stamp(arena, page->letter));
	put_flag(values, "shows_all", page->letter->shows_whole_past);
	put_flag(values, "is_over", game->is_over);
	put_flag(values, "is_player", is_player);
	put_flag(values, "has_secrets", json_array_size(json_object_get(letter, "secrets")));
	put_flag(values, "has_primer", json_array_size(json_object_get(letter, "primer")));
	put_flag(values, "has_menus", json_array_size(json_object_get(letter, "menus")));
	put_flag(values, "has_past", json_array_size(json_object_get(letter, "past")));
	put_text(values, "typed", json_text_at(page->draft, "typed"));
	put_text(values, "talk", json_text_at(page->draft, "talk"));
	if (is_player)
		put_listeners(arena, values, game, json_text_at(page->draft, "to"));
	return frame_fill(arena, &page->frame, "web/game.html", values);
}
