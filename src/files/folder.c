#include "files/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "files/file_ref.h"

#define DEEPEST 8

struct walk {
	struct arena *arena;
	const struct folder_reader *reader;
	int64_t seen;
};

static const struct message *fault_at(const struct walk *walk, const char *id, const char *path)
{
	const char *cause = g_strerror(errno);

	return MESSAGE(walk->arena, id, ARG_TEXT("path", path), ARG_TEXT("cause", cause));
}

static int by_name(const void *one, const void *other)
{
	return strverscmp(*(const char *const *)one, *(const char *const *)other);
}

static const struct message *list_names(struct walk *walk, DIR *folder, const char *path,
					struct strings *names)
{
	const struct folder_reader *reader = walk->reader;
	const struct dirent *entry;

	while ((errno = 0, entry = readdir(folder))) {
		const char *name = entry->d_name;

		if (text_equal(name, ".") || text_equal(name, ".."))
			continue;
		if (++walk->seen > reader->most_files)
			return MESSAGE(walk->arena, "folder.many-files",
				       ARG_NUMBER("most", reader->most_files));
		if (*path || !reader->wants || reader->wants(walk->arena, name))
			PUSH(walk->arena, *names, text_copy(walk->arena, name));
	}
	if (errno)
		return fault_at(walk, "folder.unreadable", path);
	if (names->count)
		qsort(names->items, names->count, sizeof *names->items, by_name);
	return NULL;
}

static const struct message *read_file(const struct walk *walk, int descriptor, const char *path,
				       int64_t size)
{
	const struct folder_reader *reader = walk->reader;

	if (size > reader->most_bytes)
		return MESSAGE(
			walk->arena, "limit.file", ARG_TEXT("name", path),
			ARG_MESSAGE("size", file_size_message(walk->arena, size)),
			ARG_MESSAGE("limit", file_size_message(walk->arena, reader->most_bytes)));

	struct buffer content = {arena_new()};

	buffer_reserve(&content, (size_t)size);

	const struct message *wrong =
		file_read_descriptor(descriptor, (size_t)size, &content, NULL)
			? reader->take(
				  reader->context, content.arena,
				  &(struct attachment){path, buffer_text(&content), content.length})
			: fault_at(walk, "folder.unreadable", path);

	arena_free(content.arena);
	return wrong;
}

static const struct message *check_kind(const struct walk *walk, const struct stat *status,
					const char *path)
{
	/* A hard link can name a file from anywhere, just as a symbolic one can. */
	if (S_ISLNK(status->st_mode) || (S_ISREG(status->st_mode) && status->st_nlink > 1))
		return fault_at(walk, "folder.link", path);
	return S_ISREG(status->st_mode) || S_ISDIR(status->st_mode)
		       ? NULL
		       : fault_at(walk, "folder.not-plain", path);
}

/* Checks before opening, which can itself do harm, and after, in case the name was swapped. */
static const struct message *open_entry(const struct walk *walk, int folder, const char *name,
					const char *path, int *descriptor, struct stat *status)
{
	*descriptor = -1;
	if (fstatat(folder, name, status, AT_SYMLINK_NOFOLLOW) != 0)
		return fault_at(walk, "folder.unreadable", path);

	const struct message *wrong = check_kind(walk, status, path);

	if (wrong)
		return wrong;
	*descriptor = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
	if (*descriptor < 0 || fstat(*descriptor, status) != 0)
		return fault_at(walk, "folder.unreadable", path);
	return check_kind(walk, status, path);
}

/* Takes the descriptor over. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static const struct message *read_folder(struct walk *walk, int descriptor, const char *path,
					 int depth)
{
	DIR *folder = depth <= DEEPEST ? fdopendir(descriptor) : NULL;
	struct strings names = {0};
	const struct message *wrong =
		folder ? list_names(walk, folder, path, &names)
		       : fault_at(walk, depth <= DEEPEST ? "folder.unreadable" : "folder.deep",
				  path);

	for (size_t i = 0; !wrong && i < names.count; i++) {
		const char *name = names.items[i];
		const char *inner = text_format(walk->arena, "%s%s%s", path, *path ? "/" : "",
						text_clean(walk->arena, name, strlen(name)));
		struct stat status;
		int entry;

		wrong = open_entry(walk, descriptor, name, inner, &entry, &status);
		if (!wrong && S_ISDIR(status.st_mode)) {
			wrong = read_folder(walk, entry, inner, depth + 1);
			continue;
		}
		wrong = wrong ? wrong : read_file(walk, entry, inner, status.st_size);
		if (entry >= 0)
			close(entry);
	}
	if (folder)
		closedir(folder);
	else
		close(descriptor);
	return wrong;
}

const struct message *folder_read(struct arena *arena, const char *folder,
				  const struct folder_reader *reader)
{
	struct walk walk = {arena, reader};
	int top = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	return top < 0 ? fault_at(&walk, "folder.unreadable", folder)
		       : read_folder(&walk, top, "", 0);
}
