/* What the processes of one group take together. The kernel's own limits bind only each alone. */
#ifndef TURNPOST_ENGINE_USAGE_H
#define TURNPOST_ENGINE_USAGE_H

#include <stdint.h>
#include <sys/types.h>

struct group_usage {
	int64_t threads; /* that have not ended */
	int64_t memory_bytes;
	int64_t removed_file_bytes; /* still open, and so still on the disk */
};

struct group_usage usage_of_group(pid_t group);

#endif
