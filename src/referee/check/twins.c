#include "referee/check/twins.h"

#include <string.h>

#include "games/lua/orders.h"
#include "games/lua/redeal.h"
#include "i18n/added_phrases.h"
#include "i18n/format.h"
#include "referee/check/giveaways.h"

#define CHANGED_FOR_AUDIENCES 3
#define RANDOM_OUTCOMES 40
#define OUTCOMES_WITHOUT_SECRETS 3
/* So many times, chance and orders are varied for each line that tells something. */
#define LOOKS_AT_A_LINE 6
#define QUOTED_LENGTH 70

static bool has_word(struct arena *arena, const struct fact *fact, const char *word)
{
	return text_equal(fact->value, word) ||
	       strings_contain(strings_from(text_words(arena, fact->key), 1), word);
}

/* A secret that the text seems to quote is the likeliest to be given away. Fails if there is none.
 */
static bool pick_secret(struct trial *trial, const struct script_state *state, viewer_t viewer,
			const char *heard, size_t *secret)
{
	struct arena *arena = trial->match.arena;
	LIST_OF(size_t) hidden = {0}, quoted = {0};

	for (size_t i = 0; i < state->position.facts.count; i++) {
		if (!state_hides(state, i, viewer))
			continue;
		PUSH(arena, hidden, i);
		if (strstr(heard, state->position.facts.items[i].value))
			PUSH(arena, quoted, i);
	}
	if (!hidden.count)
		return false;
	if (quoted.count && trial_draw(trial, 2)) {
		*secret = quoted.items[trial_draw(trial, quoted.count)];
		return true;
	}

	/* The first of a part is picked as often as the rest together, so that small parts count.
	 */
	LIST_OF(size_t) firsts = {0};
	const char *part = "";

	FOR_EACH (index, hidden) {
		const char *own = part_of_key(arena, state->position.facts.items[*index].key);

		if (!text_equal(own, part))
			PUSH(arena, firsts, *index);
		part = own;
	}
	*secret = trial_draw(trial, 2) ? hidden.items[trial_draw(trial, hidden.count)]
				       : firsts.items[trial_draw(trial, firsts.count)];
	return true;
}

static struct facts alternatives(struct trial *trial, const struct script_state *state,
				 size_t secret)
{
	if (!trial->other_starts.count)
		trial->other_starts =
			redeal_other_starts(trial->history.arena, state, &trial->random);
	return redeal_alternatives(trial->match.arena, state, secret, trial->other_starts,
				   &trial->random);
}

static struct facts facts_seen(struct arena *arena, const struct script_state *state,
			       viewer_t viewer)
{
	return script_view_facts(arena, (const struct game_view *)state_view(arena, state, viewer));
}

/* The key of a fact in which the viewer's views of the two differ, or NULL. */
static const char *seen_difference(struct arena *arena, const struct script_state *real,
				   const struct script_state *twin, viewer_t viewer)
{
	struct facts both[] = {facts_seen(arena, real, viewer), facts_seen(arena, twin, viewer)};

	if (text_equal(facts_write(arena, &both[0]), facts_write(arena, &both[1])))
		return NULL;
	for (int side = 0; side < 2; side++)
		FOR_EACH (fact, both[side])
			if (!text_equal(facts_get(&both[!side], fact->key), fact->value))
				return fact->key;
	/* The order of a view's facts says which of them everyone sees. */
	for (size_t i = 0; i < both[0].count; i++)
		if (!text_equal(both[0].items[i].key, both[1].items[i].key))
			return both[text_equal(both[0].items[i].key, AWAITED_FACT) ||
				    state_view(arena, twin, viewer)->public_count >
					    state_view(arena, real, viewer)->public_count]
				.items[i]
				.key;
	return NULL;
}

/* The referee's lines that show the viewer's facts, make the twin, and show them again. */
static const char *twin_lines(struct arena *arena, const struct script_state *real,
			      const struct script_state *twin, viewer_t viewer)
{
	const char *look = text_format(arena, "facts %s", viewer_spelling(arena, viewer));
	struct buffer lines = {arena};

	buffer_format(&lines, "%s\n", look);
	for (size_t i = 0; i < real->position.facts.count; i++) {
		struct fact was = real->position.facts.items[i], is = twin->position.facts.items[i];

		if (!text_equal(was.key, is.key))
			buffer_format(&lines, "unset %s\n", was.key);
		if (!text_equal(was.key, is.key) || !text_equal(was.value, is.value))
			buffer_format(&lines, "set %s = %s\n", is.key, is.value);
	}
	buffer_add(&lines, look);
	return buffer_text(&lines);
}

