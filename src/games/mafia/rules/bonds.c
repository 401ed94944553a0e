/* Who belongs with whom: sides, lovers and channels. */
#include "games/mafia/rules/state.h"

const struct role *mf_role(const struct mf_state *state, seat_t seat)
{
	return &state->setup->roles[state->hands[seat].role];
}

const struct team *mf_team(const struct mf_state *state, seat_t seat)
{
	int recruited = state->hands[seat].recruited;

	return &state->setup->teams[recruited ? recruited - 1 : mf_role(state, seat)->team];
}

const struct team *mf_team_shown(const struct mf_state *state, seat_t seat)
{
	const struct role *role = mf_role(state, seat);

	return HAS(state->dead, seat) && role->on_death ? mf_team(state, seat)
							: &state->setup->teams[role->team];
}

set_t mf_living(const struct mf_state *state)
{
	return mf_first(state->seats) & ~state->dead;
}

set_t mf_holders(const struct mf_state *state, set_t roles)
{
	set_t seats = 0;

	FOR_EACH_SEAT (seat, state->seats)
		if (HAS(roles, state->hands[seat].role))
			seats |= ONLY(seat);
	return seats;
}

bool mf_has_trait(const struct mf_state *state, seat_t seat, enum trait trait)
{
	return HAS(mf_role(state, seat)->traits | mf_team(state, seat)->traits, trait);
}

const struct ability *mf_next_ability(const struct mf_state *state, seat_t seat, int index)
{
	const struct role *role = mf_role(state, seat);
	const struct team *team = mf_team(state, seat);

	for (; index < state->setup->ability_count; index++) {
		if (role->abilities[index])
			return role->abilities[index];
		if (team->abilities[index] && !mf_has_trait(state, seat, OUTSIDER))
			return team->abilities[index];
	}
	return NULL;
}

set_t mf_with_trait(const struct mf_state *state, enum trait trait)
{
	set_t seats = 0;

	FOR_EACH_SEAT (seat, state->seats)
		if (mf_has_trait(state, seat, trait))
			seats |= ONLY(seat);
	return seats;
}

set_t mf_members(const struct mf_state *state, const struct team *team)
{
	set_t seats = 0;

	FOR_EACH_SEAT (seat, state->seats)
		if (mf_team(state, seat) == team)
			seats |= ONLY(seat);
	return seats;
}

set_t mf_side(const struct mf_state *state, seat_t seat)
{
	return HAS(mf_team(state, seat)->traits, SOLO) ? ONLY(seat)
						       : mf_members(state, mf_team(state, seat));
}

set_t mf_insiders(const struct mf_state *state, seat_t seat)
{
	if (!HAS(mf_team(state, seat)->traits, TOGETHER))
		return ONLY(seat);
	return mf_side(state, seat) & ~mf_with_trait(state, OUTSIDER);
}

set_t mf_linked(const struct mf_state *state, seat_t seat)
{
	set_t seats = state->lovers[seat];

	FOR_EACH_SEAT (other, state->seats)
		if (HAS(state->lovers[other], seat))
			seats |= ONLY(other);
	return seats & ~ONLY(seat);
}

set_t mf_lovers(const struct mf_state *state, seat_t seat)
{
	set_t born = mf_has_trait(state, seat, LOVER) ? mf_with_trait(state, LOVER) : 0;

	return (born & ~ONLY(seat)) | mf_linked(state, seat);
}

static void add_channel(struct arena *arena, const struct mf_state *state,
			struct channels *channels, struct mf_channel channel)
{
	channel.members &= mf_living(state);
	/* Talk goes by a channel's name, so one of the set-up's takes the place of any other. */
	FOR_EACH (other, *channels)
		if (text_equal(other->name, channel.name))
			return;
	if (channel.members)
		PUSH(arena, *channels, channel);
}

static bool is_neighborhood_closed(const struct mf_state *state, seat_t host)
{
	FOR_EACH_ABILITY (ability, state, host)
		if (mf_does(ability, INVITE) && !HAS(ability->talks, state->phase))
			return true;
	return false;
}

struct channels mf_channels(struct arena *arena, const struct mf_state *state)
{
	const struct mf_setup *setup = state->setup;
	struct channels channels = {0};

	for (const struct channel_spec *spec = setup->channels;
	     spec < setup->channels + setup->channel_count; spec++)
		add_channel(arena, state, &channels,
			    (struct mf_channel){spec->name, mf_holders(state, spec->members),
						!HAS(spec->phases, state->phase)});
	for (const struct team *team = setup->teams; team < setup->teams + setup->team_count;
	     team++)
		if (HAS(team->traits, TOGETHER) && !HAS(team->traits, SOLO))
			add_channel(arena, state, &channels,
				    (struct mf_channel){team->name,
							mf_members(state, team) &
								~mf_with_trait(state, OUTSIDER),
							!HAS(team->talks, state->phase)});
	FOR_EACH_SEAT (host, state->seats)
		if (state->guests[host])
			add_channel(arena, state, &channels,
				    (struct mf_channel){text_format(arena, "Neighborhood %d", host),
							state->guests[host] | ONLY(host),
							is_neighborhood_closed(state, host)});
	return channels;
}
