#include "daemon/installed_games.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "games/lua/scripts.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "model/script_files.h"
#include "table/core/editions.h"

static char *folder, *only_path;

static int by_name(const void *one, const void *other)
{
	return strcmp(*(const char *const *)one, *(const char *const *)other);
}

/* All but hidden files. None if it is no folder, or cannot be read. */
static struct strings paths_in(struct arena *arena, const char *parent)
{
	g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
	struct strings paths = {0};

	for (const char *name; listing && (name = g_dir_read_name(listing));)
		if (*name != '.')
			PUSH(arena, paths, text_format(arena, "%s/%s", parent, name));
	if (paths.count)
		qsort(paths.items, paths.count, sizeof *paths.items, by_name);
	return paths;
}

/* Notes, and an editor's spare copies, can lie beside the games. */
static struct strings script_paths(struct arena *arena)
{
	struct strings all = only_path ? (struct strings){0} : paths_in(arena, folder), paths = {0};

	if (only_path)
		PUSH(arena, paths, only_path);
	FOR_EACH (path, all)
		if ((text_ends(text_lower(arena, *path), ".lua") &&
		     !text_ends(*path, ANNOTATIONS_ENDING)) ||
		    g_file_test(*path, G_FILE_TEST_IS_DIR))
			PUSH(arena, paths, *path);
	return paths;
}

static struct installed_game read_game(struct arena *arena, const char *path)
{
	struct installed_game installed = {path};
	struct facts files;

	if ((installed.wrong = script_files_read(arena, path, &installed.id, &files)))
		return installed;

	const struct game *taken = game_built_in(installed.id), *game = NULL;

	if (taken && !(only_path && taken->script))
		installed.wrong = MESSAGE(arena, "script.clash.game", ARG_TEXT("name", taken->id));
	else
		game = script_load(arena, script_text(arena, installed.id, files),
				   &installed.wrong);
	if (game && !(installed.wrong = edition_clash(arena, game)))
		installed.game = game;
	return installed;
}

struct installed_games installed_games_read(struct arena *arena)
{
	struct strings paths = script_paths(arena);
	struct installed_games all = {0};

	if (!only_path && access(folder, R_OK | X_OK) != 0 && errno != ENOENT)
		PUSH(arena, all,
		     {folder, .wrong = MESSAGE(arena, "script.no-file",
					       ARG_TEXT("cause", g_strerror(errno)),
					       ARG_TEXT("path", folder))});
	FOR_EACH (path, paths)
		PUSH(arena, all, read_game(arena, *path));
	FOR_EACH (one, all)
		FOR_EACH (other, all)
			if (one != other && one->game && text_equal(one->id, other->id))
				*one = (struct installed_game){
					one->path, one->id,
					.wrong = MESSAGE(arena, "script.clash.file",
							 ARG_TEXT("name", one->id))};
	return all;
}

struct facts installed_games_texts(struct arena *arena)
{
	struct strings paths = script_paths(arena);
	struct facts texts = {0};

	FOR_EACH (path, paths) {
		const char *id, *name = text_clean(arena, strrchr(*path, '/') + 1,
						   strlen(strrchr(*path, '/') + 1));
		bool is_folder = g_file_test(*path, G_FILE_TEST_IS_DIR);
		struct facts files;
		const struct message *wrong = script_files_read(arena, *path, &id, &files);

		if (wrong) {
			log_error("%s It is left out.", message_words(arena, wrong, NULL));
			continue;
		}
		FOR_EACH (file, files)
			facts_add(arena, &texts,
				  is_folder ? text_format(arena, "%s/%s", name, file->key) : name,
				  file->value);
	}
	return texts;
}

static void list(struct arena *arena, struct installed_games all)
{
	struct games games = {0};

	FOR_EACH (each, all)
		if (each->game)
			PUSH(arena, games, each->game);
	games_install(games);
}

static void list_quietly(void)
{
	struct arena *arena = arena_new();

	list(arena, installed_games_read(arena));
	arena_free(arena);
}

void installed_games_use(const char *service_folder)
{
	g_free(folder);
	folder = g_build_filename(service_folder, GAMES_FOLDER, NULL);
	games_install_when_needed(list_quietly);
}

void installed_games_use_only(const char *path)
{
	g_free(only_path);
	only_path = g_strdup(path);
	games_install_when_needed(list_quietly);
}

static void add_stamp(struct buffer *stamps, const char *path)
{
	struct stat file = {0};

	buffer_format(stamps, "%s %d", path, stat(path, &file));
	buffer_format(stamps, " %" PRIu64 " %" PRId64 " %" PRId64 ".%ld\n", (uint64_t)file.st_ino,
		      (int64_t)file.st_size, (int64_t)file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
}

/* It changes whenever a file does, and takes no reading of any. */
static const char *stamp_of_files(struct arena *arena)
{
	struct strings paths = script_paths(arena);
	struct buffer stamps = {arena};

	add_stamp(&stamps, only_path ? only_path : folder);
	FOR_EACH (path, paths) {
		struct strings within = paths_in(arena, *path);

		add_stamp(&stamps, *path);
		FOR_EACH (file, within)
			add_stamp(&stamps, *file);
	}
	return buffer_text(&stamps);
}

/* Gives each path with what has been said of it. */
static struct facts log_changes(struct arena *arena, struct installed_games all, struct facts said)
{
	struct facts now = {0};

	FOR_EACH (each, all) {
		const char *news = each->game ? game_edition(each->game)
					      : message_words(arena, each->wrong, NULL);

		facts_add(arena, &now, each->path, news);
		if (text_equal(facts_get(&said, each->path), news))
			continue;
		if (each->game)
			log_info("%s is installed, as edition %.*s", each->path, EDITION_DIGITS,
				 news);
		else
			log_error("%s is not installed: %s", each->path, news);
	}
	FOR_EACH (earlier, said)
		if (!facts_get(&now, earlier->key))
			log_info("%s is gone; its games play on", earlier->key);
	return now;
}

void installed_games_follow(void)
{
	static struct {
		struct arena *arena;
		const char *stamp;
		struct facts said;
	} latest;
	struct arena *arena = arena_new(), *spent = arena;

	/* Or else the first look might finish after this one, and undo it. */
	games_listed();

	const char *stamp = stamp_of_files(arena);

	if (!text_equal(stamp, latest.stamp)) {
		struct installed_games all = installed_games_read(arena);

		list(arena, all);
		latest.said = log_changes(arena, all, latest.said);
		latest.stamp = stamp;
		spent = latest.arena;
		latest.arena = arena;
	}
	if (spent)
		arena_free(spent);
}

const struct message *installed_game_unknown(struct arena *arena, const char *id)
{
	struct installed_games all = installed_games_read(arena);

	FOR_EACH (each, all)
		if (each->wrong && text_equal(each->id, id))
			return each->wrong;
	return game_unknown(arena, id);
}
