/* Who may know what. Every fact of every view is let through here. */
#include <string.h>

#include "games/mafia/rules/state.h"

struct look {
	struct ledger *ledger;
	const struct mf_state *state;
	viewer_t viewer;
	bool sees_all;
};

static const char *phase_names(struct arena *arena, const struct plan *plan, set_t phases)
{
	struct strings names = {0};

	for (int phase = 0; phase < plan->phase_count; phase++)
		if (HAS(phases, phase))
			PUSH(arena, names, plan->phases[phase].name);
	return strings_join(arena, names, ", ");
}

static void show_setup(const struct look *look)
{
	struct ledger *ledger = look->ledger;
	struct arena *arena = ledger->arena;
	const struct plan *plan = look->state->plan;
	const struct phase *phase = &plan->phases[look->state->phase];
	bool lists_roles = plan->has_roles && (plan->lists_roles || look->sees_all);
	struct strings order = {0};
	int counts[MAX_PARTS], listed = 0;

	mf_put(ledger, mf_flag_text(plan->shipped), "shipped");
	mf_put(ledger, plan->title, "title");
	mf_put(ledger, plan->text, "text");
	mf_put(ledger, phase_names(arena, plan, FULL_SET), "cycle");
	if (!look->state->is_over) {
		mf_put(ledger, phase->text, "phase text");
		mf_put(ledger, mf_number_text(arena, phase->period), "period");
		mf_put(ledger, mf_flag_text(phase->discreet), "discreet");
	}
	for (int step = 0; step < STEPS; step++)
		PUSH(arena, order, mf_effects[plan->order[step]]);
	mf_put(ledger, plan->has_roles ? strings_join(arena, order, ", ") : NULL, "order");
	if (!lists_roles || mf_plan_counts(arena, plan, look->state->seats, counts))
		return;
	for (int role = 0; role < plan->role_count; role++) {
		if (!counts[role])
			continue;
		mf_put(ledger, plan->roles[role].name, "cast %d role", ++listed);
		mf_put(ledger, plan->teams[plan->roles[role].team].name, "cast %d team", listed);
		mf_put(ledger, mf_number_text(arena, counts[role]), "cast %d count", listed);
	}
}

static enum exposure exposure_of(const struct look *look, seat_t seat)
{
	const struct mf_state *state = look->state;

	if (look->sees_all || seat == look->viewer ||
	    (look->viewer && HAS(mf_role(state, look->viewer)->knows, state->hands[seat].role)))
		return SHOWS_ROLE;
	return state->shown[seat];
}

static struct polls polls_known(const struct look *look, struct polls polls)
{
	struct polls known = {0};

	FOR_EACH (poll, polls)
		if (look->sees_all || !poll->is_private || HAS(poll->voters, look->viewer))
			PUSH(look->ledger->arena, known, *poll);
	return known;
}

/* The part of the state's own facts that a player or the public has. */
static void show_position(const struct look *look)
{
	struct ledger *ledger = look->ledger;
	const struct mf_state *state = look->state;

	mf_put(ledger, state->plan->phases[state->phase].name, "phase");
	mf_put(ledger, mf_number_text(ledger->arena, state->round), "round");
	mf_put(ledger, mf_set_or_none(ledger->arena, state->dead), "dead");
	mf_put(ledger, state->review == REVIEW_OPEN ? "open" : NULL, "review");
	FOR_EACH_SEAT (seat, state->plan->has_roles ? state->seats : 0) {
		if (exposure_of(look, seat) == SHOWS_ROLE)
			mf_put(ledger, mf_role(state, seat)->name, "role %d", seat);
		mf_put(ledger, state->shown[seat] ? mf_exposures[state->shown[seat]] : NULL,
		       "shown %d", seat);
		mf_put(ledger, state->hands[look->viewer].findings[seat], "finding %d %d",
		       look->viewer, seat);
	}
	mf_polls_write(ledger, "count", polls_known(look, state->counted));
}

static void show_ballots(const struct look *look)
{
	const struct mf_state *state = look->state;
	struct polls open = {0};

	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++) {
		if (!mf_is_open(state, ballot))
			continue;

		struct poll poll = mf_poll(state, ballot);

		if (poll.secret && !look->sees_all) {
			memset(poll.totals, 0, sizeof poll.totals);
			FOR_EACH_IN (seat, poll.voters & ~ONLY(look->viewer))
				poll.votes[seat] = poll.weights[seat] = 0;
		}
		if (poll.voters)
			PUSH(look->ledger->arena, open, poll);
	}
	mf_polls_write(look->ledger, "ballot", polls_known(look, open));
}

