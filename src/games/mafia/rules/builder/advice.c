/* What a set-up's author should know: parts that have nothing to work on, and what bots miss. */
#include "games/mafia/rules/builder/builder.h"

const struct message *mf_role_label(struct arena *arena, const struct mf_setup *setup, int role)
{
	const struct role *own = &setup->roles[role];

	return MESSAGE(
		arena, "mafia.identity",
		ARG_MESSAGE("role", own->title ? mf_title_words(arena, setup->shipped, own->title)
					       : mf_words(arena, setup->shipped, own->name)),
		ARG_MESSAGE("team", mf_words(arena, setup->shipped, setup->teams[own->team].name)));
}

static set_t roles_with_ability(const struct mf_setup *setup, bool (*fits)(const struct ability *))
{
	set_t roles = 0;

	for (int role = 0; role < setup->role_count; role++)
		for (int index = 0; index < setup->ability_count; index++)
			if (setup->roles[role].abilities[index] &&
			    fits(setup->roles[role].abilities[index]))
				roles |= ONLY(role);
	return roles;
}

static set_t roles_with_trait(const struct mf_setup *setup, set_t traits)
{
	set_t roles = 0;

	for (int role = 0; role < setup->role_count; role++)
		if (setup->roles[role].traits & traits)
			roles |= ONLY(role);
	return roles;
}

static bool checks_for_town(const struct ability *ability)
{
	return mf_does(ability, INVESTIGATE) && ability->learns == LEARNS_TOWN;
}

static bool frames(const struct ability *ability)
{
	return mf_does(ability, FRAME);
}

static bool minds_visits(const struct ability *ability)
{
	return (mf_does(ability, INVESTIGATE) && ability->learns >= LEARNS_VISITS) ||
	       (mf_does(ability, KILL) && ability->moment == PASSIVE);
}

static bool sneaks(const struct ability *ability)
{
	return mf_does(ability, SNEAK);
}

static bool is_left_unused_by_bots(const struct ability *ability)
{
	return ability->moment == AT_ONCE || mf_takes_text(ability);
}

static bool needs_reasoning(const struct ability *ability)
{
	return mf_does(ability, INVESTIGATE) && ability->learns > LEARNS_TOWN;
}

static void remark_on(struct arena *arena, const struct mf_setup *setup, set_t roles,
		      const char *id, struct messages *remarks)
{
	struct messages labels = {0};

	FOR_EACH_IN (role, roles)
		PUSH(arena, labels, mf_role_label(arena, setup, role));
	if (roles)
		PUSH_MESSAGE(arena, *remarks, id, ARG_LIST("roles", labels));
}

static bool is_one_player(const struct mf_setup *setup, set_t roles, const int counts[MAX_PARTS])
{
	int players = 0;

	for (int role = 0; role < setup->role_count; role++)
		players += HAS(roles, role) ? counts[role] : 0;
	return players == 1;
}

struct messages mf_cast_hints(struct arena *arena, const struct mf_setup *setup,
			      const int counts[MAX_PARTS])
{
	set_t lovers = roles_with_trait(setup, ONLY(LOVER)), lonely = 0;
	set_t misleading = roles_with_trait(setup, ONLY(SEEMS_TOWN) | ONLY(SEEMS_NOT_TOWN)) |
			   roles_with_ability(setup, frames);
	struct messages hints = {0};

	for (int channel = 0; channel < setup->channel_count; channel++)
		if (is_one_player(setup, setup->channels[channel].members, counts))
			lonely |= setup->channels[channel].members;
	remark_on(arena, setup, lonely, "mafia.builder.hint.lonely", &hints);
	if (is_one_player(setup, lovers, counts))
		remark_on(arena, setup, lovers, "mafia.builder.hint.one-lover", &hints);
	if (!roles_with_ability(setup, checks_for_town))
		remark_on(arena, setup, misleading, "mafia.builder.hint.no-cop", &hints);
	if (!roles_with_ability(setup, minds_visits))
		remark_on(arena, setup, roles_with_ability(setup, sneaks),
			  "mafia.builder.hint.no-tracker", &hints);
	return hints;
}

struct messages mf_bot_limits(struct arena *arena, const struct mf_setup *setup)
{
	struct messages limits = {0};

	PUSH_MESSAGE(arena, limits, "mafia.builder.bots.silent");
	remark_on(arena, setup, roles_with_ability(setup, needs_reasoning),
		  "mafia.builder.bots.no-reasoning", &limits);
	remark_on(arena, setup, roles_with_ability(setup, is_left_unused_by_bots),
		  "mafia.builder.bots.unused", &limits);
	if (setup->needs_moderator)
		PUSH_MESSAGE(arena, limits, "mafia.builder.bots.no-moderator");
	if (setup->variants.count > 1)
		PUSH_MESSAGE(arena, limits, "mafia.builder.bots.variants");
	return limits;
}
