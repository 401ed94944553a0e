#include "table/parse/talk/courtesy.h"

#include "table/parse/talk/plain_words.h"

bool text_is_courtesy(const struct reader_state *state, const char *text)
{
	struct parsed_message parsed;

	return !message_parse(state->arena, state->commands, state->vocabulary, state->who,
			      state->limits, text, &parsed) &&
	       parsed.is_courtesy && !parsed.orders.count && !parsed.commands.count;
}

bool courtesy_is_thanks(struct arena *arena, const char *text)
{
	struct strings words = plain_words(arena, text, SIZE_MAX);
	struct strings thanks = words_in_every_language(arena, "talk.words.thanks");
	struct strings noted = words_in_every_language(arena, "talk.words.noted");

	FOR_EACH (word, words)
		if (strings_contain(thanks, *word) || strings_contain(noted, *word))
			return true;
	return !words.count;
}
