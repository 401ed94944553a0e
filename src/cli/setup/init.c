#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/setup/doctor.h"
#include "cli/setup/mailbox.h"
#include "cli/subcommands.h"
#include "daemon/machine_checks.h"

static const struct flag flags[] = {
	{"address", "ADDR", "the service's mailbox"},
	{"port", "N", "the web server's port"},
	{"database", "URL", "a PostgreSQL database, in place of a private cluster"},
	{"smtp", "URL", "the server to send through, in place of the Maildir"},
	{"imap", "URL", "a mailbox to poll"},
	{"mailbox", "ADDR", "send and read mail through this ordinary mail account"},
	{"token-command", "COMMAND",
	 "with --mailbox: prints an OAuth token, in place of a password"},
	{"wait", "DURATION", "with --mailbox: as for \"turnpost doctor\""},
	{"no-doctor", NULL, "contact no mail server"},
	{0},
};

static const struct fact keys_of_flags[] = {
	{"address", "mail address"}, {"port", "web port"}, {"database", "database url"},
	{"smtp", "smtp url"},        {"imap", "imap url"},
};

static int init(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	const char *folder = arguments_service_dir(arguments);
	struct facts settings = {0};
	bool has_mailbox = arguments_flag(arguments, "mailbox");
	bool may_connect = !arguments_flag(arguments, "no-doctor");

	for (size_t i = 0; i < COUNT_OF(keys_of_flags); i++) {
		const char *value = arguments_flag(arguments, keys_of_flags[i].key);

		if (value)
			facts_add(arena, &settings, keys_of_flags[i].value, value);
	}
	if ((has_mailbox && !mailbox_add_settings(arguments, &settings)) ||
	    !service_dir_create(arena, folder, &settings))
		return EXIT_FAILURE;

	struct service_dir *service_dir = service_dir_open(arena, folder);

	if (!service_dir || !mailbox_adopt(service_dir, may_connect))
		return EXIT_FAILURE;
	if (has_mailbox && may_connect &&
	    doctor_examine(arguments, service_dir, true) != EXIT_SUCCESS) {
		log_error(
			"the mailbox does not work yet: mend %s and run \"turnpost doctor\", or repeat "
			"this command",
			service_dir->config.path);
		return EXIT_FAILURE;
	}

	/* The examination has said this already. */
	const char *trouble =
		has_mailbox && may_connect ? NULL : machine_autoremove_trouble(service_dir);

	if (trouble)
		printf("Note: %s.\n", trouble);
	printf("The service %s is set up, and %s is its configuration.\n"
	       "Start it with \"turnpost serve\", and create a game with \"turnpost new\".\n",
	       service_dir->service.address, service_dir->config.path);
	return EXIT_SUCCESS;
}

const struct subcommand init_subcommand = {
	.name = "init",
	.usage =
		"[--address ADDR | --mailbox ADDR] [--port N] [--database URL] [--smtp URL] [--imap URL]",
	.summary = "write the configuration and keys, and create the schema; safe to repeat",
	.flags = flags,
	.run = init,
};
