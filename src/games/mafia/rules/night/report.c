/* A phase's table: who did what to whom, what became of it, and which deaths followed. */
#include "games/mafia/rules/night/night.h"

static struct outcome_row row_of(const struct mf_state *state, const char *name, seat_t seat,
				 const char *fate)
{
	return (struct outcome_row){name, fate, .phase = state->setup->phases[state->phase].name,
				    .round = state->round, .seat = seat};
}

static struct outcome_row action_row(const struct mf_state *state, const struct action *action)
{
	struct outcome_row row =
		row_of(state, action->ability->name, action->actor,
		       mf_fates[action->effect_fate ? action->effect_fate : action->fate]);

	row.aims = (struct seat_pair){action->order.target, action->order.second};
	row.targets = (struct seat_pair){action->target, action->second};
	row.result = action->result;
	return row;
}

static struct outcome_row death_row(const struct mf_state *state, seat_t seat, const char *rule,
				    seat_t cause)
{
	struct outcome_row row = row_of(state, "death", seat, rule);

	row.targets.first = cause;
	return row;
}

/* Adds those who die with one of the `causes`, and returns who of `left` are still not explained.
 */
static set_t add_followers(struct arena *arena, const struct night *night, set_t causes, set_t left,
			   struct outcome_rows *rows)
{
	const struct mf_state *state = night->state;

	FOR_EACH_IN (cause, causes) {
		FOR_EACH (action, night->actions) {
			bool is_bound = mf_works(action, BIND) && action->actor == cause;
			seat_t seat = is_bound ? action->target
				      : mf_works(action, HIDE) && action->target == cause
					      ? action->actor
					      : 0;

			if (HAS(left, seat))
				PUSH(arena, *rows,
				     death_row(state, seat, is_bound ? "bound" : "hidden", cause));
			left &= ~ONLY(seat);
		}
		FOR_EACH_IN (seat, left & mf_lovers(state, cause))
			PUSH(arena, *rows, death_row(state, seat, "lover", cause));
		left &= ~mf_lovers(state, cause);
	}
	return left;
}

/* The death of a guard or a shield is told with the kill that it stopped. */
static void add_deaths(struct arena *arena, const struct resolution *resolution,
		       struct outcome_rows *rows)
{
	const struct night *night = resolution->night;
	set_t causes =
		resolution->dying & (night->dying | resolution->voted_out | night->state->doomed);
	set_t left = resolution->dying & ~causes;

	FOR_EACH (action, night->actions)
		if (action->kills_user && HAS(causes, action->actor))
			PUSH(arena, *rows,
			     death_row(night->state, action->actor, "weak", action->target));
	while (causes) {
		set_t before = left;

		left = add_followers(arena, night, causes, left, rows);
		causes = before & ~left;
	}
}

void mf_add_outcomes(struct arena *arena, const struct resolution *resolution,
		     struct outcome_rows *rows)
{
	const struct night *night = resolution->night;

	FOR_EACH (action, night->actions)
		PUSH(arena, *rows, action_row(night->state, action));
	add_deaths(arena, resolution, rows);
}
