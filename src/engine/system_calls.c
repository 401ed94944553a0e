#include "engine/system_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

/* Any call that this file does not name fails as if the kernel lacked it. */
static const char harmless[] =
	/* Files, which Landlock guards. */
	"access chdir close close_range copy_file_range creat dup dup2 dup3 faccessat faccessat2 "
	"fadvise64 fadvise64_64 fchdir fdatasync flock fstat fstat64 fstatat64 fstatfs fstatfs64 "
	"fsync ftruncate ftruncate64 getcwd getdents getdents64 link linkat _llseek lseek lstat "
	"lstat64 mknod mknodat newfstatat pread64 preadv preadv2 pwrite64 pwritev pwritev2 read "
	"readahead readlink readlinkat readv rename renameat renameat2 rmdir sendfile sendfile64 "
	"splice stat stat64 statfs statfs64 statx symlink symlinkat unlink unlinkat write writev "
	/* Memory. */
	"brk madvise membarrier mincore mmap mmap2 mprotect mremap msync munmap "
	/* Processes and threads. */
	"arch_prctl capget execve execveat exit exit_group fork futex futex_time64 getcpu getegid "
	"getegid32 geteuid geteuid32 getgid getgid32 getgroups getgroups32 getpgid getpgrp getpid "
	"getppid getpriority getrandom getresgid getresgid32 getresuid getresuid32 getrlimit "
	"getrusage getsid gettid getuid getuid32 rseq sched_get_priority_max "
	"sched_get_priority_min sched_getaffinity sched_getparam sched_getscheduler sched_yield "
	"set_robust_list set_thread_area set_tid_address set_tls setgid setresgid setresuid "
	"setrlimit setuid sysinfo times ugetrlimit uname vfork wait4 waitid waitpid "
	/* Pipes and pairs of sockets. */
	"epoll_create epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd eventfd2 getsockname "
	"getsockopt _newselect pipe pipe2 poll ppoll ppoll_time64 pselect6 pselect6_time64 "
	"recvfrom recvmsg select sendto shutdown "
	/* Time, and signals that come to it. */
	"alarm clock_getres clock_getres_time64 clock_gettime clock_gettime64 clock_nanosleep "
	"clock_nanosleep_time64 getitimer gettimeofday nanosleep pause restart_syscall "
	"rt_sigaction rt_sigpending rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait "
	"setitimer sigaltstack signalfd4 sigreturn time timer_create timer_delete timer_settime "
	"timerfd_create timerfd_settime";

/* Landlock would let these change any file of our user's. Copying a file needs them to succeed. */
static const char ignored[] = "chmod chown chown32 fchmod fchmodat fchown fchown32 fchownat "
			      "futimesat lchown lchown32 umask utime utimensat utimensat_time64 "
			      "utimes";

static const char unsupported[] = "fallocate fgetxattr flistxattr fsetxattr getxattr lgetxattr "
				  "listxattr llistxattr lsetxattr setxattr";

/* With no way out of the process group, one signal ends them all. */
static const char forbidden[] = "setpgid setsid socket";

#define NAMESPACES                                                                                 \
	(CLONE_NEWCGROUP | CLONE_NEWIPC | CLONE_NEWNET | CLONE_NEWNS | CLONE_NEWPID |              \
	 CLONE_NEWUSER | CLONE_NEWUTS)
#define WHOLE UINT32_MAX
#define SOCKET_KIND 0xf

struct filter {
	struct arena *arena;
	scmp_filter_ctx rules;
	int failure; /* minus an errno */
};

/* A name that this processor lacks is passed over. */
static void add(struct filter *filter, const char *names, uint32_t action,
		const struct scmp_arg_cmp *condition)
{
	struct strings calls = text_words(filter->arena, names);

	FOR_EACH (name, calls) {
		int call = seccomp_syscall_resolve_name(*name);

		if (!filter->failure && call != __NR_SCMP_ERROR)
			filter->failure = seccomp_rule_add_array(filter->rules, action, call,
								 condition != NULL, condition);
	}
}

