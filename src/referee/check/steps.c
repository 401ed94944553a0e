#include "referee/check/steps.h"

#include "games/lua/orders.h"
#include "games/lua/redeal.h"
#include "i18n/added_phrases.h"
#include "i18n/format.h"
#include "referee/check/giveaways.h"
#include "referee/check/twins.h"

#define RANDOM_OUTCOMES 40
#define OUTCOMES_WITHOUT_SECRETS 3
/* So many times, chance and orders are varied for each line that tells something. */
#define LOOKS_AT_A_LINE 6
#define QUOTED_LENGTH 70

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

	if (!secret_pick(trial, step->before, hearer, heard, &secret))
		return;

	const char *part = part_of_key(arena, step->before->position.facts.items[secret].key);
	const char *cause = message_words(
		arena, MESSAGE(arena, "checker.hidden-part", ARG_TEXT("part", part)), NULL);
	struct facts others = secret_alternatives(trial, step->before, secret);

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
