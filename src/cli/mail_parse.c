/* The hidden subcommand that incoming_read runs as its child. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "base/phrasebook.h"
#include "cli/subcommands.h"
#include "games/game.h"
#include "mail/in/parse/child.h"
#include "mail/in/parse/parse.h"

static void add_translations(struct arena *arena, struct strings *words, const char *game,
			     const char *english)
{
	for (const struct language *language = languages; language->code; language++) {
		struct glosses glosses = glosses_of(language, text_format(arena, "%s.word", game));

		FOR_EACH (gloss, glosses)
			if (text_equal(gloss->english, english))
				PUSH(arena, *words, gloss->folded);
	}
}

static struct strings all_order_words(struct arena *arena)
{
	struct strings words = {0};

	for (const struct game *const *game = games; *game; game++) {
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
	struct arena *arena = arguments->arena;
	struct buffer input = {arena};
	struct parse_request request;

	if (!file_read_descriptor(STDIN_FILENO, SIZE_MAX, &input, NULL) ||
	    !request_read(arena, buffer_text(&input), input.length, &request) ||
	    !child_set_limits()) {
		log_error(PARSER_SUBCOMMAND " is for Turnpost's own use; try mail-text");
		return EXIT_FAILURE;
	}
	fputs(PARSER_READY, stdout);
	fflush(stdout);

	struct incoming incoming = parse_mail(arena, all_order_words(arena), &request);

	puts(answer_write(arena, &incoming));
	return EXIT_SUCCESS;
}

const struct subcommand mail_parse_subcommand = {
	.name = PARSER_SUBCOMMAND,
	.usage = "",
	.run = run,
};
