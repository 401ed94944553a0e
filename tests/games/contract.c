/* What game.h and view.h promise, held against every game along seeded random games. */
#include "base/assets.h"
#include "base/catalogue.h"
#include "games/orders.h"
#include "games/promises.h"
#include "unit/unit.h"

static void visit_snapshot(const struct stop *stop)
{
	struct game_state *copy = copy_state(stop, stop->state);

	assert_string_equal(state_text(stop, copy), state_text(stop, stop->state));
	assert_string_equal(
		worded_view(stop, stop->game->rules->view(stop->arena, copy, VIEWER_GM)),
		worded_view(stop, view_at(stop, VIEWER_GM)));
}

static void a_state_round_trips_through_facts(void **state)
{
	(void)state;
	tour(3, visit_snapshot);
}

static void visit_views(const struct stop *stop)
{
	const struct game_views *views = stop->game->views;
	seat_t worded = any_seat(stop);

	for (viewer_t viewer = BEFORE_ALL_VIEWERS; next_viewer(stop, &viewer);) {
		const struct game_view *view = view_at(stop, viewer);
		struct facts facts = views->facts(stop->arena, view);
		const struct game_view *copy =
			views->read(stop->arena, stop->setup, viewer, &facts);

		assert_non_null(copy);

		struct facts again = views->facts(stop->arena, copy);

		assert_string_equal(facts_write(stop->arena, &again),
				    facts_write(stop->arena, &facts));
		assert_string_equal(voice_text(stop, copy), voice_text(stop, view));
		assert_int_equal(view_pace(views, copy, stop->setup->seats).awaited,
				 pace_at(stop).awaited);
		if (viewer == worded || viewer == VIEWER_PUBLIC)
			assert_string_equal(worded_view(stop, copy), worded_view(stop, view));
	}
}

static void a_view_round_trips_through_facts(void **state)
{
	(void)state;
	tour(2, visit_views);
}

static void assert_blind_menus_need_no_sight(const struct stop *stop)
{
	const struct game_views *views = stop->game->views;
	struct menus menus = {0};

	if (views->blind_menus)
		menus = views->blind_menus(stop->arena, view_at(stop, VIEWER_PUBLIC));
	FOR_EACH (menu, menus) {
		FOR_EACH (choice, menu->choices) {
			const struct order_word *word = order_word_find(
				views, text_words(stop->arena, choice->opening).items[0]);

			assert_true(word && word->giver == GIVER_ANY_MASTER);
		}
	}
}

static void visit_menus(const struct stop *stop)
{
	struct game_state *scratch = copy_state(stop, stop->state);
	bool over = stop->game->rules->is_over(stop->state);

	assert_int_equal(stop->game->views->menus(stop->arena, view_at(stop, VIEWER_GM)).count > 0,
			 !over && game_takes_masters_orders(stop->game));
	assert_int_equal(stop->game->views->menus(stop->arena, view_at(stop, VIEWER_PUBLIC)).count,
			 0);
	assert_blind_menus_need_no_sight(stop);
	for (viewer_t seat = VIEWER_PUBLIC; next_viewer(stop, &seat);) {
		struct menus menus = stop->game->views->menus(stop->arena, view_at(stop, seat));
		bool likely = false;

		FOR_EACH (menu, menus) {
			assert_true(menu->choices.count > 0);
			FOR_EACH (choice, menu->choices) {
				likely |= choice->likely;
				if (!is_taken(stop, &scratch, seat,
					      orders_split(stop->arena, choice->example)))
					fail_msg("the example \"%s\" is refused", choice->example);
			}
		}
		assert_int_equal(likely, menus.count > 0);
		assert_true(!over || !menus.count);
	}
}

static void every_example_in_a_menu_is_taken(void **state)
{
	(void)state;
	tour(1, visit_menus);
}

static void visit_bots(const struct stop *stop)
{
	struct game_state *scratch = copy_state(stop, stop->state);

	FOR_EACH_SEAT (seat, stop->setup->seats)
		if (is_awaited(stop, seat))
			assert_true(
				is_taken(stop, &scratch, seat,
					 stop->game->views->bot(stop->arena, view_at(stop, seat),
								stop->whim)));
}

static void every_sheet_of_a_bot_is_taken(void **state)
{
	(void)state;
	tour(3, visit_bots);
}

static void visit_wording(const struct stop *stop)
{
	FOR_EACH (event, stop->events) {
		assert_int_not_equal(event->audience, 0);
		assert_well_worded(stop, message_words(stop->arena, event->message, NULL));
	}
	assert_well_worded(stop, worded_view(stop, view_at(stop, any_seat(stop))));
	assert_well_worded(stop, worded_view(stop, view_at(stop, stream_below(stop->whim, 2)
									 ? VIEWER_GM
									 : VIEWER_PUBLIC)));
}

static void events_and_briefings_are_well_worded(void **state)
{
	(void)state;
	tour(3, visit_wording);
}

/* Clicks at random: each click that is offered must lead on, and each draft must be legal. */
static void visit_clicking(const struct stop *stop)
{
	const struct game_views *views = stop->game->views;
	struct game_state *scratch = copy_state(stop, stop->state);

	FOR_EACH_SEAT (seat, views->compose ? stop->setup->seats : 0) {
		struct strings clicks = {0};
		struct draft draft;

		for (int i = 0; i < 12 && is_awaited(stop, seat); i++) {
			assert_true(
				views->compose(stop->arena, view_at(stop, seat), clicks, &draft));
			assert_true(draft.next.count || draft.orders.count);
			assert_well_worded(stop, message_words(stop->arena, draft.prompt, NULL));
			assert_true(!draft.orders.count ||
				    is_taken(stop, &scratch, seat, draft.orders));
			if (!draft.next.count)
				break;
			PUSH(stop->arena, clicks,
			     draft.next.items[stream_below(stop->whim, draft.next.count)].name);
		}
		PUSH(stop->arena, clicks, "no-such-click");
		assert_false(views->compose(stop->arena, view_at(stop, seat), clicks, &draft));
	}
}

static void clicks_lead_to_legal_orders(void **state)
{
	(void)state;
	tour(1, visit_clicking);
}

static void every_game_introduces_itself(void **state)
{
	for (const struct game *const *game = games; *game; game++) {
		assert_true(catalogue_has((*game)->title));
		assert_true(catalogue_has((*game)->summary));
		assert_in_range((*game)->demo_seats, (*game)->min_seats, (*game)->max_seats);
		assert_non_null(asset_find(text_format(*state, "doc/games/%s.md", (*game)->id)));
		for (const struct option_spec *spec = (*game)->options; spec->name; spec++)
			assert_true(catalogue_has(spec->help));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_state_round_trips_through_facts),    UNIT(a_view_round_trips_through_facts),
		UNIT(every_example_in_a_menu_is_taken),     UNIT(every_sheet_of_a_bot_is_taken),
		UNIT(events_and_briefings_are_well_worded), UNIT(clicks_lead_to_legal_orders),
		UNIT(every_game_introduces_itself),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
