#include "web/game_page/game_page.h"

#include <inttypes.h>
#include <string.h>

#include "games/registry.h"
#include "i18n/format.h"
#include "render/wording.h"
#include "web/game_page/answer.h"
#include "web/game_page/board.h"
#include "web/game_page/order_form.h"

/* Sets our words apart from the speaker's, which end the sentence. */
static void put_byline(struct arena *arena, json_t *item, const struct message *talk)
{
	const struct argument *said = message_argument(talk, "text");
	json_t *line = json_array_get(json_object_get(item, "lines"), 0);
	const char *whole = json_text_at(line, "text");

	if (!said || !said->text || !whole)
		return;

	const char *opening = text_slice(arena, said->text, strcspn(said->text, "\n"));

	if (!text_ends(whole, opening))
		return;
	put_text(item, "byline", text_slice(arena, whole, strlen(whole) - strlen(opening)));
	put_text(line, "text", opening);
}

/*
 * Sorts the `news` of letter_wording into `open_news` and `private_news`. The second is for a page
 * that has `folds_secrets`, since even the length of private news can tell a role.
 */
static void put_news(struct arena *arena, json_t *values, const json_t *news,
		     const struct game_page *page)
{
	bool folds = json_flag_at(values, "folds_secrets");
	size_t index;
	json_t *passage;

	json_array_foreach (news, index, passage) {
		const char *id = page->letter->news.items[index]->id;
		bool is_private = page->private_news && page->private_news[index];
		json_t *item = put_item(values, folds && is_private ? "private_news" : "open_news");

		json_object_update(item, passage);
		put_flag(item, "is_talk", text_starts(id, "talk."));
		put_flag(item, "is_private", is_private);
		if (json_flag_at(item, "is_talk"))
			put_byline(arena, item, page->letter->news.items[index]);
	}
	put_flag(values, "news_is_cut", page->news_is_cut);
}

const char *game_page_stamp(struct arena *arena, const struct game_page *page)
{
	return stamp_of(arena,
			text_format(arena, "%s%s%s", letter_write(arena, page->letter),
				    page->chat ? json_text_at(page->chat, "stamp") : "",
				    page->documents ? json_text_at(page->documents, "stamp") : ""));
}

static json_t *first_line(const json_t *passages, size_t index)
{
	return json_array_get(json_object_get(json_array_get(passages, index), "lines"), 0);
}

