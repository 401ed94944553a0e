#include "games/mafia/rules/setup/roles.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"
#include "games/mafia/rules/setup/ballots.h"
#include "games/mafia/rules/setup/cast.h"

/* Under natural resolution, whose cost grows quickly with the number of actions. */
#define MOST_HELD 8

#define PASSIVE_ONLY (ONLY(EXPOSE) | ONLY(INHERIT))
#define PASSIVE_TOO (ONLY(PROTECT) | ONLY(STOP) | ONLY(KILL) | ONLY(PIERCE) | ONLY(SNEAK))
#define ON_TWO (ONLY(SWAP) | ONLY(REDIRECT) | ONLY(LINK))

static bool effects_fit(const struct ability *ability)
{
	set_t effects = ability->effects;

	if (!effects || ((effects & (ON_TWO | ONLY(FREE_TEXT))) && mf_size(effects) > 1))
		return false;
	if (ability->moment == PASSIVE)
		return !(effects & ~(PASSIVE_ONLY | PASSIVE_TOO));
	if (ability->on_self == ONLY_ON_SELF)
		return !(effects & ~(ONLY(PROTECT) | ONLY(STOP) | ONLY(KILL) | ONLY(INVESTIGATE)));
	/* Nothing else happens at that moment for a block or a protection to bear on. */
	if (ability->moment == AT_ONCE || mf_is_for_the_dying(ability))
		return !(effects & ~(ONLY(KILL) | ONLY(PIERCE) | ONLY(INVESTIGATE) | ONLY(VOUCH) |
				     ONLY(GIVE) | ONLY(WRITE)));
	return !(effects & PASSIVE_ONLY);
}

static void check_ability(const struct source *source, const struct ability *ability)
{
	const char *key = mf_size(ability->effects) > 1 || ability->effects > ONLY(FREE_TEXT)
				  ? "does"
			  : ability->learns > LEARNS_ROLE    ? "learns"
			  : ability->on_self == ONLY_ON_SELF ? "self"
							     : NULL;

	if (key && !source->setup->is_natural)
		FAULT(source->ini, mf_line(source->part, key), "mafia.setup.needs-natural",
		      ARG_TEXT("name", text_format(source->ini->arena, "%s = %s", key,
						   mf_text(source, key))));
	if (!ability->effects)
		mf_wants(source, "does", "block | protect | investigate | kill | free text");
	if (!effects_fit(ability))
		FAULT(source->ini, mf_line(source->part, "does"), "mafia.setup.effects",
		      ARG_TEXT("name", ability->name));
	if (ability->against &&
	    !mf_does(ability, ability->against == AGAINST_ONE_KILL ? PROTECT : STOP))
		mf_wants(source, "against", mf_against[AGAINST_ALL]);
}

/* It is a fault if a modifier that was asked for meant nothing. */
static void check_fit(const struct source *source, struct modifiers asked, struct modifiers used)
{
	set_t idle = asked.flags & ~used.flags;

	if (idle || (asked.uses && !used.uses) || (asked.night && !used.night))
		FAULT(source->ini, mf_line(source->part, "modifiers"), "mafia.setup.idle-modifier",
		      ARG_TEXT("name", source->part->name));
}

void mf_read_ability(const struct source *source, int index)
{
	struct mf_setup *setup = source->setup;
	struct ability *ability = &setup->abilities[index];
	struct modifiers modifiers = mf_read_modifiers(source->ini, source->part);

	*ability = (struct ability){source->part->name, mf_text(source, "text"), index};
	ability->effects = mf_some_of(source, "does", mf_effects);
	ability->moment = mf_one_of(source, "when", mf_moments, AT_THE_END);
	ability->modifiers.uses = mf_amount(source, "uses", MAX_USES, 0);
	ability->on_self = mf_one_of(source, "self", mf_on_self, NOT_ON_SELF);
	ability->against = mf_one_of(source, "against", mf_against, AGAINST_ALL);
	ability->learns = mf_one_of(source, "learns", mf_learns, LEARNS_TEAM);
	ability->talks = mf_text(source, "talks") ? mf_parts(source, "talks", PHASE) : FULL_SET;
	check_ability(source, ability);
	check_fit(source, modifiers, mf_modify(ability, modifiers));
	if (!mf_text(source, "phase") &&
	    (ability->moment == PASSIVE || mf_is_for_the_dying(ability)))
		ability->phases = mf_first(setup->phase_count) >> 1;
	else
		ability->phases = mf_read_phases(source);
	setup->needs_moderator |= mf_does(ability, FREE_TEXT);
}

