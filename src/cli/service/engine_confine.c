/* The hidden subcommand that program_run starts, and that becomes the engine. */
#include "cli/subcommands.h"
#include "engine/confinement.h"

static int run(const struct arguments *arguments)
{
	return confinement_main(arguments->arena, arguments->words);
}

const struct subcommand engine_confine_subcommand = {
	.name = CONFINING_SUBCOMMAND,
	.usage = "",
	.max_words = SIZE_MAX,
	.run = run,
};
