/*
 * The twin test. Along seeded random games of every game in the registry, it changes only what a
 * viewer may not know, and compares all that the viewer is shown, byte for byte. Then it plants
 * leaks, to show that it would notice one.
 */
#include "games/tour.h"
#include "unit/unit.h"

#include "base/catalogue.h"
#include "mail/out/body.h"
#include "render/letter_json.h"
#include "render/svg.h"
#include "render/wording.h"
#include "table/letters.h"
#include "table/sheet.h"
#include "web/game_page.h"

#define TRIED_SHEETS 4
#define SVG_MARK "\nthe SVG: "
#define PNG_MARK "\nthe PNG: "

static void (*plant)(struct game_rules *rules);
static const struct game_rules *honest;
static const struct stop *latest_stop;
static int twins, twins_told_apart, told_apart_by_svg, told_apart_by_png;

/* A table with no database: a player in each seat, and a spectator. */
static struct table *lay_table(const struct stop *stop, struct game_state *state)
{
	struct arena *arena = stop->arena;
	struct game *game = arena_copy(arena, stop->game, sizeof *game);
	struct game_rules *rules = arena_copy(arena, game->rules, sizeof *rules);
	struct table *table = NEW(arena, struct table);

	honest = game->rules;
	latest_stop = stop;
	game->rules = rules;
	if (plant)
		plant(rules);
	*table =
		(struct table){.arena = arena, .game = game, .setup = *stop->setup, .state = state};
	table->row = (struct game_row){.uid = "uid",
				       .name = "twin",
				       .kind = game->id,
				       .clock = {.deadline = 1},
				       .stage = STAGE_RUNNING,
				       .seats = stop->setup->seats};
	for (seat_t seat = 0; seat <= stop->setup->seats; seat++) {
		struct member member = {.id = seat + 1,
					.role = seat ? ROLE_PLAYER : ROLE_WATCHER,
					.nick = text_format(arena, "nick%d", seat),
					.seat = seat};

		PUSH(arena, table->members, arena_copy(arena, &member, sizeof member));
	}
	return table;
}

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
	const json_t *view = letter_view_json(arena, letter, table_awaited(table));

	assert_true(json_object_size(json_object_get(view, "facts")) > 0);
	buffer_add(shown, json_write(arena, view));
	buffer_add(shown, json_write(arena, letter_answer_json(arena, letter)));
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
	struct reader reader = {.nicks = table_nicks(table)};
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

/* The stored letter, which holds the view's facts; then its choices, its mail, JSON and page. */
static void add_mail(struct buffer *shown, const struct table *table, viewer_t viewer,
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
		      json_write(arena, letter_wording(arena, &letter)), body.subject, body.text,
		      body.html);
	add_pictures(shown, table, viewer, &body);
	add_json(shown, table, &letter);
	add_page(shown, &letter);
}

/* The refusal or the receipt that the platform gives, and the rules' own verdict. */
static void add_answer(struct buffer *shown, const struct stop *stop, const struct table *table,
		       seat_t seat, struct strings orders)
{
	struct arena *arena = table->arena;
	struct lexicon lexicon = {table->game->views, table_nicks(table)};
	struct reading reading = {orders, orders, true};
	struct sheet_change change;
	struct refusal refusal = {0};

	if (!orders.count)
		return;

	const struct message *wrong =
		sheet_judge(arena, &lexicon, table_view(table, seat), &reading, &change);
	bool taken = table->game->rules->apply(arena, copy_state(stop, table->state), seat, orders,
					       &stop->chance, &(struct events){0}, &refusal);

	buffer_format(shown, "%s\n%s\n%s\n", message_words(arena, wrong, NULL),
		      wrong ? "" : strings_join(arena, change.dropped, "; "),
		      taken ? "taken" : message_words(arena, refusal.reason, NULL));
}

static const char *all_shown(const struct stop *stop, struct game_state *state, viewer_t viewer,
			     const struct strings sheets[TRIED_SHEETS])
{
	const struct table *table = lay_table(stop, state);
	struct buffer shown = {stop->arena};

	add_mail(&shown, table, viewer, (struct messages){0});
	if (!viewer_is_seat(viewer))
		return buffer_text(&shown);

	const struct game_views *views = table->game->views;
	struct stream whim = chance_stream(&stop->chance, "the twins' bot");

	buffer_add(&shown, voice_text(stop, table_view(table, viewer)));
	if (is_awaited(stop, viewer))
		buffer_add(&shown,
			   strings_join(stop->arena,
					views->bot(stop->arena, table_view(table, viewer), &whim),
					"; "));
	for (int i = 0; i < TRIED_SHEETS; i++)
		add_answer(&shown, stop, table, viewer, sheets[i]);
	return buffer_text(&shown);
}

/* Returns NULL if the game ends, since all is then revealed. */
static const char *next_turn_mail(const struct stop *stop, struct game_state *state,
				  viewer_t viewer)
{
	const struct table *table = lay_table(stop, state);
	struct buffer shown = {stop->arena};
	struct events events = {0};
	struct messages news = {0};

	table->game->rules->resolve(stop->arena, state, &stop->chance, &events);
	if (honest->is_over(state))
		return NULL;
	FOR_EACH (event, events)
		if (event->audience & table_hearing(table, table_member(table, viewer + 1)))
			PUSH(stop->arena, news, event->message);
	add_mail(&shown, table, viewer, news);
	return buffer_text(&shown);
}

