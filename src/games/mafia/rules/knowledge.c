/* Who may know what. Every fact of every view is let through here. */
#include <stdlib.h>
#include <string.h>

#include "games/mafia/rules/state.h"

struct filter {
	struct arena *arena;
	struct mf_view *known;
	const struct mf_state *state;
	viewer_t viewer;
	bool sees_all;
};

static struct strings phase_names(struct arena *arena, const struct mf_setup *setup, set_t phases)
{
	struct strings names = {0};

	for (int phase = 0; phase < setup->phase_count; phase++)
		if (HAS(phases, phase))
			PUSH(arena, names, setup->phases[phase].name);
	return names;
}

static int by_team_and_role(const void *first, const void *second)
{
	const struct cast_entry *one = first, *other = second;
	int order = g_strcmp0(one->variant, other->variant);

	order = order ? order : strcmp(one->team, other->team);
	return order ? order : strcmp(one->role, other->role);
}

/* Every variant, whichever was drawn. */
static void show_cast(const struct filter *filter)
{
	const struct mf_setup *setup = filter->state->setup;

	FOR_EACH (variant, setup->variants) {
		int deck[MAX_SEATS], counts[MAX_PARTS] = {0};

		if (mf_fill_deck(filter->arena, variant, filter->state->seats, deck))
			continue;
		for (int card = 0; card < filter->state->seats; card++)
			counts[deck[card]]++;
		for (int index = 0; index < setup->role_count; index++) {
			const struct role *role = &setup->roles[index];

			if (counts[index])
				PUSH(filter->arena, filter->known->cast,
				     (struct cast_entry){role->title ? role->title : role->name,
							 setup->teams[role->team].name,
							 variant->name, counts[index]});
		}
	}
	/* The order of a cast is that of the seats, if it was dealt as listed. */
	if (setup->deals_as_listed && filter->known->cast.count)
		qsort(filter->known->cast.items, filter->known->cast.count,
		      sizeof(struct cast_entry), by_team_and_role);
}

static void show_setup(const struct filter *filter)
{
	struct mf_view *known = filter->known;
	const struct mf_setup *setup = filter->state->setup;
	const struct phase *phase = &setup->phases[filter->state->phase];

	known->shipped = setup->shipped;
	known->title = setup->title;
	known->text = setup->text;
	for (int step = 0; step < setup->phase_count; step++)
		PUSH(filter->arena, known->cycle,
		     setup->phases[(setup->first_phase + step) % setup->phase_count].name);
	if (!filter->state->is_over) {
		known->phase_text = phase->text;
		known->period = (int)phase->period;
		known->discreet = phase->discreet || filter->state->stage != MAIN_STAGE;
		known->bars_talk = phase->bars_talk;
		known->bars_whispers = phase->bars_whispers;
	}
	if (setup->has_roles && setup->is_natural)
		PUSH(filter->arena, known->order, "natural");
	for (int step = 0; setup->has_roles && !setup->is_natural && step < STEPS; step++)
		PUSH(filter->arena, known->order, mf_effects[setup->order[step]]);
	if (setup->has_roles && (setup->lists_roles || filter->sees_all))
		show_cast(filter);
}

static bool is_insider(const struct filter *filter, seat_t seat)
{
	return filter->viewer && HAS(mf_insiders(filter->state, filter->viewer), seat);
}

static enum exposure exposure_of(const struct filter *filter, seat_t seat)
{
	const struct mf_state *state = filter->state;
	const struct mf_setup *setup = state->setup;
	enum exposure exposure = state->shown[seat];

	if (filter->sees_all || seat == filter->viewer)
		return SHOWS_ROLE;
	if (!filter->viewer)
		return exposure;
	if (HAS(mf_role(state, filter->viewer)->knows, state->hands[seat].role))
		return SHOWS_ROLE;
	if (is_insider(filter, seat))
		exposure =
			MAX(exposure, mf_has_trait(state, filter->viewer, OUTSIDER) ? SHOWS_TEAM
										    : SHOWS_ROLE);
	for (const struct channel_spec *channel = setup->channels;
	     channel < setup->channels + setup->channel_count; channel++)
		if (HAS(channel->members, state->hands[seat].role) &&
		    HAS(channel->members, state->hands[filter->viewer].role))
			exposure = MAX(exposure, channel->shows);
	return exposure;
}

static void show_identity(const struct filter *filter, seat_t seat)
{
	const struct mf_state *state = filter->state;
	enum exposure exposure = exposure_of(filter, seat);
	bool is_own = filter->sees_all || seat == filter->viewer;

	if (exposure != SHOWS_NOTHING)
		filter->known->teams[seat] =
			(is_own || is_insider(filter, seat) ? mf_team(state, seat)
							    : mf_team_shown(state, seat))
				->name;
	if (exposure == SHOWS_ROLE)
		filter->known->titles[seat] = mf_role(state, seat)->title;
	if (seat == filter->viewer)
		filter->known->lovers[seat] = mf_lovers(state, seat);
}

static struct polls polls_known(const struct filter *filter, struct polls polls)
{
	struct polls known = {0};

	FOR_EACH (poll, polls)
		if (filter->sees_all || !poll->is_private || HAS(poll->voters, filter->viewer))
			PUSH(filter->arena, known, *poll);
	return known;
}

