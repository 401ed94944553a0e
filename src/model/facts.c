#include "model/facts.h"

#include <string.h>

void facts_add(struct arena *arena, struct facts *facts, const char *key, const char *value)
{
	PUSH(arena, *facts, (struct fact){key, value});
}

static struct fact *find(const struct facts *facts, const char *key)
{
	FOR_EACH (fact, *facts)
		if (text_equal(fact->key, key))
			return fact;
	return NULL;
}

void facts_set(struct arena *arena, struct facts *facts, const char *key, const char *value)
{
	struct fact *fact = find(facts, key);

	if (fact)
		fact->value = value;
	else
		facts_add(arena, facts, key, value);
}

static bool starts_with_words(const char *key, const char *words)
{
	size_t length = strlen(words);

	return text_starts(key, words) && (key[length] == ' ' || key[length] == '\0');
}

size_t facts_unset(struct facts *facts, const char *words)
{
	size_t before = facts->count;

	facts->count = 0;
	for (size_t i = 0; i < before; i++)
		if (!starts_with_words(facts->items[i].key, words))
			facts->items[facts->count++] = facts->items[i];
	return before - facts->count;
}

const char *facts_get(const struct facts *facts, const char *key)
{
	const struct fact *fact = find(facts, key);

	return fact ? fact->value : NULL;
}

const struct fact *facts_find_starting(const struct facts *facts, const char *words)
{
	FOR_EACH (fact, *facts)
		if (starts_with_words(fact->key, words))
			return fact;
	return NULL;
}

static const char *fold_spaces(struct arena *arena, const char *start, size_t length)
{
	char *folded = arena_alloc(arena, length + 1), *end = folded;
	bool gap = false;

	for (size_t i = 0; i < length; i++) {
		if (strchr(" \t\r\n", start[i])) {
			gap = end > folded;
			continue;
		}
		if (gap)
			*end++ = ' ';
		gap = false;
		*end++ = start[i];
	}
	return folded;
}

bool fact_read(struct arena *arena, const char *line, struct fact *fact)
{
	const char *equals = strchr(line, '=');

	if (!equals)
		return false;
	fact->key = fold_spaces(arena, line, equals - line);
	fact->value = fold_spaces(arena, equals + 1, strlen(equals + 1));
	return *fact->key && *fact->value;
}

const struct message *facts_read(struct arena *arena, const char *text, struct facts *facts)
{
	struct strings lines = text_split(arena, text, '\n');

	*facts = (struct facts){0};
	FOR_EACH (line, lines) {
		struct fact fact;

		if (fact_read(arena, *line, &fact))
			facts_add(arena, facts, fact.key, fact.value);
		else if (*text_trim(arena, *line))
			return MESSAGE(arena, "facts.malformed", ARG_TEXT("line", *line));
	}
	return NULL;
}

const char *facts_write(struct arena *arena, const struct facts *facts)
{
	size_t size = 1;

	FOR_EACH (fact, *facts)
		size += strlen(fact->key) + strlen(" = \n") + strlen(fact->value);

	char *text = arena_alloc(arena, size), *end = text;

	FOR_EACH (fact, *facts) {
		end = stpcpy(stpcpy(end, fact->key), " = ");
		end = stpcpy(stpcpy(end, fact->value), "\n");
	}
	return text;
}

json_t *json_of_facts(const struct facts *facts)
{
	json_t *object = json_object();

	FOR_EACH (fact, *facts)
		json_object_set_new(object, fact->key, json_text(fact->value));
	return object;
}
