#include "mail/in/parse/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/log.h"
#include "mail/stop.h"

#define MAX_ANSWER ((size_t)64 * 1024 * 1024)
/* Processor time is the real limit. This one is loose, so that a busy machine breaks no mail. */
#define WALL_SECONDS 30

/* Set for the child, so that a program without the subcommand cannot start itself for ever. */
#define CHILD_VARIABLE "TURNPOST_IN_PARSER"

/* The one nursery of this process. Its lock is held for the whole of an errand. */
static struct {
	pthread_mutex_t lock;
	pid_t id; /* 0 while there is none */
	int socket;
	double used_at;
} nursery = {PTHREAD_MUTEX_INITIALIZER};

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
	     text_format(arena,
			 "ASAN_OPTIONS=%s:handle_segv=0:symbolize=0:max_allocation_size_mb=%d",
			 asan ? asan : "", PARSER_MEGABYTES));
	/* Or else each worker would look up anew the functions that the nursery never called. */
	PUSH(arena, variables, "LD_BIND_NOW=1");
	PUSH(arena, variables, CHILD_VARIABLE "=1");
	PUSH(arena, variables, NULL);
	return (char **)variables.items;
}

/* Returns the child's id, or -1 with the cause in errno. */
static pid_t spawn(struct arena *arena, int socket)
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
		posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO) ||
		posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) ||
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

/* Returns its wait status. */
static int dismiss_nursery(void)
{
	int status = 0;

	shutdown(nursery.socket, SHUT_RDWR);
	close(nursery.socket);
	while (waitpid(nursery.id, &status, 0) < 0 && errno == EINTR)
		continue;
	nursery.id = 0;
	return status;
}

void child_rest(double idle_seconds)
{
	if (pthread_mutex_trylock(&nursery.lock) != 0)
		return;
	if (nursery.id && steady_seconds() - nursery.used_at >= idle_seconds)
		dismiss_nursery();
	pthread_mutex_unlock(&nursery.lock);
}

/* It would end by itself, but in a container there may be nobody else to wait for it. */
static void rest_for_good(void)
{
	child_rest(0);
}

static bool start_nursery(struct arena *arena)
{
	static bool ends_with_us;
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
		return false;

	pid_t id = spawn(arena, ends[1]);

	close(ends[1]);
	if (id < 0) {
		close(ends[0]);
		return false;
	}
	nursery.id = id;
	nursery.socket = ends[0];
	if (!ends_with_us)
		ends_with_us = atexit(rest_for_good) == 0;
	return true;
}

static enum child_outcome await(struct arena *arena, int descriptor, struct incoming *answer)
{
	struct buffer output = {arena};
	bool finished = collect(descriptor, &output);
	const char *text = buffer_text(&output);
	bool began = text_starts(text, PARSER_READY);

	if (finished && began && text_ends(text + strlen(PARSER_READY), "\n"))
		return answer_read(arena, text + strlen(PARSER_READY), answer) ? CHILD_ANSWERED
									       : CHILD_BROKE;
	if (!finished)
		kill(nursery.id, SIGKILL);

	int status = dismiss_nursery();

	if (began && (!finished || (WIFEXITED(status) && WEXITSTATUS(status) == PARSER_BROKE)))
		return CHILD_BROKE;
	log_error("the mail parser did not start, or was stopped (wait status %d)", status);
	return CHILD_NOT_RUN;
}

static enum child_outcome send_errand(struct arena *arena, int request, struct incoming *answer)
{
	int output[2];

	if (lseek(request, 0, SEEK_SET) != 0 || (!nursery.id && !start_nursery(arena)) ||
	    pipe2(output, O_CLOEXEC) != 0) {
		log_error("cannot start the mail parser: %m");
		return CHILD_NOT_RUN;
	}
	/* If this fails, the pipe simply ends with nothing in it. */
	errand_send(nursery.socket, (struct errand){request, output[1]});
	close(output[1]);

	enum child_outcome outcome = await(arena, output[0], answer);

	close(output[0]);
	return outcome;
}

static enum child_outcome ask_in_turn(struct arena *arena, int request, struct incoming *answer)
{
	pthread_mutex_lock(&nursery.lock);

	bool may_have_died = nursery.id != 0;
	enum child_outcome outcome = send_errand(arena, request, answer);

	if (outcome == CHILD_NOT_RUN && may_have_died)
		outcome = send_errand(arena, request, answer);
	nursery.used_at = steady_seconds();
	pthread_mutex_unlock(&nursery.lock);
	return outcome;
}

enum child_outcome child_ask(struct arena *arena, const struct parse_request *request,
			     struct incoming *answer)
{
	if (getenv(CHILD_VARIABLE))
		return CHILD_NOT_RUN;

	const char *line = request_write(arena, request);
	enum child_outcome outcome = CHILD_NOT_RUN;
	int file = memfd_create("mail", MFD_CLOEXEC);

	if (file >= 0 && write_whole(file, line, strlen(line)) &&
	    write_whole(file, request->raw.bytes, request->raw.size))
		outcome = ask_in_turn(arena, file, answer);
	else
		log_error("cannot hand a message to the mail parser: %m");
	if (file >= 0)
		close(file);
	return outcome;
}
