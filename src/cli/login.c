#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/site.h"
#include "cli/subcommands.h"
#include "store/people.h"
#include "store/sign_ins.h"
#include "web/sign_in.h"

/* Returns the link's id, or 0 on failure. */
static int64_t add_link(const struct service *service, const char *address)
{
	struct visit *visit = visit_begin(service);
	struct sign_in sign_in = {person_enrol(visit->db, address)->id};
	int64_t id = sign_in_add(visit->db, &sign_in, SIGN_IN_SECONDS);
	bool added = visit_commit(visit);

	visit_end(visit);
	return added ? id : 0;
}

static int print_link(const struct arguments *arguments)
{
	const char *address = arguments_address(arguments);
	const struct home *home =
		address ? home_open(arguments->arena, home_folder(arguments)) : NULL;

	if (!home)
		return EXIT_FAILURE;

	int port = (int)config_number(&home->config, "web port");

	if (!port && !home->service.public_url) {
		log_error(
			"[web] port is 0, so set TURNPOST_WEB_PORT to the port that serve printed");
		return EXIT_FAILURE;
	}

	struct key_claim claim = {KEY_SIGN_IN, add_link(&home->service, address)};

	if (!claim.id)
		return EXIT_FAILURE;
	printf("%s/sign-in/%s\n", site_url(home, port),
	       key_write(arguments->arena, &home->service.secret, claim));
	return EXIT_SUCCESS;
}

const struct subcommand login_subcommand = {
	.name = "login",
	.usage = "ADDR",
	.summary = "print a link that signs this address in on the web, once and within an hour",
	.min_words = 1,
	.max_words = 1,
	.run = print_link,
};
