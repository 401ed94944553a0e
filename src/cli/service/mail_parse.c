/* The hidden subcommand that incoming_read runs as its child. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "cli/subcommands.h"
#include "games/api/game.h"
#include "games/registry.h"
#include "mail/parse/process/fork_server.h"
#include "mail/parse/process/protocol.h"
#include "mail/parse/reply/commands.h"
#include "table/core/editions.h"

static void add_forms(struct arena *arena, const struct order_forms *forms, struct strings *words)
{
	FOR_EACH (word, forms->words)
		PUSH(arena, *words, text_format(arena, SIGN_OF_ANY_WORD "%s", *word));
	FOR_EACH (phrase, forms->phrases)
		if (phrase->is_verb)
			PUSH(arena, *words, text_format(arena, SIGN_OF_VERB "%s", phrase->text));
}

static struct strings all_order_words(struct arena *arena)
{
	struct strings words = {0};

	for (const struct game *const *game = games_listed(); *game; game++) {
		game_add_order_openings(arena, *game, &words);
		if ((*game)->views->forms)
			add_forms(arena, (*game)->views->forms, &words);
	}
	return words;
}

static bool write_order_words(struct arena *arena, int file)
{
	const char *text = strings_join(arena, all_order_words(arena), "\n");

	return write_whole(file, text, strlen(text));
}

/* A child loads the games, since the megabytes that scripts take would slow every later fork. */
static bool fetch_order_words(struct arena *arena, struct strings *words)
{
	int file = memfd_create("words", MFD_CLOEXEC), status;
	struct buffer text = {arena};

	if (file < 0)
		return false;

	pid_t child = fork();

	if (child == 0)
		_exit(write_order_words(arena, file) ? EXIT_SUCCESS : EXIT_FAILURE);

	bool is_read = child > 0 && waitpid(child, &status, 0) == child && status == 0 &&
		       lseek(file, 0, SEEK_SET) == 0 &&
		       file_read_descriptor(file, SIZE_MAX, &text, NULL);

	close(file);
	*words = text_split(arena, buffer_text(&text), '\n');
	order_words_sort(*words);
	return is_read;
}

static int run(const struct arguments *arguments)
{
	struct strings words;
	struct stat input;

	if (fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
		log_error(PARSER_SUBCOMMAND " is for Turnpost's own use; try mail-text");
		return EXIT_FAILURE;
	}
	return fetch_order_words(arguments->arena, &words)
		       ? fork_server_run(arguments->arena, words)
		       : PARSER_STOPPED;
}

const struct subcommand mail_parse_subcommand = {
	.name = PARSER_SUBCOMMAND,
	.usage = "",
	.run = run,
};
