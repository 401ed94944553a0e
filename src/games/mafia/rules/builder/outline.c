#include "games/mafia/rules/builder/outline.h"

#include "games/mafia/rules/setup/options.h"
#include "games/mafia/rules/state.h"

static void add_sizes(struct arena *arena, const struct mf_setup *setup, struct outline *outline)
{
	for (int seats = MIN_PLAYERS; seats <= MAX_SEATS; seats++) {
		const struct message *wrong = mf_misfit(arena, setup, seats);

		if (!wrong)
			PUSH(arena, outline->sizes, seats);
		/* That the counts do not add up to some other number says little. */
		else if (!outline->misfit || !text_equal(wrong->id, "mafia.setup.seats"))
			outline->misfit = wrong;
	}
}

static void add_stages(struct arena *arena, const struct mf_setup *setup, int phase,
		       struct outline *outline)
{
	const struct phase *own = &setup->phases[phase];
	struct argument name = ARG_MESSAGE("phase", mf_words(arena, setup->shipped, own->name));
	bool has_dawn = false, has_last_words = false;

	for (const struct ability *ability = setup->abilities;
	     ability < setup->abilities + setup->ability_count; ability++) {
		if (!HAS(ability->phases, phase))
			continue;
		has_dawn |= ability->moment == BEFORE_DAWN;
		has_last_words |= ability->moment == ON_DEATH;
		for (int ballot = 0; ballot < setup->ballot_count; ballot++)
			has_last_words |= ability->moment == ON_ELIMINATION &&
					  setup->ballots[ballot].result == ELIMINATES &&
					  HAS(setup->ballots[ballot].phases, phase);
	}
	if (has_dawn)
		PUSH(arena, outline->phases,
		     (struct phase_length){MESSAGE(arena, "mafia.title.dawn", name), own->period,
					   true});
	if (has_last_words)
		PUSH(arena, outline->phases,
		     (struct phase_length){MESSAGE(arena, "mafia.title.last-words", name),
					   own->period, true});
}

void mf_outline(struct arena *arena, const struct game_setup *game_setup, struct outline *outline)
{
	struct mf_setup *setup;

	outline->misfit = mf_read_options(arena, game_setup, &setup);
	if (outline->misfit)
		return;

	bool is_closed = setup->has_roles && !setup->lists_roles;

	add_sizes(arena, setup, outline);
	/* The least that fits tells how many roles or threats there are. */
	outline->hides_sizes = is_closed;
	for (int step = 0; step < setup->phase_count; step++) {
		int index = (setup->first_phase + step) % setup->phase_count;
		const struct phase *phase = &setup->phases[index];

		PUSH(arena, outline->phases,
		     (struct phase_length){mf_words(arena, setup->shipped, phase->name),
					   phase->period});
		/* A stage tells of the role that needs it. */
		if (!is_closed)
			add_stages(arena, setup, index, outline);
	}
}
