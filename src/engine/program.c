#include "engine/program.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/confinement.h"
#include "engine/run_folder.h"
#include "engine/usage.h"

#define KEPT_BYTES 8192 /* of the output's start, and again of its end */
#define LOOK_MILLISECONDS 50
/* Looking at a large folder takes at most this part of our time. */
#define REST_FOR_LOOKING 10
#define DYING_MILLISECONDS 5000

/* Each has our end first. */
struct channels {
	int output[2], control[2], lifeline[2];
};

struct run {
	const struct program_call *call;
	pid_t group; /* and the process that leads it */
	struct channels channels;
	struct buffer start, end;
	int64_t output_bytes;
	bool was_over_memory;
};

static int64_t milliseconds(void)
{
	return g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
}

static void close_end(int *descriptor)
{
	if (*descriptor >= 0)
		close(*descriptor);
	*descriptor = -1;
}

static const char *spell(struct arena *arena, int64_t number)
{
	return text_format(arena, "%" PRId64, number);
}

/* Returns 0, or an errno. */
static int spawn(struct arena *arena, struct run *run)
{
	const struct program_call *call = run->call;
	const char *arguments[] = {
		"turnpost", CONFINING_SUBCOMMAND, "--", call->service_folder, call->turn_folder,
		spell(arena, call->limits.memory_bytes),
		/* One more, so that a file that was cut short is seen to be over. */
		spell(arena, call->limits.disk_bytes + 1), spell(arena, call->turn), call->program,
		call->verb, call->seat, NULL};
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	sigset_t none, all;

	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
						      POSIX_SPAWN_SETSID);
	posix_spawn_file_actions_init(&files);

	bool failed =
		posix_spawn_file_actions_adddup2(&files, run->channels.output[1], STDOUT_FILENO) ||
		posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO) ||
		posix_spawn_file_actions_adddup2(&files, run->channels.control[1],
						 PARENT_DESCRIPTOR) ||
		posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
		posix_spawn_file_actions_addclosefrom_np(&files, PARENT_DESCRIPTOR + 1);
	int cause = failed ? ENOMEM
			   : posix_spawn(&run->group, "/proc/self/exe", &files, &attributes,
					 (char **)arguments, environ);

	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	close_end(&run->channels.output[1]);
	close_end(&run->channels.control[1]);
	return cause;
}

/*
 * When one socket of a pair closes, the kernel signals the owner of the other. We hold both, so
 * however we die, and whichever closes first, the whole group is killed.
 */
static bool tie_to_our_life(const struct run *run)
{
	for (int i = 0; i < 2; i++) {
		int socket = run->channels.lifeline[i];

		if (fcntl(socket, F_SETOWN, -run->group) != 0 ||
		    fcntl(socket, F_SETSIG, SIGKILL) != 0 || fcntl(socket, F_SETFL, O_ASYNC) != 0)
			return false;
	}
	return true;
}

/* Returns whether there may be more at once. */
static bool take_output(struct run *run)
{
	char chunk[KEPT_BYTES];
	ssize_t size = read(run->channels.output[0], chunk, sizeof chunk);

	if (size == 0)
		close_end(&run->channels.output[0]);
	if (size <= 0)
		return false;

	size_t first = MIN((size_t)size, KEPT_BYTES - run->start.length);
	struct buffer *end = &run->end;

	run->output_bytes += size;
	buffer_add_bytes(&run->start, chunk, first);
	buffer_add_bytes(end, chunk + first, size - first);
	if (end->length > KEPT_BYTES) {
		memmove(end->bytes, end->bytes + end->length - KEPT_BYTES, KEPT_BYTES + 1);
		end->length = KEPT_BYTES;
	}
	return true;
}

static const char *output_text(struct arena *arena, struct run *run)
{
	if ((size_t)run->output_bytes > run->start.length + run->end.length)
		buffer_add(&run->start, "\n[…]\n");
	buffer_add_bytes(&run->start, buffer_text(&run->end), run->end.length);
	return text_clean(arena, buffer_text(&run->start), run->start.length);
}

static enum program_end limit_passed(struct run *run)
{
	const struct program_limits *limits = &run->call->limits;
	struct group_usage usage = usage_of_group(run->group);
	bool was_over_memory = run->was_over_memory;

	/* A process that is starting another counts twice for a moment. */
	run->was_over_memory = usage.memory_bytes > limits->memory_bytes;
	if (was_over_memory && run->was_over_memory)
		return PROGRAM_OVER_MEMORY;
	if (usage.threads > MOST_ENGINE_THREADS)
		return PROGRAM_OVER_THREADS;
	return run_folder_fits(run->call->turn_folder,
			       limits->disk_bytes - usage.removed_file_bytes)
		       ? PROGRAM_EXITED
		       : PROGRAM_OVER_DISK;
}

