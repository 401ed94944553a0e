#include "games/lua/results.h"

#include <glib.h>
#include <inttypes.h>
#include <lauxlib.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "i18n/format.h"
#include "model/mail_markers.h"
#include "sandbox/key_order.h"

#define MOST_BYTES ((size_t)8 << 20)
#define BYTES_PER_VALUE 16
#define DEEPEST_WORDS 16
#define LARGEST_NUMBER 1e6

void results_fail(struct results *results, const char *format, ...)
{
	char text[300];
	va_list values;

	va_start(values, format);
	g_vsnprintf(text, sizeof text, format, values);
	va_end(values);
	lua_pushstring(results->lua, text);
	lua_error(results->lua);
	abort();
}

static _Noreturn void fail_for_type(struct results *results, const char *what, const char *wanted)
{
	results_fail(results, "%s must be %s, not %s", what, wanted,
		     lua_isnil(results->lua, -1) ? "nil" : luaL_typename(results->lua, -1));
}

void results_spend(struct results *results, size_t bytes)
{
	results->spent += bytes + BYTES_PER_VALUE;
	if (results->spent > MOST_BYTES)
		results_fail(results, "the result is too large");
	luaL_checkstack(results->lua, 10, NULL);
}

static bool has_table(struct results *results, const char *what)
{
	results_spend(results, 0);
	if (lua_toboolean(results->lua, -1) && !lua_istable(results->lua, -1))
		fail_for_type(results, what, "a table");
	return lua_istable(results->lua, -1);
}

struct results *at_field(struct results *results, const char *name)
{
	if (lua_toboolean(results->lua, -1) && !lua_istable(results->lua, -1))
		results_fail(results, "a table with %s is needed, not a %s", name,
			     luaL_typename(results->lua, -1));
	if (has_table(results, name)) {
		lua_pushstring(results->lua, name);
		lua_rawget(results->lua, -2);
	} else {
		lua_pushnil(results->lua);
	}
	return results;
}

struct results *at_item(struct results *results, size_t number)
{
	if (has_table(results, "a list"))
		lua_rawgeti(results->lua, -1, (lua_Integer)number);
	else
		lua_pushnil(results->lua);
	return results;
}

size_t results_length(struct results *results, const char *what)
{
	return has_table(results, what) ? lua_rawlen(results->lua, -1) : 0;
}

void results_pop(struct results *results)
{
	lua_pop(results->lua, 1);
}

bool take_nothing(struct results *results)
{
	if (lua_toboolean(results->lua, -1))
		return false;
	results_pop(results);
	return true;
}

bool take_flag(struct results *results)
{
	bool flag = lua_toboolean(results->lua, -1);

	results_pop(results);
	return flag;
}

double take_number(struct results *results, const char *what)
{
	if (lua_type(results->lua, -1) != LUA_TNUMBER)
		fail_for_type(results, what, "a number");

	double number = lua_tonumber(results->lua, -1);

	if (!(fabs(number) <= LARGEST_NUMBER))
		results_fail(results, "%s is out of range", what);
	results_pop(results);
	return number;
}

int64_t take_integer(struct results *results, const char *what, int64_t least, int64_t most)
{
	int is_whole = 0;
	int64_t number = lua_tointegerx(results->lua, -1, &is_whole);

	if (lua_type(results->lua, -1) != LUA_TNUMBER)
		fail_for_type(results, what, "a number");
	if (!is_whole || number < least || number > most)
		results_fail(results, "%s must be a whole number from %" PRId64 " to %" PRId64,
			     what, least, most);
	results_pop(results);
	return number;
}

const char *take_text(struct results *results, const char *what)
{
	size_t size;

	if (lua_type(results->lua, -1) != LUA_TSTRING)
		fail_for_type(results, what, "a string");

	const char *bytes = lua_tolstring(results->lua, -1, &size);

	results_spend(results, size);

	const char *text = text_clean(results->arena, bytes, size);

	results_pop(results);
	return text;
}

const char *script_line(struct arena *arena, const char *text)
{
	const char *line = marks_scrub(arena, text);

	return strchr(line, '\n') ? strings_join(arena, text_split(arena, line, '\n'), " ") : line;
}

static const char *take_line(struct results *results, const char *what)
{
	return script_line(results->arena, take_text(results, what));
}

struct strings take_texts(struct results *results, const char *what)
{
	struct strings texts = {0};

	TAKE_EACH (results, what)
		PUSH(results->arena, texts, take_text(results, what));
	return texts;
}

