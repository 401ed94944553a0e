#include "table/parse/sentences/lexicon.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

#include "i18n/po_file.h"

#define LONGEST_PHRASE 120
#define SHORTEST_STEM 3
/* A catalogue's entry cannot be empty. */
#define NO_WORDS "-"

/* In the order of their bits. */
static const char *const kind_names[] = {
	"filler",     "self",      "link",     "from",      "article",    "joiner",     "contrast",
	"reason",     "instead",   "negation", "condition", "proviso",    "choice",     "asking",
	"others",     "report",    "time",     "hedge",     "suggestion", "retraction", "irony",
	"correction", "predicate", "courtesy", "footer",    "yes",        "no",         "also",
	"pronoun",    "myself",    "choose",   "new",
};

struct lexicon {
	struct arena *storage;
	GHashTable *phrases;  /* by text */
	GHashTable *openings; /* the first words of longer phrases */
	struct phrases named_words, with_apostrophes;
};

static kinds_t kind_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(kind_names); i++)
		if (text_equal(kind_names[i], name))
			return 1u << i;
	return 0;
}

static void index_phrase(struct lexicon *lexicon, const char *text, const struct phrase *phrase)
{
	g_hash_table_insert(lexicon->phrases, (char *)text, (void *)phrase);
	for (const char *gap = text; (gap = strchr(gap, '_')); gap++)
		g_hash_table_add(lexicon->openings, text_slice(lexicon->storage, text, gap - text));
}

static void add_phrase(struct lexicon *lexicon, const char *text, const char *name, kinds_t kind)
{
	struct phrase *phrase = g_hash_table_lookup(lexicon->phrases, text);

	if (!phrase) {
		phrase = NEW(lexicon->storage, struct phrase);
		phrase->text = text;
		index_phrase(lexicon, text, phrase);
		if (strchr(text, '\''))
			PUSH(lexicon->storage, lexicon->with_apostrophes, phrase);
	}

	bool is_pointer = text_equal(name, "pointer"), is_grounds = text_equal(name, "grounds");
	bool is_showing = text_equal(name, "showing");

	phrase->kinds |= kind;
	phrase->is_pointer |= is_pointer;
	phrase->is_grounds |= is_grounds;
	phrase->is_showing |= is_showing;
	if (kind || is_pointer || is_grounds || is_showing || strings_contain(phrase->names, name))
		return;
	if (!phrase->names.count && !strpbrk(text, "_*"))
		PUSH(lexicon->storage, lexicon->named_words, phrase);
	PUSH(lexicon->storage, phrase->names, name);
}

/* "drop|lift_my|_vote" gives drop_my_vote, drop_vote, lift_my_vote and lift_vote. */
static struct strings expand(struct arena *arena, const char *pattern)
{
	struct strings slots = text_split(arena, pattern, '_'), texts = {0};

	PUSH(arena, texts, "");
	FOR_EACH (slot, slots) {
		struct strings words = text_split(arena, *slot, '|'), longer = {0};

		FOR_EACH (text, texts)
			FOR_EACH (word, words)
				PUSH(arena, longer,
				     text_format(arena, "%s%s%s", *text,
						 **text && **word ? "_" : "", *word));
		texts = longer;
	}
	return texts;
}

static struct strings folded_words(struct arena *arena, const struct language *language,
				   const char *id)
{
	const char *list = phrase_find(language, id, 1);

	return text_words(arena, text_fold(arena, list && !text_equal(list, NO_WORDS) ? list : ""));
}

static void add_entries(struct lexicon *lexicon, const struct language *language,
			const char *prefix, bool has_kinds)
{
	struct strings ids = phrase_ids(lexicon->storage, language, prefix);

	FOR_EACH (id, ids) {
		const char *name = *id + strlen(prefix);
		struct strings patterns = folded_words(lexicon->storage, language, *id);

		FOR_EACH (pattern, patterns) {
			struct strings texts = expand(lexicon->storage, *pattern);

			FOR_EACH (text, texts)
				add_phrase(lexicon, *text, name, has_kinds ? kind_named(name) : 0);
		}
	}
}

