#include "store/db/cluster.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <grp.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "store/db/pg_binaries.h"

/*
 * PostgreSQL reaches its folder through an inherited descriptor. That way its user needs no access
 * to the folders above, such as /root, and the socket's path is short however deep the folder is.
 */
#define SERVICE_DIR_DESCRIPTOR 9
#define HOME "/proc/self/fd/9"
#define DEBIAN_SHELF "/usr/lib/postgresql"
#define LOG_NAME "postgres.log"

#define SERVER_OPTIONS                                                                             \
	"-c listen_addresses='' -c unix_socket_directories=" HOME " -c port=5432 -c fsync=on "     \
	"-c log_checkpoints=off -c log_min_error_statement=panic -c log_error_verbosity=terse"

#define STARTUP_TRIES 600
#define STARTUP_PAUSE_MICROSECONDS 100000

struct cluster {
	struct arena *arena;
	const char *folder, *service_dir_path, *url;
	const char *initdb, *pg_ctl;
	/* Every process that uses the cluster holds a shared lock on this. */
	int service_dir;
	uid_t user;
	gid_t group;
};

static void become_program(const struct cluster *cluster, const char *const *argv)
{
	static const char *const environment[] = {"PATH=/usr/bin:/bin", "LC_ALL=C", NULL};
	sigset_t none;

	/* A descriptor of its own, so that the server does not inherit our lock. */
	int service_dir = openat(cluster->service_dir, ".", O_RDONLY | O_DIRECTORY);

	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	if (geteuid() == 0 &&
	    (setgroups(0, NULL) != 0 || setgid(cluster->group) != 0 || setuid(cluster->user) != 0))
		return;

	int log = openat(service_dir, LOG_NAME, O_WRONLY | O_CREAT | O_APPEND, 0600);

	if (dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) < 0 || dup2(log, STDOUT_FILENO) < 0 ||
	    dup2(log, STDERR_FILENO) < 0 || dup2(service_dir, SERVICE_DIR_DESCRIPTOR) < 0 ||
	    chdir("/") != 0)
		return;
	for (int descriptor = STDERR_FILENO + 1; descriptor < SERVICE_DIR_DESCRIPTOR; descriptor++)
		close(descriptor);
	closefrom(SERVICE_DIR_DESCRIPTOR + 1);
	execve(argv[0], (char *const *)argv, (char *const *)environment);
}

static bool run(const struct cluster *cluster, const char *const *argv)
{
	pid_t child = fork();
	int status = -1;

	if (child == 0) {
		become_program(cluster, argv);
		_exit(127);
	}
	while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
		continue;
	if (status != 0)
		log_error("%s failed; %s/" LOG_NAME " says why", argv[0],
			  cluster->service_dir_path);
	return status == 0;
}

/* Returns a descriptor that, until closed, keeps others from starting or stopping the cluster. */
static int take_control(const struct cluster *cluster)
{
	int descriptor = open(cluster->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR)
		continue;
	return descriptor;
}

/* The cluster gets its name only once whole, so an interrupted initdb is simply done again. */
static bool create(const struct cluster *cluster)
{
	if (faccessat(cluster->service_dir, "data", F_OK, 0) == 0)
		return true;
	return run(cluster, (const char *[]){"/bin/rm", "-rf", (HOME "/new"), NULL}) &&
	       run(cluster,
		   (const char *[]){cluster->initdb, "-D", (HOME "/new"), "-U", "turnpost",
				    "--auth=trust", "--encoding=UTF8", "--locale=C", NULL}) &&
	       renameat(cluster->service_dir, "new", cluster->service_dir, "data") == 0 &&
	       fsync(cluster->service_dir) == 0;
}

static bool start(const struct cluster *cluster)
{
	PGPing ping = PQping(cluster->url);

	for (int tries = 0; ping == PQPING_REJECT && tries < STARTUP_TRIES; tries++) {
		g_usleep(STARTUP_PAUSE_MICROSECONDS);
		ping = PQping(cluster->url);
	}
	return ping == PQPING_OK ||
	       run(cluster, (const char *[]){cluster->pg_ctl, "start", "-s", "-w", "-t", "600",
					     "-D", (HOME "/data"), "-o", (SERVER_OPTIONS), NULL});
}

bool cluster_revive(void *cluster)
{
	int control = take_control(cluster);
	bool running = start(cluster);

	close(control);
	return running;
}

