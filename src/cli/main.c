#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/address.h"
#include "base/log.h"
#include "cli/subcommands.h"
#include "daemon/installed_games.h"
#include "daemon/service_dir.h"

const struct subcommand *const subcommands[] = {
	&demo_subcommand,
	&init_subcommand,
	&serve_subcommand,
	&doctor_subcommand,
	&new_subcommand,
	&gm_subcommand,
	&collect_subcommand,
	&deliver_subcommand,
	&games_subcommand,
	&edition_subcommand,
	&forget_subcommand,
	&login_subcommand,
	&token_subcommand,
	&routes_subcommand,
	&ingest_subcommand,
	&mail_parse_subcommand,
	&mail_text_subcommand,
	&engine_confine_subcommand,
	&game_subcommand,
	&referee_subcommand,
	&simulate_subcommand,
	&draw_subcommand,
	&keygen_subcommand,
	&sign_subcommand,
	&export_subcommand,
	&file_subcommand,
	&verify_subcommand,
	&backup_subcommand,
	&restore_subcommand,
	&manual_subcommand,
	NULL,
};

static void print_overview(FILE *out)
{
	fputs("usage: turnpost COMMAND [--dir DIR] [ARGUMENT]...\n\n", out);
	for (const struct subcommand *const *each = subcommands; *each; each++)
		if ((*each)->summary)
			fprintf(out, "  %-10s %s\n", (*each)->name, (*each)->summary);
	fputs("\n\"turnpost COMMAND --help\" says more.\n", out);
}

static int run_on_service(const struct subcommand *subcommand, struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	const char *typed = subcommand->takes_address ? arguments->words.items[0] : NULL;

	if (typed && !(arguments->address = address_read(arena, typed)))
		return fail_with(arena,
				 MESSAGE(arena, "address.malformed", ARG_TEXT("address", typed)));

	struct service_dir *service_dir = service_dir_open(arena, arguments_service_dir(arguments));

	return service_dir ? subcommand->run_on_service(arguments, service_dir) : EXIT_FAILURE;
}

static int run(const struct subcommand *subcommand, char **argv)
{
	struct arguments arguments = {arena_new()};
	int status = EXIT_SUCCESS;
	bool is_understood = arguments_read(subcommand, argv, &arguments);

	/* Those with no summary are the confined processes, which read nothing of the service's. */
	if (is_understood && subcommand->summary)
		installed_games_use(arguments_service_dir(&arguments));
	if (!is_understood)
		status = EXIT_USAGE;
	else if (arguments_flag(&arguments, "help"))
		subcommand_print_help(arguments.arena, subcommand);
	else if (subcommand->run_on_service)
		status = run_on_service(subcommand, &arguments);
	else
		status = subcommand->run(&arguments);
	arena_free(arguments.arena);
	if (fflush(stdout) != 0 && status == EXIT_SUCCESS) {
		log_error("cannot write the output: %m");
		status = EXIT_FAILURE;
	}
	return status;
}

int main(int argc, char **argv)
{
	if (sodium_init() < 0) {
		log_error("libsodium could not start");
		return EXIT_FAILURE;
	}
	signal(SIGPIPE, SIG_IGN);

	if (argc < 2) {
		print_overview(stderr);
		return EXIT_USAGE;
	}
	if (text_equal(argv[1], "--help") || text_equal(argv[1], "help")) {
		print_overview(stdout);
		return EXIT_SUCCESS;
	}
	if (text_equal(argv[1], "--version")) {
		puts("turnpost " PACKAGE_VERSION);
		return EXIT_SUCCESS;
	}
	for (const struct subcommand *const *each = subcommands; *each; each++)
		if (text_equal((*each)->name, argv[1]))
			return run(*each, argv + 2);
	log_error("there is no command \"%s\"; see \"turnpost --help\"", argv[1]);
	return EXIT_USAGE;
}