static const char *place_of_audience(const struct check *check, struct arena *arena,
				     const char *key)
{
	FOR_EACH (showing, check->script->shown)
		if (showing->is_function && showing_covers(showing, key))
			return place_of_showing(check, arena, showing);
	return NULL;
}

static void compare_audiences(struct trial *trial, viewer_t viewer, size_t secret)
{
	struct arena *arena = trial->match.arena;
	const struct script_state *real = trial_state(trial);
	const struct fact *fact = &real->position.facts.items[secret];
	const char *own = viewer_spelling(arena, viewer), *seen;
	struct facts others = alternatives(trial, real, secret);
	struct script_state twin;

	/* Whoever is shown a card because "holder 5 = SEAT" is meant to know that they hold it. */
	FOR_EACH (other, others) {
		if (has_word(arena, fact, own) || has_word(arena, other, own) ||
		    !redeal_replace(arena, real, secret, *other, viewer, &twin))
			continue;
		tally_add(trial->check, "made", "twins");
		if (!(seen = seen_difference(arena, real, &twin, viewer)))
			continue;
		trial_report(trial, WEIGHT_FAULT,
			     text_format(arena, "audience %s %s", part_of_key(arena, seen),
					 part_of_key(arena, fact->key)),
			     place_of_audience(trial->check, arena, seen),
			     MESSAGE(arena, "checker.audience", ARG_TEXT("seen", seen),
				     ARG_TEXT("secret", fact->key),
				     ARG_TEXT("part", part_of_key(arena, fact->key)),
				     ARG_MESSAGE("viewer", viewer_words(arena, viewer))),
			     twin_lines(arena, real, &twin, viewer));
		return;
	}
}

void inspect_audiences(struct trial *trial, viewer_t viewer)
{
	bool has_function = false;
	size_t secret;

	FOR_EACH (showing, trial->check->script->shown)
		has_function |= showing->is_function;
	for (int i = 0; has_function && i < CHANGED_FOR_AUDIENCES; i++)
		if (pick_secret(trial, trial_state(trial), viewer, "", &secret))
			compare_audiences(trial, viewer, secret);
}

/* Takes the step, and keeps what comes of it unless it fails, drops an order or ends the game. */
static void add_outcome(struct trial *trial, struct outcomes *outcomes, struct step step)
{
	struct arena *arena = trial->match.arena;
	const struct game_rules *rules = trial->check->game->rules;
	struct events events = {0};
	struct refusal refusal;
	struct game_state *after = step.before
					   ? (struct game_state *)state_copy(arena, step.before)
					   : rules->start(arena, &trial->match.match_setup.setup,
							  &step.chance, &events);
	bool is_sound = true;

	if (step.seat)
		is_sound = rules->apply(arena, after, step.seat, step.orders, &step.chance, &events,
					&refusal) == ORDERS_ENDED_PHASE;
	else if (step.before)
		rules->resolve(arena, after, &step.chance, &events);
	FOR_EACH (event, events)
		is_sound &= !text_equal(event->message->id, "script.dropped");
	if (match_take_failure(arena) || !is_sound || rules->is_over(after))
		return;
	tally_add(trial->check, "made", "twins");
	PUSH(arena, outcomes->afters, script_state_of(after));
}

static struct outcomes real_outcome(struct trial *trial, const struct step *step,
				    enum varied varied)
{
	struct outcomes outcomes = {varied, step->before};

	PUSH(trial->match.arena, outcomes.afters, trial_state(trial));
	return outcomes;
}

/* All that the hearer is told from one line, or with no place from any. */
static const char *heard_from(struct arena *arena, const struct script_state *state,
			      viewer_t hearer, const char *place)
{
	struct buffer heard = {arena};

	FOR_EACH (telling, state->told)
		if (audience_reaches(telling->event.audience, hearer) &&
		    (!place || text_equal(telling->place, place)))
			buffer_format(&heard, "%s\n",
				      message_words(arena, telling->event.message, NULL));
	return buffer_text(&heard);
}

static const char *quote(struct arena *arena, const char *text)
{
	return text_shorten(arena, text, QUOTED_LENGTH);
}

