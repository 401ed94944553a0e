#include "mail/parse/process/confinement.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"

static const int allowed_calls[] = {
	/* Memory. */
	SCMP_SYS(brk),
	SCMP_SYS(mmap),
	SCMP_SYS(mmap2),
	SCMP_SYS(mremap),
	SCMP_SYS(munmap),
	SCMP_SYS(mprotect),
	SCMP_SYS(madvise),
	/* The libraries' locks, which they wake even when there is one thread. */
	SCMP_SYS(futex),
	SCMP_SYS(futex_time64),
	/* The clock, where the kernel has not mapped it into the process. */
	SCMP_SYS(clock_gettime),
	SCMP_SYS(clock_gettime64),
	/* AddressSanitizer asks this on the way out. */
	SCMP_SYS(sigaltstack),
	/* The answer. */
	SCMP_SYS(write),
	SCMP_SYS(close),
	SCMP_SYS(exit_group),
};

bool confinement_prepare(struct arena *arena, struct sock_fprog *filter)
{
	/* A library that is refused a file does without it, where a kill would cost the mail. */
	scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ERRNO(EPERM));
	int file = memfd_create("filter", MFD_CLOEXEC);
	struct buffer program = {arena};
	bool compiled = rules && file >= 0;

	for (size_t i = 0; compiled && i < COUNT_OF(allowed_calls); i++)
		compiled = seccomp_rule_add(rules, SCMP_ACT_ALLOW, allowed_calls[i], 0) == 0;
	compiled = compiled && seccomp_export_bpf(rules, file) == 0 &&
		   lseek(file, 0, SEEK_SET) == 0 &&
		   file_read_descriptor(file, SIZE_MAX, &program, NULL);
	*filter =
		(struct sock_fprog){program.length / sizeof *filter->filter, (void *)program.bytes};
	seccomp_release(rules);
	if (file >= 0)
		close(file);
	return compiled;
}

bool confinement_enter(const struct sock_fprog *filter)
{
	close(STDIN_FILENO);
	closefrom(STDERR_FILENO);
	return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
	       prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, filter) == 0;
}
