#include "table/parse/forms/slips.h"

#include <glib.h>
#include <string.h>

/* Each costs a comparison with many words, and nobody makes so many in one message. */
#define MOST_CORRECTIONS 200
#define MOST_READINGS 8
#define LONGEST_ORDER 40

#define SHORTEST_CORRECTED 3
#define SHORTEST_SURE 6
#define SHORTEST_WITH_TWO_TYPOS 7

/* The first unknown piece within sight of where the match stopped, or NULL. */
static const struct piece *mistyped(struct pieces pieces, size_t reach)
{
	for (size_t at = reach; at < MIN(pieces.count, reach + 3); at++) {
		const struct piece *piece = &pieces.items[at];

		if (piece_is_unknown(piece) && !piece->is_mark)
			return g_utf8_strlen(piece->text, -1) < SHORTEST_CORRECTED ? NULL : piece;
	}
	return NULL;
}

static struct form_match match_with(struct matcher *matcher, struct pieces pieces, size_t at,
				    const char *word)
{
	struct piece copy[LONGEST_ORDER];
	size_t count = MIN(pieces.count, LONGEST_ORDER);

	for (size_t i = 0; i < count; i++) {
		copy[i] = pieces.items[i];
		copy[i].lookup = NULL;
		copy[i].text = i == at ? word : copy[i].text;
		copy[i].is_known |= i == at;
	}
	return match_longest(matcher, (struct pieces){copy, count}, NULL, true);
}

/* Whether it is a value, or one word of several. */
static bool is_in_name(const struct order_forms *forms, const char *word)
{
	bool goes_on;
	struct form_phrases phrases = order_forms_phrases(forms, word, &goes_on);

	FOR_EACH (phrase, phrases)
		if (phrase->is_value)
			return true;
	return goes_on || !phrases.count;
}

static void correct_within(struct matcher *matcher, struct pieces pieces, size_t at, size_t typos,
			   struct correction *correction)
{
	const struct order_forms *forms = matcher->vocabulary->views->forms;
	const char *typed = pieces.items[at].text;
	struct strings words = order_forms_words_like(forms, typed);
	long letters = g_utf8_strlen(typed, -1);

	FOR_EACH (word, words) {
		if (labs(g_utf8_strlen(*word, -1) - letters) > (long)typos ||
		    text_distance(*word, typed) != typos ||
		    correction->orders.count == MOST_READINGS)
			continue;

		struct form_match match = match_with(matcher, pieces, at, *word);

		if (match.length <= at || match.length < correction->match.length)
			continue;
		if (match.length > correction->match.length)
			*correction = (struct correction){match, .is_first_word = !at,
							  .is_sure = typos == 1 &&
								     letters >= SHORTEST_SURE};
		correction->is_sure &= is_in_name(forms, *word);
		PUSH(matcher->arena, correction->orders, match.order);
	}
}

struct correction slip_correct(struct matcher *matcher, struct pieces pieces,
			       struct form_match exact)
{
	const struct piece *slip = mistyped(pieces, exact.reach);
	struct correction correction = {0};

	if (!slip)
		return correction;

	size_t at = slip - pieces.items;

	/* Any unknown word might be a slip, so the words beside it must bear that out. */
	if ((!pieces.items->is_known && (at || pieces.count < 2 || slip[1].kinds & WORD_SELF)) ||
	    matcher->corrections++ >= MOST_CORRECTIONS)
		return correction;
	correct_within(matcher, pieces, at, 1, &correction);
	if (!correction.orders.count && g_utf8_strlen(slip->text, -1) >= SHORTEST_WITH_TWO_TYPOS)
		correct_within(matcher, pieces, at, 2, &correction);
	/* "Hope it works" and "Drew" are no slips. */
	if (correction.match.length <= MAX(exact.length, 1))
		return (struct correction){0};
	return correction;
}
