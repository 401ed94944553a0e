/*
 * The words of ordinary sentences, from the catalogues. The ids sentence.NAME and GAME.says.NAME
 * each list phrases. NAME is one of the kinds below, or else what the phrases stand for: a number,
 * a word of the game's orders, or an alias of the seat's. See doc/developers/translating.md.
 */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_LEXICON_H
#define TURNPOST_TABLE_PARSE_SENTENCES_LEXICON_H

#include "base/text.h"
#include "i18n/language.h"

#define MOST_WORDS_IN_PHRASE 5

/* A set of kinds. templates/sentences/en.po says what each kind is. */
typedef uint32_t kinds_t;

#define WORD_FILLER (1u << 0)
#define WORD_SELF (1u << 1)
#define WORD_LINK (1u << 2)
#define WORD_FROM (1u << 3)
#define WORD_ARTICLE (1u << 4)
#define WORD_JOINER (1u << 5)
#define WORD_CONTRAST (1u << 6)
#define WORD_REASON (1u << 7)
#define WORD_INSTEAD (1u << 8)
#define WORD_NEGATION (1u << 9)
#define WORD_CONDITION (1u << 10)
#define WORD_PROVISO (1u << 11)
#define WORD_CHOICE (1u << 12)
#define WORD_ASKING (1u << 13)
#define WORD_OTHERS (1u << 14)
#define WORD_REPORT (1u << 15)
#define WORD_TIME (1u << 16)
#define WORD_HEDGE (1u << 17)
#define WORD_SUGGESTION (1u << 18)
#define WORD_RETRACTION (1u << 19)
#define WORD_IRONY (1u << 20)
#define WORD_CORRECTION (1u << 21)
#define WORD_PREDICATE (1u << 22)
#define WORD_COURTESY (1u << 23)
#define WORD_FOOTER (1u << 24)
#define WORD_YES (1u << 25)
#define WORD_NO (1u << 26)
#define WORD_ALSO (1u << 27)
#define WORD_PRONOUN (1u << 28)
#define WORD_MYSELF (1u << 29)
#define WORD_CHOOSE (1u << 30)
#define WORD_NEW (1u << 31)

struct phrase {
	const char *text; /* folded, with "_" between its words */
	kinds_t kinds;
	struct strings names;                    /* what it stands for */
	bool is_pointer, is_grounds, is_showing; /* these make no word a known one */
};

NAMED_LIST(phrases, const struct phrase *);

struct lexicon;

/* Is built on first use, and kept for the process's life. The game's id may be NULL. */
const struct lexicon *lexicon_of(const struct language *language, const char *game);

/* The longest phrase that these folded words start with, and its number of words; or NULL. */
const struct phrase *lexicon_match(const struct lexicon *lexicon, struct strings words,
				   size_t *length);

/* The language that these folded words are most likely in. */
const struct language *lexicon_language(const char *game, struct strings words);

/* The single words that stand for something, among which to look for a mistyped one. */
struct phrases lexicon_named_words(const struct lexicon *lexicon);

/* The folded words of the catalogue's entry spelling.NAME. */
struct strings lexicon_spelling(const struct language *language, const char *name);

#endif
