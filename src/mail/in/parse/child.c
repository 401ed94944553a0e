#include "mail/in/parse/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/log.h"

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#endif

#define MEGABYTE ((rlim_t)1024 * 1024)
#define MEMORY_MEGABYTES 1024
#define STACK_MEGABYTES 4
#define MAX_ANSWER (64 * MEGABYTE)
/* Processor time is the real limit. This one is loose, so that a busy machine breaks no mail. */
#define WALL_SECONDS 30

#ifdef SANITIZED
#define CPU_SECONDS 10
#else
#define CPU_SECONDS 1
#endif

/* Set for the child, so that a program without the subcommand cannot start itself for ever. */
#define CHILD_VARIABLE "TURNPOST_IN_PARSER"

static bool lower_limit(int resource, rlim_t soft, rlim_t hard)
{
	struct rlimit limit;

	if (getrlimit(resource, &limit) != 0)
		return false;
	limit.rlim_max = MIN(limit.rlim_max, hard);
	limit.rlim_cur = MIN(limit.rlim_max, soft);
	return setrlimit(resource, &limit) == 0;
}

bool child_set_limits(void)
{
	/* ASan reserves terabytes of addresses, so it gets a limit of its own: see environment().
	 */
#ifndef SANITIZED
	if (!lower_limit(RLIMIT_AS, MEMORY_MEGABYTES * MEGABYTE, MEMORY_MEGABYTES * MEGABYTE))
		return false;
#endif
	return lower_limit(RLIMIT_CORE, 0, 0) &&
	       lower_limit(RLIMIT_CPU, CPU_SECONDS, CPU_SECONDS + 1) &&
	       lower_limit(RLIMIT_STACK, STACK_MEGABYTES * MEGABYTE, STACK_MEGABYTES * MEGABYTE);
}

/* Our own environment can hold passwords, so the child gets only what it needs to run. */
static char **environment(struct arena *arena)
{
	static const char *const inherited[] = {"LD_LIBRARY_PATH", "GCONV_PATH", "G_SLICE"};
	const char *asan = getenv("ASAN_OPTIONS");
	struct strings variables = {0};

	for (size_t i = 0; i < COUNT_OF(inherited); i++) {
		const char *value = getenv(inherited[i]);

		if (value)
			PUSH(arena, variables, text_format(arena, "%s=%s", inherited[i], value));
	}
	PUSH(arena, variables,
	     text_format(arena, "ASAN_OPTIONS=%s:handle_segv=0:symbolize=0:hard_rss_limit_mb=%d",
			 asan ? asan : "", MEMORY_MEGABYTES));
	PUSH(arena, variables, CHILD_VARIABLE "=1");
	PUSH(arena, variables, NULL);
	return (char **)variables.items;
}

static bool write_all(int descriptor, const char *bytes, size_t size)
{
	while (size) {
		ssize_t written = write(descriptor, bytes, size);

		if (written < 0 && errno == EINTR)
			continue;
		if (written < 0)
			return false;
		bytes += written;
		size -= written;
	}
	return true;
}

/* Returns the child's id, or -1 with the cause in errno. */
static pid_t spawn(struct arena *arena, int input, int output)
{
	char *arguments[] = {"turnpost", PARSER_SUBCOMMAND, NULL};
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	sigset_t none, all;
	pid_t child = -1;

	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	/* In a group of its own, it is spared the Ctrl-C that asks the daemon to finish up. */
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
						      POSIX_SPAWN_SETPGROUP);
	posix_spawn_file_actions_init(&files);

	/* The libraries' warnings can quote the message, so they go nowhere. */
	bool failed =
		posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) ||
		posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) ||
		posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0) ||
		posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
	int cause = failed ? ENOMEM
			   : posix_spawn(&child, "/proc/self/exe", &files, &attributes, arguments,
					 environment(arena));

	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	errno = cause;
	return cause ? -1 : child;
}

/* Returns false if the child had not finished in time, or said too much. */
static bool collect(int descriptor, struct buffer *output)
{
	gint64 deadline = g_get_monotonic_time() + (gint64)WALL_SECONDS * G_USEC_PER_SEC;
	char chunk[16384];

	while (output->length < MAX_ANSWER) {
		struct pollfd readable = {descriptor, POLLIN};
		gint64 left = MAX(deadline - g_get_monotonic_time(), 0);
		int ready = poll(&readable, 1, (int)(left / 1000));
		ssize_t size = ready > 0 ? read(descriptor, chunk, sizeof chunk) : -1;

		if (size == 0)
			return true;
		if (size > 0)
			buffer_add_bytes(output, chunk, size);
		else if (ready == 0 || errno != EINTR)
			break;
	}
	return false;
}

/* A service manager or the kernel stopped it, which is not the message's fault. */
static bool was_stopped(int status)
{
	return WIFSIGNALED(status) && (WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGINT ||
				       WTERMSIG(status) == SIGHUP || WTERMSIG(status) == SIGKILL);
}

static enum child_outcome await(struct arena *arena, pid_t child, int descriptor,
				struct incoming *answer)
{
	struct buffer output = {arena};
	bool finished = collect(descriptor, &output);
	int status = 0;

	if (!finished)
		kill(child, SIGKILL);
	while (waitpid(child, &status, 0) < 0 && errno == EINTR)
		continue;
	if (!text_starts(buffer_text(&output), PARSER_READY) || (finished && was_stopped(status))) {
		log_error("the mail parser did not start, or was stopped (wait status %d)", status);
		return CHILD_NOT_RUN;
	}
	return finished && status == 0 &&
			       answer_read(arena, buffer_text(&output) + strlen(PARSER_READY),
					   answer)
		       ? CHILD_ANSWERED
		       : CHILD_BROKE;
}

enum child_outcome child_ask(struct arena *arena, const struct parse_request *request,
			     struct incoming *answer)
{
	if (getenv(CHILD_VARIABLE))
		return CHILD_NOT_RUN;

	const char *line = request_write(arena, request);
	enum child_outcome outcome = CHILD_NOT_RUN;
	int input = memfd_create("mail", MFD_CLOEXEC), output[2] = {-1, -1};
	pid_t child = -1;

	if (input >= 0 && write_all(input, line, strlen(line)) &&
	    write_all(input, request->raw.bytes, request->raw.size) &&
	    lseek(input, 0, SEEK_SET) == 0 && pipe2(output, O_CLOEXEC) == 0)
		child = spawn(arena, input, output[1]);
	if (child < 0)
		log_error("cannot start the mail parser: %m");
	if (input >= 0)
		close(input);
	if (output[0] >= 0) {
		close(output[1]);
		if (child >= 0)
			outcome = await(arena, child, output[0], answer);
		close(output[0]);
	}
	return outcome;
}
