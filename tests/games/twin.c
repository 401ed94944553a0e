/*
 * The twin test. Along seeded random games of every game in the registry, it changes only what a
 * viewer may not know, and compares all that the viewer is shown, byte for byte. Then it plants
 * leaks in each game, to show that it would notice one.
 */
#include "games/shown.h"
#include "games/twin_states.h"
#include "unit/unit.h"

#define TRIED_SHEETS 4

static void (*plant)(struct game_rules *rules);
static const struct game_rules *honest;
static const struct played_position *latest_position;
static struct findings {
	int with_drafts, after_resolving;
	int told_apart, by_svg, by_png, by_drafts;
} found;

/* A table with no database: a player in each seat, and a spectator. */
static struct table *lay_table(const struct played_position *position, struct game_state *state)
{
	struct arena *arena = position->arena;
	const struct game *game = game_with(arena, position->game, plant);
	struct table *table = NEW(arena, struct table);

	honest = position->game->rules;
	latest_position = position;
	*table = (struct table){
		.arena = arena, .game = game, .setup = *position->setup, .state = state};
	table->row = (struct game_row){.uid = "uid",
				       .name = "twin",
				       .kind = game->id,
				       .clock = {.deadline = 1},
				       .stage = STAGE_RUNNING,
				       .seats = position->setup->seats};
	for (seat_t seat = 0; seat <= position->setup->seats; seat++) {
		struct member member = {.id = seat + 1,
					.role = seat ? ROLE_PLAYER : ROLE_WATCHER,
					.nick = text_format(arena, "nick%d", seat),
					.seat = seat};

		PUSH(arena, table->members, arena_copy(arena, &member, sizeof member));
	}
	return table;
}

static const char *all_shown(const struct played_position *position, struct game_state *state,
			     viewer_t viewer, const struct strings sheets[TRIED_SHEETS])
{
	const struct table *table = lay_table(position, state);
	struct buffer shown = {position->arena};

	show_mail(&shown, table, viewer, (struct messages){0});
	if (!viewer_is_seat(viewer))
		return buffer_text(&shown);

	const struct game_views *views = table->game->views;
	struct stream bot_random = chance_stream(&position->chance, "the twins' clicks and bot");

	buffer_add(&shown, talk_channels_text(position, table_view(table, viewer)));
	show_drafts(&shown, table, viewer, &bot_random);
	if (is_awaited(position, viewer))
		buffer_add(&shown, strings_join(position->arena,
						views->bot(position->arena,
							   table_view(table, viewer), &bot_random),
						"; "));
	for (int i = 0; i < TRIED_SHEETS; i++)
		show_answer(&shown, position, table, viewer, sheets[i]);
	return buffer_text(&shown);
}

/* Returns NULL if the game ends, since all is then revealed. */
static const char *next_turn_mail(const struct played_position *position, struct game_state *state,
				  viewer_t viewer)
{
	const struct table *table = lay_table(position, state);
	struct buffer shown = {position->arena};
	struct events events = {0};
	struct messages news = {0};

	table->game->rules->resolve(position->arena, state, &position->chance, &events);
	if (honest->is_over(state))
		return NULL;
	FOR_EACH (event, events)
		if (audience_meets(event->audience,
				   table_hearing(table, table_member(table, viewer + 1))))
			PUSH(position->arena, news, event->message);
	show_mail(&shown, table, viewer, news);
	return buffer_text(&shown);
}

static bool first_digests_differ(const char *real, const char *twin, const char *mark)
{
	real = strstr(real, mark);
	twin = strstr(twin, mark);
	return real && twin &&
	       strncmp(real, twin, strlen(mark) + (size_t)2 * crypto_generichash_BYTES) != 0;
}

/* Returns whether there were two to compare. */
static bool compare(const char *real, const char *twin)
{
	if (!real || !twin)
		return false;
	if (!plant)
		assert_string_equal(real, twin);
	found.with_drafts += strstr(real, DRAFTS_MARK) != NULL;
	found.told_apart += !text_equal(real, twin);
	found.by_svg += first_digests_differ(real, twin, SVG_MARK);
	found.by_png += first_digests_differ(real, twin, PNG_MARK);
	found.by_drafts += first_digests_differ(real, twin, DRAFTS_MARK);
	return true;
}

