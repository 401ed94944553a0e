/* The faults that `turnpost game check` looks for, but that no script can cause: only the host. */
#include "games/scripted.h"
#include "referee/check/check.h"

static const struct game_rules *honest;

static const char *faults_with(struct arena *arena, void (*plant)(struct game_rules *rules))
{
	const struct message *wrong;
	const struct game *loaded = load_fields(
		arena, "",
		"resolve = function(s) s.round, s.roll = (s.round or 0) + 1, math.random(1000000) "
		"if s.round == 3 then s.winners = {} end end",
		&wrong);
	struct game game = *loaded;
	struct game_rules rules = *(honest = game.rules);
	struct check_plan plan = {&game, .path = "trial.lua", .games = 2, .seconds = 600};
	struct check_report report;
	struct buffer faults = {arena};

	if (plant)
		plant(&rules);
	game.rules = &rules;
	assert_null(check_script(arena, &plan, &report));
	FOR_EACH (finding, report.check.findings)
		if (finding->weight == WEIGHT_FAULT)
			buffer_add(&faults, finding->words);
	return buffer_text(&faults);
}

static void an_honest_host_has_none(void **state)
{
	assert_string_equal(faults_with(*state, NULL), "");
}

static void resolve_by_any_chance(struct arena *arena, struct game_state *state,
				  const struct chance *chance, struct events *events)
{
	static int64_t calls;

	honest->resolve(arena, state, &(struct chance){seed_of_number(++calls), chance->phase_id},
			events);
}

static void forget_the_seed(struct game_rules *rules)
{
	rules->resolve = resolve_by_any_chance;
}

static void a_replay_that_differs_is_found(void **state)
{
	assert_contains(faults_with(*state, forget_the_seed), "Played again");
}

static struct game_state *read_all_but_the_last(struct arena *arena, const struct game_setup *setup,
						const struct facts *facts,
						const struct message **wrong)
{
	return honest->read(arena, setup, &(struct facts){facts->items, facts->count - 1}, wrong);
}

static void lose_a_fact(struct game_rules *rules)
{
	rules->read = read_all_but_the_last;
}

static void a_state_that_is_not_read_back_is_found(void **state)
{
	assert_contains(faults_with(*state, lose_a_fact), "does not come back");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(an_honest_host_has_none),
		UNIT(a_replay_that_differs_is_found),
		UNIT(a_state_that_is_not_read_back_is_found),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
