/* A role in sentences, made from its definition: one for each of its parts. */
#include "games/kit/briefing.h"
#include "games/mafia/view.h"

static const struct message *joined(struct arena *arena, struct messages sentences)
{
	const struct message *whole = NULL;

	FOR_EACH (sentence, sentences)
		whole = !whole ? *sentence
			       : MESSAGE(arena, "mafia.and-then", ARG_MESSAGE("first", whole),
					 ARG_MESSAGE("second", *sentence));
	return whole;
}

static const char *effect_id(struct arena *arena, const struct ability *ability, enum effect effect)
{
	const char *word = mf_effects[effect];

	if (effect == INVESTIGATE)
		return mf_id(arena, "learns", mf_learns[ability->learns]);
	if ((effect == PROTECT && ability->against == AGAINST_ONE_KILL) ||
	    (effect == STOP && ability->against == AGAINST_ALL_BUT_KILLS))
		word = text_format(arena, "%s %s", word, mf_against[ability->against]);
	return mf_id(arena, ability->moment == PASSIVE ? "passive" : "effect", word);
}

static void add_modifiers(struct arena *arena, const struct power *power,
			  struct messages *sentences)
{
	struct modifiers modifiers = power->ability.modifiers;

	FOR_EACH_IN (modifier, modifiers.flags)
		PUSH_MESSAGE(arena, *sentences, mf_id(arena, "modifier", mf_modifiers[modifier]));
	if (modifiers.night)
		PUSH_MESSAGE(arena, *sentences, "mafia.modifier.night",
			     ARG_NUMBER("round", modifiers.night));
	if (modifiers.uses)
		PUSH_MESSAGE(arena, *sentences,
			     mf_is_ordered(&power->ability) ? "mafia.modifier.uses"
							    : "mafia.modifier.passive-uses",
			     ARG_NUMBER("left", modifiers.uses > power->spent
							? modifiers.uses - power->spent
							: 0));
}

static const struct message *natural_power(struct arena *arena, const struct mf_view *view,
					   const struct power *power)
{
	const struct ability *ability = &power->ability;
	struct messages sentences = {0};

	PUSH_MESSAGE(arena, sentences,
		     ability->is_shared ? "mafia.ability.shared" : "mafia.ability.own",
		     WORDS("ability", ability->name),
		     ARG_LIST("phases", mf_name_words(arena, view, power->phases)));
	FOR_EACH_IN (effect, ability->effects)
		PUSH_MESSAGE(arena, sentences, effect_id(arena, ability, effect));
	if (ability->moment != AT_THE_END && !mf_is(ability, ACTIVATED))
		PUSH_MESSAGE(arena, sentences, mf_id(arena, "moment", mf_moments[ability->moment]));
	if (ability->on_self && ability->moment != PASSIVE)
		PUSH_MESSAGE(arena, sentences, mf_id(arena, "self", mf_on_self[ability->on_self]));
	if (ability->is_shared && mf_is_ordered(ability))
		PUSH_MESSAGE(arena, sentences, "mafia.ability.performer");
	if (ability->text)
		PUSH(arena, sentences, mf_words(arena, view->shipped, ability->text));
	add_modifiers(arena, power, &sentences);
	return joined(arena, sentences);
}

static const struct message *plain_power(struct arena *arena, const struct mf_view *view,
					 const struct power *power)
{
	const struct ability *ability = &power->ability;
	const struct message *words =
		MESSAGE(arena, mf_id(arena, "power", mf_effects[mf_member(ability->effects, 0)]),
			WORDS("ability", ability->name),
			ARG_LIST("phases", mf_name_words(arena, view, power->phases)));

	if (ability->text)
		words = MESSAGE(arena, "mafia.and-then", ARG_MESSAGE("first", words),
				WORDS("second", ability->text));
	if (ability->modifiers.uses)
		words = MESSAGE(arena, "mafia.power.left", ARG_MESSAGE("first", words),
				ARG_NUMBER("left", ability->modifiers.uses - power->spent));
	return words;
}

