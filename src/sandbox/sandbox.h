/*
 * Runs a Lua program that is not trusted. It is loaded once, and each job then starts from a fresh
 * copy of what loading left, so no job can pass anything to another. Any thread may run jobs.
 */
#ifndef TURNPOST_SANDBOX_SANDBOX_H
#define TURNPOST_SANDBOX_SANDBOX_H

#include "model/facts.h"
#include "sandbox/machine.h"

struct sandbox;

/*
 * `entry` is the asset of a trusted Lua file, which returns the table of functions that jobs call.
 * It can `require` the files beside it, and "sandbox", which library.lua describes. `files` has the
 * program's texts by their names, the main one first. They must last as long as the arena, which
 * owns the sandbox.
 */
NEVER_NULL struct sandbox *sandbox_new(struct arena *arena, const char *entry, struct facts files);

/* The job starts with the table of functions on its stack, at index 1. */
MUST_CHECK bool sandbox_run(struct sandbox *sandbox, struct job job,
			    struct sandbox_failure *failure);

#endif
