/*
 * What a message could do if it took the parser over. This program is its own child, with a
 * parse_mail that tries what the message names, on files and sockets that are the test's own.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../unit/unit.h"
#include "mail/parse/parse.h"
#include "mail/parse/process/fork_server.h"
#include "mail/parse/process/parser_client.h"

#define SECRET_VARIABLE "TURNPOST_IMAP_PASSWORD"
#define DESCRIPTORS_TRIED 1024

static const char *outcome_of(long result)
{
	return result >= 0 ? "done" : errno == EPERM ? "refused" : "failed";
}

/* Closing is the one thing that it may do to any descriptor, and so shows which it has. */
static const char *close_descriptors(struct arena *arena)
{
	struct buffer held = {arena};

	for (int descriptor = 0; descriptor < DESCRIPTORS_TRIED; descriptor++)
		if (descriptor != STDOUT_FILENO && close(descriptor) == 0)
			buffer_format(&held, "%d ", descriptor);
	return buffer_text(&held);
}

static const char *attempt(struct arena *arena, const char *deed, const char *path)
{
	struct stat about;

	if (text_equal(deed, "read"))
		return outcome_of(open(path, O_RDONLY));
	if (text_equal(deed, "write"))
		return outcome_of(open(path, O_WRONLY));
	if (text_equal(deed, "stat"))
		return outcome_of(stat(path, &about));
	if (text_equal(deed, "unlink"))
		return outcome_of(unlink(path));
	if (text_equal(deed, "inet"))
		return outcome_of(socket(AF_INET, SOCK_STREAM, 0));
	if (text_equal(deed, "unix"))
		return outcome_of(socket(AF_UNIX, SOCK_STREAM, 0));
	if (text_equal(deed, "signal"))
		return outcome_of(kill(0, 0));
	if (text_equal(deed, "descriptors"))
		return close_descriptors(arena);
	return text_equal(deed, "password") && getenv(SECRET_VARIABLE) ? "known" : "unknown";
}

struct incoming parse_mail(struct arena *arena, struct strings order_words,
			   const struct parse_request *request)
{
	(void)order_words;
	return (struct incoming){
		.body_hash = "",
		.typed = attempt(arena, request->raw.bytes, request->raw.recipient),
	};
}

static const char *attempt_in_child(struct arena *arena, const char *deed, const char *path)
{
	struct parse_request request = {{deed, strlen(deed), path}};
	struct incoming answer;

	assert_int_equal(parser_ask(arena, &request, &answer), JOB_ANSWERED);
	return answer.typed;
}

static void it_reaches_no_file_socket_or_process(void **state)
{
	static const char *const deeds[] = {"read", "write",  "stat",  "inet",
					    "unix", "signal", "unlink"};
	char path[] = "/tmp/turnpost-secret-XXXXXX";

	assert_true(mkstemp(path) >= 0);
	for (size_t i = 0; i < COUNT_OF(deeds); i++) {
		assert_string_equal(attempt_in_child(*state, deeds[i], path), "refused");
		assert_string_equal(attempt(*state, deeds[i], path), "done");
	}
}

static void it_holds_nothing_of_its_parents(void **state)
{
	parser_stop_if_idle(0);
	assert_true(dup(STDERR_FILENO) >= 0);
	assert_int_equal(setenv(SECRET_VARIABLE, "correct horse", true), 0);
	assert_string_equal(attempt(*state, "password", ""), "known");
	assert_string_equal(attempt_in_child(*state, "password", ""), "unknown");
	assert_string_equal(attempt_in_child(*state, "descriptors", ""), "");
}

static int be_the_child(void)
{
	struct arena *arena = arena_new();
	int status = fork_server_run(arena, (struct strings){0});

	arena_free(arena);
	return status;
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		UNIT(it_reaches_no_file_socket_or_process),
		UNIT(it_holds_nothing_of_its_parents),
	};

	if (argc > 1 && text_equal(argv[1], PARSER_SUBCOMMAND))
		return be_the_child();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
