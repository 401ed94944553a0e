#include "referee/check/giveaways.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "i18n/format.h"

/* Fewer outcomes of chance or of orders could agree by accident. */
#define LEAST_RANDOM_OUTCOMES 8
#define LEAST_TOLD_APART 4
#define GREATEST_COINCIDENCE 1e-5

/* How the telling went in one outcome. */
struct hearing {
	const struct script_state *after;
	const char *view, *text;
	struct strings words;
	const char *word; /* the one that is being followed */
};

NAMED_LIST(hearings, struct hearing);

/* Whether a fact follows the word, and if so whether the hearer always sees it. */
enum following {
	FOLLOWS_NOT,
	FOLLOWS_HIDDEN,
	FOLLOWS_SEEN,
};

const char *view_as_text(struct arena *arena, const struct script_state *state, viewer_t viewer)
{
	struct facts facts = script_view_facts(
		arena, (const struct game_view *)state_view(arena, state, viewer));

	return facts_write(arena, &facts);
}

static struct strings words_in(struct arena *arena, const char *text)
{
	char *plain = text_copy(arena, text);

	for (char *at = plain; *at; at++)
		if (g_ascii_ispunct(*at))
			*at = ' ';
	return text_words(arena, plain);
}

/* The telling from the same line that the hearer gets after as many others from there. */
static const struct telling *counterpart(const struct script_state *real,
					 const struct script_state *other, viewer_t hearer,
					 const struct telling *telling)
{
	const char *place = telling->place;
	int earlier = 0;

	for (const struct telling *each = real->told.items; each < telling; each++)
		earlier += text_equal(each->place, place) &&
			   audience_reaches(each->event.audience, hearer);
	FOR_EACH (each, other->told)
		if (text_equal(each->place, place) &&
		    audience_reaches(each->event.audience, hearer) && !earlier--)
			return each;
	return NULL;
}

static struct hearings hearings_of(struct arena *arena, const struct outcomes *outcomes,
				   viewer_t hearer, const struct telling *telling)
{
	struct hearings hearings = {0};

	FOR_EACH (after, outcomes->afters) {
		const struct telling *told =
			counterpart(outcomes->afters.items[0], *after, hearer, telling);

		if (!told)
			continue;

		struct hearing hearing = {*after, view_as_text(arena, *after, hearer),
					  message_words(arena, told->event.message, NULL)};

		hearing.words = words_in(arena, hearing.text);
		/* Where the view changes too, the rules let the hearer learn of the secret. */
		if (outcomes->varied != VARIED_SECRET || !hearings.count ||
		    text_equal(hearing.view, hearings.items[0].view))
			PUSH(arena, hearings, hearing);
	}
	return hearings;
}

static const struct fact *fact_in(const struct script_state *state, const char *key)
{
	FOR_EACH (fact, state->position.facts)
		if (text_equal(fact->key, key))
			return fact;
	return NULL;
}

static bool holds(const struct script_state *state, const struct fact *fact)
{
	return text_equal(facts_get(&state->position.facts, fact->key), fact->value);
}

static bool is_hidden(const struct script_state *state, const struct fact *fact, viewer_t hearer)
{
	return state_hides(state, (size_t)(fact - state->position.facts.items), hearer);
}

/* The word is the fact's value, as in "card 2 = WORD". */
static enum following value_follows(struct arena *arena, struct hearings hearings, viewer_t hearer,
				    const char *key)
{
	enum following following = FOLLOWS_SEEN;

	FOR_EACH (hearing, hearings) {
		const struct fact *fact = fact_in(hearing->after, key);
		struct strings words = words_in(arena, fact ? fact->value : "");

		if (!words.count || g_ascii_strcasecmp(words.items[0], hearing->word))
			return FOLLOWS_NOT;
		if (is_hidden(hearing->after, fact, hearer))
			following = FOLLOWS_HIDDEN;
	}
	return following;
}

/* The word is one of the key's, as in "role WORD = wolf", and the fact moves with it. */
static enum following key_follows(struct arena *arena, struct hearings hearings, viewer_t hearer,
				  const struct fact *real)
{
	struct strings words = text_words(arena, real->key);
	enum following following = FOLLOWS_SEEN;
	size_t place = 1, moves = 0;

	while (place < words.count && !text_equal(words.items[place], hearings.items[0].word))
		place++;
	if (place >= words.count)
		return FOLLOWS_NOT;
	FOR_EACH (hearing, hearings) {
		words.items[place] = hearing->word;

		const struct fact *fact = fact_in(hearing->after, strings_join(arena, words, " "));

		if (!fact || !text_equal(fact->value, real->value))
			return FOLLOWS_NOT;
		if (is_hidden(hearing->after, fact, hearer))
			following = FOLLOWS_HIDDEN;
		moves += !holds(hearing->after, real) && !holds(hearings.items[0].after, fact);
	}
	return 3 * moves >= hearings.count ? following : FOLLOWS_NOT;
}