/* Gives a role or a team the abilities that the part lists. Returns the modifiers that applied. */
static struct modifiers grant(const struct source *source, struct modifiers modifiers,
			      const struct ability *held[MAX_ABILITIES])
{
	struct arena *arena = source->ini->arena;
	struct mf_setup *setup = source->setup;
	struct strings names = setup->is_natural
				       ? mf_names(arena, source->part, "abilities")
				       : mf_list(arena, mf_text(source, "abilities"), ',');
	struct modifiers own = mf_read_modifiers(source->ini, source->part), own_used = {0},
			 used = {0};

	FOR_EACH (name, names) {
		int index = mf_need_part(source->ini, ABILITY, *name,
					 mf_line(source->part, "abilities"));
		struct ability *ability =
			arena_copy(arena, &setup->abilities[index], sizeof *ability);

		own_used = (struct modifiers){own_used.flags | mf_modify(ability, own).flags,
					      own.uses, own.night};
		used = (struct modifiers){used.flags | mf_modify(ability, modifiers).flags,
					  modifiers.uses, modifiers.night};
		ability->is_shared = source->part->kind == TEAM;
		/* A passive one that must be ordered is ordered when the others are, by night. */
		if (mf_is(ability, ACTIVATED) && mf_size(ability->phases) > 1 &&
		    mf_find_part(source->ini, PHASE, "Night") >= 0)
			ability->phases = ONLY(mf_need_part(source->ini, PHASE, "Night", 0));
		FOR_EACH_IN (phase, mf_is_ordered(ability) && !mf_is_for_the_dying(ability)
					    ? ability->phases
					    : 0)
			setup->phases[phase].discreet = true;
		held[index] = ability;
	}
	check_fit(source, own, own_used);
	return used;
}

static void check_load(const struct source *source, const struct ability *const held[MAX_ABILITIES])
{
	int count = 0;

	for (int index = 0; index < MAX_ABILITIES; index++)
		count += held[index] != NULL;
	if (source->setup->is_natural && count > MOST_HELD)
		FAULT(source->ini, source->part->line, "mafia.setup.overloaded",
		      ARG_TEXT("name", source->part->name), ARG_NUMBER("max", MOST_HELD));
}

static void read_count(const struct source *source, int index)
{
	struct arena *arena = source->ini->arena;
	const char *text = mf_text(source, "count");
	struct strings words = text_words(arena, text_lower(arena, text ? text : "1"));
	struct variant *variant = source->setup->variants.items;
	struct share share = {index, 1};

	variant->line = mf_line(source->part, "count");
	if (!mf_take_count(&words, &share) || words.count)
		mf_wants(source, "count", "2 | 1 per 4 | rest");
	mf_add_share(source->ini, variant, share);
}

/* A role keeps one count of uses for an ability, so it cannot have it from two components. */
static void add_abilities(const struct source *source, struct role *role,
			  const struct ability *const added[MAX_ABILITIES])
{
	for (int index = 0; index < MAX_ABILITIES; index++) {
		if (!added[index])
			continue;
		if (role->abilities[index])
			FAULT(source->ini, source->part->line, "mafia.cast.shared-ability",
			      ARG_TEXT("entry", role->name), ARG_TEXT("name", added[index]->name));
		role->abilities[index] = added[index];
	}
}

