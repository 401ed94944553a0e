/* `redeal` changes something, and nothing that the viewer can see or hear. */
#include "games/tour.h"
#include "unit/unit.h"

static int twins, twins_that_differ;

static struct game_state *twin_for(const struct stop *stop, viewer_t viewer, enum redeal what)
{
	struct game_state *twin = copy_state(stop, stop->state);

	stop->game->rules->redeal(stop->arena, twin, viewer, what, stop->whim);

	const char *text = state_text(stop, twin);

	assert_string_equal(state_text(stop, copy_state(stop, twin)), text);
	assert_string_equal(view_text(stop, twin, viewer), view_text(stop, stop->state, viewer));
	twins++;
	twins_that_differ += !text_equal(text, state_text(stop, stop->state));
	return twin;
}

static const char *heard_on_resolving(const struct stop *stop, struct game_state *state,
				      viewer_t viewer)
{
	struct events events = {0};
	struct buffer heard = {stop->arena};

	stop->game->rules->resolve(stop->arena, state, &stop->chance, &events);
	FOR_EACH (event, events)
		if (event->audience & viewer_hearing(viewer))
			message_put(&heard, NULL, event->message);
	return buffer_text(&heard);
}

static viewer_t any_viewer(const struct stop *stop)
{
	return (viewer_t)stream_below(stop->whim, stop->setup->seats + 1);
}

static void visit_all(const struct stop *stop)
{
	if (stop->game->rules->redeal)
		twin_for(stop, any_viewer(stop), REDEAL_ALL);
}

static void visit_quiet(const struct stop *stop)
{
	const struct game_rules *rules = stop->game->rules;

	if (!rules->redeal || pace_at(stop).timing == UNTIMED)
		return;
	for (int i = 0; i < 2 && !rules->is_over(stop->state); i++) {
		viewer_t viewer = any_viewer(stop);
		struct game_state *real = copy_state(stop, stop->state);
		struct game_state *twin = twin_for(stop, viewer, REDEAL_QUIET);
		const char *heard = heard_on_resolving(stop, real, viewer);
		const char *twin_heard = heard_on_resolving(stop, twin, viewer);

		assert_int_equal(rules->is_over(twin), rules->is_over(real));
		if (rules->is_over(real))
			continue;
		assert_string_equal(twin_heard, heard);
		assert_string_equal(view_text(stop, twin, viewer), view_text(stop, real, viewer));
	}
}

static void tour_with_twins(void (*visit)(const struct stop *stop))
{
	twins = twins_that_differ = 0;
	tour(4, visit);
	assert_true(twins_that_differ > twins / 3);
}

static void a_redeal_leaves_the_view_as_it_was(void **state)
{
	(void)state;
	tour_with_twins(visit_all);
}

static void a_quiet_redeal_is_not_heard_when_the_phase_resolves(void **state)
{
	(void)state;
	tour_with_twins(visit_quiet);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_redeal_leaves_the_view_as_it_was),
		UNIT(a_quiet_redeal_is_not_heard_when_the_phase_resolves),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
