/* The hidden subcommand that incoming_read runs as its child. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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
	order_words_sort(words);
	return words;
}

static int run(const struct arguments *arguments)
{
	struct stat input;

	if (fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
		log_error(PARSER_SUBCOMMAND " is for Turnpost's own use; try mail-text");
		return EXIT_FAILURE;
	}
	return fork_server_run(arguments->arena, all_order_words(arguments->arena));
}

const struct subcommand mail_parse_subcommand = {
	.name = PARSER_SUBCOMMAND,
	.usage = "",
	.run = run,
};
