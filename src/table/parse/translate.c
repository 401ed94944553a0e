#include "table/parse/translate.h"

#include <glib.h>
#include <string.h>

#include "table/parse/typed.h"

#define LINES_GUESSED_FROM 10

/* A word may have a number or a mark typed onto it: "мина2", "12ч", "чат:". */
static const char *translate_word(struct arena *arena, struct translated_words translated_words,
				  const char *word)
{
	const char *whole = order_word_to_english(arena, translated_words, word, 0);
	int digits = (int)strspn(word, "0123456789");
	const char *letters = word + digits, *end = letters;

	while (g_unichar_isalpha(g_utf8_get_char(end)))
		end = g_utf8_next_char(end);

	const char *part =
		whole ? NULL
		      : order_word_to_english(arena, translated_words,
					      text_slice(arena, letters, end - letters), 0);

	/* One Latin letter beside a number is a cell. */
	if (!part || end - letters == 1)
		return whole;
	return text_format(arena, "%.*s%s%s", digits, word, part, end);
}

static const char *translate_opening(struct arena *arena, const struct vocabulary *vocabulary,
				     const char *word)
{
	const struct language *language = language_in_use();
	const char *own =
		translate_word(arena, game_order_words(arena, vocabulary, language), word);

	if (vocabulary_starts_order(vocabulary, typed_first_word(arena, word)) ||
	    vocabulary_seat(arena, vocabulary, word))
		return word;
	/* Such a game's words are all those of its commands. */
	if (own && vocabulary->views->is_adjudicated)
		return own;
	if (own && vocabulary_starts_order(vocabulary,
					   text_slice(arena, own, strcspn(own, "0123456789:?"))))
		return own;

	const char *command =
		translate_word(arena, translated_words_of(language, COMMAND_SCOPE), word);

	return command ? command : word;
}

static void translate_arguments(struct arena *arena, const struct vocabulary *vocabulary,
				const char *command, struct strings words)
{
	struct translated_words translated_words = translated_words_of(
		language_in_use(), text_format(arena, COMMAND_SCOPE ".%s", command));

	FOR_EACH (word, words) {
		const char *english = translate_word(arena, translated_words, *word);

		if (english && !vocabulary_seat(arena, vocabulary, *word))
			*word = english;
	}
}

/* Prepositions are dropped, as one cannot say where one goes without them. */
static const char *translate_order(struct arena *arena, const struct vocabulary *vocabulary,
				   struct strings words)
{
	struct translated_words translated_words =
		game_order_words(arena, vocabulary, language_in_use());
	struct strings kept = {0}, rest = strings_from(words, 1);

	PUSH(arena, kept, words.items[0]);
	FOR_EACH (word, rest) {
		bool is_last = word == &rest.items[rest.count - 1];
		const char *english = vocabulary_knows(arena, vocabulary, *word)
					      ? *word
					      : translate_word(arena, translated_words, *word);

		if (!is_last && kept.count == 1 &&
		    word_is_listed(arena, "chat.prepositions", *word))
			continue;
		PUSH(arena, kept, english ? english : *word);
	}
	return strings_join(arena, kept, " ");
}

const char *translate_to_english(struct arena *arena, const struct vocabulary *vocabulary,
				 const char *order)
{
	if (language_in_use() == ENGLISH)
		return order;

	struct strings words = text_words(arena, order), rest = strings_from(words, 1);

	if (!words.count)
		return order;
	words.items[0] = translate_opening(arena, vocabulary, words.items[0]);

	const char *verb = typed_first_word(arena, words.items[0]);

	if (text_equal(verb, "also") && rest.count)
		return text_format(
			arena, "%s %s", words.items[0],
			translate_to_english(arena, vocabulary, strings_join(arena, rest, " ")));
	if (!is_platform_word(verb) || text_equal(verb, "yes") || text_equal(verb, "end"))
		return translate_order(arena, vocabulary, words);
	translate_arguments(arena, vocabulary, verb, rest);
	return strings_join(arena, words, " ");
}

bool is_near_command(struct arena *arena, const char *word, const char *command, size_t typos)
{
	struct translated_words commands = translated_words_of(language_in_use(), COMMAND_SCOPE);

	return text_distance(word, command) <= typos ||
	       text_equal(order_word_to_english(arena, commands, word, typos), command);
}

const struct language *language_guess(struct arena *arena, const char *text, const char *commands)
{
	struct strings lines = text_split(arena, text_clean(arena, text, strlen(text)), '\n');
	struct strings wanted = text_words(arena, commands);

	for (size_t i = 0; i < lines.count && i < LINES_GUESSED_FROM; i++) {
		const char *word = typed_first_word(arena, lines.items[i]);

		for (const struct language *language = languages;
		     language->code && !strings_contain(wanted, word); language++)
			if (strings_contain(wanted,
					    order_word_to_english(
						    arena,
						    translated_words_of(language, COMMAND_SCOPE),
						    word, 0)))
				return language;
	}
	return NULL;
}
