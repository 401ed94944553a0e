#include "games/lua/tables.h"

#include <glib.h>
#include <inttypes.h>
#include <lauxlib.h>
#include <math.h>
#include <string.h>

#include "sandbox/key_order.h"

#define DEEPEST_TABLE 8
#define MOST_STATE_BYTES ((size_t)256 << 10)
#define LONGEST_NUMBER 32

static bool is(const char *spelt, size_t length, const char *word)
{
	return length == strlen(word) && !memcmp(spelt, word, length);
}

static bool looks_numeric(const char *spelt, size_t length)
{
	size_t sign = length && *spelt == '-';

	if (length <= sign || length >= LONGEST_NUMBER || !g_ascii_isdigit(spelt[sign]))
		return false;
	for (size_t i = sign; i < length; i++)
		if (!g_ascii_isdigit(spelt[i]) && !(spelt[i] && strchr(".e+-", spelt[i])))
			return false;
	return true;
}

static bool push_number(lua_State *lua, const char *spelt, size_t length)
{
	char digits[LONGEST_NUMBER] = "";

	return looks_numeric(spelt, length) &&
	       lua_stringtonumber(lua, memcpy(digits, spelt, length));
}

static bool push_quoted(struct results *results, const char *spelt, size_t length)
{
	if (length < 2 || *spelt != '"' || spelt[length - 1] != '"')
		return false;

	char *text = g_uri_unescape_segment(spelt + 1, spelt + length - 1, NULL);

	return text && lua_pushstring(results->lua, arena_adopt(results->arena, text, g_free));
}

void push_spelt(struct results *results, const char *spelt, size_t length)
{
	if (is(spelt, length, "true") || is(spelt, length, "false"))
		lua_pushboolean(results->lua, *spelt == 't');
	else if (is(spelt, length, EMPTY_TABLE))
		lua_newtable(results->lua);
	else if (!push_number(results->lua, spelt, length) && !push_quoted(results, spelt, length))
		lua_pushlstring(results->lua, spelt, length);
}

/* With a table and a key on top, leaves the table that the key has, which it makes if need be. */
static bool enter(lua_State *lua)
{
	lua_pushvalue(lua, -1);
	if (lua_rawget(lua, -3) == LUA_TNIL) {
		lua_pop(lua, 1);
		lua_newtable(lua);
		lua_pushvalue(lua, -2);
		lua_pushvalue(lua, -2);
		lua_rawset(lua, -5);
	}
	lua_replace(lua, -3);
	lua_pop(lua, 1);
	return lua_istable(lua, -1);
}

static bool add_fact(struct results *results, const struct fact *fact)
{
	lua_State *lua = results->lua;
	const char *word = fact->key;

	lua_pushvalue(lua, -1);
	for (int depth = 1;; depth++) {
		size_t length = strcspn(word, " ");

		push_spelt(results, word, length);
		if (depth > DEEPEST_TABLE || !lua_isstring(lua, -1))
			return false;
		if (!word[length])
			break;
		if (!enter(lua))
			return false;
		word += length + 1;
	}
	if (text_equal(fact->value, EMPTY_TABLE)) {
		if (!enter(lua))
			return false;
	} else {
		lua_pushvalue(lua, -1);
		if (lua_rawget(lua, -3) != LUA_TNIL)
			return false;
		lua_pop(lua, 1);
		push_spelt(results, fact->value, strlen(fact->value));
		lua_rawset(lua, -3);
	}
	lua_pop(lua, 1);
	return true;
}

void table_add_facts(struct results *results, struct facts facts)
{
	FOR_EACH (fact, facts)
		if (!add_fact(results, fact))
			results_fail(results, "there is no place for the fact %s", fact->key);
}

static bool needs_quotes(const char *text, size_t length, bool is_key)
{
	if (!length || *text == '"' || *text == ' ' || text[length - 1] == ' ' ||
	    looks_numeric(text, length) || is(text, length, "true") || is(text, length, "false") ||
	    is(text, length, EMPTY_TABLE) || strstr(text, "  ") ||
	    (is_key && strpbrk(text, " =")) || !g_utf8_validate(text, (gssize)length, NULL))
		return true;
	for (const char *at = text; *at; at = g_utf8_next_char(at))
		if (!g_unichar_isprint(g_utf8_get_char(at)))
			return true;
	return false;
}

static const char *spell_string(struct results *results, bool is_key)
{
	size_t length;
	const char *text = lua_tolstring(results->lua, -1, &length);

	if (length > MOST_STATE_BYTES || strlen(text) != length)
		results_fail(results, "a string in the state is too long, or has a zero byte");
	if (!needs_quotes(text, length, is_key))
		return text_slice(results->arena, text, length);

	g_autofree char *escaped = g_uri_escape_string(text, NULL, false);

	return text_format(results->arena, "\"%s\"", escaped);
}

/* Of the value on top, which is no table. `path` is where it stands. */
static const char *spell(struct results *results, const char *path, bool is_key)
{
	lua_State *lua = results->lua;
	int is_whole = 0;

	if (lua_type(lua, -1) == LUA_TSTRING)
		return spell_string(results, is_key);
	if (lua_isboolean(lua, -1))
		return lua_toboolean(lua, -1) ? "true" : "false";

	int64_t whole = lua_tointegerx(lua, -1, &is_whole);

	if (is_whole)
		return text_format(results->arena, "%" PRId64, whole);
	if (lua_type(lua, -1) != LUA_TNUMBER || !isfinite(lua_tonumber(lua, -1)))
		results_fail(results, "the state cannot keep the %s at %s", luaL_typename(lua, -1),
			     path);
	return text_format(results->arena, "%.17g", lua_tonumber(lua, -1));
}

struct flattening {
	struct facts facts;
	size_t bytes;
};

static void keep(struct results *results, struct flattening *flat, const char *path,
		 const char *value)
{
	flat->bytes += strlen(path) + strlen(value);
	if (flat->facts.count == MOST_FACTS || flat->bytes > MOST_STATE_BYTES)
		results_fail(results, "the state is too large");
	facts_add(results->arena, &flat->facts, path, value);
}

static void flatten(struct results *results, struct flattening *flat, const char *path, int depth)
{
	lua_State *lua = results->lua;

	if (!lua_istable(lua, -1)) {
		keep(results, flat, path, spell(results, path, false));
		lua_pop(lua, 1);
		return;
	}
	push_ordered_keys(lua, -1);
	if (!lua_rawlen(lua, -1) && depth)
		keep(results, flat, path, EMPTY_TABLE);
	else if (depth == DEEPEST_TABLE)
		results_fail(results, "the state's tables lie too deep, or in a ring, at %s", path);
	TAKE_EACH (results, "the state") {
		const char *key = spell(results, path, true);

		lua_rawget(lua, -3);
		flatten(results, flat,
			depth ? text_format(results->arena, "%s %s", path, key) : key, depth + 1);
	}
	lua_pop(lua, 1);
}

struct facts take_facts(struct results *results)
{
	struct flattening flat = {0};

	results_length(results, "the state");
	flatten(results, &flat, "", 0);
	return flat.facts;
}
