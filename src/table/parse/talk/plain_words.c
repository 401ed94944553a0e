#include "table/parse/talk/plain_words.h"

#include <glib.h>

#include "i18n/format.h"

static bool is_in_word(const char *at)
{
	gunichar character = g_utf8_get_char(at);

	return g_unichar_isalnum(character) || g_unichar_combining_class(character);
}

struct strings plain_words(struct arena *arena, const char *text, size_t most)
{
	struct strings words = {0};

	while (*text && words.count < most) {
		const char *end = text;

		while (is_in_word(end) ||
		       (end > text && (*end == '-' || *end == '_') && is_in_word(end + 1)))
			end = g_utf8_next_char(end);
		if (end > text)
			PUSH(arena, words, text_fold(arena, text_slice(arena, text, end - text)));
		text = end > text ? end : g_utf8_next_char(text);
	}
	return words;
}

struct strings plain_words_and_names(struct arena *arena, struct strings names, const char *text,
				     size_t most)
{
	struct strings words = plain_words(arena, text, most), joined = {0};

	for (size_t i = 0, length; i < words.count; i += length) {
		const char *word = words.items[i];

		length = 1;
		FOR_EACH (name, names) {
			struct strings parts = plain_words(arena, *name, SIZE_MAX);

			if (parts.count >= length && i + parts.count <= words.count &&
			    text_equal(strings_join(arena, parts, " "),
				       strings_join(arena,
						    (struct strings){words.items + i, parts.count},
						    " "))) {
				word = text_fold(arena, *name);
				length = parts.count;
			}
		}
		PUSH(arena, joined, word);
	}
	return joined;
}

struct strings words_in_every_language(struct arena *arena, const char *id)
{
	struct buffer lists = {arena};

	for (const struct language *language = languages; language->code; language++)
		if (phrase_find(language, id, 1))
			buffer_format(&lists, "%s ", phrase_find(language, id, 1));
	return text_words(arena, text_fold(arena, buffer_text(&lists)));
}

/* Every line of every order is put to some of these lists, so each is folded only once. */
bool word_is_in_any_language(struct arena *arena, const char *id, const char *word)
{
	static GMutex lock;
	static GHashTable *lists;

	g_mutex_lock(&lock);
	if (!lists)
		lists = g_hash_table_new(g_str_hash, g_str_equal);

	GHashTable *list = g_hash_table_lookup(lists, id);

	if (!list) {
		struct strings words = words_in_every_language(arena, id);

		list = g_hash_table_new(g_str_hash, g_str_equal);
		FOR_EACH (each, words)
			if (!g_hash_table_contains(list, *each))
				g_hash_table_add(list, g_strdup(*each));
		g_hash_table_insert(lists, g_strdup(id), list);
	}
	g_mutex_unlock(&lock);
	return word && g_hash_table_contains(list, word);
}
