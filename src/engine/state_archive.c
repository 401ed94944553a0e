#include "engine/state_archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void close_file(void *file)
{
	fclose(file);
}

static void free_archive(void *archive)
{
	archive_free(archive);
}

static void close_walk(void *walk)
{
	fts_close(walk);
}

FILE *state_archive_new(struct arena *arena, const char *service_folder)
{
	char *path = text_format(arena, "%s/.engine-state-XXXXXX", service_folder);
	int descriptor = mkostemp(path, O_CLOEXEC);
	FILE *file = descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "w+") : NULL;

	return file ? arena_adopt(arena, file, close_file) : NULL;
}

static const struct message *failure(struct arena *arena, const char *cause)
{
	return MESSAGE(arena, "engine.failed.state",
		       ARG_TEXT("cause", text_copy(arena, cause ? cause : g_strerror(errno))));
}

static bool add_contents(struct archive *tar, const char *path)
{
	int file = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
	char chunk[16384];
	ssize_t size = -1;

	if (file < 0)
		return false;
	while ((size = read(file, chunk, sizeof chunk)) > 0 &&
	       archive_write_data(tar, chunk, size) == size)
		continue;
	close(file);
	return size == 0;
}

static bool add_entry(struct archive *tar, const FTSENT *found, const char *name)
{
	struct archive_entry *entry = archive_entry_new();
	bool is_file = found->fts_info == FTS_F;

	archive_entry_copy_pathname(entry, name);
	archive_entry_set_mode(entry, (found->fts_statp->st_mode & (S_IFMT | S_IRWXU)));
	archive_entry_set_size(entry, is_file ? found->fts_statp->st_size : 0);

	bool added = archive_write_header(tar, entry) == ARCHIVE_OK &&
		     (!is_file || add_contents(tar, found->fts_path));

	archive_entry_free(entry);
	return added;
}

const struct message *state_pack(struct arena *arena, const char *turn_folder, FILE *archive)
{
	struct archive *tar = arena_adopt(arena, archive_write_new(), free_archive);
	char *roots[] = {text_format(arena, "%s/" STATE_FOLDER, turn_folder), NULL};
	FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);

	if (!walk)
		return failure(arena, NULL);
	arena_adopt(arena, walk, close_walk);
	/* This format keeps a name of any length as its bytes, whatever the locale. */
	if (archive_write_set_format_gnutar(tar) != ARCHIVE_OK ||
	    archive_write_add_filter_gzip(tar) != ARCHIVE_OK ||
	    archive_write_set_options(tar, "compression-level=1") != ARCHIVE_OK ||
	    archive_write_open_FILE(tar, archive) != ARCHIVE_OK)
		return failure(arena, archive_error_string(tar));
	for (const FTSENT *found; (found = fts_read(walk));) {
		const char *name = found->fts_path + strlen(turn_folder) + 1;
		bool is_plain = found->fts_info == FTS_D ||
				(found->fts_info == FTS_F && found->fts_level > FTS_ROOTLEVEL);

		if (found->fts_info == FTS_DP)
			continue;
		if (found->fts_errno)
			return failure(arena, g_strerror(found->fts_errno));
		if (!is_plain)
			return MESSAGE(arena, "engine.failed.state-link",
				       ARG_TEXT("name", text_clean(arena, name, strlen(name))));
		if (!add_entry(tar, found, name))
			return failure(arena, archive_error_string(tar));
	}
	if (archive_write_close(tar) != ARCHIVE_OK || fflush(archive) != 0)
		return failure(arena, archive_error_string(tar));
	return NULL;
}

const struct message *state_unpack(struct arena *arena, FILE *archive, const char *turn_folder)
{
	struct archive *tar = arena_adopt(arena, archive_read_new(), free_archive);
	struct archive_entry *entry;
	int status;

	if (mkdir(text_format(arena, "%s/" STATE_FOLDER, turn_folder), S_IRWXU) != 0 ||
	    fseek(archive, 0, SEEK_SET) != 0)
		return failure(arena, NULL);
	archive_read_support_format_empty(tar);
	archive_read_support_format_tar(tar);
	archive_read_support_filter_gzip(tar);
	if (archive_read_open_FILE(tar, archive) != ARCHIVE_OK)
		return failure(arena, archive_error_string(tar));
	/* Not archive_read_extract, which changes the umask under the other threads' feet. */
	while ((status = archive_read_next_header(tar, &entry)) == ARCHIVE_OK) {
		const char *name = text_format(arena, "/%s/", archive_entry_pathname(entry));
		const char *path =
			text_format(arena, "%s/%s", turn_folder, archive_entry_pathname(entry));

		if (!text_starts(name, "/" STATE_FOLDER "/") || strstr(name, "/../"))
			return failure(arena, g_strerror(EINVAL));
		if (archive_entry_filetype(entry) == AE_IFDIR) {
			if (g_mkdir_with_parents(path, S_IRWXU) != 0)
				return failure(arena, NULL);
			continue;
		}

		int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
				(archive_entry_perm(entry) & S_IXUSR) | S_IRUSR | S_IWUSR);
		bool is_whole = file >= 0 && archive_read_data_into_fd(tar, file) == ARCHIVE_OK;

		if (file < 0 || close(file) != 0 || !is_whole)
			return failure(arena, archive_error_string(tar));
	}
	return status == ARCHIVE_EOF ? NULL : failure(arena, archive_error_string(tar));
}
