#include "table/parse/consent.h"

#include <string.h>

#include "table/parse/sentences/arguments.h"
#include "table/parse/sentences/markup.h"
#include "table/parse/typed.h"

#define RESERVATIONS                                                                               \
	(WORD_CONTRAST | WORD_CONDITION | WORD_PROVISO | WORD_CHOICE | WORD_IRONY |                \
	 WORD_RETRACTION | WORD_NO)

static bool is_mild(const struct token *token)
{
	return token->kinds & IDLE_WORDS;
}

static enum consent consent_from(const struct token *word)
{
	const struct token *next = word + 1;
	enum consent consent = is_mild(word) ? CONSENT_MILD : CONSENT_GIVEN;
	bool is_bare = true;

	while (next->type == TOKEN_WORD && (next->kinds & (IDLE_WORDS | WORD_YES)) &&
	       !(word->kinds & WORD_NO && next->kinds & WORD_YES))
		next++;
	if (word->kinds & WORD_NO)
		return next->type == TOKEN_WORD || next->type == TOKEN_QUESTION ? CONSENT_UNSAID
										: CONSENT_DENIED;
	/* Only in English does the word seldom open a sentence in another sense. */
	if (next->type == TOKEN_WORD && (word->language != ENGLISH || is_mild(word)) &&
	    !(next->kinds & WORD_SELF))
		return CONSENT_UNSAID;
	for (next = word + 1; !token_ends_sentence(next); next++) {
		if (next->kinds & (RESERVATIONS | (is_bare ? WORD_NEGATION : 0)))
			return CONSENT_UNSAID;
		is_bare &= !token_is_unknown(next);
	}
	if (next->type == TOKEN_QUESTION || (consent == CONSENT_MILD && !is_bare))
		return CONSENT_UNSAID;
	return consent;
}

enum consent consent_in(struct arena *arena, const char *line)
{
	const char *start = text_shorten(arena, line, MAX_QUOTED);
	struct passage passage = {markup_own_words(arena, text_clean(arena, start, strlen(start)))};
	struct tokenizer tokenizer = tokenizer_for(arena, &(struct vocabulary){0});
	struct tokens tokens = tokens_read(&tokenizer, (struct passages){&passage, 1});
	enum consent mild = CONSENT_UNSAID;

	/* In Polish it means "well", which nobody sends alone. */
	if (text_equal(typed_first_word(arena, line), "no") && text_words(arena, start).count == 1)
		return strchr(start, '?') ? CONSENT_UNSAID : CONSENT_DENIED;
	FOR_EACH (token, tokens) {
		if ((token->kinds & (WORD_YES | WORD_NO)) && !is_mild(token))
			return consent_from(token);
		if ((token->kinds & WORD_YES) && !mild)
			mild = consent_from(token);
		if (token->type == TOKEN_WORD && !is_mild(token))
			break;
	}
	return mild;
}
