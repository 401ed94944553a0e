#include "table/parse/vocabulary.h"

#include <glib.h>
#include <string.h>

/* One typo turns a shorter word into too many others. */
#define SHORTEST_GUESSED 4
/* The same for an order's first word, which those after it must bear out. */
#define SHORTEST_OPENING 2
#define SHORTEST_FOREIGN_OPENING 3

/* A line is an order if its first word is one, and one in so many of the rest is the game's. */
#define WORDS_PER_KNOWN 3

struct translated_words game_order_words(struct arena *arena, const struct vocabulary *vocabulary,
					 const struct language *language)
{
	if (!vocabulary->views || language == ENGLISH)
		return (struct translated_words){0};
	return translated_words_of(language,
				   text_format(arena, "%s.word", vocabulary->views->game_id));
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

bool word_is_listed(struct arena *arena, const char *id, const char *word)
{
	return lists(arena, ENGLISH, id, word) ||
	       (language_in_use() != ENGLISH && lists(arena, language_in_use(), id, word));
}

seat_t vocabulary_seat(struct arena *arena, const struct vocabulary *vocabulary, const char *word)
{
	const char *nick = word + (*word == '@');
	int64_t seat;

	if (text_number(word, 1, vocabulary->nicks.count, &seat))
		return (seat_t)seat;
	if (!*nick)
		return 0;
	for (size_t i = 0; i < vocabulary->nicks.count; i++)
		if (text_equal(text_lower(arena, vocabulary->nicks.items[i]), nick))
			return (seat_t)i + 1;
	for (size_t i = 0; i < vocabulary->nicks.count && language_in_use() != ENGLISH; i++)
		if (text_equal(text_fold(arena, vocabulary->nicks.items[i]),
			       text_fold(arena, nick)))
			return (seat_t)i + 1;
	return vocabulary->is_lobby ? 0 : seat_called(arena, vocabulary->seat_spellings, nick);
}

static struct strings vocabulary_of(struct arena *arena, const struct vocabulary *vocabulary)
{
	struct strings words =
		text_words(arena, vocabulary->views && !vocabulary_has_forms(vocabulary)
					  ? vocabulary->views->vocabulary
					  : "");

	FOR_EACH (name, vocabulary->names)
		PUSH(arena, words, *name);
	return words;
}

/* Sentences reach a lent word through the seat's aliases. */
static bool may_give(const struct vocabulary *vocabulary, const struct order_word *word)
{
	return word->giver == GIVER_SEAT || vocabulary->for_master ||
	       (word->is_lent && !vocabulary->view &&
		strings_contain(vocabulary->names, word->word));
}

static const struct order_word *order_word_within(const struct vocabulary *vocabulary,
						  const char *word, size_t typos, bool alone)
{
	if (!vocabulary->views)
		return NULL;
	for (const struct order_word *known = vocabulary->views->order_words; known->word; known++)
		if ((known->stands_alone || !alone) && may_give(vocabulary, known) &&
		    text_distance(known->word, word) <= typos)
			return known;
	return NULL;
}

const struct order_word *vocabulary_order_word(const struct vocabulary *vocabulary,
					       const char *word)
{
	return order_word_within(vocabulary, word, 0, false);
}

static bool is_bare_order(const struct vocabulary *vocabulary, const char *order)
{
	return vocabulary->views && vocabulary->views->is_bare_order &&
	       vocabulary->views->is_bare_order(order);
}

bool is_platform_word(const char *word)
{
	g_autofree char *id = g_strconcat(COMMAND_SCOPE ".", word, NULL);

	return !strchr(word, '.') && phrase_find(ENGLISH, id, 1);
}

bool vocabulary_starts_order(const struct vocabulary *vocabulary, const char *word)
{
	return (vocabulary->views && order_word_find(vocabulary->views, word)) ||
	       is_bare_order(vocabulary, word) || is_platform_word(word);
}

bool vocabulary_knows(struct arena *arena, const struct vocabulary *vocabulary, const char *word)
{
	return vocabulary_seat(arena, vocabulary, word) ||
	       vocabulary_order_word(vocabulary, word) ||
	       strings_contain(vocabulary_of(arena, vocabulary), word);
}

bool vocabulary_reserves(struct arena *arena, const struct vocabulary *vocabulary, const char *word)
{
	for (const struct language *language = languages; language->code; language++) {
		const char *own = order_word_to_english(
			arena, game_order_words(arena, vocabulary, language), word, 0);

		/* In a form of order, a word's place tells it from a nickname. */
		if ((own && (!vocabulary_has_forms(vocabulary) ||
			     vocabulary_starts_order(vocabulary, own))) ||
		    order_word_to_english(arena, translated_words_of(language, COMMAND_SCOPE), word,
					  0))
			return true;
	}
	return vocabulary_starts_order(vocabulary, word) || text_equal(word, "public") ||
	       strings_contain(vocabulary_of(arena, vocabulary), word);
}

static size_t letters_in(const char *word)
{
	return (size_t)g_utf8_strlen(word, -1);
}

/* The game's word that this one is a slip for in the language in use, or NULL. */
static const char *foreign_word_near(struct arena *arena, const struct vocabulary *vocabulary,
				     const char *word, size_t typos)
{
	return order_word_to_english(arena, game_order_words(arena, vocabulary, language_in_use()),
				     word, typos);
}

/* The game's word, or seat, that this one is or is nearest to; NULL if none is near. */
static const char *nearest_word(struct arena *arena, const struct vocabulary *vocabulary,
				const char *word, size_t typos)
{
	struct strings known = vocabulary_of(arena, vocabulary);
	const char *nearest = NULL;

	if (strpbrk(word, "0123456789") || strings_contain(known, word) ||
	    vocabulary_seat(arena, vocabulary, word))
		return word;
	FOR_EACH (nick, vocabulary->nicks)
		PUSH(arena, known, text_lower(arena, *nick));
	FOR_EACH (each, known) {
		size_t distance = text_distance(*each, word);

		if (distance <= typos && letters_in(word) + 1 >= SHORTEST_GUESSED + distance) {
			nearest = *each;
			typos = distance - 1;
		}
	}
	if (!nearest && letters_in(word) >= SHORTEST_GUESSED)
		return foreign_word_near(arena, vocabulary, word,
					 letters_in(word) > SHORTEST_GUESSED ? typos : 1);
	return nearest;
}

/* The order word that a line starts with, or would but for one typo. */
static const struct order_word *
opening_word(struct arena *arena, const struct vocabulary *vocabulary, struct strings words)
{
	const struct order_word *exact = vocabulary_order_word(vocabulary, words.items[0]);
	bool alone = words.count == 1;

	if (exact || vocabulary_seat(arena, vocabulary, words.items[0]) ||
	    letters_in(words.items[0]) < (alone ? SHORTEST_GUESSED : SHORTEST_OPENING))
		return exact;

	const struct order_word *near = order_word_within(vocabulary, words.items[0], 1, alone);
	const char *foreign = near || letters_in(words.items[0]) < SHORTEST_FOREIGN_OPENING
				      ? NULL
				      : foreign_word_near(arena, vocabulary, words.items[0], 1);

	return foreign ? order_word_within(vocabulary, foreign, 0, alone) : near;
}

bool is_everyday_word(struct arena *arena, const char *word)
{
	return word_is_listed(arena, "chat.everyday", word);
}

/* The words, with a number that was typed onto the first one set apart: "mine2". */
static struct strings words_of(struct arena *arena, const char *order)
{
	int letters = (int)strcspn(order, " 0123456789");

	return text_words(arena, text_format(arena, "%.*s %s", letters, order, order + letters));
}

bool vocabulary_is_order(struct arena *arena, const struct vocabulary *vocabulary,
			 const char *order, bool exclaimed)
{
	struct strings words = words_of(arena, order), rest = strings_from(words, 1);
	const struct order_word *opening =
		words.count ? opening_word(arena, vocabulary, words) : NULL;
	size_t known = 0;

	if (!opening || text_ends(order, "?"))
		return !text_ends(order, "?") && is_bare_order(vocabulary, order);
	FOR_EACH (word, rest)
		known += nearest_word(arena, vocabulary, *word, 1) ||
			 vocabulary_order_word(vocabulary, *word);

	const char *next = rest.count ? rest.items[0] : "";

	/* "So Ann" and "To all" are one typo from a short order word, and far likelier to be chat.
	 */
	if (!text_equal(opening->word, words.items[0]))
		return !exclaimed && known == rest.count &&
		       (strlen(opening->word) > SHORTEST_OPENING ||
			(!vocabulary_seat(arena, vocabulary, next) && !text_equal(next, "all")));
	if (known == rest.count || exclaimed)
		return known == rest.count;
	if (strings_contain(vocabulary->names, next))
		return true;
	if (rest.count == 1)
		return !is_everyday_word(arena, next);
	return WORDS_PER_KNOWN * known >= rest.count ||
	       (opening->stands_alone && text_equal(next, "the"));
}

const char *vocabulary_number_seats(struct arena *arena, const struct vocabulary *vocabulary,
				    const char *order)
{
	struct strings words = text_words(arena, order), rest = strings_from(words, 1);

	if (!vocabulary->views || !vocabulary->views->names_seats)
		return order;
	FOR_EACH (word, rest) {
		seat_t seat = vocabulary_seat(arena, vocabulary, *word);

		if (seat && !strings_contain(vocabulary->names, *word))
			*word = text_format(arena, "%d", seat);
	}
	return strings_join(arena, words, " ");
}

const char *vocabulary_correct(struct arena *arena, const struct vocabulary *vocabulary,
			       const char *order)
{
	struct strings words = words_of(arena, order), rest = strings_from(words, 1), kept = {0};

	if (!words.count || is_bare_order(vocabulary, order))
		return order;

	const struct order_word *opening = opening_word(arena, vocabulary, words);

	PUSH(arena, kept, opening ? opening->word : words.items[0]);
	FOR_EACH (word, rest) {
		const char *nearest = nearest_word(arena, vocabulary, *word, 2);

		if (nearest)
			PUSH(arena, kept, nearest);
	}
	return vocabulary_number_seats(arena, vocabulary, strings_join(arena, kept, " "));
}
