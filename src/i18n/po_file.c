#include "i18n/po_file.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

#include "base/assets.h"
#include "base/text.h"

#define MAX_LANGUAGES 16

struct entry {
	struct buffer id, forms[MAX_PLURAL_FORMS];
};

struct po_entries {
	struct arena *storage;
	GHashTable *entries; /* by id */
	GHashTable *scopes;  /* of struct translated_words */
};

static void add_quoted(struct buffer *buffer, const char *line, const char *end)
{
	const char *at = memchr(line, '"', end - line), *close = memrchr(line, '"', end - line);

	if (!buffer || at == close)
		return;

	g_autofree char *escaped = g_strndup(at + 1, close - at - 1);
	g_autofree char *text = g_strcompress(escaped);

	buffer_add(buffer, text);
}

static void read_file(struct po_entries *book, const char *text)
{
	struct entry *entry = NULL;
	struct buffer *filling = NULL;

	for (const char *line = text, *end; *line; line = end + (*end == '\n')) {
		end = strchrnul(line, '\n');
		if (text_starts(line, "msgid ")) {
			entry = NEW(book->storage, struct entry);
			filling = &entry->id;
		} else if (entry && text_starts(line, "msgstr")) {
			unsigned form =
				text_starts(line, "msgstr[") ? line[strlen("msgstr[")] - '0' : 0;

			filling = form < MAX_PLURAL_FORMS ? &entry->forms[form] : NULL;
			g_hash_table_insert(book->entries, (char *)buffer_text(&entry->id), entry);
		} else if (*line != '"') {
			filling = NULL;
		}
		if (filling)
			filling->arena = book->storage;
		add_quoted(filling, line, end);
	}
}

static void index_translated_words(void *key, void *value, void *context)
{
	struct po_entries *book = context;
	const struct entry *entry = value;
	const char *id = key, *dot = strrchr(id, '.');

	if (!text_starts(id, "word.") && !strstr(id, ".word."))
		return;

	char *scope = text_slice(book->storage, id, dot - id);
	struct translated_words *translated_words = g_hash_table_lookup(book->scopes, scope);
	struct strings words = text_words(book->storage, buffer_text(&entry->forms[0]));

	if (!translated_words) {
		translated_words = NEW(book->storage, struct translated_words);
		g_hash_table_insert(book->scopes, scope, translated_words);
	}
	FOR_EACH (word, words)
		PUSH(book->storage, *translated_words,
		     (struct translated_word){text_fold(book->storage, *word), dot + 1});
}

static const struct po_entries *po_entries_of(const struct language *language)
{
	static struct po_entries books[MAX_LANGUAGES];
	static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
	static _Atomic bool is_loaded[MAX_LANGUAGES];
	ptrdiff_t index = language - languages;
	struct po_entries *book = &books[index];

	if (is_loaded[index])
		return book;
	pthread_mutex_lock(&loading);
	if (!is_loaded[index]) {
		*book = (struct po_entries){arena_new(), g_hash_table_new(g_str_hash, g_str_equal),
					    g_hash_table_new(g_str_hash, g_str_equal)};

		const char *name = text_format(book->storage, "/%s.po", language->code);

		for (const struct asset *asset = assets; asset->path; asset++)
			if (text_ends(asset->path, name))
				read_file(book, asset->bytes);
		g_hash_table_foreach(book->entries, index_translated_words, book);
		is_loaded[index] = true;
	}
	pthread_mutex_unlock(&loading);
	return book;
}

const char *phrase_find(const struct language *language, const char *id, int64_t n)
{
	const struct entry *entry = g_hash_table_lookup(po_entries_of(language)->entries, id);
	int form = language->plural_form(n < 0 ? -(n % 1000000) : n);

	return entry ? buffer_text(&entry->forms[entry->forms[form].length ? form : 0])
		     : added_phrase_find(language, id, form);
}

struct strings phrase_ids(struct arena *arena, const struct language *language, const char *prefix)
{
	g_autoptr(GList) all = g_list_sort(g_hash_table_get_keys(po_entries_of(language)->entries),
					   (GCompareFunc)strcmp);
	struct strings ids = {0};

	for (const GList *id = all; id; id = id->next)
		if (text_starts(id->data, prefix))
			PUSH(arena, ids, id->data);
	return ids;
}

struct translated_words translated_words_of(const struct language *language, const char *scope)
{
	const struct translated_words *translated_words =
		language == ENGLISH ? NULL
				    : g_hash_table_lookup(po_entries_of(language)->scopes, scope);

	return translated_words ? *translated_words : added_words_of(language, scope);
}
