/* What game.h and view.h promise, held against every game along seeded random games. */
#include "base/assets.h"
#include "games/kit/orders.h"
#include "games/promises.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "i18n/language.h"
#include "table/core/settings.h"
#include "unit/unit.h"

/* What the checks found to look at, in the game that is being played. */
static struct counts {
	int examples, blind_choices, bots_sheets, events, drafted_orders;
} seen;

static void inspect_snapshot(const struct played_position *position)
{
	struct game_state *copy = copy_state(position, position->state);

	assert_string_equal(state_text(position, copy), state_text(position, position->state));
	assert_string_equal(worded_view(position, position->game->rules->view(position->arena, copy,
									      VIEWER_GM)),
			    worded_view(position, view_at(position, VIEWER_GM)));
}

static void a_state_round_trips_through_facts(void **state)
{
	(void)state;
	play_at_random(3, inspect_snapshot);
}

static void inspect_views(const struct played_position *position)
{
	const struct game_views *views = position->game->views;
	seat_t worded = any_seat(position);

	for (viewer_t viewer = BEFORE_ALL_VIEWERS; next_viewer(position, &viewer);) {
		const struct game_view *view = view_at(position, viewer);
		struct facts facts = views->facts(position->arena, view);
		const struct game_view *copy =
			views->read(position->arena, position->setup, viewer, &facts);

		assert_non_null(copy);

		struct facts again = views->facts(position->arena, copy);

		assert_string_equal(facts_write(position->arena, &again),
				    facts_write(position->arena, &facts));
		assert_string_equal(talk_channels_text(position, copy),
				    talk_channels_text(position, view));
		assert_true(
			audience_equal(view_phase_info(views, copy, position->setup->seats).awaited,
				       phase_info_at(position).awaited));
		if (viewer == worded || viewer == VIEWER_PUBLIC)
			assert_string_equal(worded_view(position, copy),
					    worded_view(position, view));
	}
}

static void a_view_round_trips_through_facts(void **state)
{
	(void)state;
	play_at_random(2, inspect_views);
}

static void assert_blind_menus_need_no_sight(const struct played_position *position)
{
	const struct game_views *views = position->game->views;
	struct menus menus = {0};

	if (views->blind_menus)
		menus = views->blind_menus(position->arena, view_at(position, VIEWER_PUBLIC));
	FOR_EACH (menu, menus) {
		FOR_EACH (choice, menu->choices) {
			const struct order_word *word = order_word_find(
				views, text_words(position->arena, choice->opening).items[0]);

			assert_true(word && word->giver == GIVER_ANY_MASTER);
			seen.blind_choices++;
		}
	}
}