static void allow_if(struct filter *filter, const char *names, unsigned argument, uint32_t mask,
		     uint32_t value)
{
	add(filter, names, SCMP_ACT_ALLOW,
	    &(struct scmp_arg_cmp){argument, SCMP_CMP_MASKED_EQ, mask, value});
}

/* Before Linux 6.2, Landlock lets a file that is opened for reading be emptied. */
static void allow_opening(struct filter *filter, const char *name, unsigned flags)
{
	allow_if(filter, name, flags, O_ACCMODE | O_TRUNC, O_RDONLY);
	allow_if(filter, name, flags, O_ACCMODE, O_WRONLY);
	allow_if(filter, name, flags, O_ACCMODE, O_RDWR);
}

static void allow_controls(struct filter *filter)
{
	/* Not F_SETOWN and its like, which would have the kernel signal another process. */
	static const uint32_t of_files[] = {F_DUPFD,  F_DUPFD_CLOEXEC, F_GETFD,     F_SETFD,
					    F_GETFL,  F_SETFL,         F_GETLK,     F_SETLK,
					    F_SETLKW, F_OFD_GETLK,     F_OFD_SETLK, F_OFD_SETLKW};
	static const uint32_t of_devices[] = {TCGETS,  TIOCGWINSZ, FIONREAD,
					      FIONBIO, FIOCLEX,    FIONCLEX};
	static const uint32_t of_processes[] = {PR_GET_NAME, PR_SET_NAME, PR_CAPBSET_READ};

	for (size_t i = 0; i < COUNT_OF(of_files); i++)
		allow_if(filter, "fcntl fcntl64", 1, WHOLE, of_files[i]);
	for (size_t i = 0; i < COUNT_OF(of_devices); i++)
		allow_if(filter, "ioctl", 1, WHOLE, of_devices[i]);
	for (size_t i = 0; i < COUNT_OF(of_processes); i++)
		allow_if(filter, "prctl", 0, WHOLE, of_processes[i]);
}

bool system_calls_restrict(struct arena *arena, bool signals_are_kept_in)
{
	struct filter filter = {arena, seccomp_init(SCMP_ACT_ERRNO(ENOSYS))};

	if (!filter.rules)
		return false;
	add(&filter, harmless, SCMP_ACT_ALLOW, NULL);
	add(&filter, ignored, SCMP_ACT_ERRNO(0), NULL);
	add(&filter, unsupported, SCMP_ACT_ERRNO(EOPNOTSUPP), NULL);
	add(&filter, forbidden, SCMP_ACT_ERRNO(EPERM), NULL);
	allow_opening(&filter, "open", 1);
	allow_opening(&filter, "openat", 2);
	allow_controls(&filter);
	/* A folder that we could not read would hide what it holds from the limit on disk. */
	allow_if(&filter, "mkdir", 1, S_IRWXU, S_IRWXU);
	allow_if(&filter, "mkdirat", 2, S_IRWXU, S_IRWXU);
	allow_if(&filter, "clone", 0, NAMESPACES, 0);
	/* One of a pair for datagrams could write to any socket by name. */
	allow_if(&filter, "socketpair", 1, SOCKET_KIND, SOCK_STREAM);
	allow_if(&filter, "socketpair", 1, SOCKET_KIND, SOCK_SEQPACKET);
	allow_if(&filter, "prlimit64 sched_setaffinity", 0, WHOLE, 0);
	if (signals_are_kept_in) {
		add(&filter, "kill tgkill tkill", SCMP_ACT_ALLOW, NULL);
	} else {
		allow_if(&filter, "kill", 0, WHOLE, 0);
		allow_if(&filter, "kill tgkill", 0, WHOLE, getpid());
	}
	if (!filter.failure)
		filter.failure = seccomp_load(filter.rules);
	seccomp_release(filter.rules);
	errno = -filter.failure;
	return !filter.failure;
}
