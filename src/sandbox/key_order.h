/* The one order of a table's keys: numbers rising, and then strings by their bytes. */
#ifndef TURNPOST_SANDBOX_KEY_ORDER_H
#define TURNPOST_SANDBOX_KEY_ORDER_H

#include <lua.h>

/* Pushes a list of the keys of the table at this index. Any other kind of key is an error. */
void push_ordered_keys(lua_State *lua, int index);

/* Lua's `pairs` and `next`, in that order. */
int ordered_pairs(lua_State *lua);
int ordered_next(lua_State *lua);

#endif
