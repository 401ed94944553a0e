#include "i18n/added_phrases.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

#define WORD_INFIX ".word"

struct book {
	GHashTable *phrases; /* by id */
	struct translated_words words;
};

struct scope {
	const char *name;
	LIST_OF(struct book) books; /* by language */
};

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static GHashTable *scopes;

static void remove_scope(void *thing)
{
	struct scope *scope = thing;

	pthread_rwlock_wrlock(&lock);
	if (g_hash_table_lookup(scopes, scope->name) == scope)
		g_hash_table_remove(scopes, scope->name);
	pthread_rwlock_unlock(&lock);
	FOR_EACH (book, scope->books)
		g_hash_table_unref(book->phrases);
}

static struct book book_of(struct arena *arena, const char *scope, struct added_phrases phrases,
			   const struct language *language)
{
	struct book book = {g_hash_table_new(g_str_hash, g_str_equal)};
	const char *prefix = text_format(arena, "%s" WORD_INFIX ".", scope);

	FOR_EACH (phrase, phrases) {
		if (phrase->language != language || g_hash_table_contains(book.phrases, phrase->id))
			continue;
		g_hash_table_insert(book.phrases, (char *)phrase->id, phrase);

		struct strings words =
			text_words(arena, text_starts(phrase->id, prefix) ? phrase->forms[0] : "");

		FOR_EACH (word, words)
			PUSH(arena, book.words,
			     (struct translated_word){text_fold(arena, *word),
						      phrase->id + strlen(prefix)});
	}
	return book;
}

void phrases_add(struct arena *arena, const char *name, struct added_phrases phrases)
{
	struct scope *scope = NEW(arena, struct scope);

	scope->name = name;
	for (const struct language *language = languages; language->code; language++)
		PUSH(arena, scope->books, book_of(arena, name, phrases, language));
	pthread_rwlock_wrlock(&lock);
	if (!scopes)
		scopes = g_hash_table_new(g_str_hash, g_str_equal);
	if (!g_hash_table_contains(scopes, name))
		g_hash_table_insert(scopes, (char *)name, scope);
	pthread_rwlock_unlock(&lock);
	arena_adopt(arena, scope, remove_scope);
}

static const struct book *book_for(const struct language *language, const char *id)
{
	g_autofree char *name = g_strndup(id, strcspn(id, "."));

	pthread_rwlock_rdlock(&lock);

	const struct scope *scope = scopes ? g_hash_table_lookup(scopes, name) : NULL;

	pthread_rwlock_unlock(&lock);
	return scope ? &scope->books.items[language - languages] : NULL;
}

const char *added_phrase_find(const struct language *language, const char *id, int form)
{
	const struct book *book = book_for(language, id);
	const struct added_phrase *phrase = book ? g_hash_table_lookup(book->phrases, id) : NULL;

	return phrase ? phrase->forms[phrase->forms[form] ? form : 0] : NULL;
}

struct translated_words added_words_of(const struct language *language, const char *prefix)
{
	const struct book *book =
		text_equal(strchr(prefix, '.'), WORD_INFIX) ? book_for(language, prefix) : NULL;

	return book ? book->words : (struct translated_words){0};
}

const char *wording_in_id(const char *id)
{
	const char *dot = strchr(id, '.');

	return dot && memchr(id, *EDITION_MARK, dot - id) ? dot + 1 : NULL;
}
