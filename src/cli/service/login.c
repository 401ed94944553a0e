#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/subcommands.h"
#include "daemon/site.h"
#include "store/people/people.h"
#include "store/people/sign_ins.h"
#include "table/play/commit.h"
#include "web/account/links.h"

/* Returns the link's id, or 0 on failure. */
static int64_t add_link(const struct service *service, const char *address)
{
	struct transaction *transaction = transaction_begin(service);
	struct sign_in sign_in = {person_enrol(transaction->db, address)->id};
	int64_t id = sign_in_add(transaction->db, &sign_in, SIGN_IN_SECONDS);
	bool added = transaction_commit(transaction);

	transaction_end(transaction);
	return added ? id : 0;
}

static int print_link(const struct arguments *arguments, struct service_dir *service_dir)
{
	int port = (int)config_number(&service_dir->config, "web port");

	if (!port && !service_dir->service.public_url) {
		log_error(
			"[web] port is 0, so set TURNPOST_WEB_PORT to the port that serve printed");
		return EXIT_FAILURE;
	}

	struct key_claim claim = {KEY_SIGN_IN, add_link(&service_dir->service, arguments->address)};

	if (!claim.id)
		return EXIT_FAILURE;
	printf("%s/sign-in/%s\n", site_url(service_dir, port),
	       key_write(arguments->arena, &service_dir->service.secret, claim));
	return EXIT_SUCCESS;
}

const struct subcommand login_subcommand = {
	.name = "login",
	.usage = "ADDR",
	.summary = "print a link that signs this address in on the web, once and within an hour",
	.min_words = 1,
	.max_words = 1,
	.takes_address = true,
	.run_on_service = print_link,
};
