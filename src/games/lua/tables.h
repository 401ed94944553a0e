/*
 * A Lua table as facts, and back. A fact's key is the path to a value. A string that could be
 * mistaken for something else is put in quotes, with percent escapes. Snapshots and records keep
 * these spellings, so they never change.
 */
#ifndef TURNPOST_GAMES_LUA_TABLES_H
#define TURNPOST_GAMES_LUA_TABLES_H

#include "games/lua/results.h"

#define MOST_FACTS 5000
#define EMPTY_TABLE "{}"

/* Adds the facts to the table on top of the stack. Raises an error for two that contradict. */
void table_add_facts(struct results *results, struct facts facts);
/* Pushes what one word of a key, or a whole value, stands for. */
void push_spelt(struct results *results, const char *spelt, size_t length);

struct facts take_facts(struct results *results);

#endif