audience_t take_audience(struct results *results, int seats)
{
	audience_t audience = AUDIENCE_NONE;

	if (lua_type(results->lua, -1) == LUA_TNUMBER)
		return AUDIENCE_OF((seat_t)take_integer(results, "a seat", 1, seats));
	if (lua_type(results->lua, -1) == LUA_TSTRING) {
		if (!text_equal(take_text(results, "an audience"), "all"))
			results_fail(results, "an audience is \"all\", a seat or a list of seats");
		return AUDIENCE_ALL;
	}
	TAKE_EACH (results, "a list of seats")
		audience_add(&audience, (seat_t)take_integer(results, "a seat", 1, seats));
	return audience;
}

const char *script_text_id(struct arena *arena, const struct script *script, const char *english)
{
	return text_format(arena, "%s.%s", script->scope, script_line(arena, english));
}

static bool has_field(struct results *results, const char *name)
{
	return take_flag(at_field(results, name));
}

static struct argument take_table_argument(struct results *results, const char *name)
{
	struct messages list = {0};
	struct argument argument;

	if (has_field(results, "english") || has_field(results, "id")) {
		PUSH(results->arena, list, take_words(results));
		return ARG_LIST(name, list);
	}
	if (has_field(results, "orders"))
		argument = ARG_ORDERS(name, take_line(at_field(results, "orders"), "an order"));
	else if (has_field(results, "seats"))
		argument = argument_of_seats(
			results->arena, name,
			take_audience(at_field(results, "seats"), MOST_SCRIPT_SEATS));
	else
		return ARG_LIST(name, take_words_list(results, name));
	results_pop(results);
	return argument;
}

static struct argument take_argument(struct results *results, const char *name)
{
	int is_whole = 0;

	if (lua_istable(results->lua, -1))
		return take_table_argument(results, name);
	if (lua_type(results->lua, -1) != LUA_TNUMBER)
		return ARG_TEXT(name, take_line(results, name));

	int64_t whole = lua_tointegerx(results->lua, -1, &is_whole);
	double number = lua_tonumber(results->lua, -1);

	results_pop(results);
	return is_whole ? ARG_NUMBER(name, whole)
			: ARG_TEXT(name, text_format(results->arena, "%g", number));
}

static void take_arguments(struct results *results, struct message *message)
{
	if (take_nothing(results))
		return;
	has_table(results, "the values of a text");
	push_ordered_keys(results->lua, -1);
	TAKE_EACH (results, "values") {
		lua_pushvalue(results->lua, -1);

		const char *name = take_text(results, "the name of a value");

		if (text_equal(name, ATTACHED_ARGUMENT))
			results_fail(results, "no value can be called %s", name);
		lua_rawget(results->lua, -3);
		results_spend(results, sizeof(struct argument));
		PUSH(results->arena, message->arguments, take_argument(results, name));
	}
	results_pop(results);
}

/* A script could otherwise pass its words off as the platform's. */
static const char *take_host_id(struct results *results)
{
	const char *id = take_text(results, "an id");

	if (!text_starts(id, "script.") || !catalogue_has(id))
		results_fail(results, "words must be a string or a text");
	return id;
}

const struct message *take_words(struct results *results)
{
	struct arena *arena = results->arena;

	if (take_nothing(results))
		return NULL;
	if (lua_type(results->lua, -1) == LUA_TSTRING)
		return MESSAGE(arena,
			       script_text_id(arena, results->script, take_text(results, "words")));
	if (++results->depth > DEEPEST_WORDS)
		results_fail(results, "words lie too deep within other words");

	struct message *message = NEW(arena, struct message);

	if (lua_istable(results->lua, -1) && has_field(results, "english")) {
		message->id = script_text_id(arena, results->script,
					     take_text(at_field(results, "english"), "a text"));
		take_arguments(at_field(results, "values"), message);
		results_pop(results);
	} else if (lua_istable(results->lua, -1) && has_field(results, "id")) {
		message->id = take_host_id(at_field(results, "id"));
		take_arguments(at_field(results, "values"), message);
		results_pop(results);
	} else {
		message->id = "script.as-is";
		PUSH(arena, message->arguments, take_argument(results, "it"));
	}
	results->depth--;
	return message;
}

struct messages take_words_list(struct results *results, const char *what)
{
	struct messages list = {0};

	TAKE_EACH (results, what) {
		const struct message *words = take_words(results);

		if (words)
			PUSH(results->arena, list, words);
	}
	return list;
}
