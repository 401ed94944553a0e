#include <stdio.h>
#include <stdlib.h>

#include "base/file_logged.h"
#include "base/log.h"
#include "cli/subcommands.h"
#include "mail/parse/incoming.h"

static const char *const kind_names[] = {
	[INCOMING_REPLY] = "reply",
	[INCOMING_REACTION] = "reaction",
	[INCOMING_BOUNCE] = "bounce",
	[INCOMING_AUTO] = "auto",
};

static int run(const struct arguments *arguments)
{
	const char *path = arguments->words.items[0];
	struct buffer contents = {arguments->arena};
	struct incoming incoming;

	if (!load_input(path, &contents))
		return EXIT_FAILURE;

	struct raw_mail raw = {buffer_text(&contents), contents.length};

	if (!incoming_read(arguments->arena, &raw, &(struct incoming_settings){0}, &incoming))
		return EXIT_FAILURE;
	if (incoming.broken) {
		log_error("%s is not a mail message, or is too malformed or complex to read", path);
		return EXIT_FAILURE;
	}
	puts(kind_names[incoming.kind]);

	const char *text = arguments_flag(arguments, "as-written") && incoming.verbatim.text
				   ? incoming.verbatim.text
				   : incoming.typed;

	if (*text)
		puts(text);
	return EXIT_SUCCESS;
}

static const struct flag flags[] = {
	{"as-written", NULL, "show the text as it would be taken for a sheet or a report"},
	{0},
};

const struct subcommand mail_text_subcommand = {
	.name = "mail-text",
	.usage = "FILE",
	.summary = "show whether a person wrote a message, and what they newly typed",
	.flags = flags,
	.min_words = 1,
	.max_words = 1,
	.run = run,
};
