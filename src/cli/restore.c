#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "cli/backup_file.h"
#include "cli/files.h"
#include "cli/home.h"
#include "cli/subcommands.h"
#include "store/dump.h"
#include "table/restoring.h"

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

/* The backup's own [database] names the service that it came from, so this folder's stays. */
static bool write_files(const struct home *home, const struct backup_header *header,
			const struct facts *database)
{
	struct arena *arena = home->arena;

	return replace_file(arena, text_format(arena, "%s/" SECRET_NAME, home->folder),
			    text_format(arena, "%s\n", header->secret)) &&
	       replace_file(arena, home->config.path, header->config) &&
	       config_write(arena, home->config.path, database);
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
static bool load(struct home *home, FILE *tables, const struct backup_header *header,
		 const struct facts *database)
{
	struct visit *visit = visit_prepare(&home->service);
	struct home restored;

	visit->now = dump_load(visit->db, tables, header->schema);

	bool done = !db_failed(visit->db) && write_files(home, header, database) &&
		    home_read(home->arena, home->folder, &restored);

	if (done) {
		struct ids ids = games_not_over(visit->db);

		restored.service.pool = home->service.pool;
		home->service = restored.service;
		FOR_EACH (id, ids)
			table_note_restore(table_open(visit, *id), header->made_at);
		done = visit_commit(visit);
	}
	visit_end(visit);
	return done;
}

static int restore(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	struct home home = {arena, home_folder(arguments)};
	struct backup_header header;
	FILE *tables = backup_open(arena, arguments->words.items[0], &header);

	if (!tables ||
	    !config_load(arena, text_format(arena, "%s/" CONFIG_NAME, home.folder), &home.config) ||
	    !make_private_folder(home.folder))
		return EXIT_FAILURE;
	if (arguments_flag(arguments, "database") && access(home.config.path, F_OK) == 0) {
		log_error("%s already has a service: give --database only with an empty folder",
			  home.folder);
		return EXIT_FAILURE;
	}

	struct facts database = choose_database(arguments, &home.config);

	if (!home_reach_database(&home) || !load(&home, tables, &header, &database))
		return EXIT_FAILURE;
	printf("The service %s is restored as it was on %s.\n"
	       "Check %s, see that the old service is stopped, and run \"turnpost serve\".\n"
	       "Running games are paused until their game masters send \"resume\".\n",
	       home.service.address, time_words(arena, header.made_at, NULL), home.config.path);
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
