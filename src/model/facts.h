/*
 * Facts are lines of KEY = VALUE, each side one or more words with single spaces between. They
 * are the portable form of a position, a view and a game's options. They keep the order in which
 * they were added.
 */
#ifndef TURNPOST_MODEL_FACTS_H
#define TURNPOST_MODEL_FACTS_H

#include "i18n/message.h"

struct fact {
	const char *key, *value;
};

NAMED_LIST(facts, struct fact);

/* Appends a fact whose key is new. The strings are not copied. */
void facts_add(struct arena *arena, struct facts *facts, const char *key, const char *value);
/* Adds a fact or replaces its value. The strings are not copied. */
void facts_set(struct arena *arena, struct facts *facts, const char *key, const char *value);
/* Drops every fact whose key starts with these whole words, and returns how many. */
size_t facts_unset(struct facts *facts, const char *words);

/* Both return NULL when there is none. */
const char *facts_get(const struct facts *facts, const char *key);
const struct fact *facts_find_starting(const struct facts *facts, const char *words);

/* Reads one line, folding its white space. Fails unless there are words on both sides of "=". */
MUST_CHECK bool fact_read(struct arena *arena, const char *line, struct fact *fact);

/* Reads what facts_write wrote. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *facts_read(struct arena *arena, const char *text,
					    struct facts *facts);
const char *facts_write(struct arena *arena, const struct facts *facts);
/* A new reference to an object of texts. */
json_t *json_of_facts(const struct facts *facts);

#endif
