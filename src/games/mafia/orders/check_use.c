/* An order for an ability: `use`, `kill`, or the ability's own verb. */
#include "games/kit/orders.h"
#include "games/mafia/orders/orders.h"
#include "i18n/po_file.h"

static bool is_said_as(struct arena *arena, const char *name, const char *verb)
{
	const char *sayings = phrase_find(ENGLISH, mf_id(arena, "says", name), 1);

	return sayings && strings_contain(text_words(arena, sayings), verb);
}

/* A word such as "watch" or "check". What cannot be taken back needs its own verb. */
static bool is_usual_verb(struct arena *arena, const struct ability *ability, const char *verb)
{
	bool fits = is_said_as(arena, ability->name, verb);

	FOR_EACH_IN (effect, ability->effects)
		fits |= is_said_as(arena, mf_effects[effect], verb);
	return fits && ability->moment != AT_ONCE;
}

/* An ability's name comes before what it does, and one that is ready before one that is not. */
static const struct power *power_of_verb(struct arena *arena, const struct mf_view *view,
					 const char *verb)
{
	/* Under a fixed order, what an ability does is a verb only in sentences. */
	int effect = mf_is_natural(view) ? mf_word_index(mf_effects, verb) : -1, ready = 0;
	const struct power *doing = NULL;

	FOR_EACH (power, view->powers) {
		if (!mf_is_ordered(&power->ability))
			continue;
		if (text_equal(mf_fold(arena, power->ability.name), verb))
			return power;

		bool fits = (effect >= 0 && mf_does(&power->ability, effect)) ||
			    (mf_is_natural(view) && is_usual_verb(arena, &power->ability, verb));

		if (fits && (!doing || power->is_ready)) {
			doing = power;
			ready += power->is_ready;
		}
	}
	return ready > 1 ? NULL : doing;
}

bool mf_is_own_verb(struct arena *arena, const struct mf_view *view, const char *word)
{
	return power_of_verb(arena, view, word);
}

/*
 * Moves `words` past the name. One that is left out stands for the role's only ability of the
 * phase, and never for the team's.
 */
static const struct power *power_meant(struct arena *arena, const struct mf_view *view,
				       const char **words)
{
	const struct power *named = NULL, *ready = NULL, *only = NULL;
	const char *shortest = *words;
	int ready_count = 0, own_count = 0;

	FOR_EACH (power, view->powers) {
		const char *rest = mf_after(arena, *words, power->ability.name);

		if (!mf_is_ordered(&power->ability))
			continue;
		if (rest && rest > shortest) {
			named = power;
			shortest = rest;
		}
		if (power->ability.is_shared)
			continue;
		only = own_count++ ? NULL : power;
		if (power->is_ready)
			ready = ready_count++ ? NULL : power;
	}
	*words = shortest;
	if (named || (**words && !mf_target_in(*words) && (**words < '1' || **words > '9')))
		return named;
	return only ? only : ready;
}

static const struct message *which_ability(struct arena *arena, const struct mf_view *view)
{
	struct strings names = {0};

	FOR_EACH (power, view->powers)
		if (mf_is_ordered(&power->ability))
			PUSH(arena, names, power->ability.name);
	return MESSAGE(arena,
		       names.count ? "mafia.refusal.which-ability" : "mafia.refusal.no-ability",
		       ARG_LIST("names", mf_name_words(arena, view, names)));
}

/* "3 5" or "3 and 5". Both are left 0 unless there are two. */
static void read_two_seats(struct arena *arena, const char *text, struct mf_order *order)
{
	struct strings words = text_words(arena, text);
	int first, second;

	words_take(&words, "on");
	if (!words_take_number(&words, 1, MAX_SEATS, &first))
		first = 0;
	if (!words_take(&words, "and") && !words_take(&words, "with"))
		words_take(&words, "to");
	if (!first || !words_take_number(&words, 1, MAX_SEATS, &second) || words.count ||
	    first == second)
		first = second = 0;
	order->choice = first;
	order->second = second;
}

static const struct message *wrong_form(struct arena *arena, const struct mf_view *view,
					const struct power *power)
{
	static const char *const blanks[] = {"", " SEAT", " SEAT SEAT"};

	return MESSAGE(
		arena, "mafia.refusal.form",
		ARG_ORDERS("usage", text_format(arena, "%s%s%s", mf_use_opening(arena, view, power),
						blanks[mf_target_count(&power->ability)],
						mf_takes_text(&power->ability) ? ": TEXT" : "")));
}

static const struct message *read_targets(struct arena *arena, const struct mf_view *view,
					  const struct power *power, const char *words,
					  struct mf_order *order)
{
	const struct ability *ability = &power->ability;
	int count = mf_target_count(ability);

	if (mf_takes_text(ability) && !order->text)
		return wrong_form(arena, view, power);
	if (mf_does(ability, FREE_TEXT))
		return *words ? wrong_form(arena, view, power) : NULL;
	if (!*words && mf_takes_text(ability) == (order->text != NULL) &&
	    (!count || mf_does(ability, PARDON))) {
		order->choice = view->viewer;
		return NULL;
	}
	if (count == 2)
		read_two_seats(arena, words, order);
	if (!count || (count == 2 && !order->second))
		return wrong_form(arena, view, power);
	if ((order->text && !mf_takes_text(ability)) || !HAS(power->targets, order->choice) ||
	    (order->second && !HAS(power->targets, order->second)))
		return MESSAGE(arena, "mafia.refusal.target", WORDS("ability", ability->name),
			       ARG_SET("seats", power->targets));
	return NULL;
}

static const struct message *not_ready(struct arena *arena, const struct mf_view *view,
				       const struct power *power)
{
	const struct ability *ability = &power->ability;
	bool is_spent = ability->modifiers.uses && power->spent >= ability->modifiers.uses;
	const struct message *refusal =
		MESSAGE(arena, is_spent ? "mafia.refusal.spent" : "mafia.refusal.not-now",
			WORDS("ability", ability->name));

	if (is_spent || (ability->moment != BEFORE_DAWN && !mf_is_for_the_dying(ability)))
		return refusal;
	return MESSAGE(arena, "mafia.and-then", ARG_MESSAGE("first", refusal),
		       ARG_MESSAGE("second", MESSAGE(arena, mf_id(arena, "moment",
								  mf_moments[ability->moment]))));
}

const struct message *mf_read_use(struct arena *arena, const struct mf_view *view, const char *verb,
				  const char *words, struct mf_order *order)
{
	const struct power *power =
		verb ? power_of_verb(arena, view, verb) : power_meant(arena, view, &words);
	const struct message *wrong = NULL;

	if (!power)
		return which_ability(arena, view);

	const struct ability *ability = &power->ability;

	if (!power->is_ready)
		return not_ready(arena, view, power);
	order->name = ability->name;
	order->choice = mf_target_in(words);
	if ((order->choice != NOBODY || order->text) &&
	    (wrong = read_targets(arena, view, power, words, order)))
		return wrong;
	order->spelling = mf_use_spelling(arena, view, power,
					  (struct mf_action){view->viewer, order->choice,
							     order->second, .text = order->text});
	return NULL;
}
