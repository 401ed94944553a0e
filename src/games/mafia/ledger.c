#include "games/mafia/ledger.h"

#include <glib.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#define MAX_AMOUNT (MAX_SEATS * MAX_WEIGHT)

void mf_put(struct ledger *ledger, const char *value, const char *key, ...)
{
	va_list args;

	if (!value)
		return;
	va_start(args, key);
	char *made = g_strdup_vprintf(key, args);
	va_end(args);
	facts_add(ledger->arena, &ledger->facts, arena_adopt(ledger->arena, made, g_free), value);
}

const char *mf_number_text(struct arena *arena, int64_t number)
{
	return number ? text_format(arena, "%" PRId64, number) : NULL;
}

static void add_member(struct buffer *text, const char *before, int member)
{
	if (member == NOBODY)
		buffer_format(text, "%snobody", before);
	else
		buffer_format(text, "%s%d", before, member);
}

const char *mf_set_text(struct arena *arena, set_t set)
{
	struct buffer text = {arena};

	FOR_EACH_IN (member, set)
		add_member(&text, text.length ? " " : "", member);
	return text.bytes;
}

const char *mf_set_or_none(struct arena *arena, set_t set)
{
	return set ? mf_set_text(arena, set) : "none";
}

const char *mf_flag_text(bool flag)
{
	return flag ? "yes" : NULL;
}

const char *mf_pairs_text(struct arena *arena, const int numbers[SET_SIZE], bool are_votes)
{
	struct buffer text = {arena};

	for (int key = 1; key <= NOBODY; key++) {
		if (!numbers[key])
			continue;
		add_member(&text, text.length ? " " : "", key);
		if (are_votes)
			add_member(&text, ":", numbers[key]);
		else
			buffer_format(&text, ":%d", numbers[key]);
	}
	return text.bytes;
}

static void drop_index(void *index)
{
	g_hash_table_unref(index);
}

struct ledger mf_ledger_open(struct arena *arena, const struct facts *facts)
{
	GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);

	FOR_EACH (fact, *facts)
		g_hash_table_insert(index, (char *)fact->key, fact);
	return (struct ledger){arena, *facts, arena_adopt(arena, index, drop_index),
			       arena_alloc(arena, facts->count * sizeof(bool) + 1)};
}

const struct fact *mf_get(struct ledger *ledger, const char *key, ...)
{
	va_list args;

	va_start(args, key);
	char *made = g_strdup_vprintf(key, args);
	va_end(args);

	const struct fact *fact = g_hash_table_lookup(ledger->index, made);

	g_free(made);
	if (fact)
		ledger->used[fact - ledger->facts.items] = true;
	return fact;
}

const char *mf_value(const struct fact *fact)
{
	return fact && *fact->value ? fact->value : NULL;
}

void mf_reject(struct ledger *ledger, const struct fact *fact)
{
	if (!ledger->wrong)
		ledger->wrong = fact;
}

int mf_number_in(struct ledger *ledger, const struct fact *fact, int most)
{
	int64_t number = 0;

	if (fact && !text_number(fact->value, 0, most, &number))
		mf_reject(ledger, fact);
	return (int)number;
}

int mf_word_in(struct ledger *ledger, const struct fact *fact, const char *const *words)
{
	int index = fact ? mf_word_index(words, fact->value) : 0;

	if (index < 0)
		mf_reject(ledger, fact);
	return MAX(index, 0);
}

bool mf_flag_in(struct ledger *ledger, const struct fact *fact)
{
	return mf_word_in(ledger, fact, mf_flags);
}

/* Returns 0 for a word that names none of the allowed. */
static int member_of(const char *word, set_t allowed)
{
	int64_t member = NOBODY;

	if (!text_equal(word, "nobody") && !text_number(word, 1, MAX_SEATS, &member))
		return 0;
	return HAS(allowed, member) ? (int)member : 0;
}

set_t mf_set_in(struct ledger *ledger, const struct fact *fact, set_t allowed)
{
	set_t set = 0;

	if (!fact || text_equal(fact->value, "none"))
		return 0;

	struct strings words = text_words(ledger->arena, fact->value);

	FOR_EACH (word, words)
		set |= ONLY(member_of(*word, allowed));
	if (HAS(set, 0))
		mf_reject(ledger, fact);
	return set & ~ONLY(0);
}

void mf_pairs_in(struct ledger *ledger, const struct fact *fact, set_t keys, set_t votes,
		 int numbers[SET_SIZE])
{
	struct strings words = text_words(ledger->arena, fact ? fact->value : "");

	FOR_EACH (word, words) {
		size_t length = strcspn(*word, ":");
		const char *rest = *word + length + ((*word)[length] == ':');
		int key = member_of(text_slice(ledger->arena, *word, length), keys);
		int64_t number = member_of(rest, votes);

		if (key && (votes ? number != 0 : text_number(rest, 1, MAX_AMOUNT, &number)))
			numbers[key] = (int)number;
		else
			mf_reject(ledger, fact);
	}
}

const struct fact *mf_ledger_fault(const struct ledger *ledger)
{
	for (size_t i = 0; i < ledger->facts.count && !ledger->wrong; i++)
		if (!ledger->used[i])
			return &ledger->facts.items[i];
	return ledger->wrong;
}