static struct finding *disclosure_by(struct trial *trial, const struct telling *telling)
{
	struct arena *arena = trial->match.arena;
	const struct message *words = telling->event.message;
	const char *english = wording_in_id(words->id);

	return finding_add(
		trial->check, WEIGHT_DISCLOSURE, telling->place,
		place_in_words(arena, telling->place),
		MESSAGE(arena, telling->is_reveal ? "checker.revealed" : "checker.told",
			ARG_MESSAGE("audience",
				    MESSAGE(arena, audience_is_public(telling->event.audience)
							   ? "checker.everyone"
							   : "checker.some-players")),
			ARG_TEXT("words",
				 quote(arena,
				       english ? english : message_words(arena, words, NULL)))));
}

/* Lists each line whose tellings differ between the outcomes. `cause` is what was varied. */
static void note_disclosures(struct trial *trial, const struct outcomes *outcomes, viewer_t hearer,
			     const char *cause)
{
	struct arena *arena = trial->match.arena;
	const struct script_state *real = outcomes->afters.items[0];

	for (size_t i = 1; i < outcomes->afters.count; i++) {
		const struct script_state *both[] = {real, outcomes->afters.items[i]};

		if (text_equal(heard_from(arena, real, hearer, NULL),
			       heard_from(arena, both[1], hearer, NULL)))
			continue;
		for (int side = 0; side < 2; side++)
			FOR_EACH (telling, both[side]->told)
				if (audience_reaches(telling->event.audience, hearer) &&
				    !text_equal(heard_from(arena, real, hearer, telling->place),
						heard_from(arena, both[1], hearer, telling->place)))
					finding_add_item(trial->check,
							 disclosure_by(trial, telling), cause);
	}
}

static void report_giveaways(struct trial *trial, const struct outcomes *outcomes, viewer_t hearer)
{
	struct arena *arena = trial->match.arena;

	FOR_EACH (telling, trial_state(trial)->told) {
		if (telling->is_reveal || !audience_reaches(telling->event.audience, hearer) ||
		    tally_of(trial->check, "leak", telling->place))
			continue;

		const struct fact *secret = secret_given_away(arena, outcomes, hearer, telling);

		if (!secret)
			continue;
		tally_add(trial->check, "leak", telling->place);
		trial_report(
			trial, WEIGHT_FAULT, text_format(arena, "leak %s", telling->place),
			place_in_words(arena, telling->place),
			MESSAGE(arena, "checker.leak", ARG_TEXT("key", secret->key),
				ARG_TEXT("value", secret->value),
				ARG_MESSAGE("viewer", viewer_words(arena, hearer)),
				ARG_TEXT("words",
					 quote(arena, message_words(arena, telling->event.message,
								    NULL)))),
			text_format(arena, "expect %s = %s\nshow %s", secret->key, secret->value,
				    viewer_spelling(arena, hearer)));
	}
}

static void vary_a_secret(struct trial *trial, const struct step *step, viewer_t hearer)
{
	struct arena *arena = trial->match.arena;
	struct outcomes outcomes = real_outcome(trial, step, VARIED_SECRET);
	const char *heard = heard_from(arena, trial_state(trial), hearer, NULL), *seen = NULL;
	size_t secret;

	if (!pick_secret(trial, step->before, hearer, heard, &secret))
		return;

	const char *part = part_of_key(arena, step->before->position.facts.items[secret].key);
	const char *cause = message_words(
		arena, MESSAGE(arena, "checker.hidden-part", ARG_TEXT("part", part)), NULL);
	struct facts others = alternatives(trial, step->before, secret);

	FOR_EACH (other, others) {
		struct script_state twin;
		struct step again = *step;

		again.before = &twin;
		if (redeal_replace(arena, step->before, secret, *other, hearer, &twin) &&
		    !seen_difference(arena, step->before, &twin, hearer))
			add_outcome(trial, &outcomes, again);
	}
	note_disclosures(trial, &outcomes, hearer, cause);
	report_giveaways(trial, &outcomes, hearer);
	for (size_t i = 1; i < outcomes.afters.count && !seen; i++)
		seen = seen_difference(arena, trial_state(trial), outcomes.afters.items[i], hearer);
	if (seen)
		finding_add_item(trial->check,
				 finding_add(trial->check, WEIGHT_DISCLOSURE,
					     part_of_key(arena, seen), NULL,
					     MESSAGE(arena, "checker.seen",
						     ARG_TEXT("part", part_of_key(arena, seen)))),
				 cause);
}