/* The word is worked out from the fact's value, as a card's name is from its number. */
static enum following value_decides(struct hearings hearings, viewer_t hearer,
				    const struct fact *real)
{
	double pairs = 0, agreeing = 0;
	int repeats = 0;
	bool is_beyond_view = false;

	FOR_EACH (one, hearings) {
		const char *value = facts_get(&one->after->position.facts, real->key);
		bool is_repeat = false;

		for (const struct hearing *other = hearings.items; other < one; other++) {
			bool agrees = text_equal(one->word, other->word);
			bool is_alike = text_equal(
				value, facts_get(&other->after->position.facts, real->key));

			if (!value || (is_alike && !agrees))
				return FOLLOWS_NOT;
			is_repeat |= is_alike;
			is_beyond_view |= !agrees && text_equal(one->view, other->view);
			agreeing += agrees;
			pairs++;
		}
		repeats += is_repeat;
	}
	return is_beyond_view && pow(agreeing / pairs, repeats) < GREATEST_COINCIDENCE &&
			       is_hidden(hearings.items[0].after, real, hearer)
		       ? FOLLOWS_HIDDEN
		       : FOLLOWS_NOT;
}

static enum following follows(struct arena *arena, const struct outcomes *outcomes,
			      struct hearings hearings, viewer_t hearer, const struct fact *fact)
{
	enum following following = value_follows(arena, hearings, hearer, fact->key);
	bool is_new_total =
		outcomes->varied != VARIED_SECRET && outcomes->before &&
		text_equal(facts_get(&outcomes->before->position.facts, fact->key), "0");

	if (!following)
		following = key_follows(arena, hearings, hearer, fact);
	/* A hidden total equals the first thing that is added to it, which may well be public. */
	if (following == FOLLOWS_HIDDEN && is_new_total)
		return FOLLOWS_NOT;
	return !following && outcomes->varied == VARIED_START
		       ? value_decides(hearings, hearer, fact)
		       : following;
}

/* Everyone sees who is out, though it is not among the facts. */
static bool names_seat_that_is_out(struct hearings hearings)
{
	int64_t seat;

	FOR_EACH (hearing, hearings)
		if (!text_number(hearing->word, 1, MOST_SCRIPT_SEATS, &seat) ||
		    !audience_has(hearing->after->position.out, (seat_t)seat))
			return false;
	return true;
}

static const struct fact *secret_in_word(struct arena *arena, const struct outcomes *outcomes,
					 struct hearings hearings, viewer_t hearer, size_t index)
{
	const struct fact *secret = NULL;
	size_t changes = 0;

	FOR_EACH (hearing, hearings) {
		hearing->word = index < hearing->words.count ? hearing->words.items[index] : "";
		changes += !text_equal(hearing->word, hearings.items[0].word);
	}
	/* The varied secret is another in every outcome, so a word that follows it must be too. */
	if (changes < (outcomes->varied == VARIED_SECRET ? hearings.count - 1 : 1) ||
	    names_seat_that_is_out(hearings))
		return NULL;
	FOR_EACH (fact, hearings.items[0].after->position.facts) {
		enum following following = follows(arena, outcomes, hearings, hearer, fact);

		if (following == FOLLOWS_SEEN)
			return NULL;
		if (following == FOLLOWS_HIDDEN && !secret)
			secret = fact;
	}
	return secret;
}

/* Each value of the varied secret makes another telling, so the telling says which it has. */
static const struct fact *secret_told_apart(struct hearings hearings)
{
	if (hearings.count < LEAST_TOLD_APART)
		return NULL;
	FOR_EACH (one, hearings)
		for (const struct hearing *other = hearings.items; other < one; other++)
			if (text_equal(one->text, other->text))
				return NULL;
	FOR_EACH (fact, hearings.items[0].after->position.facts) {
		size_t changes = 0;

		FOR_EACH (hearing, hearings)
			changes += !text_equal(
				facts_get(&hearing->after->position.facts, fact->key), fact->value);
		if (changes == hearings.count - 1)
			return fact;
	}
	return NULL;
}

const struct fact *secret_given_away(struct arena *arena, const struct outcomes *outcomes,
				     viewer_t hearer, const struct telling *telling)
{
	struct hearings hearings = hearings_of(arena, outcomes, hearer, telling);
	bool is_secret_varied = outcomes->varied == VARIED_SECRET;
	const struct fact *secret = NULL;

	if (hearings.count < (is_secret_varied ? 2 : LEAST_RANDOM_OUTCOMES))
		return NULL;
	for (size_t i = 0; !secret && i < hearings.items[0].words.count; i++)
		secret = secret_in_word(arena, outcomes, hearings, hearer, i);
	return secret || !is_secret_varied ? secret : secret_told_apart(hearings);
}
