#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/log.h"
#include "cli/referee/check_output.h"
#include "cli/subcommands.h"
#include "games/lua/scripts.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "model/script_files.h"

#define DESIGNER_ASSETS "src/games/lua/designer/"
#define ANNOTATIONS "turnpost" ANNOTATIONS_ENDING
#define TEMPLATE_TITLE "NEW GAME"
#define USUAL_SECONDS 20
#define MOST_GAMES 1000000
#define MOST_SECONDS 86400

static void say(struct arena *arena, const char *id, const char *path)
{
	puts(message_words(arena, MESSAGE(arena, id, ARG_TEXT("path", path)), NULL));
}

/* Fails with EEXIST rather than touch what is there. */
static bool create_file(const char *path, const char *text)
{
	FILE *file = fopen(path, "wxe");

	if (!file)
		return false;

	bool is_written = fputs(text, file) >= 0;

	if (fclose(file) == 0 && is_written)
		return true;

	int cause = errno;

	unlink(path);
	errno = cause;
	return false;
}

static const char *first_game(struct arena *arena, const char *id)
{
	const char *text = asset_find(DESIGNER_ASSETS "template.lua")->bytes;
	const char *mark = strstr(text, TEMPLATE_TITLE);
	char *title = g_strdelimit(text_copy(arena, id), "-", ' ');

	*title = g_ascii_toupper(*title);
	return text_format(arena, "%.*s%s%s", (int)(mark - text), text, title,
			   mark + strlen(TEMPLATE_TITLE));
}

static int write_new_game(struct arena *arena, const char *name)
{
	const char *slash = strrchr(name, '/');
	const char *folder = text_slice(arena, name, slash ? slash + 1 - name : 0);
	char *id = text_lower(
		arena, text_clean(arena, name + strlen(folder), strlen(name + strlen(folder))));
	const struct message *wrong = NULL;

	if (text_ends(id, ".lua"))
		id[strlen(id) - strlen(".lua")] = '\0';

	struct fact file = {text_format(arena, "%s.lua", id), first_game(arena, id)};
	const char *path = text_format(arena, "%s%s", folder, file.key);
	const char *annotations = text_format(arena, "%s" ANNOTATIONS, folder);

	if (game_find(id))
		return fail_with(arena, MESSAGE(arena, "checker.name-taken", ARG_TEXT("name", id)));
	if (!script_load(arena, script_text(arena, id, (struct facts){&file, 1}), &wrong))
		return fail_with(arena, wrong);
	if (!create_file(path, file.value)) {
		if (errno == EEXIST)
			return fail_with(arena,
					 MESSAGE(arena, "checker.exists", ARG_TEXT("path", path)));
		log_error("cannot write %s: %m", path);
		return EXIT_FAILURE;
	}
	say(arena, "checker.written", path);
	if (create_file(annotations, asset_find(DESIGNER_ASSETS ANNOTATIONS)->bytes)) {
		say(arena, "checker.annotations", annotations);
	} else if (errno != EEXIST) {
		log_error("cannot write %s: %m", annotations);
		return EXIT_FAILURE;
	}
	return EXIT_SUCCESS;
}

static int check_game(const struct arguments *arguments, const char *path)
{
	struct arena *arena = arguments->arena;
	struct check_plan plan = {.terms =
					  options_gather(arena, strings_from(arguments->words, 2))};
	const char *with_ending = text_format(arena, "%s.lua", path), *id;
	int64_t seconds = USUAL_SECONDS;
	struct check_report report;

	if (!arguments_number(arguments, "games", 1, MOST_GAMES, &plan.games) ||
	    !arguments_number(arguments, "seconds", 1, MOST_SECONDS, &seconds))
		return EXIT_USAGE;
	if (access(path, F_OK) != 0 && access(with_ending, F_OK) == 0)
		path = with_ending;

	const struct message *wrong = script_files_read(arena, path, &id, &plan.files);

	if (wrong || !(plan.game = script_load(arena, script_text(arena, id, plan.files), &wrong)))
		return fail_with(arena, wrong);
	plan.seconds = (double)seconds;
	plan.path = text_format(arena, "./%s%s", id,
				g_file_test(path, G_FILE_TEST_IS_DIR) ? "" : ".lua");
	if ((wrong = check_script(arena, &plan, &report)))
		return fail_with(arena, wrong);
	print_check_report(arena, &report, path);
	return findings_count(&report.check, WEIGHT_FAULT) ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run(const struct arguments *arguments)
{
	struct strings words = arguments->words;

	if (text_equal(words.items[0], "new") && words.count == 2)
		return write_new_game(arguments->arena, words.items[1]);
	if (text_equal(words.items[0], "check"))
		return check_game(arguments, words.items[1]);
	log_error("usage: turnpost game %s", game_subcommand.usage);
	return EXIT_USAGE;
}

static const struct flag flags[] = {
	{"games", "N", "how many games the check plays (default: 100)"},
	{"seconds", "N", "how much processor time the check may take (default: 20)"},
	{0},
};

static void print_more(struct arena *arena)
{
	(void)arena;
	puts("\n\"new\" writes NAME.lua, a small game to make your own. \"check\" plays a game's file or\n"
	     "folder in many ways, and explains each fault that it finds. The options that you give\n"
	     "are kept in every game; the others are varied.");
}

const struct subcommand game_subcommand = {
	.name = "game",
	.usage = "new NAME | check FILE [players=N] [seed=N] [OPTION=VALUE]...",
	.summary = "start writing a game in Lua, or check one for faults and leaks",
	.flags = flags,
	.min_words = 2,
	.max_words = SIZE_MAX,
	.run = run,
	.more_help = print_more,
};
