#include "engine/confinement.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glob.h>
#include <inttypes.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "engine/system_calls.h"

/* Older headers lack these, and the last field of the ruleset. */
#define ACCESS_REFER (UINT64_C(1) << 13)
#define VERSION_WITH_REFER 2
#define SCOPE_SIGNAL (UINT64_C(1) << 1)
#define VERSION_WITH_SCOPES 6

struct ruleset_attributes {
	uint64_t files, network, scoped;
};

#define ACCESS_OF_FIRST_VERSION (ACCESS_REFER - 1)
#define READING                                                                                    \
	(LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define ACCESS_OF_A_FILE                                                                           \
	(LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE)
#define MAKING_DEVICES (LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK)

#define NICENESS 10
#define MOST_OPEN_FILES 1024

/* Not all of /etc: it holds passwords that our user, who may be root, can read. */
static const char system_paths[] =
	"/{bin,sbin,lib*} /usr/{,local/}{bin,sbin,lib*,share,include,games} "
	"/etc/{ld.so.*,localtime,timezone,passwd,group,nsswitch.conf,locale.alias,mime.types} "
	"/etc/{fonts,python*,perl,java*,mono,ImageMagick*,ssl/openssl.cnf} /var/cache/fontconfig "
	"/dev/{zero,random,urandom} /proc/{self,cpuinfo,meminfo,stat} /sys/devices/system/cpu";

struct ruleset {
	int descriptor;
	uint64_t handled;
};

static const char *real_path(struct arena *arena, const char *path)
{
	return arena_adopt(arena, realpath(path, NULL), free);
}

/* In doubt it does. */
static bool holds(struct arena *arena, const char *outer, const char *inner)
{
	outer = real_path(arena, outer);
	inner = real_path(arena, inner);
	return !outer || !inner || text_equal(outer, "/") ||
	       text_starts(text_format(arena, "%s/", inner), text_format(arena, "%s/", outer));
}

const char *confinement_own_folder(struct arena *arena, const char *program,
				   const char *service_folder)
{
	const char *path = real_path(arena, program);
	const char *folder = path ? arena_adopt(arena, g_path_get_dirname(path), g_free) : NULL;

	return folder && !holds(arena, folder, service_folder) ? folder : NULL;
}

/* The descriptor stays open until the program starts, or /proc/self would lose its rule. */
static bool allow(const struct ruleset *ruleset, const char *path, uint64_t access)
{
	struct landlock_path_beneath_attr rule = {access & ruleset->handled,
						  open(path, O_PATH | O_CLOEXEC)};
	struct stat about;

	if (rule.parent_fd < 0 || fstat(rule.parent_fd, &about) != 0)
		return false;
	if (!S_ISDIR(about.st_mode))
		rule.allowed_access &= ACCESS_OF_A_FILE;
	return syscall(SYS_landlock_add_rule, ruleset->descriptor, LANDLOCK_RULE_PATH_BENEATH,
		       &rule, 0) == 0;
}

static const char *allow_system(struct arena *arena, const struct ruleset *ruleset,
				const char *service_folder)
{
	struct strings patterns = text_words(arena, system_paths);
	const char *complaint = NULL;

	FOR_EACH (pattern, patterns) {
		glob_t found = {0};

		glob(*pattern, GLOB_BRACE, NULL, &found);
		for (size_t i = 0; i < found.gl_pathc && !complaint; i++) {
			const char *path = found.gl_pathv[i];

			if (access(path, F_OK) != 0)
				continue;
			if (holds(arena, path, service_folder))
				complaint = text_format(
					arena,
					"the service's folder is in %s, which engines can read",
					path);
			else if (!allow(ruleset, path, READING))
				complaint = text_format(arena, "cannot give it %s: %m", path);
		}
		globfree(&found);
	}
	return complaint;
}

static const char *restrict_files(struct arena *arena, long version, const char *program,
				  const char *service_folder)
{
	struct ruleset_attributes attributes = {
		.files = ACCESS_OF_FIRST_VERSION |
			 (version >= VERSION_WITH_REFER ? ACCESS_REFER : 0),
		.scoped = version >= VERSION_WITH_SCOPES ? SCOPE_SIGNAL : 0};
	struct ruleset ruleset = {
		(int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
		attributes.files};
	const char *own = confinement_own_folder(arena, program, service_folder);
	const char *complaint = allow_system(arena, &ruleset, service_folder);

	if (!complaint && (!allow(&ruleset, own ? own : program, READING) ||
			   !allow(&ruleset, "/dev/null", ACCESS_OF_A_FILE) ||
			   !allow(&ruleset, ".", ~MAKING_DEVICES) ||
			   prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) != 0 ||
			   syscall(SYS_landlock_restrict_self, ruleset.descriptor, 0) != 0))
		return text_format(arena, "Landlock failed: %m");
	return complaint;
}

/* For a daemon that runs as root. With no new privileges, starting a program brings none back. */
static bool drop_capabilities(void)
{
	struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};

	return syscall(SYS_capset, &header, none) == 0;
}