/* The part of the state's own facts that a player or the public has. */
static void show_position(const struct filter *filter)
{
	struct mf_view *known = filter->known;
	const struct mf_state *state = filter->state;

	known->phase = state->setup->phases[state->phase].name;
	known->round = state->round;
	known->dead = state->dead;
	known->stage = state->stage;
	known->choosers = state->choosers;
	known->voted_out = state->voted_out;
	known->silenced = state->silenced & ONLY(filter->viewer);
	known->results[filter->viewer] = state->hands[filter->viewer].result;
	known->marks[filter->viewer] = state->hands[filter->viewer].mark;
	known->in_review = state->review == REVIEW_OPEN;
	FOR_EACH_SEAT (seat, state->setup->has_roles ? state->seats : 0) {
		if (exposure_of(filter, seat) == SHOWS_ROLE)
			known->roles[seat] = mf_role(state, seat)->name;
		known->shown[seat] = state->shown[seat];
		known->findings[seat] = state->hands[filter->viewer].findings[seat];
	}
	known->counted = polls_known(filter, state->counted);
}

static void show_ballots(const struct filter *filter)
{
	const struct mf_state *state = filter->state;
	struct polls open = {0};

	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++) {
		if (!mf_is_open(state, ballot))
			continue;

		struct poll poll = mf_poll(state, ballot);

		if (poll.secret && !filter->sees_all) {
			memset(poll.totals, 0, sizeof poll.totals);
			FOR_EACH_IN (seat, poll.voters & ~ONLY(filter->viewer))
				poll.votes[seat] = poll.weights[seat] = 0;
		}
		if (poll.voters)
			PUSH(filter->arena, open, poll);
	}
	filter->known->open = polls_known(filter, open);
}

/* Under a fixed order a view has no more of an ability than this. */
static struct ability plain_terms(const struct ability *ability)
{
	return (struct ability){ability->name, ability->text, .effects = ability->effects,
				.modifiers = ability->modifiers};
}

static void show_own_role(const struct filter *filter)
{
	struct mf_view *known = filter->known;
	const struct mf_state *state = filter->state;
	seat_t seat = filter->viewer;
	const struct team *team = mf_team(state, seat);

	known->role_text = mf_role(state, seat)->text;
	FOR_EACH (condition, team->goal) {
		if (condition == team->goal.items)
			known->goal = *condition;
		else
			PUSH(filter->arena, known->further_goals, *condition);
	}
	known->traits = mf_role(state, seat)->traits | team->traits;
	known->votes = mf_role(state, seat)->votes > 1 ? mf_role(state, seat)->votes : 0;
	known->wins_as_pair = mf_linked(state, seat);
	known->victims = mf_victims_told(state, seat);
	FOR_EACH_ABILITY (ability, state, seat) {
		bool is_ready = mf_can_use(state, seat, ability);

		PUSH(filter->arena, known->powers,
		     (struct power){
			     .ability = state->setup->is_natural ? *ability : plain_terms(ability),
			     .phases = phase_names(filter->arena, state->setup, ability->phases),
			     .spent = state->hands[seat].spent[ability->index],
			     .is_ready = is_ready,
			     .targets = is_ready ? mf_reach(state, seat, ability) : 0,
		     });
	}
}

static void show_actions(const struct filter *filter)
{
	const struct mf_state *state = filter->state;
	/* The dead are no longer told what their team does. */
	bool is_with_team = !filter->sees_all && HAS(mf_living(state), filter->viewer) &&
			    !mf_has_trait(state, filter->viewer, OUTSIDER);

	FOR_EACH_SEAT (seat, state->seats) {
		FOR_EACH_ABILITY (ability, state, seat) {
			const struct use *use = &state->hands[seat].uses[ability->index];

			if (mf_is_using(state, seat, ability) &&
			    (filter->sees_all || seat == filter->viewer ||
			     (ability->is_shared && is_with_team && is_insider(filter, seat))))
				PUSH(filter->arena, filter->known->actions,
				     (struct mf_action){seat, use->target, use->second,
							ability->name, use->text});
		}
	}
}

static void show_channels(const struct filter *filter)
{
	struct channels channels = mf_channels(filter->arena, filter->state);

	FOR_EACH (channel, channels)
		if (filter->sees_all || HAS(channel->members, filter->viewer))
			PUSH(filter->arena, filter->known->channels,
			     (struct mf_channel){channel->name, channel->members,
						 channel->is_closed && !filter->state->is_over});
}

static void show_moderator(const struct filter *filter)
{
	filter->known->questions = filter->state->question_count;
	if (filter->state->review != REVIEW_OPEN)
		return;

	/* Results are known only once the actions are settled, which is done on a copy. */
	struct mf_state *copy = arena_copy(filter->arena, filter->state, sizeof *copy);
	struct resolution resolution = mf_work_out(filter->arena, copy);

	copy->report = (struct outcome_rows){0};
	mf_settle_actions(&(struct mf_turn){filter->arena, copy, .events = &(struct events){0}},
			  &resolution, true);
	filter->known->pending = resolution.counts;
	filter->known->dying = resolution.dying;
	filter->known->blocked = resolution.blocked;
	filter->known->outcomes = copy->report;
}

/* The view is read back from its facts, so it holds nothing that they do not tell. */
const struct mf_view *mf_view_for(struct arena *arena, const struct mf_state *state,
				  viewer_t viewer)
{
	struct mf_view known = {.viewer = viewer, .seats = state->seats};
	struct filter filter = {arena, &known, state, viewer,
				viewer == VIEWER_GM || state->is_over};

	if (filter.sees_all)
		known.facts = mf_state_write(arena, state);
	else
		show_position(&filter);
	FOR_EACH_SEAT (seat, state->setup->has_roles ? state->seats : 0)
		show_identity(&filter, seat);
	show_setup(&filter);
	show_ballots(&filter);
	show_actions(&filter);
	show_channels(&filter);
	if (viewer_is_seat(viewer) && state->setup->has_roles)
		show_own_role(&filter);
	if (viewer == VIEWER_GM)
		show_moderator(&filter);

	struct facts facts = mf_view_write(arena, &known);

	return mf_view_read(arena, state->seats, viewer, &facts);
}
