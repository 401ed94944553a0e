#include "mail/out/maildir.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool maildir_create(struct arena *arena, const char *folder)
{
	static const char *const parts[] = {"", "/tmp", "/new", "/cur"};

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (mkdir(text_format(arena, "%s%s", folder, parts[i]), 0700) != 0 &&
		    errno != EEXIST)
			return false;
	return true;
}

static bool write_with_bare_line_ends(const char *path, const char *message)
{
	int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
	FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");

	if (!file) {
		if (descriptor >= 0)
			close(descriptor);
		return false;
	}
	for (const char *at = message; *at; at++)
		if (at[0] != '\r' || at[1] != '\n')
			putc_unlocked(*at, file);

	bool written = fflush(file) == 0 && !ferror(file) && fsync(descriptor) == 0;

	return fclose(file) == 0 && written;
}

static bool sync_folder(const char *path)
{
	int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (descriptor < 0)
		return false;

	bool synced = fsync(descriptor) == 0;

	close(descriptor);
	return synced;
}

struct delivery maildir_deliver(struct arena *arena, const char *folder, const char *name,
				const char *message)
{
	const char *draft = text_format(arena, "%s/tmp/%s", folder, name);
	const char *arrivals = text_format(arena, "%s/new", folder);

	if (maildir_create(arena, folder) && write_with_bare_line_ends(draft, message) &&
	    rename(draft, text_format(arena, "%s/%s", arrivals, name)) == 0 &&
	    sync_folder(arrivals))
		return (struct delivery){DELIVERY_DONE};

	int cause = errno;

	/* A large draft may be what fills the disk. */
	unlink(draft);
	return (struct delivery){
		cause == EFBIG || cause == ENOSPC ? DELIVERY_BLOCKED : DELIVERY_OUTAGE,
		text_format(arena, "cannot write to %s: %s", folder, g_strerror(cause))};
}
