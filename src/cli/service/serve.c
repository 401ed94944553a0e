#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/subcommands.h"
#include "daemon/daemon.h"
#include "daemon/site.h"

static int serve(const struct arguments *arguments, struct service_dir *service_dir)
{
	(void)arguments;
	const char *address = config_text(&service_dir->config, "web listen");
	int port = (int)config_number(&service_dir->config, "web port");
	int listener = server_listen(address, port);

	if (listener < 0) {
		log_error("cannot listen on %s, port %d: %m; see [web] listen and port", address,
			  port);
		return EXIT_FAILURE;
	}

	const char *url = site_url(service_dir, server_port(listener));
	struct daemon *daemon = daemon_new(service_dir);
	struct server *server =
		daemon_start(daemon) ? site_start(service_dir, NULL, listener) : NULL;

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
	.run_on_service = serve,
};
