#include "mail/parse/process/fork_server.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "mail/parse/parse.h"
#include "mail/parse/process/confinement.h"
#include "mail/parse/reply/commands.h"
#include "model/mail_markers.h"

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#endif

#define MEGABYTE ((rlim_t)1024 * 1024)
#define STACK_MEGABYTES 4
/* Each time this much more is attached, a message gets CPU_SECONDS more. */
#define MEGABYTES_A_STEP 16
/* A longer message may be a typed sheet of 1 MB with its HTML, and gets this many steps at once. */
#define LONGEST_ORDINARY (MEGABYTE / 4)
#define STEPS_FOR_A_SHEET 5

#ifdef SANITIZED
#define CPU_SECONDS 10
#else
#define CPU_SECONDS 1
#endif

static bool lower_limit(int resource, rlim_t soft, rlim_t hard)
{
	struct rlimit limit;

	if (getrlimit(resource, &limit) != 0)
		return false;
	limit.rlim_max = MIN(limit.rlim_max, hard);
	limit.rlim_cur = MIN(limit.rlim_max, soft);
	return setrlimit(resource, &limit) == 0;
}

static bool set_limits(size_t size)
{
	rlim_t seconds = CPU_SECONDS * ((size > LONGEST_ORDINARY ? STEPS_FOR_A_SHEET : 1) +
					size / (MEGABYTES_A_STEP * MEGABYTE));

	/* ASan reserves terabytes of addresses, so parser_client.c gives it a limit of its own. */
#ifndef SANITIZED
	if (!lower_limit(RLIMIT_AS, PARSER_MEGABYTES * MEGABYTE, PARSER_MEGABYTES * MEGABYTE))
		return false;
#endif
	return lower_limit(RLIMIT_CORE, 0, 0) && lower_limit(RLIMIT_CPU, seconds, seconds + 1) &&
	       lower_limit(RLIMIT_STACK, STACK_MEGABYTES * MEGABYTE, STACK_MEGABYTES * MEGABYTE);
}

/* Whatever an ordinary reply makes the parser load or compile, the workers inherit. */
static void warm_up(struct strings order_words)
{
	static const char reply[] =
		"Authentication-Results: mx.invalid; dmarc=pass\n"
		"From: A Player <player@mail.invalid>\nTo: turns+tag@mail.invalid\n"
		"Subject: Re: =?utf-8?q?turn?=\nDate: Fri, 8 Jan 2027 11:00:00 +0100\n"
		"Message-ID: <2@mail.invalid>\nIn-Reply-To: <1@mail.invalid>\nMIME-Version: 1.0\n"
		"Content-Type: multipart/alternative; boundary=b\n\n"
		"--b\nContent-Type: text/plain; charset=utf-8\n"
		"Content-Transfer-Encoding: quoted-printable\n\n"
		"Some words =E2=80=94 and more.\na1-a2\n\nA Player\n+1 555 0100\n\nSent from my phone\n\n"
		"On Fri, 8 Jan 2027 at 10:00, Turnpost <turns@mail.invalid> wrote:\n"
		"> " MARK_HIDDEN_OPEN "A quoted line\n> " MARK_CLOSE "\n"
		"--b\nContent-Type: text/html; charset=utf-8\n\n"
		"<div class=a id=b style=c><p>Some <a href=http://a>words</a>.</p></div><div>Turnpost wrote:</div>"
		"<blockquote style=c>A quoted line</blockquote>\n--b--\n";
	struct parse_request request = {
		{reply, strlen(reply), "turns+tag@mail.invalid", "player@mail.invalid"},
		{"turns@mail.invalid", "mx.invalid"}};
	struct arena *arena = arena_new();
	struct incoming incoming = parse_mail(arena, order_words, &request);

	answer_write(arena, &incoming);
	arena_free(arena);
}

/* Reads the next request, and makes the pipe for its answer standard output. */
static bool take_job(struct buffer *input)
{
	struct parse_job parse_job;
	struct stat request;

	if (!parse_job_receive(STDIN_FILENO, &parse_job) || fstat(parse_job.request, &request) != 0)
		return false;
	buffer_reserve(input, (size_t)request.st_size);
	return file_read_descriptor(parse_job.request, SIZE_MAX, input, NULL) &&
	       dup2(parse_job.answer, STDOUT_FILENO) >= 0;
}

static bool say(const char *text)
{
	return write_whole(STDOUT_FILENO, text, strlen(text));
}

/* Returns an exit status. Nothing looks at the message until the process is confined. */
static int work(struct arena *arena, struct strings order_words, const struct sock_fprog *filter,
		pid_t fork_server)
{
	struct buffer input = {arena};
	struct parse_request request;

	if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != fork_server ||
	    !take_job(&input) || !set_limits(input.length))
		return EXIT_FAILURE;
	if (!confinement_enter(filter))
		return PARSER_UNCONFINED;
	if (!request_read(arena, buffer_text(&input), input.length, &request) || !say(PARSER_READY))
		return EXIT_FAILURE;
	FOR_EACH (word, request.settings.order_words)
		PUSH(arena, order_words, *word);
	if (request.settings.order_words.count)
		order_words_sort(order_words);

	struct incoming incoming = parse_mail(arena, order_words, &request);
	/* Closing spares the asker the wait for this process to be taken down. */
	bool answered = answer_send(arena, STDOUT_FILENO, &incoming) && close(STDOUT_FILENO) == 0;

	return answered ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Returns the worker's wait status. It is killed if the asker has gone. */
static int watch_over(pid_t worker, int deaths)
{
	struct pollfd watched[] = {{STDIN_FILENO, POLLRDHUP}, {deaths, POLLIN}};
	struct signalfd_siginfo death;
	int status = 0;

	while (poll(watched, COUNT_OF(watched), -1) < 0 && errno == EINTR)
		continue;
	if (!watched[1].revents || read(deaths, &death, sizeof death) < 0)
		kill(worker, SIGKILL);
	waitpid(worker, &status, 0);
	return status;
}

/* A service manager or the kernel stopped it, which is not the message's fault. */
static bool was_stopped(int status)
{
	return WIFSIGNALED(status) && (WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGINT ||
				       WTERMSIG(status) == SIGHUP || WTERMSIG(status) == SIGKILL);
}

static int watch_for_deaths(void)
{
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGCHLD);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP},
		  NULL);
	return signalfd(-1, &signals, 0);
}

int fork_server_run(struct arena *arena, struct strings order_words)
{
	int deaths = watch_for_deaths(), status = 0;
	pid_t fork_server = getpid();
	struct sock_fprog filter;

	if (!confinement_prepare(arena, &filter))
		return PARSER_UNCONFINED;
	warm_up(order_words);
	/* After a crash the next fork server starts afresh, and so has its memory laid out anew. */
	while (status == 0) {
		pid_t worker = deaths < 0 ? -1 : fork();

		if (worker < 0)
			return PARSER_STOPPED;
		if (worker == 0)
			_exit(work(arena, order_words, &filter, fork_server));
		status = watch_over(worker, deaths);
	}
	if (WIFEXITED(status) && WEXITSTATUS(status) == PARSER_UNCONFINED)
		return PARSER_UNCONFINED;
	return was_stopped(status) ? PARSER_STOPPED : PARSER_BROKE;
}
