#include <stdio.h>
#include <stdlib.h>

#include "cli/daemon.h"
#include "cli/subcommands.h"

static int serve(const struct arguments *arguments)
{
	struct home *home = home_open(arguments->arena, home_folder(arguments));

	if (!home)
		return EXIT_FAILURE;

	struct daemon *daemon = daemon_new(home);
	bool started = daemon_start(daemon);

	if (started) {
		puts("Turnpost is ready");
		fflush(stdout);
		daemon_wait(daemon);
	}
	daemon_stop(daemon);
	return started ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand serve_subcommand = {
	.name = "serve",
	.usage = "",
	.summary = "run the web, mail and the scheduler in the foreground, until SIGTERM",
	.run = serve,
};
