/*
 * In each game, `redeal` changes every kind of secret, and nothing that the viewer can see or hear.
 * Planted faults show that a game whose twins prove nothing would fail.
 */
#include "games/lastjump/lastjump.h"
#include "games/twin_states.h"
#include "unit/unit.h"

/* A fact's kind is the first word of its key. */
static struct kinds {
	struct arena *arena;
	struct strings hidden, changed;
} kinds;

static const struct game_rules *honest;

static struct game_state *sound_twin_of(const struct played_position *position, viewer_t viewer,
					enum redeal what)
{
	struct game_state *twin = twin_of(position, viewer, what);

	assert_string_equal(state_text(position, copy_state(position, twin)),
			    state_text(position, twin));
	assert_string_equal(view_text(position, twin, viewer),
			    view_text(position, position->state, viewer));
	return twin;
}

static struct facts facts_seen(const struct played_position *position,
			       const struct game_state *state, viewer_t viewer)
{
	return position->game->views->facts(
		position->arena, position->game->rules->view(position->arena, state, viewer));
}

/* Adds the kinds of the facts that `others` lacks, or has with another value. */
static void add_differing_kinds(struct strings *list, struct facts facts, struct facts others)
{
	FOR_EACH (fact, facts) {
		if (text_equal(fact->value, facts_get(&others, fact->key)))
			continue;

		const char *kind = text_slice(kinds.arena, fact->key, strcspn(fact->key, " "));

		if (!strings_contain(*list, kind))
			PUSH(kinds.arena, *list, kind);
	}
}

static void inspect_all(const struct played_position *position)
{
	viewer_t viewer = any_viewer(position);
	struct facts real = facts_seen(position, position->state, VIEWER_GM);
	struct facts twin =
		facts_seen(position, sound_twin_of(position, viewer, REDEAL_ALL), VIEWER_GM);

	add_differing_kinds(&kinds.hidden, real, facts_seen(position, position->state, viewer));
	add_differing_kinds(&kinds.changed, real, twin);
	add_differing_kinds(&kinds.changed, twin, real);
}

static bool is_exempt(const struct game *game, const char *kind)
{
	static const char *const exempt[][2] = {
		{"mafia", "cast"},     /* it follows from the set-up, which no state holds */
		{"mafia", "question"}, /* everyone has these two as ballots */
		{"mafia", "questions"},
	};

	for (size_t i = 0; i < COUNT_OF(exempt); i++)
		if (text_equal(game->id, exempt[i][0]) && text_equal(kind, exempt[i][1]))
			return true;
	return false;
}

/* The kinds of fact that were hidden from some viewer, and that no twin changed. */
static const char *kinds_never_changed(const struct game *game)
{
	struct strings missed = {0};

	FOR_EACH (kind, kinds.hidden)
		if (!strings_contain(kinds.changed, *kind) && !is_exempt(game, *kind))
			PUSH(kinds.arena, missed, *kind);
	return strings_join(kinds.arena, missed, " ");
}

static void a_redeal_changes_every_kind_of_secret_and_leaves_the_view(void **state)
{
	FOR_EACH_GAME (game) {
		kinds = (struct kinds){*state};
		assert_played_with_twins(game, 4, inspect_all);
		if (*kinds_never_changed(game))
			fail_msg("%s: its redeal never changes: %s", game->id,
				 kinds_never_changed(game));
	}
}

static const char *heard_on_resolving(const struct played_position *position,
				      struct game_state *state, viewer_t viewer)
{
	struct events events = {0};

	position->game->rules->resolve(position->arena, state, &position->chance, &events);
	return heard_text(position, events, viewer);
}

static int resolutions;

