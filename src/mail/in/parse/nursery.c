#include "mail/in/parse/nursery.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/marks.h"
#include "mail/in/parse/parse.h"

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

static bool set_limits(void)
{
	/* ASan reserves terabytes of addresses, so child.c gives it a limit of its own. */
#ifndef SANITIZED
	if (!lower_limit(RLIMIT_AS, PARSER_MEGABYTES * MEGABYTE, PARSER_MEGABYTES * MEGABYTE))
		return false;
#endif
	return lower_limit(RLIMIT_CORE, 0, 0) &&
	       lower_limit(RLIMIT_CPU, CPU_SECONDS, CPU_SECONDS + 1) &&
	       lower_limit(RLIMIT_STACK, STACK_MEGABYTES * MEGABYTE, STACK_MEGABYTES * MEGABYTE);
}

/* Whatever an ordinary reply makes the parser load or compile, the workers inherit. */
static void rehearse(struct strings order_words)
{
	static const char reply[] =
		"Authentication-Results: mx.invalid; dmarc=pass\n"
		"From: A Player <player@mail.invalid>\nTo: turns+tag@mail.invalid\n"
		"Subject: Re: =?utf-8?q?turn?=\nDate: Fri, 8 Jan 2027 11:00:00 +0100\n"
		"Message-ID: <2@mail.invalid>\nIn-Reply-To: <1@mail.invalid>\nMIME-Version: 1.0\n"
		"Content-Type: multipart/alternative; boundary=b\n\n"
		"--b\nContent-Type: text/plain; charset=utf-8\n"
		"Content-Transfer-Encoding: quoted-printable\n\n"
		"Some words =E2=80=94 and more.\na1-a2\n\nA Player\n\n"
		"On Fri, 8 Jan 2027 at 10:00, Turnpost <turns@mail.invalid> wrote:\n"
		"> " MARK_OPEN "\n> A quoted line\n> " MARK_CLOSE "\n"
		"--b\nContent-Type: text/html; charset=utf-8\n\n"
		"<div class=a id=b style=c>Some words.</div><div>Turnpost wrote:</div>"
		"<blockquote style=c>A quoted line</blockquote>\n--b--\n";
	struct parse_request request = {
		{reply, strlen(reply), "turns+tag@mail.invalid", "player@mail.invalid"},
		{"turns@mail.invalid", "mx.invalid"}};
	struct arena *arena = arena_new();
	struct incoming incoming = parse_mail(arena, order_words, &request);

	answer_write(arena, &incoming);
	arena_free(arena);
}

/* The request takes the socket's place, so a worker can never receive a second one. */
static bool take_errand(void)
{
	struct errand errand;

	return errand_receive(STDIN_FILENO, &errand) && dup2(errand.request, STDIN_FILENO) >= 0 &&
	       dup2(errand.answer, STDOUT_FILENO) >= 0 && close(errand.answer) == 0;
}

static bool say(const char *text)
{
	return write_whole(STDOUT_FILENO, text, strlen(text));
}

static bool work(struct arena *arena, struct strings order_words, pid_t nursery)
{
	struct buffer input = {arena};
	struct parse_request request;

	if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != nursery || !set_limits() ||
	    !take_errand() || !file_read_descriptor(STDIN_FILENO, SIZE_MAX, &input, NULL) ||
	    !request_read(arena, buffer_text(&input), input.length, &request) || !say(PARSER_READY))
		return false;

	struct incoming incoming = parse_mail(arena, order_words, &request);

	/* Closing spares the asker the wait for this process to be taken down. */
	return say(text_format(arena, "%s\n", answer_write(arena, &incoming))) &&
	       close(STDOUT_FILENO) == 0;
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

int nursery_run(struct arena *arena, struct strings order_words)
{
	int deaths = watch_for_deaths(), status = 0;
	pid_t nursery = getpid();

	rehearse(order_words);
	/* After a crash the next nursery starts afresh, and so has its memory laid out anew. */
	while (status == 0) {
		pid_t worker = deaths < 0 ? -1 : fork();

		if (worker < 0)
			return PARSER_STOPPED;
		if (worker == 0)
			_exit(work(arena, order_words, nursery) ? EXIT_SUCCESS : EXIT_FAILURE);
		status = watch_over(worker, deaths);
	}
	return was_stopped(status) ? PARSER_STOPPED : PARSER_BROKE;
}
