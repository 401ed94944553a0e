#include "table/parse/talk/draft_words.h"

#include <glib.h>
#include <string.h>

#include "table/parse/talk/courtesy.h"
#include "table/parse/talk/plain_words.h"

#define LONGEST_ANSWER 400
#define WORDS_IN_A_NAME 3

static const char *meaning_of(struct arena *arena, struct strings channels, const char *word)
{
	static const char *const meanings[] = {"table", "team", "dead", "master",  "here",
					       "there", "yes",  "no",   "unsigned"};

	FOR_EACH (channel, channels)
		if (text_equal(text_fold(arena, *channel), word))
			return *channel;
	for (size_t i = 0; i < COUNT_OF(meanings); i++)
		if (word_is_in_any_language(
			    arena, text_format(arena, "draft.words.%s", meanings[i]), word))
			return meanings[i];
	return NULL;
}

/* A yes goes with any place. Nothing else mixes, so "no, not the table" is no answer. */
static const char *meaning_of_line(const struct reader_state *state, struct strings channels,
				   const char *line)
{
	struct arena *arena = state->arena;
	struct strings words = plain_words_and_names(arena, channels, line, SIZE_MAX);
	const char *place = NULL;
	bool agrees = false, opens_with_thanks = false;

	FOR_EACH (word, words) {
		const char *meaning = meaning_of(arena, channels, *word);

		if (text_equal(meaning, "yes"))
			agrees = true;
		else if (meaning ? place && !text_equal(place, meaning)
				 : !word_is_in_any_language(arena, "draft.words.idle", *word))
			return NULL;
		else if (meaning)
			place = meaning;
		opens_with_thanks |=
			!place && word_is_in_any_language(arena, "talk.words.thanks", *word);
	}
	if (place && !text_equal(place, "no") &&
	    (opens_with_thanks || (words.count > 1 && text_is_courtesy(state, line))))
		return DRAFT_WORD_IN_DOUBT;
	return place || !agrees ? place : "yes";
}

static bool is_name(const struct reader_state *state, const char *line)
{
	struct strings words = text_words(state->arena, line);
	struct clauses clauses = clauses_of_line(state, line);

	FOR_EACH (word, words)
		if (!g_unichar_isupper(g_utf8_get_char(*word)))
			return false;
	return words.count <= WORDS_IN_A_NAME && clauses.count == 1 &&
	       !clause_is_order(state, clauses.items) && !clause_command(state, clauses.items);
}

const char *draft_word_read(const struct reader_state *state, struct strings channels,
			    const char *text)
{
	struct arena *arena = state->arena;
	const char *answer = NULL, **answer_line = NULL;

	if (strlen(text) > LONGEST_ANSWER || strchr(text, '?'))
		return NULL;

	struct strings lines = text_split(arena, text, '\n');

	FOR_EACH (line, lines) {
		const char *meaning = meaning_of_line(state, channels, *line);
		/* Directly under `team`, it would be that command's text. */
		bool is_signature = answer && line > answer_line + 1 && is_name(state, *line);

		if (meaning && !answer) {
			answer = meaning;
			answer_line = line;
		} else if (meaning || !(is_signature || text_is_courtesy(state, *line))) {
			return NULL;
		}
	}
	return answer;
}
