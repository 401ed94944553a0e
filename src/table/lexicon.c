#include "table/lexicon.h"

#include <glib.h>
#include <string.h>

#include "table/commands.h"
#include "table/dialect.h"

/* One typo turns a shorter word into too many others. */
#define SHORTEST_GUESSED 4
/* The same for an order's first word, which those after it must bear out. */
#define SHORTEST_OPENING 2
#define SHORTEST_FOREIGN_OPENING 3

/* A line is an order if its first word is one, and one in so many of the rest is the game's. */
#define WORDS_PER_KNOWN 3

seat_t lexicon_seat(struct arena *arena, const struct lexicon *lexicon, const char *word)
{
	const char *nick = word + (*word == '@');
	int64_t seat;

	if (text_number(word, 1, lexicon->nicks.count, &seat))
		return (seat_t)seat;
	for (size_t i = 0; i < lexicon->nicks.count; i++)
		if (text_equal(text_lower(arena, lexicon->nicks.items[i]), nick))
			return (seat_t)i + 1;
	for (size_t i = 0; i < lexicon->nicks.count && language_in_use() != ENGLISH; i++)
		if (text_equal(text_fold(arena, lexicon->nicks.items[i]), text_fold(arena, nick)))
			return (seat_t)i + 1;
	return 0;
}

static struct strings vocabulary_of(struct arena *arena, const struct lexicon *lexicon)
{
	struct strings words = text_words(arena, lexicon->views ? lexicon->views->vocabulary : "");

	FOR_EACH (name, lexicon->names)
		PUSH(arena, words, *name);
	return words;
}

static const struct order_word *order_word_within(const struct lexicon *lexicon, const char *word,
						  size_t typos, bool alone)
{
	if (!lexicon->views)
		return NULL;
	for (const struct order_word *known = lexicon->views->order_words; known->word; known++)
		if ((known->stands_alone || !alone) &&
		    (known->giver == GIVER_SEAT || lexicon->for_master) &&
		    text_distance(known->word, word) <= typos)
			return known;
	return NULL;
}

const struct order_word *lexicon_order_word(const struct lexicon *lexicon, const char *word)
{
	return order_word_within(lexicon, word, 0, false);
}

static bool is_bare_order(const struct lexicon *lexicon, const char *order)
{
	return lexicon->views && lexicon->views->is_bare_order &&
	       lexicon->views->is_bare_order(order);
}

bool lexicon_starts_order(const struct lexicon *lexicon, const char *word)
{
	return (lexicon->views && order_word_find(lexicon->views, word)) ||
	       is_bare_order(lexicon, word) || command_find(word, WHO_ALL) ||
	       text_equal(word, "also") || text_equal(word, "end") || text_equal(word, "yes");
}

bool lexicon_knows(struct arena *arena, const struct lexicon *lexicon, const char *word)
{
	return lexicon_seat(arena, lexicon, word) || lexicon_order_word(lexicon, word) ||
	       strings_contain(vocabulary_of(arena, lexicon), word);
}

bool lexicon_reserves(struct arena *arena, const struct lexicon *lexicon, const char *word)
{
	for (const struct language *language = languages; language->code; language++)
		if (glossary_find(arena, dialect_of_game(arena, lexicon, language), word, 0) ||
		    glossary_find(arena, glosses_of(language, COMMAND_SCOPE), word, 0))
			return true;
	return lexicon_starts_order(lexicon, word) || text_equal(word, "public") ||
	       strings_contain(vocabulary_of(arena, lexicon), word);
}

static size_t letters_in(const char *word)
{
	return (size_t)g_utf8_strlen(word, -1);
}

/* The game's word that this one is a slip for in the language in use, or NULL. */
static const char *foreign_word_near(struct arena *arena, const struct lexicon *lexicon,
				     const char *word, size_t typos)
{
	return glossary_find(arena, dialect_of_game(arena, lexicon, language_in_use()), word,
			     typos);
}

/* The game's word, or seat, that this one is or is nearest to; NULL if none is near. */
static const char *nearest_word(struct arena *arena, const struct lexicon *lexicon,
				const char *word, size_t typos)
{
	struct strings known = vocabulary_of(arena, lexicon);
	const char *nearest = NULL;

	if (strpbrk(word, "0123456789") || strings_contain(known, word) ||
	    lexicon_seat(arena, lexicon, word))
		return word;
	FOR_EACH (nick, lexicon->nicks)
		PUSH(arena, known, text_lower(arena, *nick));
	FOR_EACH (each, known) {
		size_t distance = text_distance(*each, word);

		if (distance <= typos && letters_in(word) + 1 >= SHORTEST_GUESSED + distance) {
			nearest = *each;
			typos = distance - 1;
		}
	}
	if (!nearest && letters_in(word) >= SHORTEST_GUESSED)
		return foreign_word_near(arena, lexicon, word,
					 letters_in(word) > SHORTEST_GUESSED ? typos : 1);
	return nearest;
}