/* The public, and some seat but this one that is told something. */
static audience_t some_hearers(struct trial *trial, seat_t left_out)
{
	audience_t seats = AUDIENCE_NONE;

	FOR_EACH (telling, trial_state(trial)->told)
		seats = audience_union(seats, audience_seats(telling->event.audience));
	if (audience_is_empty(seats) || !trial_draw(trial, 4))
		seats = audience_up_to(trial->match.match_setup.setup.seats);
	return audience_with(AUDIENCE_ALL,
			     trial_any_seat(trial, audience_without(seats, left_out)));
}

static void vary_chance(struct trial *trial, const struct step *step)
{
	struct arena *arena = trial->match.arena;
	struct outcomes outcomes =
		real_outcome(trial, step, step->before ? VARIED_CHANCE : VARIED_START);
	const char *real = view_as_text(arena, trial_state(trial), VIEWER_GM);
	bool differs = false;

	for (int i = 0; i < (differs ? RANDOM_OUTCOMES : LOOKS_AT_A_LINE); i++) {
		struct step again = *step;

		again.chance.seed = seed_of_number((int64_t)trial_draw(trial, INT32_MAX));
		add_outcome(trial, &outcomes, again);
		differs = differs ||
			  !text_equal(real,
				      view_as_text(arena,
						   outcomes.afters.items[outcomes.afters.count - 1],
						   VIEWER_GM));
	}
	for (viewer_t hearer = 0; hearer <= trial->match.match_setup.setup.seats; hearer++)
		report_giveaways(trial, &outcomes, hearer);
}

static void vary_orders(struct trial *trial, const struct step *step)
{
	struct arena *arena = trial->match.arena;
	struct outcomes outcomes = real_outcome(trial, step, VARIED_ORDERS);
	seat_t sender = trial_any_seat(trial, step->before->position.awaited);
	int count = state_has_secrets(trial_state(trial), VIEWER_PUBLIC) ? RANDOM_OUTCOMES
									 : OUTCOMES_WITHOUT_SECRETS;

	if (!sender || (step->before->position.turn && !step->seat))
		return;
	for (int i = 0; i < count; i++) {
		struct script_state *twin = state_copy(arena, step->before);
		struct step again = {twin, step->chance, step->seat};
		struct verdict verdict;

		twin->position.sheets[sender] = (struct sheet){0};

		const struct script_view *view = state_view(arena, twin, sender);

		again.orders = script_random_orders(arena, view, &trial->random);
		if (!step->seat && script_judge(arena, view, again.orders, &verdict))
			twin->position.sheets[sender] = verdict.sheet;
		add_outcome(trial, &outcomes, again);
	}

	audience_t hearers = some_hearers(trial, sender);

	for (viewer_t hearer = 0; hearer <= step->before->position.setup.seats; hearer++) {
		if (!audience_has(hearers, hearer))
			continue;
		note_disclosures(
			trial, &outcomes, hearer,
			message_words(arena, MESSAGE(arena, "checker.others-orders"), NULL));
		report_giveaways(trial, &outcomes, hearer);
	}
}

void inspect_step(struct trial *trial, const struct step *step)
{
	const struct script_state *after = trial_state(trial);
	struct strings places = {0};
	bool has_new_line = false;

	if (after->position.is_over)
		return;
	FOR_EACH (telling, after->told) {
		if (telling->is_reveal)
			disclosure_by(trial, telling);
		if (!strings_contain(places, telling->place))
			PUSH(trial->match.arena, places, telling->place);
	}
	if (!trial_draw(trial, 2))
		FOR_EACH (place, places)
			has_new_line |= tally_add(trial->check, "line", *place) < LOOKS_AT_A_LINE;
	if (has_new_line && state_has_secrets(after, VIEWER_PUBLIC))
		vary_chance(trial, step);
	if (!step->before)
		return;
	if (has_new_line)
		vary_orders(trial, step);

	audience_t hearers = some_hearers(trial, 0);

	for (viewer_t hearer = 0; hearer <= after->position.setup.seats; hearer++)
		if (audience_has(hearers, hearer))
			vary_a_secret(trial, step, hearer);
}