static bool first_digests_differ(const char *real, const char *twin, const char *mark)
{
	real = strstr(real, mark);
	twin = strstr(twin, mark);
	return real && twin &&
	       strncmp(real, twin, strlen(mark) + (size_t)2 * crypto_generichash_BYTES) != 0;
}

static void compare(const char *real, const char *twin)
{
	if (!real || !twin)
		return;
	if (!plant)
		assert_string_equal(real, twin);
	twins++;
	twins_told_apart += !text_equal(real, twin);
	told_apart_by_svg += first_digests_differ(real, twin, SVG_MARK);
	told_apart_by_png += first_digests_differ(real, twin, PNG_MARK);
}

static struct game_state *twin_of(const struct stop *stop, viewer_t viewer, enum redeal what)
{
	struct game_state *twin = copy_state(stop, stop->state);

	stop->game->rules->redeal(stop->arena, twin, viewer, what, stop->whim);
	return twin;
}

static void visit(const struct stop *stop)
{
	struct arena *arena = stop->arena;
	const struct game *game = stop->game;
	viewer_t viewer = (viewer_t)stream_below(stop->whim, stop->setup->seats + 1);
	struct strings sheets[TRIED_SHEETS];

	if (game->rules->is_over(stop->state) || !game->rules->redeal)
		return;
	/* Other seats' menus hold the orders that only some may give, which could probe for
	 * secrets. */
	for (int i = 0; i < TRIED_SHEETS; i++) {
		seat_t author = 1 + (seat_t)stream_below(stop->whim, stop->setup->seats);
		const struct game_view *view = game->rules->view(arena, stop->state, author);

		sheets[i] = random_orders(arena, game->views->menus(arena, view), stop->whim);
	}
	compare(all_shown(stop, copy_state(stop, stop->state), viewer, sheets),
		all_shown(stop, twin_of(stop, viewer, REDEAL_ALL), viewer, sheets));
	if (pace_at(stop).timing != UNTIMED)
		compare(next_turn_mail(stop, copy_state(stop, stop->state), viewer),
			next_turn_mail(stop, twin_of(stop, viewer, REDEAL_QUIET), viewer));
}

static void tour_with(void (*leak)(struct game_rules *rules), int games_a_size)
{
	plant = leak;
	twins = twins_told_apart = told_apart_by_svg = told_apart_by_png = 0;
	tour(games_a_size, visit);
	print_message("%d of %d twins told apart\n", twins_told_apart, twins);
}

static void no_viewer_can_tell_twins_apart(void **state)
{
	(void)state;
	tour_with(NULL, 3);
	assert_true(twins > 100);
}

/* A single bit that depends on the secrets. */
static bool secret_bit(struct arena *arena, const struct game_state *state)
{
	struct facts facts = honest->write(arena, state);
	bool bit = false;

	for (const char *at = facts_write(arena, &facts); *at; at++)
		bit ^= *at & 1;
	return bit;
}

static const struct game_view *leaky_view(struct arena *arena, const struct game_state *state,
					  viewer_t viewer)
{
	return honest->view(arena, state, viewer == VIEWER_PUBLIC ? VIEWER_GM : viewer);
}

static void show_spectators_everything(struct game_rules *rules)
{
	rules->view = leaky_view;
}

static enum outcome leaky_apply(struct arena *arena, struct game_state *state, seat_t seat,
				struct strings orders, const struct chance *chance,
				struct events *events, struct refusal *refusal)
{
	enum outcome outcome = honest->apply(arena, state, seat, orders, chance, events, refusal);

	if (outcome == ORDERS_REFUSED && secret_bit(arena, state))
		refusal->reason = MESSAGE(arena, "refusal.over");
	return outcome;
}

static void word_refusals_by_a_secret(struct game_rules *rules)
{
	rules->apply = leaky_apply;
}

static void leaky_resolve(struct arena *arena, struct game_state *state,
			  const struct chance *chance, struct events *events)
{
	honest->resolve(arena, state, chance, events);
	FOR_EACH (event, *events)
		event->audience = AUDIENCE_ALL;
}

static void tell_everyone_every_event(struct game_rules *rules)
{
	rules->resolve = leaky_resolve;
}

static void planted_leaks_are_found(void **state)
{
	void (*const leaks[])(struct game_rules *) = {
		show_spectators_everything, word_refusals_by_a_secret, tell_everyone_every_event};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(leaks); i++) {
		tour_with(leaks[i], 1);
		assert_true(twins_told_apart > 0);
	}
}

/* Spectators see the position or the opening one, as a secret decides. */
static const struct game_view *flickering_view(struct arena *arena, const struct game_state *state,
					       viewer_t viewer)
{
	if (viewer == VIEWER_PUBLIC && secret_bit(arena, state))
		state = honest->start(arena, latest_stop->setup, &latest_stop->chance,
				      &(struct events){0});
	return honest->view(arena, state, viewer);
}

static void draw_by_a_secret(struct game_rules *rules)
{
	rules->view = flickering_view;
}

static void a_leak_is_found_in_either_kind_of_picture(void **state)
{
	(void)state;
	tour_with(draw_by_a_secret, 1);
	assert_true(told_apart_by_svg > 0);
	assert_true(told_apart_by_png > 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(no_viewer_can_tell_twins_apart),
		UNIT(planted_leaks_are_found),
		UNIT(a_leak_is_found_in_either_kind_of_picture),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
