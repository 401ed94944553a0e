/* The hidden subcommand that incoming_read runs as its child. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "cli/subcommands.h"
#include "games/api/game.h"
#include "games/registry.h"
#include "i18n/po_file.h"
#include "mail/parse/process/fork_server.h"
#include "mail/parse/process/protocol.h"

static void add_translations(struct arena *arena, struct strings *words, const char *game,
			     const char *english)
{
	for (const struct language *language = languages; language->code; language++) {
		struct translated_words translated_words =
			translated_words_of(language, text_format(arena, "%s.word", game));

		FOR_EACH (translated_word, translated_words)
			if (text_equal(translated_word->english, english))
				PUSH(arena, *words, translated_word->folded);
	}
}

static struct strings all_order_words(struct arena *arena)
{
	struct strings words = {0};

	for (const struct game *const *game = games_listed(); *game; game++) {
		for (const struct order_word *each = (*game)->views->order_words; each->word;
		     each++) {
			PUSH(arena, words, each->word);
			add_translations(arena, &words, (*game)->id, each->word);
		}
	}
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
