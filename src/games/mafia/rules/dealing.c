/* Handing out the roles. */
#include "games/mafia/rules/state.h"

struct mf_state *mf_deal(struct arena *arena, const struct mf_setup *setup,
			 const struct variant *variant, int seats, struct stream *shuffling)
{
	int deck[MAX_SEATS] = {0};

	if (mf_fill_deck(arena, variant, seats, deck))
		return NULL;

	struct mf_state *state = NEW(arena, struct mf_state);

	state->setup = setup;
	state->seats = seats;
	state->round = 1;
	state->phase = setup->first_phase;
	if (shuffling)
		stream_shuffle(shuffling, deck, seats);
	FOR_EACH_SEAT (seat, seats) {
		state->hands[seat].role = deck[seat - 1];
		state->shown[seat] = mf_has_trait(state, seat, SHOWN) ? SHOWS_TEAM : SHOWS_NOTHING;
	}
	return state;
}

static bool is_won_already(const struct mf_setup *setup, const struct variant *variant, int seats)
{
	struct arena *scratch = arena_new();
	struct mf_turn turn = {scratch, mf_deal(scratch, setup, variant, seats, NULL)};
	bool is_won = mf_judge_victory(&turn, 0);

	arena_free(scratch);
	return is_won;
}

const struct message *mf_misfit(struct arena *arena, const struct mf_setup *setup, int seats)
{
	int deck[MAX_SEATS];

	FOR_EACH (variant, setup->variants) {
		const struct message *wrong = mf_fill_deck(arena, variant, seats, deck);

		if (wrong)
			return wrong;
		if (is_won_already(setup, variant, seats))
			return MESSAGE(arena, "mafia.setup.won-already",
				       ARG_NUMBER("seats", seats));
	}
	return NULL;
}

/* A mark is of the town, if there is one. */
void mf_draw_marks(struct mf_state *state, const struct chance *chance)
{
	struct stream stream = chance_stream(chance, "marks");

	FOR_EACH_SEAT (seat, state->seats) {
		FOR_EACH (condition, mf_team(state, seat)->goal) {
			if (condition->goal != MARK_VOTED_OUT)
				continue;

			set_t others = mf_living(state) & ~ONLY(seat),
			      town = others & mf_with_trait(state, TOWN);
			set_t marks = town ? town : others;

			state->hands[seat].mark =
				mf_member(marks, (int)stream_below(&stream, mf_size(marks)));
		}
	}
}
