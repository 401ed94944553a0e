#include "engine/usage.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

#define KILOBYTE 1024

static int64_t field(const struct buffer *status, const char *name)
{
	const char *line = strstr(buffer_text(status), name);

	return line ? strtoll(line + strlen(name), NULL, 10) : 0;
}

static int64_t removed_file_bytes(struct arena *arena, const char *process)
{
	const char *folder = text_format(arena, "/proc/%s/fd", process);
	g_autoptr(GDir) descriptors = g_dir_open(folder, 0, NULL);
	int64_t bytes = 0;
	struct stat about;

	for (const char *name; descriptors && (name = g_dir_read_name(descriptors));)
		if (stat(text_format(arena, "%s/%s", folder, name), &about) == 0 &&
		    S_ISREG(about.st_mode) && !about.st_nlink)
			bytes += about.st_size;
	return bytes;
}

static void add_process(struct group_usage *usage, const char *process)
{
	struct arena *arena = arena_new();
	struct buffer status = {arena};

	if (file_read(text_format(arena, "/proc/%s/status", process), &status)) {
		usage->threads += field(&status, "\nThreads:") -
				  (strstr(buffer_text(&status), "\nState:\tZ") != NULL);
		usage->memory_bytes +=
			KILOBYTE * (field(&status, "\nRssAnon:") + field(&status, "\nRssShmem:") +
				    field(&status, "\nVmSwap:"));
		usage->removed_file_bytes += removed_file_bytes(arena, process);
	}
	arena_free(arena);
}

struct group_usage usage_of_group(pid_t group)
{
	g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
	struct group_usage usage = {0};
	int64_t id;

	for (const char *name; processes && (name = g_dir_read_name(processes));)
		if (text_number(name, 1, INT32_MAX, &id) && getpgid((pid_t)id) == group)
			add_process(&usage, name);
	return usage;
}