static void inspect_menus(const struct played_position *position)
{
	struct game_state *scratch = copy_state(position, position->state);
	bool over = position->game->rules->is_over(position->state);

	assert_int_equal(
		position->game->views->menus(position->arena, view_at(position, VIEWER_GM)).count >
			0,
		!over && game_takes_masters_orders(position->game));
	assert_int_equal(
		position->game->views->menus(position->arena, view_at(position, VIEWER_PUBLIC))
			.count,
		0);
	assert_blind_menus_need_no_sight(position);
	for (viewer_t seat = VIEWER_PUBLIC; next_viewer(position, &seat);) {
		struct menus menus =
			position->game->views->menus(position->arena, view_at(position, seat));
		bool likely = false;

		FOR_EACH (menu, menus) {
			assert_true(menu->choices.count > 0);
			FOR_EACH (choice, menu->choices) {
				likely |= choice->likely;
				seen.examples++;
				if (!is_taken(position, &scratch, seat,
					      orders_split(position->arena, choice->example)))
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
	FOR_EACH_GAME (game) {
		seen = (struct counts){0};
		play_game_at_random(game, 1, inspect_menus);
		if (!game->views->is_adjudicated)
			assert_some(game, seen.examples);
		if (game->views->blind_menus)
			assert_some(game, seen.blind_choices);
	}
}

static void inspect_bots(const struct played_position *position)
{
	struct game_state *scratch = copy_state(position, position->state);

	FOR_EACH_SEAT (seat, position->setup->seats) {
		if (!is_awaited(position, seat))
			continue;
		seen.bots_sheets++;
		assert_true(is_taken(position, &scratch, seat,
				     position->game->views->bot(position->arena,
								view_at(position, seat),
								position->bot_random)));
	}
}

static void every_sheet_of_a_bot_is_taken(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		seen = (struct counts){0};
		play_game_at_random(game, 3, inspect_bots);
		assert_some(game, seen.bots_sheets);
	}
}

static void inspect_wording(const struct played_position *position)
{
	FOR_EACH (event, position->events) {
		seen.events++;
		assert_false(audience_is_empty(event->audience));
		assert_well_worded(position, message_words(position->arena, event->message, NULL));
	}
	assert_well_worded(position, worded_view(position, view_at(position, any_seat(position))));
	assert_well_worded(
		position,
		worded_view(position, view_at(position, stream_below(position->bot_random, 2)
								? VIEWER_GM
								: VIEWER_PUBLIC)));
}

static void events_and_briefings_are_well_worded(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		seen = (struct counts){0};
		play_game_at_random(game, 3, inspect_wording);
		if (!game->views->is_adjudicated)
			assert_some(game, seen.events);
	}
}

/* Clicks at random: each click that is offered must lead on, and each draft must be legal. */
static void inspect_clicking(const struct played_position *position)
{
	const struct game_views *views = position->game->views;
	struct game_state *scratch = copy_state(position, position->state);

	FOR_EACH_SEAT (seat, position->setup->seats) {
		struct strings clicks = {0};
		struct draft draft;

		for (int i = 0; i < 12 && is_awaited(position, seat); i++) {
			if (!views->follow_clicks(position->arena, view_at(position, seat), clicks,
						  &draft))
				fail_msg("seat %d cannot click \"%s\" in:\n%s", seat,
					 strings_join(position->arena, clicks, " "),
					 state_text(position, position->state));
			assert_true(draft.next.count || draft.orders.count);
			assert_well_worded(position,
					   message_words(position->arena, draft.prompt, NULL));
			assert_true(!draft.orders.count ||
				    is_taken(position, &scratch, seat, draft.orders));
			seen.drafted_orders += draft.orders.count > 0;
			if (!draft.next.count)
				break;
			PUSH(position->arena, clicks,
			     draft.next.items[stream_below(position->bot_random, draft.next.count)]
				     .name);
		}
		PUSH(position->arena, clicks, "no-such-click");
		assert_false(views->follow_clicks(position->arena, view_at(position, seat), clicks,
						  &draft));
	}
}

static void clicks_lead_to_legal_orders(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		if (!game->views->follow_clicks)
			continue;
		seen = (struct counts){0};
		play_game_at_random(game, 1, inspect_clicking);
		assert_some(game, seen.drafted_orders);
	}
}

static void assert_options_worded(struct arena *arena, const struct option_spec *table)
{
	for (const struct option_spec *spec = table; spec->name; spec++) {
		struct strings endings = text_words(arena, spec->words ? spec->words : "");

		assert_true(catalogue_has(spec->help));
		/* No form shows a fixed option. */
		if (spec->kind != OPTION_FIXED)
			PUSH(arena, endings, "label");
		if (spec->words && !spec->fallback)
			PUSH(arena, endings, "unset");
		FOR_EACH (ending, endings)
			if (!catalogue_has(text_format(arena, "%s.%s", spec->help, *ending)) &&
			    !language_find(*ending))
				fail_msg("%s.%s has no wording", spec->help, *ending);
	}
}

static void every_game_introduces_itself(void **state)
{
	for (const struct game *const *game = games_listed(); *game; game++) {
		/* A script has its edition after that. */
		assert_string_equal(text_split(*state, (*game)->views->game_id, '~').items[0],
				    (*game)->id);
		assert_true(catalogue_has((*game)->title));
		assert_true(catalogue_has((*game)->summary));
		assert_in_range((*game)->demo_seats, (*game)->min_seats, (*game)->max_seats);
		assert_non_null(asset_find(text_format(*state, "doc/games/%s.md", (*game)->id)));
		assert_options_worded(*state, (*game)->options);
	}
	assert_options_worded(*state, table_options);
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
