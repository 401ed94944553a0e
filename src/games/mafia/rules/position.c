/* The state as facts, and back. doc/moderating.md lists them. */
#include "games/mafia/rules/state.h"

static const char *const reviews[] = {"no", "asked", "open", NULL};

static void write_seat(struct ledger *ledger, const struct mf_state *state, seat_t seat)
{
	struct arena *arena = ledger->arena;
	const struct hand *hand = &state->hands[seat];

	mf_put(ledger, state->plan->has_roles ? mf_role(state, seat)->name : NULL, "role %d", seat);
	mf_put(ledger, state->shown[seat] ? mf_exposures[state->shown[seat]] : NULL, "shown %d",
	       seat);
	for (int ability = 0; ability < state->plan->ability_count; ability++) {
		if (!hand->spent[ability] && !mf_is_using(state, seat, ability))
			continue;

		const char *name = mf_fold(arena, state->plan->abilities[ability].name);

		mf_put(ledger, mf_number_text(arena, hand->spent[ability]), "spent %d %s", seat,
		       name);
		mf_put(ledger,
		       hand->texts[ability] ? hand->texts[ability]
					    : mf_number_text(arena, hand->targets[ability]),
		       "use %d %s", seat, name);
	}
	FOR_EACH_SEAT (target, state->seats)
		mf_put(ledger, hand->findings[target], "finding %d %d", seat, target);
}

struct facts mf_state_write(struct arena *arena, const struct mf_state *state)
{
	struct ledger made = {arena}, *ledger = &made;

	mf_put(ledger, state->is_over ? "over" : state->plan->phases[state->phase].name, "phase");
	mf_put(ledger, mf_number_text(arena, state->round), "round");
	mf_put(ledger, state->is_over ? mf_set_or_none(arena, state->winners) : NULL, "winners");
	mf_put(ledger, state->winning_team, "winning team");
	mf_put(ledger, mf_set_or_none(arena, state->dead), "dead");
	mf_put(ledger, state->review ? reviews[state->review] : NULL, "review");
	mf_put(ledger, mf_number_text(arena, state->lots), "lots");
	mf_put(ledger, mf_set_text(arena, state->doomed), "doomed");
	mf_put(ledger, mf_set_text(arena, state->spared), "spared");
	FOR_EACH_SEAT (seat, state->seats)
		write_seat(ledger, state, seat);
	for (int i = 0; i < state->question_count; i++) {
		const struct ballot *ballot = &state->questions[i];

		mf_put(ledger, ballot->question, "question %d", i + 1);
		mf_put(ledger,
		       ballot->answers.count ? strings_join(arena, ballot->answers, " | ") : NULL,
		       "question %d answers", i + 1);
		mf_put(ledger, mf_flag_text(ballot->secret), "question %d secret", i + 1);
		mf_put(ledger, mf_flag_text(ballot->needs_majority), "question %d majority", i + 1);
	}
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		mf_put(ledger, mf_pairs_text(arena, state->votes[ballot], true), "votes %s",
		       mf_fold(arena, mf_ballot(state, ballot)->name));
	mf_polls_write(ledger, "count", state->counted);
	return made.facts;
}

static bool names(struct ledger *ledger, const struct fact *fact, const char *name)
{
	return text_equal(fact->value, name) ||
	       text_equal(mf_fold(ledger->arena, fact->value), mf_fold(ledger->arena, name));
}

static void read_seat(struct ledger *ledger, struct mf_state *state, seat_t seat,
		      struct strings abilities)
{
	const struct plan *plan = state->plan;
	struct hand *hand = &state->hands[seat];

	state->shown[seat] = mf_word_in(ledger, mf_get(ledger, "shown %d", seat), mf_exposures);
	for (size_t i = 0; i < abilities.count; i++) {
		const struct fact *use = mf_get(ledger, "use %d %s", seat, abilities.items[i]);

		hand->spent[i] = mf_number_in(
			ledger, mf_get(ledger, "spent %d %s", seat, abilities.items[i]),
			plan->abilities[i].uses);
		if (plan->abilities[i].effect == FREE_TEXT)
			hand->texts[i] = mf_value(use);
		else
			hand->targets[i] = mf_number_in(ledger, use, state->seats);
	}
	FOR_EACH_SEAT (target, abilities.count ? state->seats : 0)
		hand->findings[target] = mf_value(mf_get(ledger, "finding %d %d", seat, target));
}

