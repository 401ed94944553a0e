#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_logged.h"
#include "base/log.h"
#include "cli/backup/backup_file.h"
#include "cli/setup/passwords.h"
#include "cli/subcommands.h"
#include "daemon/installed_games.h"
#include "daemon/service_dir.h"
#include "store/db/dump.h"
#include "store/db/schema.h"
#include "table/play/commit.h"

/* Logs any failure. */
static bool write_service(const struct service_dir *service_dir, FILE *out)
{
	struct buffer config = {service_dir->arena};

	if (!load_if_there(service_dir->config.path, &config))
		return false;

	struct transaction *transaction = transaction_begin_reading(&service_dir->service);
	struct backup_header header = {
		schema_applied(transaction->db), (int64_t)transaction->now,
		text_hex(service_dir->arena, service_dir->service.secret.bytes, SECRET_SIZE)};

	header.config = passwords_take_out(service_dir->arena, buffer_text(&config),
					   &header.passwords_left_out);
	header.games = installed_games_texts(service_dir->arena);
	backup_header_write(service_dir->arena, &header, out);
	dump_write(transaction->db, out);

	bool written = transaction_commit(transaction);

	transaction_end(transaction);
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
static bool write_file(const struct service_dir *service_dir, const char *path)
{
	char *draft = text_format(service_dir->arena, "%s.XXXXXX", path);
	int descriptor = mkostemp(draft, O_CLOEXEC);
	FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+");
	bool dumped = file && write_service(service_dir, file);
	bool kept = dumped && backup_seal(service_dir->arena, file) && fsync(descriptor) == 0 &&
		    rename(draft, path) == 0 && sync_folder_of(service_dir->arena, path);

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

	const struct service_dir *service_dir =
		service_dir_open(arguments->arena, arguments_service_dir(arguments));

	return service_dir && write_file(service_dir, path) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand backup_subcommand = {
	.name = "backup",
	.usage = "FILE",
	.summary = "save the whole service, keys included, while it runs",
	.min_words = 1,
	.max_words = 1,
	.run = backup,
};