static const struct message *condition_words(struct arena *arena, const struct mf_view *view,
					     const struct condition *condition)
{
	return MESSAGE(arena, mf_id(arena, "goal", mf_goals[condition->goal]),
		       ARG_LIST("rivals", mf_name_words(arena, view, condition->rival_names)),
		       ARG_NUMBER("most", condition->most),
		       ARG_SET("mark", ONLY(view->marks[view->viewer]) & ~ONLY(0)));
}

static const struct message *goal_words(struct arena *arena, const struct mf_view *view)
{
	struct messages sentences = {0};

	PUSH(arena, sentences, condition_words(arena, view, &view->goal));
	FOR_EACH (condition, view->further_goals)
		PUSH_MESSAGE(arena, sentences,
			     condition->follows_or ? "mafia.goal.or" : "mafia.goal.and",
			     ARG_MESSAGE("goal", condition_words(arena, view, condition)));
	return joined(arena, sentences);
}

static void add_traits(struct arena *arena, const struct mf_view *view, struct messages *secrets)
{
	/* The others are told with what they bear on, or are for investigators to find. */
	set_t told = ONLY(SOLO) | ONLY(SEEMS_TOWN) | ONLY(SEEMS_NOT_TOWN) | ONLY(VANILLA) |
		     ONLY(OUTSIDER) | ONLY(SHOWN) | ONLY(ONE_ACTION);

	FOR_EACH_IN (trait, view->traits & told)
		PUSH_MESSAGE(arena, *secrets, mf_id(arena, "trait", mf_traits[trait]));
	if (view->votes)
		PUSH_MESSAGE(arena, *secrets, "mafia.secret.votes",
			     ARG_NUMBER("count", view->votes));
	if (view->lovers[view->viewer])
		PUSH_MESSAGE(arena, *secrets, "mafia.secret.lovers",
			     ARG_SET("seats", view->lovers[view->viewer]));
	if (view->wins_as_pair)
		PUSH_MESSAGE(arena, *secrets, "mafia.secret.pair");
}

static void add_news(struct arena *arena, const struct mf_view *view, struct messages *secrets)
{
	const char *result = view->results[view->viewer];
	bool is_told_victims = false;

	FOR_EACH (power, view->powers)
		is_told_victims |= power->is_ready && power->ability.moment == BEFORE_DAWN;
	if (is_told_victims)
		PUSH_MESSAGE(arena, *secrets,
			     view->victims ? "mafia.secret.victims" : "mafia.secret.no-victim",
			     ARG_SET("seats", view->victims));
	if (result)
		PUSH_MESSAGE(arena, *secrets, "mafia.secret.result",
			     ARG_MESSAGE("result", mf_result_words(arena, view->shipped, result)));
	if (HAS(view->silenced, view->viewer))
		PUSH_MESSAGE(arena, *secrets, "mafia.refusal.silenced");
	FOR_EACH (action, view->actions)
		if (action->seat != view->viewer)
			PUSH_MESSAGE(
				arena, *secrets, "mafia.event.team-order",
				ARG_SEAT("seat", action->seat), WORDS("ability", action->name),
				ARG_SET("targets",
					(ONLY(action->target) | ONLY(action->second)) & ~ONLY(0)));
}

void mf_describe_role(struct arena *arena, const struct mf_view *view, struct messages *secrets)
{
	PUSH_MESSAGE(arena, *secrets, "mafia.secret.role",
		     ARG_MESSAGE("role", mf_role_words(arena, view, view->viewer)),
		     WORDS("team", view->teams[view->viewer]));
	if (view->role_text)
		PUSH(arena, *secrets, mf_words(arena, view->shipped, view->role_text));
	PUSH(arena, *secrets, goal_words(arena, view));
	add_traits(arena, view, secrets);
	FOR_EACH (power, view->powers)
		PUSH(arena, *secrets,
		     mf_is_natural(view) ? natural_power(arena, view, power)
					 : plain_power(arena, view, power));
	add_news(arena, view, secrets);
}
