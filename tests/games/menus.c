/* A page's menus, held against every game that has sheets, along seeded random games. */
#include "games/random_play.h"
#include "unit/unit.h"

#include "games/kit/orders.h"
#include "i18n/format.h"
#include "render/wording.h"
#include "table/parse/sheet.h"
#include "web/game_page/answer.h"
#include "web/game_page/order_form.h"

static int sheets_seen, refusals_seen;

static struct letter letter_of(const struct played_position *position, seat_t seat,
			       const struct game_view *view)
{
	const struct game_setup *setup = position->setup;

	return (struct letter){
		.shows_position = true,
		.game = {"game", .kind = position->game->id, .title = position->game->title,
			 .rules_version = setup->rules_version, .seats = setup->seats,
			 .options = setup->options, .viewer = seat,
			 .view = position->game->views->facts(position->arena, view)}};
}

/* The orders that the menus show as chosen must be those that were sent from them. */
static void check_standing(const struct played_position *position, const struct letter *letter,
			   const struct game_view *view, struct strings sheet)
{
	struct arena *arena = position->arena;
	const struct game_views *views = position->game->views;
	json_t *menus = json_object_get(letter_wording(arena, views, letter), "menus"), *menu;
	struct strings shown = {0}, canonical;
	struct refusal refusal;
	size_t index;

	order_form_prepare(arena, menus, NULL, sheet);
	json_array_foreach (menus, index, menu) {
		struct strings orders = orders_read(arena, views, json_text_at(menu, "chosen"));

		FOR_EACH (order, orders)
			PUSH(arena, shown, *order);
	}

	bool is_same = views->check(arena, view, shown, &canonical, &refusal) &&
		       canonical.count == sheet.count;

	FOR_EACH (order, sheet)
		is_same = is_same && strings_contain(canonical, *order);
	if (!is_same)
		fail_msg("\"%s\" is shown as \"%s\"", strings_join(arena, sheet, "; "),
			 strings_join(arena, shown, "; "));
	sheets_seen++;
}

static void check_refusal(struct arena *arena, const struct message *reason)
{
	static const char *const of_typing[] = {"sheet", "Write",  "written",     " form ",
						"Add “", "send “", "legal order", "SEAT",
						"ROOM",  "such as"};
	struct game_page page = {.answer = &(struct letter){.paragraphs = {&reason, 1}},
				 .verdict = "refused",
				 .answers_button = true};
	json_t *values = json_in(arena, json_object());

	assert_true(game_page_put_answer(arena, values, &page));

	const char *words =
		json_write(arena, json_object_get(json_object_get(values, "answer"), "paragraphs"));

	assert_null(strstr(words, CATALOGUE_GAP));
	for (size_t i = 0; i < COUNT_OF(of_typing); i++)
		if (strstr(words, of_typing[i]))
			fail_msg("it speaks of typing: %s", words);
	refusals_seen++;
}

static void inspect(const struct played_position *position)
{
	struct arena *arena = position->arena;
	const struct game_views *views = position->game->views;
	seat_t seat = 1 + (seat_t)stream_below(position->bot_random, position->setup->seats);
	const struct game_view *view = position->game->rules->view(arena, position->state, seat);
	struct strings orders =
		random_orders(arena, views->menus(arena, view), position->bot_random);
	struct sheet_change change;

	/* The page leaves that out where there is more. */
	if (!orders.count || (orders.count > 1 && strings_contain(orders, EMPTY_SHEET)))
		return;

	const struct message *wrong =
		sheet_judge(arena, &(struct vocabulary){views}, view,
			    &(struct parsed_message){orders, orders, true}, &change);
	struct letter letter = letter_of(position, seat, view);

	if (wrong)
		check_refusal(arena, wrong);
	else
		check_standing(position, &letter, view, change.orders);
}

static void menus_show_what_was_sent_from_them_and_are_refused_in_their_terms(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		if (game->views->follow_clicks || game->views->is_adjudicated)
			continue;
		sheets_seen = 0;
		play_game_at_random(game, 2, inspect);
		assert_some(game, sheets_seen);
	}
	assert_true(refusals_seen > 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(menus_show_what_was_sent_from_them_and_are_refused_in_their_terms),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
