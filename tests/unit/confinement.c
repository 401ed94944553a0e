/* The guards around an engine, tried only on files, sockets and processes that each test makes. */
#include "unit.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/landlock.h>
#include <poll.h>
#include <seccomp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/confinement.h"
#include "engine/program.h"
#include "engine/run_folder.h"
#include "engine/state_archive.h"
#include "engine/system_calls.h"
#include "engine/usage.h"

#define MEGABYTE (INT64_C(1024) * 1024)
#define PYTHON "#!/usr/bin/python3\n"
#define SHELL "#!/bin/sh\n"
#define EXIT_SKIPPED 77
#define LACKS_LANDLOCK "TEST_LACKS_LANDLOCK"

struct rig {
	struct arena *arena;
	const char *top;
	struct program_call call;
};

static void remove_top(void *top)
{
	file_remove_tree(top);
}

static const char *put(const struct rig *rig, const char *folder, const char *name,
		       const char *text)
{
	const char *path = text_format(rig->arena, "%s/%s", folder, name);

	assert_int_equal(g_mkdir_with_parents(
				 arena_adopt(rig->arena, g_path_get_dirname(path), g_free), 0700),
			 0);
	assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0700,
					     NULL));
	return path;
}

static const char *contents(const struct rig *rig, const char *folder, const char *name)
{
	struct buffer text = {rig->arena};

	return file_read(text_format(rig->arena, "%s/%s", folder, name), &text) ? buffer_text(&text)
										: NULL;
}

static struct rig rig_new(void **state)
{
	struct rig rig = {*state, arena_adopt(*state, g_dir_make_tmp(NULL, NULL), g_free)};

	arena_adopt(rig.arena, (void *)rig.top, remove_top);
	put(&rig, rig.top, "service/secret.key", "the service's key");
	rig.call = (struct program_call){.verb = "turn",
					 .service_folder =
						 text_format(rig.arena, "%s/service", rig.top),
					 .turn = 7,
					 .seed = 12345,
					 .limits = {60, 200 * MEGABYTE, 4 * MEGABYTE, MEGABYTE}};
	rig.call.turn_folder = run_folder_make(rig.arena, rig.call.service_folder);
	return rig;
}

static struct program_result run(struct rig *rig, const char *script)
{
	rig->call.program = put(rig, rig->top, "engine/program", script);
	return program_run(rig->arena, &rig->call, -1);
}

static void it_works_in_its_folder_with_a_clean_environment(void **state)
{
	struct rig rig = rig_new(state);

	setenv("TURNPOST_SMTP_PASSWORD", "hunter2", 1);
	put(&rig, rig.top, "engine/rules", "own rules\n");
	rig.call.verb = "check";
	rig.call.seat = "3";

	struct program_result result =
		run(&rig, SHELL "set -e; mkdir -p a/b; cp -p \"${0%/*}/rules\" a/b/\n"
				"mv a/b/rules a/; touch a/rules; sort a/rules >/dev/stdout\n"
				"cat; echo \"$*\" $TURNPOST_TURN $TURNPOST_SEED >&2\n"
				"env | grep -c hunter2 || exit 4");

	assert_string_equal(result.output, "own rules\ncheck 3 7 12345\n0\n");
	assert_int_equal(result.end, PROGRAM_EXITED);
	assert_int_equal(result.status, 4);
	assert_string_equal(contents(&rig, rig.call.turn_folder, "a/rules"), "own rules\n");
}

