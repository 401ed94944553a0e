#include "web/routes.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/subcommands.h"

static int list_routes(const struct arguments *arguments)
{
	(void)arguments;
	for (const struct route *route = routes; route->method; route++)
		printf("%s %s %s\n", route->method, route->path,
		       route->presence == UNDER_DEMO    ? "demo"
		       : route->access == ACCESS_STATIC ? "static"
							: "visit");
	return EXIT_SUCCESS;
}

/* For the test that tries every route, and so not in the help. */
const struct subcommand routes_subcommand = {
	.name = "routes",
	.usage = "",
	.run = list_routes,
};
