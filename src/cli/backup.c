#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "cli/backup_file.h"
#include "cli/files.h"
#include "cli/home.h"
#include "cli/subcommands.h"
#include "store/dump.h"
#include "store/schema.h"

/* Logs any failure. */
static bool write_service(const struct home *home, FILE *out)
{
	struct buffer config = {home->arena};

	if (!load_if_there(home->config.path, &config))
		return false;

	struct visit *visit = visit_begin_reading(&home->service);
	struct backup_header header = {
		schema_applied(visit->db), (int64_t)visit->now,
		text_hex(home->arena, home->service.secret.bytes, SECRET_SIZE),
		buffer_text(&config)};

	backup_header_write(home->arena, &header, out);
	dump_write(visit->db, out);

	bool written = visit_commit(visit);

	visit_end(visit);
	return written;
}

static bool sync_folder_of(struct arena *arena, const char *path)
{
	int folder =
		open(arena_adopt(arena, g_path_get_dirname(path), g_free), O_RDONLY | O_CLOEXEC);
	bool synced = folder >= 0 && (fsync(folder) == 0 || errno == EINVAL);

	if (folder >= 0)
		close(folder);
	return synced;
}

/* An earlier backup at the path stays until this one is whole and on the disk. */
static bool write_file(const struct home *home, const char *path)
{
	char *draft = text_format(home->arena, "%s.XXXXXX", path);
	int descriptor = mkostemp(draft, O_CLOEXEC);
	FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+");
	bool dumped = file && write_service(home, file);
	bool kept = dumped && backup_seal(home->arena, file) && fsync(descriptor) == 0 &&
		    rename(draft, path) == 0 && sync_folder_of(home->arena, path);

	if (!kept && (dumped || !file))
		log_error("cannot write %s: %m", path);
	if (!kept && descriptor >= 0)
		unlink(draft);
	if (file)
		fclose(file);
	return kept;
}

static int backup(const struct arguments *arguments)
{
	const char *path = arguments->words.items[0];
	struct stat existing;

	if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
		log_error("%s is not an ordinary file, and a backup would take its place", path);
		return EXIT_FAILURE;
	}

	const struct home *home = home_open(arguments->arena, home_folder(arguments));

	return home && write_file(home, path) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand backup_subcommand = {
	.name = "backup",
	.usage = "FILE",
	.summary = "save the whole service, keys included, while it runs",
	.min_words = 1,
	.max_words = 1,
	.run = backup,
};