/* The bond goes with the role, which an heir gives up. */
static void check_lover_stays(const struct source *source, const struct role *role)
{
	for (int index = 0; index < MAX_ABILITIES && HAS(role->traits, LOVER); index++)
		if (role->abilities[index] && mf_does(role->abilities[index], INHERIT))
			FAULT(source->ini, source->part->line, "mafia.setup.lover-heir",
			      ARG_TEXT("name", role->name));
}

/* A role that no cast has put together is its own only component. */
static void read_components(const struct source *source, struct role *role)
{
	struct arena *arena = source->ini->arena;
	const struct part *part = source->part;
	const struct component *components =
		part->components.count ? part->components.items : &(struct component){part};
	size_t count = part->components.count ? part->components.count : 1;
	struct modifiers asked = {0}, used = {0};
	struct strings names = {0}, texts = {0};

	for (size_t i = 0; i < count; i++) {
		const struct source each = {source->ini, components[i].part, source->setup};
		set_t traits = mf_some_of(&each, "traits", mf_traits);
		const struct ability *added[MAX_ABILITIES] = {0};
		struct modifiers applied = grant(&each, components[i].modifiers, added);

		add_abilities(source, role, added);
		asked = (struct modifiers){asked.flags | components[i].modifiers.flags,
					   asked.uses | components[i].modifiers.uses,
					   asked.night | components[i].modifiers.night};
		used = (struct modifiers){used.flags | applied.flags, used.uses | applied.uses,
					  used.night | applied.night};
		role->traits |= traits & ~ONLY(VANILLA);
		if (!HAS(traits, VANILLA))
			PUSH(arena, names, text_lower(arena, each.part->name));
		if (mf_text(&each, "text"))
			PUSH(arena, texts, mf_text(&each, "text"));
	}
	check_fit(source, asked, used);
	check_load(source, role->abilities);
	check_lover_stays(source, role);
	role->traits |= names.count ? 0 : ONLY(VANILLA);
	role->bare_name = names.count ? strings_join(arena, names, " ") : mf_traits[VANILLA];
	role->text = texts.count ? strings_join(arena, texts, " ") : NULL;
}

void mf_read_role(const struct source *source, int index)
{
	struct role *role = &source->setup->roles[index];
	const struct setting *team = mf_setting(source->part, "team"),
			     *seems = mf_setting(source->part, "seems");

	role->name = source->part->name;
	role->title = source->part->title;
	if (team)
		role->team = mf_need_part(source->ini, TEAM, team->value, team->line);
	else
		mf_wants(source, "team", "Town");
	role->seems = seems ? mf_need_part(source->ini, ROLE, seems->value, seems->line) : index;
	read_components(source, role);
	role->on_death = mf_one_of(source, "on death", mf_exposures, role->on_death);
	role->votes = mf_amount(source, "votes", MAX_WEIGHT, 1);
	if (!role->title)
		read_count(source, index);
}

void mf_read_knowledge(const struct source *source, int index)
{
	source->setup->roles[index].knows = mf_roles(source, "knows", mf_text(source, "knows"));
}

/* The text after these words in any letter case, or NULL. */
static const char *after(const char *text, const char *words)
{
	return g_ascii_strncasecmp(text, words, strlen(words)) == 0 ? text + strlen(words) : NULL;
}

static struct condition read_condition(const struct source *source, const char *text)
{
	struct arena *arena = source->ini->arena;
	const char *folded = mf_fold(arena, text), *rivals = after(text, "without ");
	bool is_natural = source->setup->is_natural;
	int goal = rivals ? WITHOUT : mf_word_index(mf_goals, folded);
	struct condition condition = {0};

