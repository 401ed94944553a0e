#include <stdio.h>
#include <stdlib.h>

#include "cli/proof/player_key.h"
#include "cli/subcommands.h"
#include "i18n/format.h"

static const struct flag flags[] = {PLAYER_KEY_FLAG, {0}};

static int keygen(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	const char *path = player_key_path(arguments);
	struct signing_key key;

	if (!player_key_create(arena, path) || !player_key_read(arena, path, &key))
		return EXIT_FAILURE;
	puts(message_words(arena,
			   MESSAGE(arena, "keygen.done", ARG_TEXT("path", path),
				   ARG_TEXT("key", signing_key_public(arena, &key))),
			   NULL));
	return EXIT_SUCCESS;
}

const struct subcommand keygen_subcommand = {
	.name = "keygen",
	.usage = "[--key FILE]",
	.summary = "make a player's key if there is none, and print the line that pins it",
	.flags = flags,
	.run = keygen,
};
