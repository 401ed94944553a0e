#include "sandbox/machine.h"

#include <glib.h>
#include <lauxlib.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "sandbox/heap.h"

#define MOST_BYTES ((size_t)SANDBOX_MEGABYTES << 20)
/* The rest is for garbage, and for free blocks of sizes that are no longer asked for. */
#define HEAP_BYTES (4 * MOST_BYTES)
#define GRACE_NANOSECONDS 100000000

struct machine {
	struct heap *heap;
	lua_State *lua;
};

struct run {
	struct machine *machine;
	struct job job;
	struct sandbox_failure *failure;
	volatile sig_atomic_t alarms, may_be_cut;
	sigjmp_buf cut;
};

static _Thread_local struct run *volatile running;

static void note_place(const lua_Debug *frame, int line)
{
	g_strlcpy(running->failure->file, frame->source + 1, sizeof running->failure->file);
	running->failure->line = line;
}

static void locate(lua_State *lua)
{
	lua_Debug frame;

	for (int level = 0; lua_getstack(lua, level, &frame); level++) {
		if (lua_getinfo(lua, "Sl", &frame) && *frame.source == '@') {
			note_place(&frame, frame.currentline);
			return;
		}
	}
}

void machine_blame(lua_State *lua, int index)
{
	lua_Debug frame;

	if (!lua_isfunction(lua, index))
		return;
	lua_pushvalue(lua, index);
	if (lua_getinfo(lua, ">S", &frame) && *frame.source == '@')
		note_place(&frame, frame.linedefined);
}

static int on_error(lua_State *lua)
{
	locate(lua);
	return 1;
}

/* Runs before the next instruction, once a cap may have been passed. */
static void enforce_caps(lua_State *lua, lua_Debug *unused)
{
	(void)unused;
	lua_sethook(lua, NULL, 0, 0);
	if (!running->alarms) {
		lua_gc(lua, LUA_GCCOLLECT);
		if (heap_in_use(running->machine->heap) <= MOST_BYTES)
			return;
	}
	running->failure->fault = running->alarms ? SANDBOX_TOO_SLOW : SANDBOX_TOO_BIG;
	lua_pushnil(lua);
	lua_error(lua);
}

/*
 * The first alarm stops the next instruction. If a second comes, Lua is stuck in one function of
 * its library, such as a pattern match. It is abandoned there: it holds nothing outside its heap.
 */
static void on_alarm(int signal_number)
{
	struct run *run = running;

	(void)signal_number;
	if (!run)
		return;
	if (run->alarms++ && run->may_be_cut)
		siglongjmp(run->cut, 1);
	lua_sethook(run->machine->lua, enforce_caps, LUA_MASKCOUNT, 1);
}

static void *allocate(void *context, void *block, size_t old_size, size_t size)
{
	struct machine *machine = context;
	void *moved = size > MOST_BYTES ? NULL : heap_resize(machine->heap, block, old_size, size);

	if (moved && heap_in_use(machine->heap) > MOST_BYTES)
		lua_sethook(machine->lua, enforce_caps, LUA_MASKCOUNT, 1);
	/* Lua calls no handler for want of memory. A block that moves may be the stack itself. */
	if (size && !moved && !block)
		locate(machine->lua);
	return moved;
}

static void catch_alarms(void)
{
	sigaction(SIGVTALRM,
		  &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_NODEFER | SA_RESTART},
		  NULL);
}

struct machine *machine_new(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct machine *machine = g_new0(struct machine, 1);

	pthread_once(&once, catch_alarms);
	machine->heap = heap_new(HEAP_BYTES);
	machine->lua = lua_newstate(allocate, machine);
	return machine;
}

void machine_free(struct machine *machine)
{
	heap_free(machine->heap);
	g_free(machine);
}

void machine_save(struct machine *machine)
{
	lua_settop(machine->lua, 0);
	lua_sethook(machine->lua, NULL, 0, 0);
	lua_gc(machine->lua, LUA_GCCOLLECT);
	heap_save(machine->heap);
}

void machine_restore(struct machine *machine)
{
	heap_restore(machine->heap);
}

/* It counts this thread's processor time, so a busy machine fails no script. */
static timer_t start_alarm(int milliseconds)
{
	struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
	long time = (milliseconds ? milliseconds : SANDBOX_SECONDS * 1000L) * 1000000;
	struct itimerspec times = {{0, MIN(GRACE_NANOSECONDS, time / 2)},
				   {time / 1000000000, time % 1000000000}};
	timer_t timer;

	event._sigev_un._tid = gettid();
	if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0 ||
	    timer_settime(timer, 0, &times, NULL) != 0)
		abort();
	return timer;
}

static int do_job(lua_State *lua)
{
	luaL_checkstack(lua, 100, NULL);
	running->job.work(lua, running->job.context);
	return 0;
}

static bool run_protected(struct run *run)
{
	lua_State *lua = run->machine->lua;

	if (sigsetjmp(run->cut, 0)) {
		run->may_be_cut = false;
		run->failure->fault = SANDBOX_TOO_SLOW;
		locate(lua);
		return false;
	}
	lua_pushcfunction(lua, on_error);
	lua_pushcfunction(lua, do_job);

	int status = lua_pcall(lua, 0, 0, -2);

	run->may_be_cut = false;
	if (status == LUA_ERRMEM)
		run->failure->fault = SANDBOX_TOO_BIG;
	else if (status != LUA_OK && lua_type(lua, -1) == LUA_TSTRING)
		g_strlcpy(run->failure->text, lua_tostring(lua, -1), sizeof run->failure->text);
	return status == LUA_OK;
}

bool machine_run(struct machine *machine, struct job job, struct sandbox_failure *failure)
{
	struct run run = {machine, job, failure};

	*failure = (struct sandbox_failure){SANDBOX_ERROR};
	running = &run;

	timer_t alarm = start_alarm(job.milliseconds);
	bool is_done = run_protected(&run);

	timer_delete(alarm);
	running = NULL;
	return is_done;
}

void machine_call(lua_State *lua, int arguments, int results)
{
	running->may_be_cut = true;
	lua_call(lua, arguments, results);
	running->may_be_cut = false;
}

void machine_allow_cut(bool is_allowed)
{
	running->may_be_cut = is_allowed;
}

struct stream *machine_chance(void)
{
	return running->job.chance;
}
