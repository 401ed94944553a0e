#include "rig.h"

#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "store/db/cluster.h"
#include "store/db/query.h"

#define LIMIT_SECONDS (30 * MINUTE)
#define LOG_TAIL 2000
#define MAX_CHILDREN 2
/* A smaller run only shows that the benchmark works. */
#define LEAST_SERIOUS_SCALE 0.01

/* A socket's path must be short, so the cluster is reached through this descriptor. */
static int socket_folder;

/* What has to be undone, however the run ends. */
static const struct rig *opened;
static struct cluster *cluster;
static struct child {
	_Atomic pid_t pid; /* 0 if the place is free */
	const char *name, *log;
} children[MAX_CHILDREN];

void rig_close(void)
{
	for (size_t i = 0; i < MAX_CHILDREN; i++) {
		pid_t running = atomic_exchange(&children[i].pid, 0);

		if (running && kill(running, SIGKILL) == 0)
			waitpid(running, NULL, 0);
	}
	if (cluster)
		cluster_leave(cluster);
	if (opened)
		file_remove_tree(opened->folder);
}

noreturn void rig_fail(const char *format, ...)
{
	static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER;
	va_list args;

	pthread_mutex_lock(&first);
	for (size_t i = 0; i < MAX_CHILDREN; i++) {
		struct buffer log = {arena_new()};

		if (children[i].log && file_read(children[i].log, &log))
			fputs(buffer_text(&log) + log.length - MIN(log.length, LOG_TAIL), stderr);
	}
	fputs("turnpost-bench: ", stderr);
	va_start(args, format);
	vfprintf(stderr, format, args);
	va_end(args);
	fputc('\n', stderr);
	rig_close();
	_exit(EXIT_FAILURE);
}

static void *keep_watch(void *signals)
{
	struct timespec limit = {(time_t)(LIMIT_SECONDS * fmax(opened->scale, 1))};

	rig_fail(sigtimedwait(signals, NULL, &limit) > 0 ? "stopped" : "the time is up");
}

void rig_open(struct rig *rig)
{
	static sigset_t signals;
	struct buffer pid = {rig->arena};
	pthread_t watch;

	rig->folder = mkdtemp(text_format(rig->arena, "%s/turnpost-bench-XXXXXX", g_get_tmp_dir()));
	if (!rig->folder)
		rig_fail("cannot make a folder in %s: %m", g_get_tmp_dir());
	opened = rig;
	cluster = cluster_join(rig->folder, NULL);
	if (!cluster ||
	    !file_read(text_format(rig->arena, "%s/db/data/postmaster.pid", rig->folder), &pid))
		rig_fail("cannot start PostgreSQL");
	socket_folder = open(text_format(rig->arena, "%s/db", rig->folder), O_RDONLY | O_CLOEXEC);
	rig->postmaster = (pid_t)strtol(buffer_text(&pid), NULL, 10);
	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGTERM);
	sigaddset(&signals, SIGHUP);
	pthread_sigmask(SIG_BLOCK, &signals, NULL);
	if (pthread_create(&watch, NULL, keep_watch, &signals) != 0)
		rig_fail("cannot start a thread");
}

int rig_scaled(const struct rig *rig, int full)
{
	return (int)fmax(round(full * rig->scale), 1);
}

static void administer(const char *statement)
{
	struct arena *arena = arena_new();
	struct pool *pool = pool_new(cluster_url(cluster), NULL, NULL);
	struct db *db = db_borrow(pool, arena);

	db_script(db, statement);
	if (db_failed(db))
		rig_fail("%s failed", statement);
	arena_free(arena);
	pool_free(pool);
}

void rig_flush(const struct rig *rig)
{
	if (rig->scale >= LEAST_SERIOUS_SCALE)
		administer("CHECKPOINT");
}

const char *rig_add_database(const struct rig *rig, const char *name)
{
	administer(text_format(rig->arena, "CREATE DATABASE %s", name));
	rig_flush(rig);
	return text_format(rig->arena,
			   "postgresql://turnpost@localhost:5432/%s?host=/proc/%d/fd/%d", name,
			   getpid(), socket_folder);
}

void rig_drop_database(const struct rig *rig, const char *name)
{
	administer(text_format(rig->arena, "DROP DATABASE %s WITH (FORCE)", name));
}

static void unblock_signals(void *nothing)
{
	sigset_t none;

	(void)nothing;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
}

/* The caller's own settings must not reach the daemon, which could then send real mail. */
static char **environment_with(struct facts variables)
{
	char **environment = g_get_environ();

	for (char **each = environ; *each; each++)
		if (text_starts(*each, "TURNPOST_")) {
			char *name = g_strndup(*each, strcspn(*each, "="));

			environment = g_environ_unsetenv(environment, name);
			g_free(name);
		}
	FOR_EACH (variable, variables)
		environment = g_environ_setenv(environment, variable->key, variable->value, true);
	return environment;
}

static struct child *find_child(pid_t pid)
{
	for (size_t i = 0; i < MAX_CHILDREN; i++)
		if (children[i].pid == pid)
			return &children[i];
	rig_fail(pid ? "a child is lost" : "too many children at once");
}

pid_t child_start(const char *const *words, struct facts variables, const char *log, int *output)
{
	struct child *child = find_child(0);
	char **environment = environment_with(variables);
	int errors = log ? open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
	GError *error = NULL;
	GPid started;

	if (!g_spawn_async_with_pipes_and_fds(NULL, words, (const char *const *)environment,
					      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
					      unblock_signals, NULL, -1, -1, errors, NULL, NULL, 0,
					      &started, NULL, output, NULL, &error))
		rig_fail("%s", error->message);
	if (errors >= 0)
		close(errors);
	g_strfreev(environment);
	child->name = words[0];
	child->log = log;
	child->pid = started;
	return started;
}

void child_finish(pid_t pid, int signal_number)
{
	struct child *child = find_child(pid);
	int status = -1;

	if (kill(pid, signal_number) == 0)
		waitpid(pid, &status, 0);
	child->pid = 0;
	if (status != 0)
		rig_fail("%s failed (wait status %d)", child->name, status);
	child->log = NULL;
}

const char *child_run(struct arena *arena, const char *const *words, struct facts variables)
{
	struct buffer text = {arena};
	int output;
	pid_t child = child_start(words, variables, NULL, &output);

	if (!file_read_descriptor(output, SIZE_MAX, &text, NULL))
		rig_fail("cannot read from %s: %m", words[0]);
	close(output);
	child_finish(child, 0);
	return buffer_text(&text);
}
