#include "mail/parse/process/parser_client.h"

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
#include "mail/net/stop.h"
#include "mail/parse/process/confinement.h"

/* Beyond the size of the message, whose files come back. */
#define MAX_ANSWER ((size_t)64 * 1024 * 1024)
/* Processor time is the real limit. This one is loose, so that a busy machine breaks no mail. */
#define WALL_SECONDS 30

/* Set for the child, so that a program without the subcommand cannot start itself for ever. */
#define CHILD_VARIABLE "TURNPOST_IN_PARSER"

/* One for each of the three threads that read large messages, and two for all that are quick. */
#define MAX_FORK_SERVERS 5

struct fork_server {
	bool is_busy; /* the rest then belongs to the thread that took it */
	pid_t id;     /* 0 while there is none */
	int socket;
	double used_at;
};

/* A second fork server starts only when a message comes while the first is busy. */
static struct {
	pthread_mutex_t lock;
	pthread_cond_t one_is_free;
	struct fork_server each[MAX_FORK_SERVERS];
} fork_servers = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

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
	/* Or else each worker would look up anew the functions that the fork server never called.
	 */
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
static bool collect(int descriptor, size_t message_size, struct buffer *output)
{
	gint64 deadline = g_get_monotonic_time() + (gint64)WALL_SECONDS * G_USEC_PER_SEC;
	char chunk[16384];

	buffer_reserve(output, message_size);
	while (output->length < message_size + MAX_ANSWER) {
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
static int stop_fork_server(struct fork_server *fork_server)
{
	int status = 0;

	shutdown(fork_server->socket, SHUT_RDWR);
	close(fork_server->socket);
	while (waitpid(fork_server->id, &status, 0) < 0 && errno == EINTR)
		continue;
	fork_server->id = 0;
	return status;
}

void parser_stop_if_idle(double idle_seconds)
{
	pthread_mutex_lock(&fork_servers.lock);
	for (struct fork_server *each = fork_servers.each;
	     each < fork_servers.each + MAX_FORK_SERVERS; each++)
		if (!each->is_busy && each->id && steady_seconds() - each->used_at >= idle_seconds)
			stop_fork_server(each);
	pthread_mutex_unlock(&fork_servers.lock);
}

/* It would end by itself, but in a container there may be nobody else to wait for it. */
static void stop_all(void)
{
	parser_stop_if_idle(0);
}

static void arrange_to_stop(void)
{
	atexit(stop_all);
}

static bool start_fork_server(struct fork_server *fork_server, struct arena *arena)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
		return false;

	pid_t id = spawn(arena, ends[1]);

	close(ends[1]);
	if (id < 0) {
		close(ends[0]);
		return false;
	}
	fork_server->id = id;
	fork_server->socket = ends[0];
	pthread_once(&once, arrange_to_stop);
	return true;
}

static enum parser_outcome await(struct fork_server *fork_server, struct arena *arena,
				 int descriptor, size_t message_size, struct incoming *answer)
{
	struct buffer output = {arena};
	bool finished = collect(descriptor, message_size, &output);
	const char *text = buffer_text(&output);
	bool began = text_starts(text, PARSER_READY);
	size_t start = strlen(PARSER_READY);

	if (finished && began && output.length > start && text[output.length - 1] == '\n')
		return answer_read(arena, text + start, output.length - start, answer)
			       ? JOB_ANSWERED
			       : JOB_BROKE;
	if (!finished)
		kill(fork_server->id, SIGKILL);

	int status = stop_fork_server(fork_server);
	int exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : PARSER_STOPPED;

	if (began && (!finished || exit_status == PARSER_BROKE || exit_status == PARSER_UNCONFINED))
		return JOB_BROKE;
	if (exit_status == PARSER_UNCONFINED)
		log_error(
			"mail cannot be read: this system does not let its parser be confined by seccomp");
	else
		log_error("the mail parser did not start, or was stopped (wait status %d)", status);
	return JOB_NOT_RUN;
}

static enum parser_outcome send_job(struct fork_server *fork_server, struct arena *arena,
				    int request, struct incoming *answer)
{
	off_t size = lseek(request, 0, SEEK_END);
	int output[2];

	if (size < 0 || lseek(request, 0, SEEK_SET) != 0 ||
	    (!fork_server->id && !start_fork_server(fork_server, arena)) ||
	    pipe2(output, O_CLOEXEC) != 0) {
		log_error("cannot start the mail parser: %m");
		return JOB_NOT_RUN;
	}
	/* If this fails, the pipe simply ends with nothing in it. */
	parse_job_send(fork_server->socket, (struct parse_job){request, output[1]});
	close(output[1]);

	enum parser_outcome outcome = await(fork_server, arena, output[0], (size_t)size, answer);

	close(output[0]);
	return outcome;
}

static struct fork_server *take_fork_server(void)
{
	struct fork_server *end = fork_servers.each + MAX_FORK_SERVERS,
			   *fork_server = fork_servers.each;

	pthread_mutex_lock(&fork_servers.lock);
	while (fork_server->is_busy)
		if (++fork_server == end) {
			pthread_cond_wait(&fork_servers.one_is_free, &fork_servers.lock);
			fork_server = fork_servers.each;
		}
	fork_server->is_busy = true;
	pthread_mutex_unlock(&fork_servers.lock);
	return fork_server;
}

static void give_back(struct fork_server *fork_server)
{
	pthread_mutex_lock(&fork_servers.lock);
	fork_server->used_at = steady_seconds();
	fork_server->is_busy = false;
	pthread_cond_signal(&fork_servers.one_is_free);
	pthread_mutex_unlock(&fork_servers.lock);
}

static enum parser_outcome ask_in_turn(struct arena *arena, int request, struct incoming *answer)
{
	struct fork_server *fork_server = take_fork_server();
	bool may_have_died = fork_server->id != 0;
	enum parser_outcome outcome = send_job(fork_server, arena, request, answer);

	if (outcome == JOB_NOT_RUN && may_have_died)
		outcome = send_job(fork_server, arena, request, answer);
	give_back(fork_server);
	return outcome;
}

enum parser_outcome parser_ask(struct arena *arena, const struct parse_request *request,
			       struct incoming *answer)
{
	if (getenv(CHILD_VARIABLE))
		return JOB_NOT_RUN;

	const char *line = request_write(arena, request);
	enum parser_outcome outcome = JOB_NOT_RUN;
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
