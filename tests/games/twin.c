/*
 * The twin test. Along seeded random games of every game in the registry, it changes only what a
 * viewer may not know, and compares all that the viewer is shown, byte for byte. Then it plants
 * leaks, to show that it would notice one.
 */
#include "games/shown.h"
#include "unit/unit.h"

#define TRIED_SHEETS 4

static void (*plant)(struct game_rules *rules);
static const struct game_rules *honest;
static const struct stop *latest_stop;
static struct findings {
	int twins, with_drafts;
	int told_apart, by_svg, by_png, by_drafts;
} found;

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

static const char *all_shown(const struct stop *stop, struct game_state *state, viewer_t viewer,
			     const struct strings sheets[TRIED_SHEETS])
{
	const struct table *table = lay_table(stop, state);
	struct buffer shown = {stop->arena};

	show_mail(&shown, table, viewer, (struct messages){0});
	if (!viewer_is_seat(viewer))
		return buffer_text(&shown);

	const struct game_views *views = table->game->views;
	struct stream whim = chance_stream(&stop->chance, "the twins' clicks and bot");

	buffer_add(&shown, voice_text(stop, table_view(table, viewer)));
	show_drafts(&shown, table, viewer, &whim);
	if (is_awaited(stop, viewer))
		buffer_add(&shown,
			   strings_join(stop->arena,
					views->bot(stop->arena, table_view(table, viewer), &whim),
					"; "));
	for (int i = 0; i < TRIED_SHEETS; i++)
		show_answer(&shown, stop, table, viewer, sheets[i]);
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

static void compare(const char *real, const char *twin)
{
	if (!real || !twin)
		return;
	if (!plant)
		assert_string_equal(real, twin);
	found.twins++;
	found.with_drafts += strstr(real, DRAFTS_MARK) != NULL;
	found.told_apart += !text_equal(real, twin);
	found.by_svg += first_digests_differ(real, twin, SVG_MARK);
	found.by_png += first_digests_differ(real, twin, PNG_MARK);
	found.by_drafts += first_digests_differ(real, twin, DRAFTS_MARK);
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
	/* Other seats' menus hold orders that only some may give, and so could probe secrets. */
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
	found = (struct findings){0};
	tour(games_a_size, visit);
	print_message("%d of %d twins told apart; %d had drafts\n", found.told_apart, found.twins,
		      found.with_drafts);
}

static void no_viewer_can_tell_twins_apart(void **state)
{
	(void)state;
	tour_with(NULL, 3);
	assert_true(found.twins > 100);
	assert_true(found.with_drafts > 10);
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
		assert_true(found.told_apart > 0);
	}
}

/* Everyone sees the position or the opening one, as a secret decides. */
static const struct game_view *flickering_view(struct arena *arena, const struct game_state *state,
					       viewer_t viewer)
{
	if (secret_bit(arena, state))
		state = honest->start(arena, latest_stop->setup, &latest_stop->chance,
				      &(struct events){0});
	return honest->view(arena, state, viewer);
}

static void draw_by_a_secret(struct game_rules *rules)
{
	rules->view = flickering_view;
}

static void a_leak_is_found_in_either_kind_of_picture_and_in_drafts(void **state)
{
	(void)state;
	tour_with(draw_by_a_secret, 1);
	assert_true(found.by_svg > 0);
	assert_true(found.by_png > 0);
	assert_true(found.by_drafts > 0);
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
