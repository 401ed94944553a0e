#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/home.h"
#include "cli/subcommands.h"
#include "store/api_tokens.h"
#include "store/people.h"

static const char *add_token(struct visit *visit, const char *address)
{
	return api_token_add(visit->db, person_enrol(visit->db, address)->id);
}

static const char *revoke_tokens(struct visit *visit, const char *address)
{
	const struct person *person = person_find(visit->db, address);

	/* A slip in the address must not pass for success. */
	if (!person) {
		db_fail(visit->db, "nobody here has the address %s", address);
		return "";
	}
	return text_format(visit->arena, "Tokens revoked: %" PRId64,
			   api_tokens_revoke_all(visit->db, person->id));
}

static int run_token(const struct arguments *arguments)
{
	const char *address = arguments_address(arguments);
	const struct home *home =
		address ? home_open(arguments->arena, home_folder(arguments)) : NULL;

	if (!home)
		return EXIT_FAILURE;

	struct visit *visit = visit_begin(&home->service);
	const char *line = arguments_flag(arguments, "revoke") ? revoke_tokens(visit, address)
							       : add_token(visit, address);
	bool done = visit_commit(visit);

	if (done)
		puts(line);
	visit_end(visit);
	return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct flag flags[] = {
	{"revoke", NULL, "end all of this address's tokens instead"},
	{0},
};

const struct subcommand token_subcommand = {
	.name = "token",
	.usage = "ADDR [--revoke]",
	.summary = "print a new token with which a program plays for this address through the API",
	.flags = flags,
	.min_words = 1,
	.max_words = 1,
	.run = run_token,
};