/* The order word that a line starts with, or would but for one typo. */
static const struct order_word *opening_word(struct arena *arena, const struct lexicon *lexicon,
					     struct strings words)
{
	const struct order_word *exact = lexicon_order_word(lexicon, words.items[0]);
	bool alone = words.count == 1;

	if (exact || lexicon_seat(arena, lexicon, words.items[0]) ||
	    letters_in(words.items[0]) < (alone ? SHORTEST_GUESSED : SHORTEST_OPENING))
		return exact;

	const struct order_word *near = order_word_within(lexicon, words.items[0], 1, alone);
	const char *foreign = near || letters_in(words.items[0]) < SHORTEST_FOREIGN_OPENING
				      ? NULL
				      : foreign_word_near(arena, lexicon, words.items[0], 1);

	return foreign ? order_word_within(lexicon, foreign, 0, alone) : near;
}

bool is_everyday_word(struct arena *arena, const char *word)
{
	return dialect_lists(arena, "chat.everyday", word);
}

/* The words, with a number that was typed onto the first one set apart: "mine2". */
static struct strings words_of(struct arena *arena, const char *order)
{
	int letters = (int)strcspn(order, " 0123456789");

	return text_words(arena, text_format(arena, "%.*s %s", letters, order, order + letters));
}

bool lexicon_is_order(struct arena *arena, const struct lexicon *lexicon, const char *order,
		      bool exclaimed)
{
	struct strings words = words_of(arena, order), rest = strings_from(words, 1);
	const struct order_word *opening = words.count ? opening_word(arena, lexicon, words) : NULL;
	size_t known = 0;

	if (!opening || text_ends(order, "?"))
		return !text_ends(order, "?") && is_bare_order(lexicon, order);
	FOR_EACH (word, rest)
		known += nearest_word(arena, lexicon, *word, 1) ||
			 lexicon_order_word(lexicon, *word);

	const char *next = rest.count ? rest.items[0] : "";

	/* "So Ann" and "To all" are one typo from a short order word, and far likelier to be chat.
	 */
	if (!text_equal(opening->word, words.items[0]))
		return !exclaimed && known == rest.count &&
		       (strlen(opening->word) > SHORTEST_OPENING ||
			(!lexicon_seat(arena, lexicon, next) && !text_equal(next, "all")));
	if (known == rest.count || exclaimed)
		return known == rest.count;
	if (strings_contain(lexicon->names, next))
		return true;
	if (rest.count == 1)
		return !is_everyday_word(arena, next);
	return WORDS_PER_KNOWN * known >= rest.count ||
	       (opening->stands_alone && text_equal(next, "the"));
}

const char *lexicon_number_seats(struct arena *arena, const struct lexicon *lexicon,
				 const char *order)
{
	struct strings words = text_words(arena, order), rest = strings_from(words, 1);

	if (!lexicon->views || !lexicon->views->names_seats)
		return order;
	FOR_EACH (word, rest) {
		seat_t seat = lexicon_seat(arena, lexicon, *word);

		if (seat && !strings_contain(lexicon->names, *word))
			*word = text_format(arena, "%d", seat);
	}
	return strings_join(arena, words, " ");
}

const char *lexicon_correct(struct arena *arena, const struct lexicon *lexicon, const char *order)
{
	struct strings words = words_of(arena, order), rest = strings_from(words, 1), kept = {0};

	if (!words.count || is_bare_order(lexicon, order))
		return order;

	const struct order_word *opening = opening_word(arena, lexicon, words);

	PUSH(arena, kept, opening ? opening->word : words.items[0]);
	FOR_EACH (word, rest) {
		const char *nearest = nearest_word(arena, lexicon, *word, 2);

		if (nearest)
			PUSH(arena, kept, nearest);
	}
	return lexicon_number_seats(arena, lexicon, strings_join(arena, kept, " "));
}

struct lexicon table_lexicon(const struct table *table, const struct member *member)
{
	struct lexicon lexicon = {table->game->views, table_nicks(table)};

	if (!member)
		return lexicon;
	lexicon.for_master = member->role == ROLE_MASTER && game_takes_masters_orders(table->game);
	if (table->state && lexicon.views->names)
		lexicon.names = view_names(table->arena, lexicon.views,
					   table_view(table, table_viewer(table, member)));
	return lexicon;
}