	if (is_natural && after(text, "at most ")) {
		struct strings words = text_words(arena, after(text, "at most "));

		goal = words_take_number(&words, 0, MAX_SEATS, &condition.most) ? AT_MOST : -1;
		rivals = strings_join(arena, words, " ");
	}
	if (is_natural && text_ends(folded, " voted out") && goal < 0) {
		struct strings words = text_words(arena, text);

		words.count -= MIN(words.count, 2);
		goal = RIVAL_VOTED_OUT;
		rivals = strings_join(arena, words, " ");
	}
	if (is_natural && goal == PARITY)
		goal = UNRIVALLED_PARITY;
	else if (is_natural && text_equal(folded, "bare parity"))
		goal = PARITY;
	condition.rivals = mf_roles(source, "wins", rivals);
	condition.rival_names = mf_list(arena, rivals, ',');
	if (goal < 0 || (goal > WITHOUT && !is_natural) ||
	    ((goal == WITHOUT || goal >= AT_MOST) && !condition.rivals))
		mf_wants(
			source, "wins",
			is_natural
				? "no threat | parity | alone | without Mafia | at most 1 Mafia | voted out | survival | moderator"
				: "alone | parity | without Mafia | voted out | survival | moderator");
	condition.goal = MAX(goal, 0);
	source->setup->needs_moderator |= goal == BY_MODERATOR;
	return condition;
}

/* With a fixed order there is one condition, in which a name may have "and" or "or" in it. */
static struct conditions read_goal(const struct source *source)
{
	struct arena *arena = source->ini->arena;
	const char *wins = mf_text(source, "wins") ? mf_text(source, "wins") : "";
	struct strings words = text_words(arena, wins);
	struct conditions goal = {0};
	bool follows_or = false;

	for (size_t start = 0, end = 0; end <= words.count; end++) {
		const char *joint = end < words.count ? text_lower(arena, words.items[end]) : NULL;

		if (joint && !(source->setup->is_natural &&
			       (text_equal(joint, "and") || text_equal(joint, "or"))))
			continue;

		struct strings own = strings_from((struct strings){words.items, end}, start);
		struct condition condition = read_condition(source, strings_join(arena, own, " "));

		condition.follows_or = follows_or;
		PUSH(arena, goal, condition);
		follows_or = text_equal(joint, "or");
		start = end + 1;
	}
	FOR_EACH (condition, goal)
		if (goal.count > 1 &&
		    (condition->goal == SURVIVAL || condition->goal == BY_MODERATOR))
			mf_wants(source, "wins", mf_goals[condition->goal]);
	return goal;
}

void mf_read_team(const struct source *source, int index)
{
	struct team *team = &source->setup->teams[index];
	bool has_roles = false;

	team->name = source->part->name;
	team->goal = read_goal(source);
	team->traits = mf_some_of(source, "traits", mf_traits);
	team->talks = mf_text(source, "talks") ? mf_parts(source, "talks", PHASE) : FULL_SET;
	grant(source, (struct modifiers){0}, team->abilities);
	check_load(source, team->abilities);
	for (int role = 0; role < source->setup->role_count; role++)
		has_roles |= source->setup->has_roles && source->setup->roles[role].team == index;
	if (!has_roles)
		FAULT(source->ini, source->part->line, "mafia.setup.unused",
		      ARG_TEXT("name", team->name), ARG_TEXT("key", "team"));
	/* Those who share an ability see each other's orders for it. */
	for (int ability = 0; ability < MAX_ABILITIES; ability++)
		if (team->abilities[ability] && !HAS(team->traits, TOGETHER) &&
		    !HAS(team->traits, SOLO))
			mf_wants(source, "traits", mf_traits[TOGETHER]);
}

void mf_check_ability_is_held(const struct source *source, int index)
{
	const struct mf_setup *setup = source->setup;

	for (int holder = 0; holder < MAX_PARTS; holder++)
		if (setup->roles[holder].abilities[index] || setup->teams[holder].abilities[index])
			return;
	FAULT(source->ini, source->part->line, "mafia.setup.unused",
	      ARG_TEXT("name", source->part->name), ARG_TEXT("key", "abilities"));
}
