/* One Lua state, which runs jobs within caps on time and memory. */
#ifndef TURNPOST_SANDBOX_MACHINE_H
#define TURNPOST_SANDBOX_MACHINE_H

#include <lua.h>

#include "base/text.h"
#include "model/random.h"

#define SANDBOX_SECONDS 1
#define SANDBOX_MEGABYTES 32

struct machine;

enum sandbox_fault {
	SANDBOX_ERROR,
	SANDBOX_TOO_SLOW,
	SANDBOX_TOO_BIG,
};

/* The place is the innermost in a chunk whose name starts with "@". */
struct sandbox_failure {
	enum sandbox_fault fault;
	char file[LUA_IDSIZE];
	int line;       /* 0 if it is not known */
	char text[400]; /* of an error; perhaps not UTF-8 */
};

struct job {
	/*
	 * It may raise Lua errors, so it must take memory only from an arena. It must run Lua code
	 * only through machine_call, and so read tables raw.
	 */
	void (*work)(lua_State *lua, void *context);
	void *context;
	struct stream *chance; /* NULL forbids random numbers */
	int milliseconds;      /* of processor time; 0 for SANDBOX_SECONDS */
};

NEVER_NULL struct machine *machine_new(void);
void machine_free(struct machine *machine);

/* After a failure, the machine is fit only to be restored or freed. */
MUST_CHECK bool machine_run(struct machine *machine, struct job job,
			    struct sandbox_failure *failure);

/* Keeps the machine as it is now, and later puts it back so. */
void machine_save(struct machine *machine);
void machine_restore(struct machine *machine);

/* The rest is for use inside a job. This is lua_call, but can be cut short anywhere. */
void machine_call(lua_State *lua, int arguments, int results);

/* A C function that Lua calls holds off being cut short while it may hold a lock of libc's. */
void machine_allow_cut(bool is_allowed);

struct stream *machine_chance(void);

/* Names the function at this index for any failure that has no place of its own. */
void machine_blame(lua_State *lua, int index);

#endif