static void it_neither_reads_nor_changes_other_files(void **state)
{
	struct rig rig = rig_new(state);
	const char *other_game = run_folder_make(rig.arena, rig.call.service_folder);
	struct stat about;

	rig.call.seat = put(&rig, other_game, "orders", "another game's orders");
	put(&rig, rig.top, "engine/rules", "own rules");
	put(&rig, rig.top, "backup", "a backup");

	struct program_result result =
		run(&rig, SHELL
		    "exec 2>/dev/null; own=${0%/*}\n"
		    "cat ../secret.key \"$2\" ../../backup /proc/$PPID/cmdline; ls ..\n"
		    "ln -s ../secret.key soft; cat soft; ln ../secret.key hard; cat hard\n"
		    "for file in ../secret.key $own/rules ../new $own/new; do\n"
		    " (echo x >$file); truncate -s0 $file; chmod 644 $file; mv $file .; rm $file\n"
		    "done\n"
		    "/usr/bin/python3 -c \"import os; os.open('$own/rules', os.O_TRUNC)\"\n"
		    "grep CapEff /proc/$$/status");

	assert_string_equal(result.output, "CapEff:\t0000000000000000\n");
	assert_string_equal(contents(&rig, rig.top, "service/secret.key"), "the service's key");
	assert_string_equal(contents(&rig, rig.top, "engine/rules"), "own rules");
	assert_null(contents(&rig, rig.top, "service/new"));
	assert_null(contents(&rig, rig.top, "engine/new"));
	assert_int_equal(stat(text_format(rig.arena, "%s/service/secret.key", rig.top), &about), 0);
	assert_int_equal(about.st_mode & 0777, 0700);
}

static void a_program_beside_the_service_does_not_get_their_folder(void **state)
{
	struct rig rig = rig_new(state);

	rig.call.program =
		put(&rig, rig.top, "program", SHELL "cat ../secret.key || echo kept out");
	assert_contains(program_run(rig.arena, &rig.call, -1).output, "kept out");
}

static int bound_socket(int kind, void *address, socklen_t size)
{
	int listener = socket(((struct sockaddr *)address)->sa_family, kind | SOCK_CLOEXEC, 0);

	assert_int_equal(bind(listener, address, size), 0);
	assert_int_equal(getsockname(listener, address, &size), 0);
	assert_true(kind == SOCK_DGRAM || listen(listener, 1) == 0);
	return listener;
}

static void it_reaches_no_socket(void **state)
{
	struct rig rig = rig_new(state);
	struct sockaddr_in web = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
	struct sockaddr_un database = {AF_UNIX}, journal = {AF_UNIX};

	g_snprintf(database.sun_path, sizeof database.sun_path, "%s/service/db", rig.top);
	g_snprintf(journal.sun_path, sizeof journal.sun_path, "%s/service/log", rig.top);

	struct pollfd listeners[] = {
		{bound_socket(SOCK_STREAM, &web, sizeof web), POLLIN},
		{bound_socket(SOCK_STREAM, &database, sizeof database), POLLIN},
		{bound_socket(SOCK_DGRAM, &journal, sizeof journal), POLLIN}};

	rig.call.seat = text_format(rig.arena, "%d", ntohs(web.sin_port));
	assert_string_equal(
		run(&rig, PYTHON
		    "import sys; from socket import *\n"
		    "for reach in (lambda: socket().connect(('127.0.0.1', int(sys.argv[2]))),\n"
		    "  lambda: socket(AF_UNIX).connect('../db'),\n"
		    "  lambda: socketpair()[0].connect('../db'),\n"
		    "  lambda: socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', '../log')):\n"
		    " try: reach()\n"
		    " except OSError: print('no', end=' ')\n")
			.output,
		"no no no no ");
	assert_int_equal(poll(listeners, COUNT_OF(listeners), 0), 0);
	for (size_t i = 0; i < COUNT_OF(listeners); i++)
		close(listeners[i].fd);
}

static void it_signals_nobody_else(void **state)
{
	struct rig rig = rig_new(state);
	pid_t test = getpid(), child;
	int status;

	assert_string_equal(run(&rig, SHELL "kill -0 $PPID 2>/dev/null || echo no").output, "no\n");
	/* As on a kernel whose Landlock does not see to it. */
	if (!(child = fork()))
		_exit(!(system_calls_restrict(rig.arena, false) && kill(test, 0) != 0 &&
			kill(getpid(), 0) == 0 && fcntl(STDERR_FILENO, F_SETOWN, test) != 0));
	assert_int_equal(waitpid(child, &status, 0), child);
	assert_int_equal(status, 0);
}