/* Returns PROGRAM_EXITED once the leader has ended by itself, or else why it must be ended. */
static enum program_end watch(struct run *run, int leader, int stop)
{
	int64_t now = milliseconds(), look_at = now + LOOK_MILLISECONDS;
	int64_t deadline = now + run->call->limits.seconds * 1000;

	for (; now < deadline; now = milliseconds()) {
		struct pollfd watched[] = {
			{leader, POLLIN}, {stop, POLLIN}, {run->channels.output[0], POLLIN}};

		poll(watched, COUNT_OF(watched), (int)MAX(MIN(look_at, deadline) - now, 0));
		if (watched[0].revents)
			return PROGRAM_EXITED;
		if (watched[1].revents)
			return PROGRAM_STOPPED;
		if (watched[2].revents && take_output(run) &&
		    run->output_bytes > run->call->limits.output_bytes)
			return PROGRAM_OVER_OUTPUT;
		if ((now = milliseconds()) < look_at)
			continue;

		enum program_end end = limit_passed(run);

		if (end != PROGRAM_EXITED)
			return end;
		look_at = now + MAX(LOOK_MILLISECONDS, REST_FOR_LOOKING * (milliseconds() - now));
	}
	return PROGRAM_OVER_TIME;
}

/* Returns the leader's wait status. Until it is reaped, nobody else can get the group's number. */
static int end_group(const struct run *run)
{
	int64_t deadline = milliseconds() + DYING_MILLISECONDS;
	int status = 0;

	kill(-run->group, SIGKILL);
	while (usage_of_group(run->group).threads && milliseconds() < deadline)
		g_usleep(G_TIME_SPAN_MILLISECOND);
	while (waitpid(run->group, &status, 0) < 0 && errno == EINTR)
		continue;
	/* In a container, its orphans may have become ours. */
	while (waitpid(-run->group, NULL, WNOHANG) > 0)
		continue;
	return status;
}

static struct program_result not_started(const char *complaint)
{
	return (struct program_result){PROGRAM_NOT_STARTED, .complaint = complaint, .output = ""};
}

static struct program_result see_through(struct arena *arena, struct run *run, int stop)
{
	const struct program_call *call = run->call;
	int leader = (int)syscall(SYS_pidfd_open, run->group, 0);
	struct program_result result =
		leader >= 0 && tie_to_our_life(run) &&
				send(run->channels.control[0], &call->seed, sizeof call->seed,
				     MSG_NOSIGNAL) == sizeof call->seed
			? (struct program_result){watch(run, leader, stop)}
			: not_started(text_format(arena, "it cannot be watched: %m"));
	int status = end_group(run);
	struct buffer complaint = {arena};

	close_end(&leader);
	while (take_output(run))
		continue;
	if (file_read_descriptor(run->channels.control[0], KEPT_BYTES, &complaint, NULL) &&
	    complaint.length)
		return not_started(text_clean(arena, complaint.bytes, complaint.length));
	result.output = output_text(arena, run);
	if (result.end != PROGRAM_EXITED)
		return result;
	result.status = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
	if (!run_folder_fits(call->turn_folder, call->limits.disk_bytes))
		result.end = PROGRAM_OVER_DISK;
	else if (run->output_bytes > call->limits.output_bytes)
		result.end = PROGRAM_OVER_OUTPUT;
	else if (!WIFEXITED(status))
		result.end = PROGRAM_KILLED;
	return result;
}

struct program_result program_run(struct arena *arena, const struct program_call *call, int stop)
{
	struct run run = {call, .channels = {{-1, -1}, {-1, -1}, {-1, -1}}, .start = {arena},
			  .end = {arena}};
	struct channels *channels = &run.channels;
	bool has_channels =
		pipe2(channels->output, O_CLOEXEC) == 0 &&
		fcntl(channels->output[0], F_SETFL, O_NONBLOCK) == 0 &&
		socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels->control) == 0 &&
		socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels->lifeline) == 0;
	int cause = has_channels ? spawn(arena, &run) : errno;
	struct program_result result =
		cause ? not_started(g_strerror(cause)) : see_through(arena, &run, stop);

	for (int i = 0; i < 2; i++) {
		close_end(&channels->output[i]);
		close_end(&channels->control[i]);
		close_end(&channels->lifeline[i]);
	}
	return result;
}
