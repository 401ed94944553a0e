#include "engine/run_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"

#define PREFIX ".engine-run-"
#define DEEPEST 32
/* What even an empty file counts as, so that their number is bounded too. */
#define ENTRY_BYTES 4096

struct locked_folder {
	const char *path;
	DIR *listing; /* its descriptor is locked for as long as the folder is in use */
};

static DIR *open_folder(int parent, const char *name)
{
	int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);

	return descriptor < 0 ? NULL : fdopendir(descriptor);
}

static const char *next_name(DIR *listing)
{
	for (const struct dirent *entry; (entry = readdir(listing));)
		if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
			return entry->d_name;
	return NULL;
}

/*
 * An engine can nest folders deeper than any path or stack reaches, so what lies too deep is moved
 * to the top for the next pass. Returns whether anything was removed or moved.
 */
static bool empty_out(DIR *listing, int top, int depth)
{
	bool has_progressed = false;

	rewinddir(listing);
	for (const char *name; (name = next_name(listing));) {
		DIR *inner = open_folder(dirfd(listing), name);
		g_autofree char *moved = depth == DEEPEST ? g_uuid_string_random() : NULL;

		if (inner && moved)
			has_progressed |= renameat(dirfd(listing), name, top, moved) == 0;
		else if (inner)
			has_progressed |= empty_out(inner, top, depth + 1);
		has_progressed |= unlinkat(dirfd(listing), name, inner ? AT_REMOVEDIR : 0) == 0;
		if (inner)
			closedir(inner);
	}
	return has_progressed;
}

static void remove_folder(void *locked)
{
	const struct locked_folder *folder = locked;

	while (empty_out(folder->listing, dirfd(folder->listing), 0))
		continue;
	if (rmdir(folder->path) != 0 && errno != ENOENT)
		log_error("cannot remove %s: %m", folder->path);
	closedir(folder->listing);
}

const char *run_folder_make(struct arena *arena, const char *service_folder)
{
	/* A sweep may take the folder before it is locked. */
	for (;;) {
		char *path = text_format(arena, "%s/" PREFIX "XXXXXX", service_folder);

		if (!mkdtemp(path))
			return NULL;

		struct locked_folder folder = {path, open_folder(AT_FDCWD, path)};

		if (!folder.listing && errno == ENOENT)
			continue;
		if (!folder.listing)
			return NULL;
		arena_adopt(arena, arena_copy(arena, &folder, sizeof folder), remove_folder);
		if (flock(dirfd(folder.listing), LOCK_EX) != 0)
			return NULL;
		if (access(path, F_OK) == 0)
			return path;
	}
}

bool run_folder_add(struct arena *arena, const char *folder, const char *path,
		    const struct attachment *file)
{
	const char *whole = text_format(arena, "%s/%s", folder, path);
	g_autofree char *above = g_path_get_dirname(whole);

	return g_mkdir_with_parents(above, S_IRWXU) == 0 &&
	       (!file ||
		g_file_set_contents_full(whole, file->bytes, (gssize)file->size,
					 G_FILE_SET_CONTENTS_NONE, S_IRUSR | S_IWUSR, NULL));
}

void run_folders_sweep(const char *service_folder)
{
	DIR *listing = opendir(service_folder);

	if (!listing)
		return;
	for (const char *name; (name = next_name(listing));) {
		g_autofree char *path = g_build_filename(service_folder, name, NULL);
		DIR *left = text_starts(name, PREFIX) ? open_folder(AT_FDCWD, path) : NULL;

		if (left && flock(dirfd(left), LOCK_EX | LOCK_NB) == 0)
			remove_folder(&(struct locked_folder){path, left});
		else if (left)
			closedir(left);
	}
	closedir(listing);
}

/* Takes the folder's size from `room`. The engine may be changing it meanwhile. */
static void measure(int parent, const char *folder, int depth, int64_t *room)
{
	DIR *listing = open_folder(parent, folder);
	struct stat about;

	if (!listing)
		return;
	if (depth > DEEPEST)
		*room = -1;
	for (const char *name; *room >= 0 && (name = next_name(listing));) {
		if (fstatat(dirfd(listing), name, &about, AT_SYMLINK_NOFOLLOW) != 0)
			continue;
		*room -= MAX(about.st_size, ENTRY_BYTES);
		if (S_ISDIR(about.st_mode))
			measure(dirfd(listing), name, depth + 1, room);
	}
	closedir(listing);
}

bool run_folder_fits(const char *folder, int64_t bytes)
{
	measure(AT_FDCWD, folder, 0, &bytes);
	return bytes >= 0;
}