static void inspect_for(const struct played_position *position, viewer_t viewer)
{
	struct arena *arena = position->arena;
	const struct game *game = position->game;
	struct strings sheets[TRIED_SHEETS];

	/* Other seats' menus hold orders that only some may give, and so could probe secrets. */
	for (int i = 0; i < TRIED_SHEETS; i++) {
		seat_t author =
			1 + (seat_t)stream_below(position->bot_random, position->setup->seats);
		const struct game_view *view = game->rules->view(arena, position->state, author);

		sheets[i] =
			random_orders(arena, game->views->menus(arena, view), position->bot_random);
	}
	compare(all_shown(position, copy_state(position, position->state), viewer, sheets),
		all_shown(position, twin_of(position, viewer, REDEAL_ALL), viewer, sheets));
	if (phase_info_at(position).timing != UNTIMED)
		found.after_resolving += compare(
			next_turn_mail(position, copy_state(position, position->state), viewer),
			next_turn_mail(position, twin_of(position, viewer, REDEAL_QUIET), viewer));
}

/* In turns, only the seat that is to move has orders and drafts to compare. */
static void inspect(const struct played_position *position)
{
	viewer_t viewer = any_viewer(position);

	inspect_for(position, viewer);
	if (position->game->views->in_turns && !is_awaited(position, viewer))
		inspect_for(position, audience_first_seat(phase_info_at(position).awaited));
}

static void no_viewer_can_tell_twins_apart(void **state)
{
	(void)state;
	plant = NULL;
	FOR_EACH_GAME (game) {
		found = (struct findings){0};
		assert_played_with_twins(game, 2, inspect);
		if (!game->rules->redeal)
			continue;
		assert_some(game, found.after_resolving);
		if (game->views->follow_clicks)
			assert_some(game, found.with_drafts);
	}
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

	if (outcome == ORDERS_REFUSED && secret_bit(arena, honest, state))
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
	if (secret_bit(arena, honest, state))
		EVENTS_TELL(arena, events, AUDIENCE_ALL, "refusal.over");
}

static void tell_everyone_a_secret(struct game_rules *rules)
{
	rules->resolve = leaky_resolve;
}

static bool (*is_found)(const struct game *game);

static void search_for_leak(const struct played_position *position)
{
	if (position->game->rules->is_over(position->state))
		return;
	for (viewer_t viewer = 0; viewer <= position->setup->seats && !is_found(position->game);
	     viewer++)
		inspect_for(position, viewer);
}

static void assert_found(const struct game *game, void (*leak)(struct game_rules *rules),
			 bool (*condition)(const struct game *game))
{
	plant = leak;
	is_found = condition;
	found = (struct findings){0};
	play_game_at_random(game, 1, search_for_leak);
	if (!is_found(game))
		fail_msg("%s: a planted leak is not found", game->id);
}

static bool found_anywhere(const struct game *game)
{
	(void)game;
	return found.told_apart > 0;
}

static void planted_leaks_are_found(void **state)
{
	void (*const leaks[])(struct game_rules *) = {
		show_spectators_everything, word_refusals_by_a_secret, tell_everyone_a_secret};

	(void)state;
	/* Only a quiet twin shows the last, and a script may have none. */
	FOR_EACH_GAME (game)
		for (size_t i = 0; game->rules->redeal && i < COUNT_OF(leaks) - !!game->script; i++)
			assert_found(game, leaks[i], found_anywhere);
}

/* Everyone sees the position or the opening one, as a secret decides. */
static const struct game_view *flickering_view(struct arena *arena, const struct game_state *state,
					       viewer_t viewer)
{
	if (secret_bit(arena, honest, state))
		state = honest->start(arena, latest_position->setup, &latest_position->chance,
				      &(struct events){0});
	return honest->view(arena, state, viewer);
}

static void draw_by_a_secret(struct game_rules *rules)
{
	rules->view = flickering_view;
}

static bool found_in_all_that_is_drawn(const struct game *game)
{
	return found.told_apart && (!game->views->draw || (found.by_svg && found.by_png)) &&
	       (!game->views->follow_clicks || found.by_drafts);
}

static void a_leak_is_found_in_either_kind_of_picture_and_in_drafts(void **state)
{
	(void)state;
	FOR_EACH_GAME (game)
		if (game->rules->redeal)
			assert_found(game, draw_by_a_secret, found_in_all_that_is_drawn);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(no_viewer_can_tell_twins_apart),
		UNIT(planted_leaks_are_found),
		UNIT(a_leak_is_found_in_either_kind_of_picture_and_in_drafts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
