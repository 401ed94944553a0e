#include "table/dialect.h"

#include <glib.h>
#include <string.h>

#include "table/reading.h"

#define LINES_GUESSED_FROM 10

struct glosses dialect_of_game(struct arena *arena, const struct lexicon *lexicon,
			       const struct language *language)
{
	if (!lexicon->views || language == ENGLISH)
		return (struct glosses){0};
	return glosses_of(language, text_format(arena, "%s.word", game_id_of(lexicon->views)));
}

/* A word may have a number or a mark typed onto it: "мина2", "12ч", "чат:". */
static const char *translate_word(struct arena *arena, struct glosses glosses, const char *word)
{
	const char *whole = glossary_find(arena, glosses, word, 0);
	int digits = (int)strspn(word, "0123456789");
	const char *letters = word + digits, *end = letters;

	while (g_unichar_isalpha(g_utf8_get_char(end)))
		end = g_utf8_next_char(end);

	const char *part =
		whole ? NULL
		      : glossary_find(arena, glosses, text_slice(arena, letters, end - letters), 0);

	/* One Latin letter beside a number is a cell. */
	if (!part || end - letters == 1)
		return whole;
	return text_format(arena, "%.*s%s%s", digits, word, part, end);
}

static const char *translate_opening(struct arena *arena, const struct lexicon *lexicon,
				     const char *word)
{
	const struct language *language = language_in_use();
	const char *own = translate_word(arena, dialect_of_game(arena, lexicon, language), word);

	if (lexicon_starts_order(lexicon, reading_first_word(arena, word)) ||
	    lexicon_seat(arena, lexicon, word))
		return word;
	if (own &&
	    lexicon_starts_order(lexicon, text_slice(arena, own, strcspn(own, "0123456789:?"))))
		return own;

	const char *command = translate_word(arena, glosses_of(language, COMMAND_SCOPE), word);

	return command ? command : word;
}

static void translate_arguments(struct arena *arena, const struct lexicon *lexicon,
				const char *command, struct strings words)
{
	struct glosses glosses =
		glosses_of(language_in_use(), text_format(arena, COMMAND_SCOPE ".%s", command));

	FOR_EACH (word, words) {
		const char *english = translate_word(arena, glosses, *word);

		if (english && !lexicon_seat(arena, lexicon, *word))
			*word = english;
	}
}

/* Prepositions are dropped, as one cannot say where one goes without them. */
static const char *translate_order(struct arena *arena, const struct lexicon *lexicon,
				   struct strings words)
{
	struct glosses glosses = dialect_of_game(arena, lexicon, language_in_use());
	struct strings kept = {0}, rest = strings_from(words, 1);

	PUSH(arena, kept, words.items[0]);
	FOR_EACH (word, rest) {
		bool is_last = word == &rest.items[rest.count - 1];
		const char *english = lexicon_knows(arena, lexicon, *word)
					      ? *word
					      : translate_word(arena, glosses, *word);

		if (!is_last && kept.count == 1 && dialect_lists(arena, "chat.prepositions", *word))
			continue;
		PUSH(arena, kept, english ? english : *word);
	}
	return strings_join(arena, kept, " ");
}

const char *dialect_translate(struct arena *arena, const struct lexicon *lexicon, const char *order)
{
	if (language_in_use() == ENGLISH)
		return order;

	struct strings words = text_words(arena, order), rest = strings_from(words, 1);

	if (!words.count)
		return order;
	words.items[0] = translate_opening(arena, lexicon, words.items[0]);

	const char *verb = reading_first_word(arena, words.items[0]);

	if (text_equal(verb, "also") && rest.count)
		return text_format(
			arena, "%s %s", words.items[0],
			dialect_translate(arena, lexicon, strings_join(arena, rest, " ")));
	if (!command_find(verb, WHO_ALL))
		return translate_order(arena, lexicon, words);
	translate_arguments(arena, lexicon, verb, rest);
	return strings_join(arena, words, " ");
}

bool dialect_is_near(struct arena *arena, const char *word, const char *command, size_t typos)
{
	struct glosses commands = glosses_of(language_in_use(), COMMAND_SCOPE);

	return text_distance(word, command) <= typos ||
	       text_equal(glossary_find(arena, commands, word, typos), command);
}

static bool lists(struct arena *arena, const struct language *language, const char *id,
		  const char *word)
{
	const char *list = phrase_find(language, id, 1);
	/* Two letters with a diacritic are too often another word without it. */
	bool folds = g_utf8_strlen(word, -1) > 2 && language != ENGLISH;

	return list && strings_contain(text_words(arena, folds ? text_fold(arena, list) : list),
				       folds ? text_fold(arena, word) : word);
}

bool dialect_lists(struct arena *arena, const char *id, const char *word)
{
	return lists(arena, ENGLISH, id, word) ||
	       (language_in_use() != ENGLISH && lists(arena, language_in_use(), id, word));
}

const struct language *dialect_guess(struct arena *arena, const char *text, const char *commands)
{
	struct strings lines = text_split(arena, text_clean(arena, text, strlen(text)), '\n');
	struct strings wanted = text_words(arena, commands);

	for (size_t i = 0; i < lines.count && i < LINES_GUESSED_FROM; i++) {
		const char *word = reading_first_word(arena, lines.items[i]);

		for (const struct language *language = languages;
		     language->code && !strings_contain(wanted, word); language++)
			if (strings_contain(wanted,
					    glossary_find(arena,
							  glosses_of(language, COMMAND_SCOPE), word,
							  0)))
				return language;
	}
	return NULL;
}
