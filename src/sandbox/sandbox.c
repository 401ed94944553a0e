#include "sandbox/sandbox.h"

#include <glib.h>
#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>
#include <string.h>

#include "base/assets.h"
#include "sandbox/key_order.h"

#define LIBRARY "src/sandbox/library.lua"
#define FUNCTIONS "functions"
#define LONGEST_FOLDED 4000

struct sandbox {
	const char *entry;
	struct facts files;
	pthread_mutex_t lock;
	GSList *idle; /* machines */
};

static int draw_below(lua_State *lua)
{
	lua_Integer bound = luaL_checkinteger(lua, 1);

	if (!machine_chance())
		return luaL_error(lua, "there is no chance to draw on here");
	if (bound < 1 || bound > UINT32_MAX)
		return luaL_error(lua, "the interval of a random number is empty or too wide");
	lua_pushinteger(lua, stream_below(machine_chance(), (uint32_t)bound));
	return 1;
}

static int fold(lua_State *lua)
{
	size_t length;
	const char *text = luaL_checklstring(lua, 1, &length);
	char folded[LONGEST_FOLDED];

	machine_allow_cut(false);

	struct arena *arena = arena_new();

	g_strlcpy(folded, text_fold(arena, text_clean(arena, text, MIN(length, sizeof folded / 4))),
		  sizeof folded);
	arena_free(arena);
	machine_allow_cut(true);
	lua_pushstring(lua, folded);
	return 1;
}

static int blame(lua_State *lua)
{
	machine_blame(lua, 1);
	lua_settop(lua, 1);
	return 1;
}

/* Only text is loaded: Lua does not check bytecode. */
static void load_text(lua_State *lua, const char *text, const char *name)
{
	if (luaL_loadbufferx(lua, text, strlen(text), name, "t") != LUA_OK)
		lua_error(lua);
}

static int load_asset(lua_State *lua)
{
	const struct asset *asset = asset_find(luaL_checkstring(lua, 1));

	if (!asset)
		return luaL_error(lua, "there is no asset %s", lua_tostring(lua, 1));
	load_text(lua, asset->bytes, "=host");
	return 1;
}

/* Takes a file's name and the globals that it is to have. Gives nothing if there is no such file.
 */
static int load_file(lua_State *lua)
{
	const struct sandbox *sandbox = lua_touserdata(lua, lua_upvalueindex(1));
	const char *name = luaL_checkstring(lua, 1), *text = facts_get(&sandbox->files, name);

	if (!text)
		return 0;
	load_text(lua, text, lua_pushfstring(lua, "@%s", name));
	lua_pushvalue(lua, 2);
	lua_setupvalue(lua, -2, 1);
	return 1;
}

static void load_program(lua_State *lua, void *context)
{
	static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
					     {LUA_STRLIBNAME, luaopen_string},
					     {LUA_TABLIBNAME, luaopen_table},
					     {LUA_MATHLIBNAME, luaopen_math},
					     {LUA_UTF8LIBNAME, luaopen_utf8}};
	static const luaL_Reg natives[] = {{"pairs", ordered_pairs},   {"next", ordered_next},
					   {"draw_below", draw_below}, {"fold", fold},
					   {"blame", blame},           {"load_asset", load_asset},
					   {"load_file", load_file},   {0}};
	struct sandbox *sandbox = context;

	for (size_t i = 0; i < COUNT_OF(libraries); i++)
		luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
	load_text(lua, asset_find(LIBRARY)->bytes, "=host");
	lua_newtable(lua);
	lua_pushlightuserdata(lua, sandbox);
	luaL_setfuncs(lua, natives, 1);
	lua_pushstring(lua, sandbox->entry);
	lua_pushstring(lua, sandbox->files.items[0].key);
	machine_call(lua, 3, 1);
	lua_setfield(lua, LUA_REGISTRYINDEX, FUNCTIONS);
}

static void free_machine(void *machine)
{
	machine_free(machine);
}

static void release(void *thing)
{
	struct sandbox *sandbox = thing;

	g_slist_free_full(sandbox->idle, free_machine);
	pthread_mutex_destroy(&sandbox->lock);
}

struct sandbox *sandbox_new(struct arena *arena, const char *entry, struct facts files)
{
	struct sandbox *sandbox = NEW(arena, struct sandbox);

	*sandbox = (struct sandbox){entry, files, PTHREAD_MUTEX_INITIALIZER};
	arena_adopt(arena, sandbox, release);
	return sandbox;
}

static struct machine *take_machine(struct sandbox *sandbox, struct sandbox_failure *failure)
{
	pthread_mutex_lock(&sandbox->lock);

	struct machine *machine = sandbox->idle ? sandbox->idle->data : NULL;

	sandbox->idle = g_slist_remove(sandbox->idle, machine);
	pthread_mutex_unlock(&sandbox->lock);
	if (machine)
		return machine;
	machine = machine_new();
	if (!machine_run(machine, (struct job){load_program, sandbox}, failure)) {
		machine_free(machine);
		return NULL;
	}
	machine_save(machine);
	return machine;
}

static void start_job(lua_State *lua, void *context)
{
	const struct job *job = context;

	lua_getfield(lua, LUA_REGISTRYINDEX, FUNCTIONS);
	job->work(lua, job->context);
}

/* Lua starts most errors with "FILE:LINE: ", and one of syntax has its place only there. */
static void take_place_from_text(const struct sandbox *sandbox, struct sandbox_failure *failure)
{
	char *colon = strchr(failure->text, ':'), *end = NULL;
	long line = colon ? strtol(colon + 1, &end, 10) : 0;

	if (line < 1 || line > INT32_MAX || !text_starts(end, ": "))
		return;
	*colon = '\0';
	if (facts_get(&sandbox->files, failure->text)) {
		g_strlcpy(failure->file, failure->text, sizeof failure->file);
		failure->line = (int)line;
	} else if (!text_equal(failure->text, "host")) {
		*colon = ':';
		return;
	}
	memmove(failure->text, end + 2, strlen(end + 2) + 1);
}

bool sandbox_run(struct sandbox *sandbox, struct job job, struct sandbox_failure *failure)
{
	struct machine *machine = take_machine(sandbox, failure);
	bool is_done =
		machine &&
		machine_run(machine, (struct job){start_job, &job, job.chance, job.milliseconds},
			    failure);

	if (machine) {
		machine_restore(machine);
		pthread_mutex_lock(&sandbox->lock);
		sandbox->idle = g_slist_prepend(sandbox->idle, machine);
		pthread_mutex_unlock(&sandbox->lock);
	}
	if (!is_done)
		take_place_from_text(sandbox, failure);
	return is_done;
}
