#include "games/shown.h"

#include "games/registry.h"
#include "i18n/format.h"
#include "mail/out/body.h"
#include "render/letter_json.h"
#include "render/picture/svg.h"
#include "render/wording.h"
#include "table/parse/sheet.h"
#include "unit/unit.h"
#include "web/game_page/game_page.h"

#define MOST_CLICKS 6

static void add_page(struct buffer *shown, const struct letter *letter)
{
	struct game_page page = {letter,
				 {"", "reader@example.test", "token", "request"},
				 viewer_is_seat(letter->game.viewer) ? "player" : "watcher"};
	const char *html = game_page_html(shown->arena, &page);

	assert_non_null(html);
	assert_null(strstr(html, CATALOGUE_GAP));
	buffer_add(shown, html);
}

static void add_json(struct buffer *shown, const struct table *table, const struct letter *letter)
{
	struct arena *arena = shown->arena;
	const json_t *view =
		letter_view_json(arena, letter_views(letter), letter, table_awaited(table));

	assert_true(json_object_size(json_object_get(view, "facts")) > 0);
	buffer_add(shown, json_write(arena, view));
	buffer_add(shown,
		   json_write(arena, letter_answer_json(arena, letter_views(letter), letter)));
}

static void add_digest(struct buffer *shown, const char *mark, const void *bytes, size_t size)
{
	uint8_t digest[crypto_generichash_BYTES];

	crypto_generichash(digest, sizeof digest, bytes, size, NULL, 0);
	buffer_format(shown, "%s%s\n", mark, text_hex(shown->arena, digest, sizeof digest));
}

/* The PNGs that the mail carries, and every picture as SVG, spots and all. */
static void add_pictures(struct buffer *shown, const struct table *table, viewer_t viewer,
			 const struct body *body)
{
	struct arena *arena = shown->arena;
	struct reader reader = {.nicks = table_nicks(table, NULL)};
	struct pictures pictures =
		view_pictures(arena, table->game->views, table_view(table, viewer), DEPTH_WHOLE);

	assert_int_equal(body->images.count > 0, pictures.count > 0);
	FOR_EACH (image, body->images)
		add_digest(shown, PNG_MARK, image->png.bytes, image->png.size);
	FOR_EACH (picture, pictures) {
		const char *svg = svg_inline(arena, *picture, &reader, (struct offered_spots){0});

		add_digest(shown, SVG_MARK, svg, strlen(svg));
	}
}

void show_mail(struct buffer *shown, const struct table *table, viewer_t viewer,
	       struct messages news)
{
	struct arena *arena = table->arena;
	struct letter *written = letter_for(table, table_member(table, viewer + 1), LETTER_TURN),
		      letter;
	struct body body;

	written->teaches = written->shows_whole_past = true;
	written->news = news;
	letter_add_position(written, table);
	letter_add_sheet(written, table);

	const char *stored = letter_write(arena, written);

	assert_true(letter_read(arena, stored, &letter));
	assert_true(
		body_write(arena, &letter, &(struct way_back){"turns@example.test", "key"}, &body));
	assert_null(strstr(body.text, CATALOGUE_GAP));
	buffer_format(shown, "%s\n%s\n%s\n%s\n%s\n", stored,
		      json_write(arena, letter_wording(arena, letter_views(&letter), &letter)),
		      body.subject, body.text, body.html);
	add_pictures(shown, table, viewer, &body);
	add_json(shown, table, &letter);
	add_page(shown, &letter);
}

void show_answer(struct buffer *shown, const struct played_position *position,
		 const struct table *table, seat_t seat, struct strings orders)
{
	struct arena *arena = table->arena;
	struct vocabulary vocabulary = {table->game->views, table_nicks(table, NULL)};
	struct parsed_message parsed = {orders, orders, true};
	struct sheet_change change;
	struct refusal refusal = {0};

	if (!orders.count)
		return;

	const struct message *wrong =
		sheet_judge(arena, &vocabulary, table_view(table, seat), &parsed, &change);
	bool taken =
		table->game->rules->apply(arena, copy_state(position, table->state), seat, orders,
					  &position->chance, &(struct events){0}, &refusal);

	buffer_format(shown, "%s\n%s\n%s\n", message_words(arena, wrong, NULL),
		      wrong ? "" : strings_join(arena, change.dropped, "; "),
		      taken ? "taken" : message_words(arena, refusal.reason, NULL));
}

static void add_draft(struct buffer *drafts, const struct table *table, const struct draft *draft)
{
	struct arena *arena = drafts->arena;
	struct reader reader = {.nicks = table_nicks(table, NULL)};

	buffer_format(drafts, "%s\n%s\n", message_words(arena, draft->prompt, &reader),
		      strings_join(arena, draft->orders, "; "));
	FOR_EACH (note, draft->notes)
		buffer_format(drafts, "note %s\n", message_words(arena, *note, &reader));
	FOR_EACH (warning, draft->warnings)
		buffer_format(drafts, "warning %s\n", message_words(arena, *warning, &reader));
	FOR_EACH (click, draft->next)
		buffer_format(drafts, "%s %s\n", click->name,
			      message_words(arena, click->label, &reader));
	buffer_add(drafts, svg_inline(arena, draft->picture, &reader, (struct offered_spots){0}));
}

void show_drafts(struct buffer *shown, const struct table *table, seat_t seat,
		 struct stream *bot_random)
{
	const struct game_views *views = table->game->views;
	const struct game_view *view = table_view(table, seat);
	struct buffer drafts = {shown->arena};
	struct strings clicks = {0};
	struct draft draft;

	if (!views->follow_clicks || !views->follow_clicks(shown->arena, view, clicks, &draft))
		return;
	while (draft.next.count && clicks.count < MOST_CLICKS) {
		PUSH(shown->arena, clicks,
		     draft.next.items[stream_below(bot_random, draft.next.count)].name);
		assert_true(views->follow_clicks(shown->arena, view, clicks, &draft));
		add_draft(&drafts, table, &draft);
	}
	add_digest(shown, DRAFTS_MARK, buffer_text(&drafts), drafts.length);
}
