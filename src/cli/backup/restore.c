#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/file_logged.h"
#include "base/log.h"
#include "cli/backup/backup_file.h"
#include "cli/setup/passwords.h"
#include "cli/subcommands.h"
#include "daemon/installed_games.h"
#include "daemon/service_dir.h"
#include "i18n/format.h"
#include "store/db/dump.h"
#include "table/letters/roster.h"
#include "table/play/commit.h"
#include "table/play/restoring.h"

static const struct flag flags[] = {
	{"database", "URL", "an empty PostgreSQL database, in place of a private cluster"},
	{0},
};

/* Keeps a file that is about to be replaced by another as NAME.old. */
static bool replace_file(struct arena *arena, const char *path, const char *text)
{
	struct buffer old = {arena};

	if (file_read(path, &old) && !text_equal(buffer_text(&old), text) &&
	    !save_private(text_format(arena, "%s.old", path), buffer_text(&old)))
		return false;
	return save_private(path, text);
}

static bool write_games(struct arena *arena, const char *service_folder, struct facts games)
{
	const char *folder = text_format(arena, "%s/" GAMES_FOLDER, service_folder);
	bool written = make_private_folder(folder);

	FOR_EACH (file, games) {
		const char *path = text_format(arena, "%s/%s", folder, file->key);

		written =
			written &&
			make_private_folder(arena_adopt(arena, g_path_get_dirname(path), g_free)) &&
			replace_file(arena, path, file->value);
	}
	return written;
}

/* The backup's own [database] names the service that it came from, so this folder's stays. */
static bool write_files(const struct service_dir *service_dir, const struct backup_header *header,
			const struct facts *settings)
{
	struct arena *arena = service_dir->arena;

	return replace_file(arena, text_format(arena, "%s/" SECRET_NAME, service_dir->folder),
			    text_format(arena, "%s\n", header->secret)) &&
	       replace_file(arena, service_dir->config.path, header->config) &&
	       config_write(arena, service_dir->config.path, settings) &&
	       write_games(arena, service_dir->folder, header->games);
}

/* What comes from the environment stays out of the file. */
static struct facts choose_database(const struct arguments *arguments, struct config *config)
{
	const char *given = arguments_flag(arguments, "database");
	const char *url =
		getenv("TURNPOST_DATABASE_URL") ? NULL : config_text(config, "database url");
	const char *programs = config_text(config, "database programs");
	struct facts database = {0};

	if (given)
		facts_set(arguments->arena, &config->values, "database url", given);
	facts_add(arguments->arena, &database, "database url", given ? given : url ? url : "");
	facts_add(arguments->arena, &database, "database programs", programs ? programs : "");
	return database;
}

/* The files come before the commit: until then the restore can simply be run again. */
static bool load(struct service_dir *service_dir, FILE *tables, const struct backup_header *header,
		 const struct facts *settings)
{
	struct transaction *transaction = transaction_prepare(&service_dir->service);
	struct service_dir restored;

	transaction->now = dump_load(transaction->db, tables, header->schema);

	bool done = !db_failed(transaction->db) && write_files(service_dir, header, settings) &&
		    service_dir_read(service_dir->arena, service_dir->folder, &restored);

	if (done) {
		restored.service.pool = service_dir->service.pool;
		service_dir->service = restored.service;
		service_note_restore(transaction, header->made_at);
		done = transaction_commit(transaction);
	}
	transaction_end(transaction);
	return done;
}

/* The operator can resume a game too, and is the one to notice a game master who had left. */
static void print_holders(const struct service *service)
{
	struct transaction *transaction = transaction_begin_reading(service);
	struct ids ids = games_all(transaction->db);

	FOR_EACH (id, ids) {
		const struct table *table = table_peek(transaction, *id);
		struct letter roster = {0};

		if (!table || !table->row.awaits_review)
			continue;
		printf("\n%s\n", table->row.name);
		letter_add_roster(&roster, table, table_first_master(table));
		FOR_EACH (line, roster.list)
			printf("  %s\n", message_words(transaction->arena, *line, NULL));
	}
	transaction_end(transaction);
}

static int restore(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	struct service_dir service_dir = {arena, arguments_service_dir(arguments)};
	struct backup_header header;
	FILE *tables = backup_open(arena, arguments->words.items[0], &header);

	if (!tables ||
	    !config_load(arena, text_format(arena, "%s/" CONFIG_NAME, service_dir.folder),
			 &service_dir.config) ||
	    !make_private_folder(service_dir.folder))
		return EXIT_FAILURE;
	if (arguments_flag(arguments, "database") && access(service_dir.config.path, F_OK) == 0) {
		log_error("%s already has a service: give --database only with an empty folder",
			  service_dir.folder);
		return EXIT_FAILURE;
	}

	struct facts settings = choose_database(arguments, &service_dir.config);

	if (!passwords_ask_again(arena, header.passwords_left_out, &settings) ||
	    !service_dir_reach_database(&service_dir) ||
	    !load(&service_dir, tables, &header, &settings))
		return EXIT_FAILURE;
	printf("The service %s is restored as it was on %s.\n"
	       "Check %s, see that the old service is stopped, and run \"turnpost serve\".\n"
	       "All API tokens and sign-ins have ended. A running game mails no secret until its\n"
	       "game master has checked who holds each seat, and sent \"resume\".\n",
	       service_dir.service.address, time_words(arena, header.made_at, NULL),
	       service_dir.config.path);
	print_holders(&service_dir.service);
	return EXIT_SUCCESS;
}

const struct subcommand restore_subcommand = {
	.name = "restore",
	.usage = "FILE [--database URL]",
	.summary = "bring a backup back, in an empty folder or database",
	.flags = flags,
	.min_words = 1,
	.max_words = 1,
	.run = restore,
};