/* Returns NULL, or the key of a fact that is missing. */
static const char *read_roles(struct ledger *ledger, struct mf_state *state)
{
	const struct plan *plan = state->plan;

	FOR_EACH_SEAT (seat, plan->has_roles ? state->seats : 0) {
		const struct fact *fact = mf_get(ledger, "role %d", seat);
		int role = 0;

		if (!fact)
			return text_format(ledger->arena, "role %d", seat);
		while (role < plan->role_count && !names(ledger, fact, plan->roles[role].name))
			role++;
		if (role == plan->role_count)
			mf_reject(ledger, fact);
		else
			state->hands[seat].role = role;
	}
	return NULL;
}

/* Returns NULL, or the key of a fact that is missing. */
static const char *read_time(struct ledger *ledger, struct mf_state *state)
{
	const struct plan *plan = state->plan;
	const struct fact *phase = mf_get(ledger, "phase"), *round = mf_get(ledger, "round");

	if (!phase || !round)
		return phase ? "round" : "phase";
	state->round = mf_number_in(ledger, round, plan->rounds);
	if (!state->round)
		mf_reject(ledger, round);
	state->is_over = text_equal(phase->value, "over");
	if (state->is_over) {
		state->winners =
			mf_set_in(ledger, mf_get(ledger, "winners"), mf_first(state->seats));
		state->winning_team = mf_value(mf_get(ledger, "winning team"));
		return NULL;
	}
	while (state->phase < plan->phase_count &&
	       !names(ledger, phase, plan->phases[state->phase].name))
		state->phase++;
	if (state->phase == plan->phase_count)
		mf_reject(ledger, phase);
	state->review = mf_word_in(ledger, mf_get(ledger, "review"), reviews);
	if (state->review == REVIEW_OPEN) {
		state->lots = mf_number_in(ledger, mf_get(ledger, "lots"), MAX_LOTS);
		state->doomed = mf_set_in(ledger, mf_get(ledger, "doomed"), mf_living(state));
		state->spared = mf_set_in(ledger, mf_get(ledger, "spared"), mf_living(state));
	}
	return NULL;
}

static void read_ballots(struct ledger *ledger, struct mf_state *state)
{
	struct arena *arena = ledger->arena;
	set_t all = mf_first(state->seats);

	for (int i = 1; i <= MAX_QUESTIONS && mf_value(mf_get(ledger, "question %d", i)); i++) {
		struct ballot *ballot = mf_add_question(arena, state);
		const struct fact *answers = mf_get(ledger, "question %d answers", i);

		ballot->question = mf_value(mf_get(ledger, "question %d", i));
		ballot->answers = mf_list(arena, mf_value(answers), '|');
		ballot->secret = mf_flag_in(ledger, mf_get(ledger, "question %d secret", i));
		ballot->needs_majority =
			mf_flag_in(ledger, mf_get(ledger, "question %d majority", i));
		if (answers && mf_check_answers(arena, ballot->answers))
			mf_reject(ledger, answers);
	}
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		mf_pairs_in(
			ledger,
			mf_get(ledger, "votes %s", mf_fold(arena, mf_ballot(state, ballot)->name)),
			all, FULL_SET, state->votes[ballot]);
	state->counted = mf_polls_read(ledger, "count", state->seats);
}

struct mf_state *mf_state_read(struct arena *arena, const struct plan *plan, int seats,
			       const struct facts *facts, const struct message **wrong)
{
	struct ledger ledger = mf_ledger_open(arena, facts);
	struct mf_state *state = NEW(arena, struct mf_state);
	struct strings abilities = {0};

	state->plan = plan;
	state->seats = seats;
	state->dead = mf_set_in(&ledger, mf_get(&ledger, "dead"), mf_first(seats));

	const char *missing = read_time(&ledger, state);

	if (missing || (missing = read_roles(&ledger, state))) {
		*wrong = MESSAGE(arena, "mafia.position.missing", ARG_TEXT("key", missing));
		return NULL;
	}
	for (int ability = 0; ability < plan->ability_count; ability++)
		PUSH(arena, abilities, mf_fold(arena, plan->abilities[ability].name));
	FOR_EACH_SEAT (seat, seats)
		read_seat(&ledger, state, seat, abilities);
	read_ballots(&ledger, state);

	const struct fact *fault = mf_ledger_fault(&ledger);

	if (fault) {
		*wrong = MESSAGE(arena, "mafia.position.wrong",
				 ARG_TEXT("key", text_shorten(arena, fault->key, MAX_NAME_LENGTH)));
		return NULL;
	}
	mf_drop_void_orders(state);
	return state;
}