static struct lexicon *build(struct arena *storage, const struct language *language,
			     const char *game)
{
	struct lexicon *lexicon = NEW(storage, struct lexicon);

	*lexicon = (struct lexicon){storage, g_hash_table_new(g_str_hash, g_str_equal),
				    g_hash_table_new(g_str_hash, g_str_equal)};
	add_entries(lexicon, language, "sentence.", true);
	if (game) {
		add_entries(lexicon, language, text_format(storage, "%s.word.", game), false);
		add_entries(lexicon, language, text_format(storage, "%s.says.", game), true);
	}
	/* "dont" serves for "don't", but "well" not for "we'll". */
	FOR_EACH (phrase, lexicon->with_apostrophes) {
		const char *bare =
			strings_join(storage, text_split(storage, (*phrase)->text, '\''), "");

		if (!g_hash_table_contains(lexicon->phrases, bare))
			index_phrase(lexicon, bare, *phrase);
	}
	return lexicon;
}

static void *build_lexicon(struct arena *storage, const struct language *language, const char *game)
{
	return build(storage, language, *game ? game : NULL);
}

static void *build_spelling(struct arena *storage, const struct language *language,
			    const char *name)
{
	struct strings words =
		folded_words(storage, language, text_format(storage, "spelling.%s", name));

	return arena_copy(storage, &words, sizeof words);
}

static const void *kept(void *(*make)(struct arena *, const struct language *, const char *),
			const struct language *language, const char *name)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static struct arena *storage;
	static GHashTable *made;
	g_autofree char *key = g_strconcat(language->code, " ", name, NULL);

	pthread_mutex_lock(&lock);
	if (!storage) {
		storage = arena_new();
		made = g_hash_table_new(g_str_hash, g_str_equal);
	}

	void *thing = g_hash_table_lookup(made, key);

	if (!thing) {
		thing = make(storage, language, name);
		g_hash_table_insert(made, text_copy(storage, key), thing);
	}
	pthread_mutex_unlock(&lock);
	return thing;
}

const struct lexicon *lexicon_of(const struct language *language, const char *game)
{
	return kept(build_lexicon, language, game ? game : "");
}

struct strings lexicon_spelling(const struct language *language, const char *name)
{
	return *(const struct strings *)kept(build_spelling, language, name);
}

static const struct phrase *match_stem(const struct lexicon *lexicon, const char *word)
{
	char stem[LONGEST_PHRASE + 2];
	const struct phrase *found = NULL;

	if (g_strlcpy(stem, word, LONGEST_PHRASE) >= LONGEST_PHRASE)
		return NULL;
	for (size_t end = strlen(stem); end >= SHORTEST_STEM && !found; end--) {
		memcpy(stem + end, "*", 2);
		found = g_hash_table_lookup(lexicon->phrases, stem);
	}
	return found;
}

const struct phrase *lexicon_match(const struct lexicon *lexicon, struct strings words,
				   size_t *length)
{
	char text[LONGEST_PHRASE] = "";
	const struct phrase *longest = NULL;

	*length = 1;
	for (size_t i = 0; i < words.count && i < MOST_WORDS_IN_PHRASE; i++) {
		if (g_strlcat(text, words.items[i], sizeof text) >= sizeof text)
			break;

		const struct phrase *phrase = g_hash_table_lookup(lexicon->phrases, text);

		if (phrase) {
			longest = phrase;
			*length = i + 1;
		}
		if (!g_hash_table_contains(lexicon->openings, text))
			break;
		g_strlcat(text, "_", sizeof text);
	}
	return longest || !words.count ? longest : match_stem(lexicon, words.items[0]);
}

static size_t words_known(const struct lexicon *lexicon, struct strings words)
{
	size_t known = 0;

	for (size_t i = 0, length; i < words.count; i += length) {
		const struct phrase *phrase =
			lexicon_match(lexicon, strings_from(words, i), &length);

		/* A verb says more of the language than "to" or "i" does, above all at the start.
		 */
		if (phrase)
			known += length + (!phrase->names.count ? 0
					   : i || phrase->kinds ? 1
								: words.count);
	}
	return known;
}

const struct language *lexicon_language(const char *game, struct strings words)
{
	const struct language *best = language_in_use();
	size_t most = words_known(lexicon_of(best, game), words);

	for (const struct language *language = languages; language->code; language++) {
		size_t known = words_known(lexicon_of(language, game), words);

		best = known > most ? language : best;
		most = MAX(most, known);
	}
	return best;
}

struct phrases lexicon_named_words(const struct lexicon *lexicon)
{
	return lexicon->named_words;
}
