#include "web/game_page.h"

#include <inttypes.h>
#include <string.h>

#include "base/catalogue.h"
#include "render/wording.h"
#include "web/board.h"
#include "web/news.h"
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
				     MESSAGE(arena, "web.talk.seat",
					     ARG_TEXT("nick", game->nicks.items[i]),
					     ARG_NUMBER("seat", i + 1)),
				     picked);
	if (viewer_is_seat(game->viewer))
		put_listener(arena, values, "team", MESSAGE(arena, "web.talk.team"), picked);
	put_listener(arena, values, "gm", MESSAGE(arena, "web.talk.master"), picked);
}

bool game_page_put_answer(struct arena *arena, json_t *values, const struct game_page *page)
{
	json_t *answer = letter_wording(arena, page->answer);

	if (!answer)
		return false;
	put_text(answer, "verdict", page->verdict);
	put_words(arena, answer, "outcome",
		  MESSAGE(arena, text_format(arena, "web.verdict.%s", page->verdict)));
	put_flag(answer, "is_repeat", page->is_repeat);
	put_flag(answer, "has_list", page->answer->list.count + page->answer->news.count > 0);
	put_flag(answer, "has_footnotes", page->answer->footnotes.count > 0);
	put_flag(answer, "has_unread", page->answer->unread.count > 0);
	json_object_set(values, "answer", answer);
	return true;
}

static json_t *first_line(const json_t *passages, size_t index)
{
	return json_array_get(json_object_get(json_array_get(passages, index), "lines"), 0);
}

/* A mail opens with the title, which a page has as its heading, and teaches how to reply to it. */
static void drop_what_is_for_mail(struct arena *arena, json_t *letter, const char *kind)
{
	const char *title = text_format(arena, "%s. ", json_text_at(letter, "title"));
	const struct game_views *views = game_views_find(kind);
	const char *replying = message_words(
		arena,
		MESSAGE(arena, views && views->in_turns ? "primer.moving" : "primer.replying"),
		NULL);
	json_t *primer = json_object_get(letter, "primer");
	json_t *opening = first_line(json_object_get(letter, "headline"), 0);
	size_t last = json_array_size(primer) - 1;

	if (opening && text_starts(json_text_at(opening, "text"), title))
		put_text(opening, "text", json_text_at(opening, "text") + strlen(title));
	if (text_equal(json_text_at(first_line(primer, last), "text"), replying))
		json_array_remove(primer, last);
}

static void put_step(struct arena *arena, json_t *values, const struct past_step *step)
{
	json_t *shown = json_pack("{s:I, s:I, s:b, s:b}", "number", (json_int_t)step->number,
				  "count", (json_int_t)step->count, "is_undone", step->is_undone,
				  "is_revealed", step->is_revealed);

	if (step->number > 1)
		json_object_set_new(shown, "earlier", json_integer(step->number - 1));
	if (step->number < step->count)
		json_object_set_new(shown, "later", json_integer(step->number + 1));
	put_words(arena, shown, "place",
		  MESSAGE(arena, "web.past.place", ARG_NUMBER("number", step->number),
			  ARG_NUMBER("count", step->count)));
	json_object_set_new(values, "step", shown);
}

static void put_box(json_t *values, const json_t *draft, const char *name, const char *phase_field)
{
	const char *phase = json_text_at(draft, phase_field);

	put_text(values, name, json_text_at(draft, name));
	put_text(values, phase_field, phase ? phase : json_text_at(values, "phase"));
}

static void put_forms(struct arena *arena, json_t *values, const struct game_page *page)
{
	const struct letter_game *game = &page->letter->game;
	const struct own_seat *seat = &page->seat;

	put_flag(values, "has_forms", true);
	put_flag(values, "amends_sheet", game_views_find(game->kind)->amends_sheet);
	put_flag(values, "may_order",
		 page->letter->shows_position && viewer_is_seat(game->viewer) && !game->is_over);
	put_flag(values, "has_lost_clicks", page->has_lost_clicks);
	json_object_set_new(values, "seat",
			    json_pack("{s:b, s:b, s:b, s:b}", "is_awaited", seat->is_awaited,
				      "is_holding", seat->is_holding, "is_absent", seat->is_absent,
				      "is_ready", seat->is_ready && !seat->is_holding));
	put_text(values, "stamp", game_page_stamp(arena, page->letter));
	put_words(arena, values, "pool", seat->pool);
	put_box(values, page->draft, "typed", "typed_phase");
	/* A pinned player's footnote says how to sign, and only the box takes what they signed. */
	put_flag(values, "opens_box",
		 *json_text_at(values, "typed") || page->letter->footnotes.count ||
			 text_equal(page->part, "master"));
	put_box(values, page->draft, "talk", "talk_phase");
	put_text(values, "public_key", json_text_at(page->draft, "public_key"));
	if (game->deadline && !game->is_over)
		json_object_set_new(values, "due", json_integer((json_int_t)game->deadline));
	if (text_equal(page->part, "player"))
		put_listeners(arena, values, game, json_text_at(page->draft, "to"));
}

const char *game_page_html(struct arena *arena, const struct game_page *page)
{
	static const char *const lists[] = {"primer", "secrets", "menus", "position", "past"};
	const struct letter_game *game = &page->letter->game;
	json_t *letter = letter_wording(arena, page->letter);
	json_t *values = json_in(arena, json_object());

	if (!letter || (page->answer && !game_page_put_answer(arena, values, page)))
		return NULL;
	drop_what_is_for_mail(arena, letter, game->kind);
	put_flag(values, "has_secret_choice",
		 order_form_prepare(arena, json_object_get(letter, "menus"), page->draft));
	json_object_set(values, "letter", letter);

	put_text(values, "page_title",
		 page->letter->shows_position ? json_text_at(letter, "subject") : game->name);
	put_text(values, "path", text_format(arena, "%s/games/%s", page->frame.root, game->name));
	put_text(values, "part", page->part);
	put_text(values, "kind", game->kind);
	put_text(values, "phase", text_format(arena, "%" PRId64, game->phase_id));
	put_flag(values, "shows_all", page->letter->shows_whole_past);
	put_flag(values, "has_begun", page->letter->shows_position);
	put_flag(values, "is_over", game->is_over);
	put_flag(values, text_format(arena, "is_%s", page->part), true);
	for (size_t i = 0; i < COUNT_OF(lists); i++)
		put_flag(values, text_format(arena, "has_%s", lists[i]),
			 json_array_size(json_object_get(letter, lists[i])) > 0);
	put_flag(values, "folds_secrets",
		 json_flag_at(values, "has_secrets") && !game->is_over && !page->step.is_revealed);
	news_put(arena, values, json_object_get(letter, "news"), page);
	if (page->step.number)
		put_step(arena, values, &page->step);
	else if (!page->only_looks)
		put_forms(arena, values, page);
	board_put(arena, values, page);
	put_flag(values, "has_evidence",
		 json_flag_at(values, "has_past") || json_object_get(values, "more_pictures"));
	return frame_fill(arena, &page->frame, "web/game.html", values);
}
