#include "i18n/order_words.h"

#include <glib.h>
#include <string.h>

#include "base/text.h"

const char *order_word_to_english(struct arena *arena, struct translated_words translated_words,
				  const char *typed, size_t typos)
{
	const char *folded = translated_words.count ? text_fold(arena, typed) : "", *nearest = NULL;

	FOR_EACH (translated_word, translated_words) {
		if (text_equal(translated_word->folded, folded))
			return translated_word->english;

		size_t distance = typos ? text_distance(translated_word->folded, folded) : 1;

		if (distance <= typos) {
			nearest = translated_word->english;
			typos = distance - 1;
		}
	}
	return nearest;
}

static const char *first_word_of(struct arena *arena, const char *scope, const char *word)
{
	const char *words =
		phrase_find(language_in_use(), text_format(arena, "%s.%s", scope, word), 1);

	return words ? text_slice(arena, words, strcspn(words, " ")) : NULL;
}

/* `scope` is NULL at the start of an order, and is set by its first word. */
static const char *shown_word(struct arena *arena, const char *game, const char *word,
			      const char **scope)
{
	const char *own = text_format(arena, "%s.word", game), *shown = NULL;

	if (g_ascii_isupper(*word)) {
		const char *blank = text_lower(arena, word);

		/* No command starts so, and a later word must not be taken for one. */
		*scope = *scope ? *scope : own;
		shown = phrase_find(language_in_use(),
				    text_format(arena, "%s.blank.%s", game, blank), 1);
		return shown ? shown : first_word_of(arena, "blank", blank);
	}
	if (*scope)
		return first_word_of(arena, *scope, word);
	*scope = own;
	if ((shown = first_word_of(arena, own, word)))
		return shown;
	if ((shown = first_word_of(arena, COMMAND_SCOPE, word)) && !text_equal(word, "also"))
		*scope = text_format(arena, COMMAND_SCOPE ".%s", word);
	return shown;
}

const char *order_words_show(struct arena *arena, const char *game, const char *orders)
{
	struct buffer shown = {arena};
	const char *scope = NULL, *at = orders;

	if (language_in_use() == ENGLISH)
		return orders;
	/* What follows a colon or a quotation mark is a player's own text. */
	while (*at && !strchr(":\"", *at)) {
		size_t length = strcspn(at, " ;|[].=:\"\n");
		const char *word = text_slice(arena, at, length ? length : 1);
		const char *other = length && g_ascii_isalpha(*word)
					    ? shown_word(arena, game ? game : "", word, &scope)
					    : NULL;

		buffer_add(&shown, other ? other : word);
		scope = strchr(";\n", *at) ? NULL : scope;
		at += strlen(word);
	}
	buffer_add(&shown, at);
	return buffer_text(&shown);
}

const char *order_words_show_named(struct arena *arena, const char *game, struct strings nicks,
				   const char *orders)
{
	const char *at = order_words_show(arena, game, orders);
	struct buffer named = {arena};

	for (size_t length; at[length = strcspn(at, "@:")] == '@';) {
		const char *number =
			text_slice(arena, at + length + 1, strspn(at + length + 1, "0123456789"));
		int64_t seat;

		buffer_add_bytes(&named, at, length + !*number);
		buffer_add(&named,
			   text_number(number, 1, nicks.count, &seat) && *nicks.items[seat - 1]
				   ? nicks.items[seat - 1]
				   : number);
		at += length + 1 + strlen(number);
	}
	buffer_add(&named, at);
	return buffer_text(&named);
}