/* A mail opens with the title, which a page has as its heading. */
static void drop_what_is_for_mail(struct arena *arena, json_t *letter)
{
	const char *title = text_format(arena, "%s. ", json_text_at(letter, "title"));
	json_t *opening = first_line(json_object_get(letter, "headline"), 0);

	if (opening && text_starts(json_text_at(opening, "text"), title))
		put_text(opening, "text", json_text_at(opening, "text") + strlen(title));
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

static void put_box(json_t *values, const json_t *draft)
{
	const char *phase = json_text_at(draft, "typed_phase");

	put_text(values, "typed", json_text_at(draft, "typed"));
	put_text(values, "typed_phase", phase ? phase : json_text_at(values, "phase"));
}

static void put_forms(struct arena *arena, json_t *values, const struct game_page *page)
{
	const struct letter_game *game = &page->letter->game;
	const struct own_seat *seat = &page->seat;

	put_flag(values, "has_forms", true);
	put_flag(values, "amends_sheet", letter_views(page->letter)->amends_sheet);
	put_flag(values, "may_order",
		 page->letter->shows_position && viewer_is_seat(game->viewer) && !game->is_over &&
			 !seat->is_waiting && !seat->is_out);
	put_flag(values, "has_lost_clicks", page->has_lost_clicks);
	put_flag(values, "has_part_of_sheet", seat->has_part_of_sheet);
	json_object_set_new(values, "seat",
			    json_pack("{s:b, s:b, s:b, s:b}", "is_awaited", seat->is_awaited,
				      "is_holding", seat->is_holding, "is_absent", seat->is_absent,
				      "is_ready", seat->is_ready && !seat->is_holding));
	put_text(values, "stamp", game_page_stamp(arena, page));
	put_words(arena, values, "pool", seat->pool);
	put_box(values, page->draft);
	/* A pinned player's footnote says how to sign, and only the box takes what they signed. */
	put_flag(values, "opens_box",
		 *json_text_at(values, "typed") || page->letter->footnotes.count ||
			 text_equal(page->part, "master"));
	json_object_set(values, "chat", page->chat);
	put_text(values, "last_request_id", json_text_at(page->draft, "last_request_id"));
	if (page->documents)
		json_object_set(values, "documents", page->documents);
	if (page->ranking)
		json_object_set(values, "ranking", page->ranking);
	put_text(values, "public_key", json_text_at(page->draft, "public_key"));
	if (game->deadline && !game->is_over)
		json_object_set_new(values, "due", json_integer((json_int_t)game->deadline));
}

/*
 * The menus show the orders that stand, so in a game with secrets they are then folded away with
 * them. A seat that is ready has that fold even with no orders, or its absence would tell.
 */
static void put_menus(struct arena *arena, json_t *values, const struct game_page *page)
{
	json_t *letter = json_object_get(values, "letter"),
	       *menus = json_object_get(letter, "menus");
	struct strings sheet =
		json_strings_at(arena, json_object_get(letter, "sheet"), "canonical");
	bool folds = json_flag_at(values, "folds_secrets");
	bool has_sent = sheet.count || (folds && page->seat.is_ready);
	const char *faulty =
		page->answer && page->answers_button ? answer_faulty_order(page->answer) : NULL;
	size_t index;
	json_t *menu;

	order_form_prepare(arena, menus, page->draft, sheet);
	put_flag(values, "has_sent", has_sent);
	put_flag(values, "opens_sheet", !folds);
	json_array_foreach (menus, index, menu) {
		bool is_secret = json_flag_at(menu, "is_secret");
		bool is_folded =
			has_sent && folds && !is_secret && !json_flag_at(menu, "is_public");
		bool is_faulty = faulty && strstr(json_text_at(menu, "chosen"), faulty);

		put_flag(menu, "is_faulty", is_faulty);
		/* Where orders amend the sheet, to choose none would not take one back. */
		put_flag(menu, "offers_none",
			 json_flag_at(menu, "is_extra") && !(json_flag_at(values, "amends_sheet") &&
							     *json_text_at(menu, "stood")));
		json_object_update(put_item(values, is_secret   ? "secret_menus"
						    : is_folded ? "sheet_menus"
								: "open_menus"),
				   menu);
		if (json_flag_at(menu, "is_changed") && (is_secret || is_folded))
			put_flag(values, is_secret ? "opens_secret_menus" : "opens_sheet", true);
		if (is_faulty)
			put_words(arena, values, "faulty_menu",
				  MESSAGE(arena, "web.answer.menu",
					  ARG_TEXT("title", json_text_at(menu, "title"))));
	}
}

const char *game_page_html(struct arena *arena, const struct game_page *page)
{
	static const char *const lists[] = {"primer", "secrets", "menus", "position", "past"};
	const struct letter_game *game = &page->letter->game;
	json_t *letter = letter_wording(arena, letter_views(page->letter), page->letter);
	json_t *values = json_in(arena, json_object());

	if (!letter || (page->answer && !game_page_put_answer(arena, values, page)))
		return NULL;
	drop_what_is_for_mail(arena, letter);
	json_object_set(values, "letter", letter);

	put_text(values, "page_title",
		 page->letter->shows_position ? json_text_at(letter, "subject") : game->name);
	put_text(values, "path", text_format(arena, "%s/games/%s", page->frame.root, game->name));
	put_text(values, "part", page->part);
	put_text(values, "kind", game->kind);
	put_text(values, "rules_path", game_rulebook_path(arena, game->kind, &game->options));
	put_text(values, "phase", text_format(arena, "%" PRId64, game->phase_id));
	put_flag(values, "shows_all", page->letter->shows_whole_past);
	put_flag(values, "has_begun", page->letter->shows_position);
	put_flag(values, "is_over", game->is_over);
	put_flag(values, "reveals_all", page->reveals_all);
	put_flag(values, text_format(arena, "is_%s", page->part), true);
	for (size_t i = 0; i < COUNT_OF(lists); i++)
		put_flag(values, text_format(arena, "has_%s", lists[i]),
			 json_array_size(json_object_get(letter, lists[i])) > 0);
	put_flag(values, "folds_secrets",
		 json_flag_at(values, "has_secrets") && !game->is_over && !page->step.is_revealed);
	put_news(arena, values, json_object_get(letter, "news"), page);
	if (page->step.number)
		put_step(arena, values, &page->step);
	else if (!page->only_looks)
		put_forms(arena, values, page);
	put_menus(arena, values, page);
	if (game->is_over)
		put_text(values, "ending",
			 json_text_at(first_line(json_object_get(letter, "headline"), 0), "text"));
	board_put(arena, values, page);
	put_flag(values, "has_evidence",
		 json_flag_at(values, "has_past") || json_object_get(values, "more_pictures"));
	return layout_fill(arena, &page->frame, "web/game.html", values);
}
