#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/files.h"
#include "cli/subcommands.h"
#include "mail/in/incoming.h"

static const char *const kind_names[] = {
	[INCOMING_REPLY] = "reply",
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
	if (*incoming.typed)
		puts(incoming.typed);
	return EXIT_SUCCESS;
}

const struct subcommand mail_text_subcommand = {
	.name = "mail-text",
	.usage = "FILE",
	.summary = "show whether a person wrote a message, and what they newly typed",
	.min_words = 1,
	.max_words = 1,
	.run = run,
};
