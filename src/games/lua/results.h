/*
 * Reads what a script has returned. Nothing in it is trusted: a wrong type, or more than a call may
 * return, raises a Lua error. Each function takes the value on top of the stack, and pops it.
 */
#ifndef TURNPOST_GAMES_LUA_RESULTS_H
#define TURNPOST_GAMES_LUA_RESULTS_H

#include "games/lua/script.h"

struct results {
	lua_State *lua;
	struct arena *arena;
	const struct script *script;
	size_t spent; /* roughly in bytes; a table can be reached many times over */
	int depth;
};

_Noreturn void results_fail(struct results *results, const char *format, ...) PRINTF_LIKE(2, 3);
void results_spend(struct results *results, size_t bytes);

/* These push a part of the table on top, and return `results`. The table may be nil. */
struct results *at_field(struct results *results, const char *name);
struct results *at_item(struct results *results, size_t number);
/* The length of the list on top, which stays there. Nil is an empty list. */
size_t results_length(struct results *results, const char *what);

/* Runs with each item of the list on top pushed, for the body to pop, and then pops the list. */
#define TAKE_EACH(results, what)                                                                   \
	for (size_t length_ = results_length(results, what), number_ = 1;                          \
	     number_ <= length_ ? at_item(results, number_) != NULL                                \
				: (results_pop(results), false);                                   \
	     number_++)

void results_pop(struct results *results);
/* Pops only if it is nil or false. */
bool take_nothing(struct results *results);
bool take_flag(struct results *results);
double take_number(struct results *results, const char *what);
int64_t take_integer(struct results *results, const char *what, int64_t least, int64_t most);
NEVER_NULL const char *take_text(struct results *results, const char *what);
struct strings take_texts(struct results *results, const char *what);
audience_t take_audience(struct results *results, int seats);

/* Nothing gives NULL. */
const struct message *take_words(struct results *results);
struct messages take_words_list(struct results *results, const char *what);

/* A script's words as a reader gets them, so that they cannot pose as another part of a mail. */
NEVER_NULL const char *script_line(struct arena *arena, const char *text);

/* The id under which the catalogue has one of the script's English texts. */
const char *script_text_id(struct arena *arena, const struct script *script, const char *english);

#endif
