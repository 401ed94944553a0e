#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/daemon.h"
#include "cli/site.h"
#include "cli/subcommands.h"

static int serve(const struct arguments *arguments)
{
	struct home *home = home_open(arguments->arena, home_folder(arguments));

	if (!home)
		return EXIT_FAILURE;

	const char *address = config_text(&home->config, "web listen");
	int port = (int)config_number(&home->config, "web port");
	int listener = server_listen(address, port);

	if (listener < 0) {
		log_error("cannot listen on %s, port %d: %m; see [web] listen and port", address,
			  port);
		return EXIT_FAILURE;
	}

	const char *url = site_url(home, server_port(listener));
	struct daemon *daemon = daemon_new(home);
	struct server *server = daemon_start(daemon) ? site_start(home, NULL, listener) : NULL;

	if (server) {
		printf("Turnpost is ready at %s/\n", url);
		fflush(stdout);
		daemon_wait(daemon);
		server_stop(server);
	}
	daemon_stop(daemon);
	return server ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand serve_subcommand = {
	.name = "serve",
	.usage = "",
	.summary = "run the web, mail and the scheduler in the foreground, until SIGTERM",
	.run = serve,
};
