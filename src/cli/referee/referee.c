#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/subcommands.h"
#include "referee/script.h"

/* Returns whether the answer, if there was one, was "ok". */
static bool answer_line(struct arena *arena, struct referee *referee, const char *name,
			size_t number, const char *line)
{
	struct answer answer = referee_answer(arena, referee, line);

	FOR_EACH (output, answer.output)
		printf("  %s\n", *output);
	if (answer.verdict == VERDICT_OK)
		puts("ok");
	else if (answer.verdict == VERDICT_REFUSED)
		printf("refused: %s\n", answer.reason);
	else if (answer.verdict == VERDICT_FAILED)
		printf("failed: %s:%zu: %s\n", name, number, answer.reason);
	fflush(stdout);
	return answer.verdict == VERDICT_OK || answer.verdict == VERDICT_NONE;
}

static bool answer_stream(struct referee *referee, const char *name, FILE *stream)
{
	char *bytes = NULL;
	size_t capacity = 0, number = 0;
	bool all_ok = true;

	for (ssize_t size; !ferror(stdout) && (size = getline(&bytes, &capacity, stream)) > 0;) {
		struct arena *arena = arena_new();
		/* Cleaning makes every kind of line end an LF, so there may be several lines. */
		struct strings lines = text_split(arena, text_clean(arena, bytes, size), '\n');

		lines.count -= !*lines.items[lines.count - 1];
		FOR_EACH (line, lines)
			all_ok &= answer_line(arena, referee, name, ++number, *line);
		arena_free(arena);
	}
	if (ferror(stream))
		log_error("cannot read %s: %m", name);
	free(bytes);
	return all_ok && !ferror(stream) && !ferror(stdout);
}

static bool answer_file(struct referee *referee, const char *path)
{
	if (text_equal(path, "-"))
		return answer_stream(referee, "stdin", stdin);

	FILE *stream = fopen(path, "re");

	if (!stream) {
		log_error("cannot read %s: %m", path);
		return false;
	}

	char *folder = g_path_get_dirname(path);

	referee->folder = folder;

	bool all_ok = answer_stream(referee, path, stream);

	referee->folder = NULL;
	g_free(folder);
	fclose(stream);
	return all_ok;
}

static int run(const struct arguments *arguments)
{
	struct referee referee = {0};
	bool all_ok = arguments->words.count || answer_file(&referee, "-");

	FOR_EACH (path, arguments->words)
		all_ok &= answer_file(&referee, *path);
	referee_close(&referee);
	return all_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void print_language(struct arena *arena)
{
	(void)arena;
	puts("\nIt reads the files, or standard input, and answers each line:\n\n"
	     "  game ID players=N [seed=N] [OPTION=VALUE...]\n"
	     "  set KEY = VALUE\n"
	     "  unset WORDS\n"
	     "  N: ORDER[; ORDER...]\n"
	     "  gm: ORDER[; ORDER...]\n"
	     "  bot N\n"
	     "  deadline\n"
	     "  facts VIEWER\n"
	     "  show VIEWER [CLICK...]\n"
	     "  moves N\n"
	     "  expect [VIEWER:] KEY = VALUE\n"
	     "  expect [VIEWER:] no WORDS\n"
	     "  refuse N: ORDER[; ORDER...]");
}

const struct subcommand referee_subcommand = {
	.name = "referee",
	.usage = "[FILE...]",
	.summary = "adjudicate a script of positions and orders, with no database",
	.max_words = SIZE_MAX,
	.run = run,
	.more_help = print_language,
};
