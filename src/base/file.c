#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#define FOLDERS_OPEN_AT_ONCE 16

bool file_read_descriptor(int descriptor, size_t limit, struct buffer *kept, size_t *total)
{
	char chunk[16384];
	size_t seen = 0;

	for (;;) {
		ssize_t size = read(descriptor, chunk, sizeof chunk);

		if (size < 0 && errno == EINTR)
			continue;
		if (size <= 0) {
			if (total)
				*total = seen;
			return size == 0;
		}
		if (seen < limit)
			buffer_add_bytes(kept, chunk, MIN((size_t)size, limit - seen));
		seen += size;
	}
}

bool file_read(const char *path, struct buffer *contents)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);

	if (descriptor < 0)
		return false;

	bool whole = file_read_descriptor(descriptor, SIZE_MAX, contents, NULL);
	int cause = errno;

	close(descriptor);
	errno = cause;
	return whole;
}

bool file_write(const char *path, const void *bytes, size_t size, mode_t mode)
{
	return g_file_set_contents_full(
		path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
		mode, NULL);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
	(void)about;
	(void)kind;
	(void)place;
	return remove(path);
}

bool file_remove_tree(const char *folder)
{
	return nftw(folder, remove_entry, FOLDERS_OPEN_AT_ONCE, FTW_DEPTH | FTW_PHYS) == 0;
}
