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
#include "table/core/editions.h"

static struct strings all_order_words(struct arena *arena)
{
	struct strings words = {0};

	for (const struct game *const *game = games_listed(); *game; game++)
		game_add_order_openings(arena, *game, &words);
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