static void inspect_quiet(const struct played_position *position)
{
	const struct game_rules *rules = position->game->rules;

	for (int i = 0; i < 2 && phase_info_at(position).timing != UNTIMED; i++) {
		viewer_t viewer = any_viewer(position);
		struct game_state *real = copy_state(position, position->state);
		struct game_state *twin = sound_twin_of(position, viewer, REDEAL_QUIET);
		const char *heard = heard_on_resolving(position, real, viewer);
		const char *twin_heard = heard_on_resolving(position, twin, viewer);

		assert_int_equal(rules->is_over(twin), rules->is_over(real));
		if (rules->is_over(real))
			continue;
		assert_string_equal(twin_heard, heard);
		assert_string_equal(view_text(position, twin, viewer),
				    view_text(position, real, viewer));
		resolutions++;
	}
}

static void a_quiet_redeal_is_not_heard_when_the_phase_resolves(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		resolutions = 0;
		assert_played_with_twins(game, 4, inspect_quiet);
		if (game->rules->redeal)
			assert_some(game, resolutions);
	}
}

static void make_both_twins(const struct played_position *position)
{
	twin_of(position, VIEWER_PUBLIC, REDEAL_ALL);
	twin_of(position, VIEWER_PUBLIC, REDEAL_QUIET);
}

static void make_no_twin(const struct played_position *position)
{
	(void)position;
}

static void empty_redeal(struct arena *arena, struct game_state *state, viewer_t viewer,
			 enum redeal what, struct stream *stream)
{
	(void)arena, (void)state, (void)viewer, (void)what, (void)stream;
}

static void change_nothing(struct game_rules *rules)
{
	rules->redeal = empty_redeal;
}

static void redeal_unless_quiet(struct arena *arena, struct game_state *state, viewer_t viewer,
				enum redeal what, struct stream *stream)
{
	if (what != REDEAL_QUIET)
		honest->redeal(arena, state, viewer, what, stream);
}

static void change_nothing_quietly(struct game_rules *rules)
{
	rules->redeal = redeal_unless_quiet;
}

static void have_no_redeal(struct game_rules *rules)
{
	rules->redeal = NULL;
}

static void assert_fault(const struct game *game,
			 void (*inspect)(const struct played_position *position), const char *words)
{
	const char *fault = play_with_twins(game, 1, inspect);

	assert_contains(fault ? fault : "no fault", words);
}

static void a_game_whose_twins_prove_nothing_fails(void **state)
{
	FOR_EACH_GAME (game) {
		struct game *unplayed = game_with(*state, game, NULL);

		unplayed->id = "unplayed";
		assert_fault(unplayed, make_both_twins, "no line in game_setups.inc");
		honest = game->rules;
		if (!honest->redeal)
			continue;
		assert_fault(game, make_no_twin, "no twin");
		assert_fault(game_with(*state, game, have_no_redeal), make_both_twins, "no redeal");
		assert_fault(game_with(*state, game, change_nothing), make_both_twins,
			     "its redeal seldom");
		if (!game->script)
			assert_fault(game_with(*state, game, change_nothing_quietly),
				     make_both_twins, "its quiet redeal seldom");
	}
}

/* Cyborgs know the loyalties, so Last Jump's redeal leaves those alone for them. */
static void redeal_for_cyborgs(struct arena *arena, struct game_state *state, viewer_t viewer,
			       enum redeal what, struct stream *stream)
{
	if (viewer_is_seat(viewer) && text_equal(honest->side(state, viewer), "cyborg"))
		honest->redeal(arena, state, viewer, what, stream);
}

static void keep_the_loyalties(struct game_rules *rules)
{
	rules->redeal = redeal_for_cyborgs;
}

static void a_secret_that_redeal_forgets_is_named(void **state)
{
	const struct game *game = &lastjump;

	honest = game->rules;
	kinds = (struct kinds){*state};
	assert_true(
		play_game_at_random(game_with(*state, game, keep_the_loyalties), 1, inspect_all));
	assert_contains(kinds_never_changed(game), "loyalty");
	assert_null(strstr(kinds_never_changed(game), "deck"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_redeal_changes_every_kind_of_secret_and_leaves_the_view),
		UNIT(a_quiet_redeal_is_not_heard_when_the_phase_resolves),
		UNIT(a_game_whose_twins_prove_nothing_fails),
		UNIT(a_secret_that_redeal_forgets_is_named),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
