/* Wording that comes with a script, and so is added to the catalogue while the program runs. */
#ifndef TURNPOST_I18N_ADDED_PHRASES_H
#define TURNPOST_I18N_ADDED_PHRASES_H

#include "base/text.h"
#include "i18n/language.h"

/*
 * An id's scope is what comes before its first dot. If that has this mark, the rest of the id is
 * the English wording itself. So such a message can be read even where its script is not loaded.
 */
#define EDITION_MARK "@"

struct added_phrase {
	const struct language *language;
	const char *id;
	const char *forms[MAX_PLURAL_FORMS];
};

NAMED_LIST(added_phrases, struct added_phrase);

/* One way to type an English word of an order. */
struct translated_word {
	const char *folded; /* as text_fold gives it */
	const char *english;
};

NAMED_LIST(translated_words, struct translated_word);

/*
 * They must all have the scope of that name, and they last as long as the arena. Of two with one
 * id, the first counts. So does the first set that a scope is given.
 */
void phrases_add(struct arena *arena, const char *name, struct added_phrases phrases);

/* Returns NULL if there is none. */
const char *added_phrase_find(const struct language *language, const char *id, int form);
/* The wordings of the ids GAME.word.WORD, where `prefix` is GAME.word. */
struct translated_words added_words_of(const struct language *language, const char *prefix);

/* The English that the id itself holds, or NULL. */
const char *wording_in_id(const char *id);

#endif