static bool limit(int resource, rlim_t most)
{
	struct rlimit present;

	if (getrlimit(resource, &present) != 0)
		return false;
	most = MIN(most, present.rlim_max);
	return setrlimit(resource, &(struct rlimit){most, most}) == 0;
}

/* When the machine is short of processors or memory, the daemon and its database come first. */
static void stand_back(void)
{
	FILE *score = fopen("/proc/self/oom_score_adj", "we");

	if (score) {
		fputs("1000", score);
		fclose(score);
	}
	setpriority(PRIO_PROCESS, 0, NICENESS);
}

/* Returns why not. */
static const char *become_engine(struct arena *arena, struct strings words, int64_t seed)
{
	const char *program = real_path(arena, words.items[WORD_PROGRAM]);

	if (!program)
		return text_format(arena, "%s: %m", words.items[WORD_PROGRAM]);

	const char *service_folder = real_path(arena, words.items[WORD_SERVICE_FOLDER]);
	const char *folder = real_path(arena, words.items[WORD_TURN_FOLDER]);
	long version =
		syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);

	if (version < 1)
		return text_format(arena,
				   "it cannot be confined, since Landlock is not available (%m); "
				   "that needs Linux 5.13 or later, with Landlock enabled");
	if (!service_folder || !folder || chdir(folder) != 0)
		return "the turn's folder is gone";
	stand_back();
	umask(S_IRWXG | S_IRWXO);

	const char *environment[] = {"PATH=/usr/local/bin:/usr/bin:/bin",
				     "LANG=C.UTF-8",
				     text_format(arena, "HOME=%s", folder),
				     text_format(arena, "TMPDIR=%s", folder),
				     text_format(arena, "TURNPOST_TURN=%s", words.items[WORD_TURN]),
				     text_format(arena, "TURNPOST_SEED=%" PRId64, seed),
				     NULL};
	struct strings arguments = {0};
	const char *complaint = restrict_files(arena, version, program, service_folder);

	PUSH(arena, arguments, program);
	for (size_t i = WORD_PROGRAM + 1; i < words.count; i++)
		PUSH(arena, arguments, words.items[i]);
	PUSH(arena, arguments, NULL);
	if (complaint)
		return text_format(arena, "it cannot be confined: %s", complaint);
	if (!drop_capabilities() || !system_calls_restrict(arena, version >= VERSION_WITH_SCOPES) ||
	    !limit(RLIMIT_CORE, 0) || !limit(RLIMIT_NOFILE, MOST_OPEN_FILES) ||
	    !limit(RLIMIT_FSIZE, strtoull(words.items[WORD_FILE_BYTES], NULL, 10)) ||
	    !limit(RLIMIT_DATA, strtoull(words.items[WORD_MEMORY_BYTES], NULL, 10)))
		return text_format(arena, "it cannot be confined: %m");
	execve(program, (char **)arguments.items, (char **)environment);
	/* The limit on memory may leave none to word this with. */
	return errno == ENOENT    ? "the interpreter that it names is missing"
	       : errno == EACCES  ? "it is not executable, or its interpreter is not the system's"
	       : errno == ENOEXEC ? "it is no program; a script must begin with #!"
				  : strerrordesc_np(errno);
}

int confinement_main(struct arena *arena, struct strings words)
{
	int64_t seed;

	if (words.count <= WORD_PROGRAM || fcntl(PARENT_DESCRIPTOR, F_SETFD, FD_CLOEXEC) != 0 ||
	    read(PARENT_DESCRIPTOR, &seed, sizeof seed) != sizeof seed)
		return EXIT_FAILURE;

	const char *complaint = become_engine(arena, words, seed);

	/* A sanitizer's work at exit would not survive the confinement. */
	_exit(write(PARENT_DESCRIPTOR, complaint, strlen(complaint)) < 0 ? 126 : 127);
}