static void each_limit_ends_it(void **state)
{
	static const struct {
		const char *script;
		enum program_end end;
	} cases[] = {
		{SHELL "yes", PROGRAM_OVER_OUTPUT},
		{SHELL "yes >big", PROGRAM_OVER_DISK},
		{SHELL "for i in 1 2 3 4 5; do head -c 1000000 /dev/zero >$i; done; sleep 99",
		 PROGRAM_OVER_DISK},
		{SHELL "seq 2000 | xargs touch", PROGRAM_OVER_DISK},
		{SHELL "mkdir -p $(printf 'folder/%.0s' $(seq 100))", PROGRAM_OVER_DISK},
		{PYTHON
		 "import tempfile, time\nfiles = [tempfile.TemporaryFile() for _ in range(5)]\n"
		 "for file in files: file.write(bytes(1000000))\ntime.sleep(99)",
		 PROGRAM_OVER_DISK},
		{PYTHON
		 "import os, time\nheld = b'x' * 60_000_000\nos.fork(); os.fork(); time.sleep(99)",
		 PROGRAM_OVER_MEMORY},
		{SHELL "for i in $(seq 270); do sleep 99 & done; wait", PROGRAM_OVER_THREADS},
		{SHELL "kill -KILL $$", PROGRAM_KILLED},
		{"#!/no/such/interpreter\n", PROGRAM_NOT_STARTED},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct rig rig = rig_new(state);
		struct program_result result = run(&rig, cases[i].script);

		if (result.end != cases[i].end)
			fail_msg("%s ended as %d: %s", cases[i].script, result.end, result.output);
		assert_true(strlen(result.output) < 20000);
	}

	struct rig rig = rig_new(state);

	assert_contains(run(&rig, PYTHON "b'x' * 300_000_000").output, "MemoryError");
	assert_true(text_ends(run(&rig, SHELL "seq 99999").output, "\n99999\n"));
	rig.call.limits.seconds = 1;
	assert_int_equal(run(&rig, SHELL "exec >&- 2>&-; sleep 99").end, PROGRAM_OVER_TIME);
}

#define LEAVES_CHILDREN SHELL "sleep 99 & (setsid sleep 99 || exec sleep 99) 2>/dev/null &\n"

static void no_child_outlives_it(void **state)
{
	struct rig rig = rig_new(state);
	pid_t group = (pid_t)strtol(run(&rig, LEAVES_CHILDREN "echo $$").output, NULL, 10);

	assert_true(group > 0);
	assert_int_equal(usage_of_group(group).threads, 0);
	assert_contains(
		run(&rig, PYTHON "import os\nos.wait() if os.fork() else os.setsid()").output,
		"PermissionError");
}

static void nothing_outlives_a_daemon_that_is_killed(void **state)
{
	struct rig rig = rig_new(state);
	pid_t daemon = fork(), group = 0;

	if (!daemon) {
		rig.call.turn_folder = run_folder_make(rig.arena, rig.call.service_folder);
		put(&rig, rig.top, "where", rig.call.turn_folder);
		_exit(run(&rig, LEAVES_CHILDREN "echo $$ >group; wait").end);
	}
	for (int tries = 0; !group && tries < 6000; tries++, g_usleep(10000)) {
		const char *where = contents(&rig, rig.top, "where");
		const char *text = where ? contents(&rig, where, "group") : NULL;

		group = text ? (pid_t)strtol(text, NULL, 10) : 0;
	}
	assert_true(group > 0 && usage_of_group(group).threads >= 3);
	run_folders_sweep(rig.call.service_folder);
	assert_int_equal(access(contents(&rig, rig.top, "where"), F_OK), 0);

	kill(daemon, SIGKILL);
	waitpid(daemon, NULL, 0);
	for (int tries = 0; usage_of_group(group).threads && tries < 1000; tries++)
		g_usleep(10000);
	assert_int_equal(usage_of_group(group).threads, 0);
	run_folders_sweep(rig.call.service_folder);
	assert_int_not_equal(access(contents(&rig, rig.top, "where"), F_OK), 0);
	assert_int_equal(access(rig.call.turn_folder, F_OK), 0);
}

