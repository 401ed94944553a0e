#include "mail/net/oauth.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "mail/net/stop.h"

#define COMMAND_SECONDS 30
#define MAX_TOKEN_BYTES 16384
#define EXIT_CHECK_SECONDS 0.01

/* Its errors are dropped, since they could quote a secret. Returns 0 on failure. */
static pid_t start_command(const char *command, int output)
{
	char *const words[] = {"sh", "-c", (char *)command, NULL};
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	sigset_t none;
	pid_t child = 0;

	sigemptyset(&none);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
	posix_spawn_file_actions_init(&files);
	posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
	if (posix_spawn(&child, "/bin/sh", &files, &attributes, words, environ) != 0)
		child = 0;
	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	return child;
}

static bool read_output(int input, double deadline, int stop, struct buffer *output)
{
	while (output->length <= MAX_TOKEN_BYTES &&
	       descriptor_wait(input, POLLIN, deadline - steady_seconds(), stop)) {
		char bytes[4096];
		ssize_t size = read(input, bytes, sizeof bytes);

		if (size <= 0)
			return size == 0;
		buffer_add_bytes(output, bytes, (size_t)size);
	}
	return false;
}

/* Kills the command if it has not ended by the deadline. */
static bool ends_well(pid_t child, double deadline, int stop)
{
	int status = -1;

	while (waitpid(child, &status, WNOHANG) == 0)
		if (steady_seconds() > deadline || stop_comes_within(stop, EXIT_CHECK_SECONDS)) {
			kill(-child, SIGKILL);
			waitpid(child, NULL, 0);
			return false;
		}
	return status == 0;
}

const char *token_fetch(struct arena *arena, const char *command, int stop)
{
	double deadline = steady_seconds() + COMMAND_SECONDS;
	struct buffer output = {arena};
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return NULL;

	pid_t child = start_command(command, ends[1]);

	close(ends[1]);

	bool is_whole = child && read_output(ends[0], deadline, stop, &output);

	close(ends[0]);
	if (!child || !ends_well(child, is_whole ? deadline : 0, stop) || !is_whole)
		return NULL;

	struct strings words = text_words(arena, buffer_text(&output));

	return words.count == 1 ? words.items[0] : NULL;
}
