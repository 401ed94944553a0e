#include "sandbox/key_order.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "sandbox/machine.h"

struct key {
	const char *text; /* NULL for a number */
	size_t length;
	long double number; /* it holds any of Lua's integers and floats */
	bool is_integer;
};

static struct key key_at(lua_State *lua, int index)
{
	struct key key = {.is_integer = lua_isinteger(lua, index)};

	if (key.is_integer)
		key.number = lua_tointeger(lua, index);
	else if (lua_type(lua, index) == LUA_TNUMBER)
		key.number = lua_tonumber(lua, index);
	else if (lua_type(lua, index) == LUA_TSTRING)
		key.text = lua_tolstring(lua, index, &key.length);
	else
		luaL_error(lua, "a table with a %s for a key has no fixed order",
			   luaL_typename(lua, index));
	return key;
}

static void push_key(lua_State *lua, const struct key *key)
{
	if (key->text)
		lua_pushlstring(lua, key->text, key->length);
	else if (key->is_integer)
		lua_pushinteger(lua, (lua_Integer)key->number);
	else
		lua_pushnumber(lua, (lua_Number)key->number);
}

static int compare_keys(const void *first, const void *second)
{
	const struct key *one = first, *other = second;

	if (!one->text && !other->text)
		return (one->number > other->number) - (one->number < other->number);
	if (!one->text || !other->text)
		return one->text ? 1 : -1;

	int order = memcmp(one->text, other->text,
			   one->length < other->length ? one->length : other->length);

	return order ? order : (one->length > other->length) - (one->length < other->length);
}

void push_ordered_keys(lua_State *lua, int index)
{
	int table = lua_absindex(lua, index), count = 0;

	for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
		count++;

	/* Lua aligns a userdata less strictly than a long double needs. */
	char *room = lua_newuserdatauv(lua, (count + 1) * sizeof(struct key), 0);
	struct key *keys = (struct key *)(room + -(uintptr_t)room % _Alignof(struct key));

	count = 0;
	for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
		keys[count++] = key_at(lua, -2);
	qsort(keys, count, sizeof *keys, compare_keys);
	lua_createtable(lua, count, 0);
	for (int i = 0; i < count; i++) {
		push_key(lua, &keys[i]);
		lua_rawseti(lua, -2, i + 1);
	}
	lua_remove(lua, -2);
}

/* Its upvalues are the table, its keys, and how many of them have been given. */
static int give_next_pair(lua_State *lua)
{
	lua_Integer given = lua_tointeger(lua, lua_upvalueindex(3));

	for (; lua_rawgeti(lua, lua_upvalueindex(2), ++given) != LUA_TNIL; lua_pop(lua, 2)) {
		lua_pushvalue(lua, -1);
		if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
			lua_pushinteger(lua, given);
			lua_replace(lua, lua_upvalueindex(3));
			return 2;
		}
	}
	return 1;
}

int ordered_pairs(lua_State *lua)
{
	luaL_checktype(lua, 1, LUA_TTABLE);
	lua_settop(lua, 1);
	machine_allow_cut(false);
	push_ordered_keys(lua, 1);
	machine_allow_cut(true);
	lua_pushinteger(lua, 0);
	lua_pushcclosure(lua, give_next_pair, 3);
	return 1;
}

int ordered_next(lua_State *lua)
{
	luaL_checktype(lua, 1, LUA_TTABLE);
	lua_settop(lua, 2);

	bool is_first = lua_isnil(lua, 2), is_found = false;
	struct key after = is_first ? (struct key){0} : key_at(lua, 2), least = {0};

	for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
		struct key key = key_at(lua, -2);

		if ((is_first || compare_keys(&key, &after) > 0) &&
		    (!is_found || compare_keys(&key, &least) < 0)) {
			least = key;
			is_found = true;
		}
	}
	if (!is_found) {
		lua_pushnil(lua);
		return 1;
	}
	push_key(lua, &least);
	lua_pushvalue(lua, -1);
	lua_rawget(lua, 1);
	return 2;
}