/* PostgreSQL refuses to run as root, so root hands the folder to another user. */
static bool choose_user(struct cluster *cluster)
{
	struct stat service_dir, folder;

	if (geteuid() != 0)
		return true;
	if (fstat(cluster->service_dir, &service_dir) != 0 || stat(cluster->folder, &folder) != 0)
		return false;

	const struct stat *owned = service_dir.st_uid != 0 ? &service_dir : &folder;

	cluster->user = owned->st_uid;
	cluster->group = owned->st_gid;
	if (cluster->user == 0) {
		const struct passwd *account = getpwnam("postgres");

		if (!account && !(account = getpwnam("nobody")))
			return false;
		cluster->user = account->pw_uid;
		cluster->group = account->pw_gid;
	}
	return fchown(cluster->service_dir, cluster->user, cluster->group) == 0;
}

/* Returns NULL if there is no cluster yet. */
static const char *major_version(const struct cluster *cluster)
{
	struct arena *arena = cluster->arena;
	struct buffer version = {arena};

	if (!file_read(text_format(arena, "%s/data/PG_VERSION", cluster->service_dir_path),
		       &version))
		return NULL;
	return text_trim(arena, buffer_text(&version));
}

static bool find_programs(struct cluster *cluster, const char *configured)
{
	struct arena *arena = cluster->arena;
	struct program_places places = {PG_BINDIR, DEBIAN_SHELF};
	const char *version = major_version(cluster);
	const char *folder = configured ? configured : programs_choose(arena, places, version);

	if (folder && programs_are_in(arena, folder)) {
		cluster->initdb = text_format(arena, "%s/initdb", folder);
		cluster->pg_ctl = text_format(arena, "%s/pg_ctl", folder);
		return true;
	}
	if (configured)
		log_error("[database] programs is %s, which has no pg_ctl", configured);
	else if (version)
		log_error("%s needs PostgreSQL %s, which is missing: install it (the package "
			  "postgresql-%s), set [database] programs, or restore a backup into an "
			  "empty folder",
			  cluster->service_dir_path, version, version);
	else
		log_error("the PostgreSQL server is missing: install it, or set [database] "
			  "programs or url");
	return false;
}

/* Off Debian's shelf, the programs' version is not known until they refuse the cluster. */
static bool start_or_explain(const struct cluster *cluster)
{
	if (start(cluster))
		return true;

	const char *version = major_version(cluster);

	if (version)
		log_error("if PostgreSQL has been upgraded, note that %s needs version %s",
			  cluster->service_dir_path, version);
	return false;
}

static bool open_home(struct cluster *cluster)
{
	if ((mkdir(cluster->service_dir_path, 0700) != 0 && errno != EEXIST) ||
	    (cluster->service_dir =
		     open(cluster->service_dir_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0 ||
	    flock(cluster->service_dir, LOCK_SH) != 0 || !choose_user(cluster)) {
		log_error("cannot use %s: %m", cluster->service_dir_path);
		return false;
	}
	cluster->url = text_format(cluster->arena,
				   "host=/proc/self/fd/%d port=5432 user=turnpost dbname=postgres",
				   cluster->service_dir);
	return true;
}

struct cluster *cluster_join(const char *folder, const char *programs)
{
	struct arena *arena = arena_new();
	struct cluster *cluster = NEW(arena, struct cluster);

	*cluster = (struct cluster){.arena = arena,
				    .folder = text_copy(arena, folder),
				    .service_dir_path = text_format(arena, "%s/db", folder),
				    .service_dir = -1};

	int control = take_control(cluster);
	bool joined = open_home(cluster) && find_programs(cluster, programs) && create(cluster) &&
		      start_or_explain(cluster);

	if (!joined) {
		close(cluster->service_dir);
		arena_free(arena);
	}
	close(control);
	return joined ? cluster : NULL;
}

void cluster_leave(struct cluster *cluster)
{
	if (!cluster)
		return;

	int control = take_control(cluster);

	if (flock(cluster->service_dir, LOCK_EX | LOCK_NB) == 0 &&
	    PQping(cluster->url) == PQPING_OK)
		run(cluster, (const char *[]){cluster->pg_ctl, "stop", "-s", "-w", "-m", "fast",
					      "-D", (HOME "/data"), NULL});
	close(cluster->service_dir);
	close(control);
	arena_free(cluster->arena);
}

const char *cluster_url(const struct cluster *cluster)
{
	return cluster->url;
}

const char *cluster_package(const struct cluster *cluster)
{
	const char *version = major_version(cluster);

	if (!version || !text_starts(cluster->pg_ctl, DEBIAN_SHELF "/"))
		return NULL;
	return text_format(cluster->arena, "postgresql-%s", version);
}