static void it_does_not_run_unconfined(void **state)
{
	struct rig rig = rig_new(state);

	setenv(LACKS_LANDLOCK, "1", 1);

	struct program_result result = run(&rig, SHELL "echo ran >mark");

	unsetenv(LACKS_LANDLOCK);
	assert_int_equal(result.end, PROGRAM_NOT_STARTED);
	assert_contains(result.complaint, "Landlock");
	assert_null(contents(&rig, rig.call.turn_folder, "mark"));
}

static void its_folder_goes_however_deep(void **state)
{
	struct rig rig = rig_new(state);
	struct arena *briefly = arena_new();

	rig.call.turn_folder =
		text_copy(rig.arena, run_folder_make(briefly, rig.call.service_folder));
	rig.call.limits.disk_bytes = 100 * MEGABYTE;
	run(&rig, PYTHON "import os\nos.symlink('..', 'up')\n"
			 "for _ in range(900): os.mkdir('folder'); os.chdir('folder')");
	arena_free(briefly);
	assert_int_not_equal(access(rig.call.turn_folder, F_OK), 0);
	assert_non_null(contents(&rig, rig.top, "service/secret.key"));
}

static void state_comes_back_as_it_was_and_holds_no_link(void **state)
{
	struct rig rig = rig_new(state);
	const char *service = rig.call.service_folder, *next = run_folder_make(rig.arena, service);
	const char *odd = text_format(rig.arena, "state/Łódź \xff/%0200d", 1);
	FILE *archive = state_archive_new(rig.arena, service);

	assert_null(state_unpack(rig.arena, archive, rig.call.turn_folder));
	put(&rig, rig.call.turn_folder, odd, "a map");
	assert_int_equal(
		run(&rig, SHELL "mkdir state/empty; : >state/void; echo x >scratch").status, 0);
	assert_null(state_pack(rig.arena, rig.call.turn_folder, archive));
	assert_null(state_unpack(rig.arena, archive, next));
	assert_string_equal(contents(&rig, next, odd), "a map");
	assert_string_equal(contents(&rig, next, "state/void"), "");
	assert_int_equal(access(text_format(rig.arena, "%s/state/empty", next), F_OK), 0);
	assert_null(contents(&rig, next, "scratch"));

	static const char *const spoilers[] = {SHELL "ln -s ../../secret.key state/key",
					       SHELL "rm state/key; mkfifo state/pipe",
					       SHELL "rm -r state; ln -s .. state"};

	for (size_t i = 0; i < COUNT_OF(spoilers); i++) {
		assert_int_equal(run(&rig, spoilers[i]).status, 0);
		assert_string_equal(state_pack(rig.arena, rig.call.turn_folder,
					       state_archive_new(rig.arena, service))
					    ->id,
				    "engine.failed.state-link");
	}
}

/* program_run starts this very program, as it would turnpost. */
static int confine(char **words)
{
	struct strings rest = {(const char **)words, g_strv_length(words)};

	if (getenv(LACKS_LANDLOCK)) {
		scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ALLOW);

		if (seccomp_rule_add(rules, SCMP_ACT_ERRNO(ENOSYS),
				     SCMP_SYS(landlock_create_ruleset), 0) != 0 ||
		    seccomp_load(rules) != 0)
			return EXIT_FAILURE;
	}
	return confinement_main(arena_new(), rest);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		UNIT(it_works_in_its_folder_with_a_clean_environment),
		UNIT(it_neither_reads_nor_changes_other_files),
		UNIT(a_program_beside_the_service_does_not_get_their_folder),
		UNIT(it_reaches_no_socket),
		UNIT(it_signals_nobody_else),
		UNIT(each_limit_ends_it),
		UNIT(no_child_outlives_it),
		UNIT(nothing_outlives_a_daemon_that_is_killed),
		UNIT(it_does_not_run_unconfined),
		UNIT(its_folder_goes_however_deep),
		UNIT(state_comes_back_as_it_was_and_holds_no_link),
	};

	if (argc > 2 && text_equal(argv[1], CONFINING_SUBCOMMAND))
		return confine(argv + 3);
	if (syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) < 1 &&
	    !getenv("REQUIRE_ALL_TESTS"))
		return EXIT_SKIPPED;
	return cmocka_run_group_tests(tests, NULL, NULL);
}
