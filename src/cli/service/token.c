#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/subcommands.h"
#include "daemon/service_dir.h"
#include "store/people/api_tokens.h"
#include "store/people/people.h"
#include "table/play/commit.h"

static const char *add_token(struct transaction *transaction, const char *address)
{
	return api_token_add(transaction->db, person_enrol(transaction->db, address)->id, NULL);
}

static const char *revoke_tokens(struct transaction *transaction, const char *address)
{
	const struct person *person = person_find(transaction->db, address);

	/* A slip in the address must not pass for success. */
	if (!person) {
		db_fail(transaction->db, "nobody here has the address %s", address);
		return "";
	}
	return text_format(transaction->arena, "Tokens revoked: %" PRId64,
			   api_tokens_revoke_all(transaction->db, person->id));
}

static int run_token(const struct arguments *arguments, struct service_dir *service_dir)
{
	const char *address = arguments->address;
	struct transaction *transaction = transaction_begin(&service_dir->service);
	const char *line = arguments_flag(arguments, "revoke") ? revoke_tokens(transaction, address)
							       : add_token(transaction, address);
	bool done = transaction_commit(transaction);

	if (done)
		puts(line);
	transaction_end(transaction);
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
	.takes_address = true,
	.run_on_service = run_token,
};