static void show_own_role(const struct look *look)
{
	struct ledger *ledger = look->ledger;
	struct arena *arena = ledger->arena;
	const struct mf_state *state = look->state;
	seat_t seat = look->viewer;
	const struct team *team = mf_team(state, seat);
	int number = 0;

	mf_put(ledger, mf_role(state, seat)->text, "your text");
	mf_put(ledger, mf_goals[team->goal], "your goal");
	mf_put(ledger, team->rivals ? strings_join(arena, team->rival_names, ", ") : NULL,
	       "your rivals");
	FOR_EACH_IN (ability, mf_role(state, seat)->abilities) {
		const struct ability *terms = &state->plan->abilities[ability];

		mf_put(ledger, terms->name, "ability %d name", ++number);
		mf_put(ledger, terms->text, "ability %d text", number);
		mf_put(ledger, mf_effects[terms->effect], "ability %d does", number);
		mf_put(ledger, phase_names(arena, state->plan, terms->phases), "ability %d phases",
		       number);
		mf_put(ledger, mf_number_text(arena, terms->uses), "ability %d uses", number);
		mf_put(ledger, mf_number_text(arena, state->hands[seat].spent[ability]),
		       "ability %d spent", number);
		mf_put(ledger, mf_flag_text(mf_can_use(state, seat, ability)), "ability %d ready",
		       number);
		mf_put(ledger, mf_set_text(arena, mf_targets(state, seat, ability)),
		       "ability %d targets", number);
	}
}

static void show_actions(const struct look *look)
{
	struct ledger *ledger = look->ledger;
	const struct mf_state *state = look->state;
	int number = 0;

	FOR_EACH_IN (seat, mf_living(state) & (look->sees_all ? FULL_SET : ONLY(look->viewer))) {
		FOR_EACH_IN (ability, mf_role(state, seat)->abilities) {
			const struct hand *hand = &state->hands[seat];

			if (!mf_is_using(state, seat, ability))
				continue;
			mf_put(ledger, state->plan->abilities[ability].name, "action %d name",
			       ++number);
			mf_put(ledger, mf_number_text(ledger->arena, seat), "action %d seat",
			       number);
			mf_put(ledger, mf_number_text(ledger->arena, hand->targets[ability]),
			       "action %d target", number);
			mf_put(ledger, hand->texts[ability], "action %d text", number);
		}
	}
}

static void show_channels(const struct look *look)
{
	const struct mf_state *state = look->state;
	int number = 0;

	for (int i = 0; i < state->plan->channel_count; i++) {
		const struct talk_channel *channel = &state->plan->channels[i];
		set_t members = mf_holders(state, channel->members) & mf_living(state);

		if (!members || (!look->sees_all && !HAS(members, look->viewer)))
			continue;
		mf_put(look->ledger, channel->name, "channel %d name", ++number);
		mf_put(look->ledger, mf_set_text(look->ledger->arena, members),
		       "channel %d members", number);
	}
}

static void show_moderator(const struct look *look)
{
	struct ledger *ledger = look->ledger;

	mf_put(ledger, mf_number_text(ledger->arena, look->state->question_count), "questions");
	if (look->state->review != REVIEW_OPEN)
		return;

	struct reckoning reckoning = mf_reckon(ledger->arena, look->state);

	mf_polls_write(ledger, "pending", reckoning.counts);
	mf_put(ledger, mf_set_text(ledger->arena, reckoning.dying), "pending deaths");
	mf_put(ledger, mf_set_text(ledger->arena, reckoning.blocked), "pending blocks");
}

const struct mf_view *mf_view_for(struct arena *arena, const struct mf_state *state,
				  viewer_t viewer)
{
	struct ledger ledger = {arena};
	struct look look = {&ledger, state, viewer, viewer == VIEWER_GM || state->is_over};

	if (look.sees_all)
		ledger.facts = mf_state_write(arena, state);
	else
		show_position(&look);
	FOR_EACH_SEAT (seat, state->plan->has_roles ? state->seats : 0)
		if (exposure_of(&look, seat) != SHOWS_NOTHING)
			mf_put(&ledger, mf_team(state, seat)->name, "team %d", seat);
	show_setup(&look);
	show_ballots(&look);
	show_actions(&look);
	show_channels(&look);
	if (viewer_is_seat(viewer) && state->plan->has_roles)
		show_own_role(&look);
	if (viewer == VIEWER_GM)
		show_moderator(&look);
	return mf_view_read(arena, state->seats, viewer, &ledger.facts);
}
