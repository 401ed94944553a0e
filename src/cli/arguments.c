#include "cli/arguments.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "i18n/format.h"

static const struct flag common_flags[] = {
	{"dir", "DIR", "the service's folder (else $TURNPOST_DIR, or ~/.local/share/turnpost)"},
	{"help", NULL, "print this help"},
	{0},
};

static const struct flag *find_in(const struct flag *flags, const char *name)
{
	for (; flags && flags->name; flags++)
		if (text_equal(flags->name, name))
			return flags;
	return NULL;
}

/* Returns how many of argv's words the flag took, or 0 after logging what is wrong. */
static size_t read_flag(const struct subcommand *subcommand, char **argv,
			struct arguments *arguments)
{
	const char *equals = strchrnul(*argv, '=');
	const char *name = text_slice(arguments->arena, *argv + 2, equals - *argv - 2);
	const struct flag *flag = find_in(subcommand->flags, name);

	if (!flag && !(flag = find_in(common_flags, name))) {
		log_error("%s has no flag --%s; see \"turnpost %s --help\"", subcommand->name, name,
			  subcommand->name);
		return 0;
	}
	if (flag->value ? !*equals && !argv[1] : *equals != '\0') {
		log_error("--%s takes %s", name, flag->value ? flag->value : "no value");
		return 0;
	}
	facts_add(arguments->arena, &arguments->flags, flag->name,
		  !flag->value ? ""
		  : *equals    ? equals + 1
			       : argv[1]);
	return flag->value && !*equals ? 2 : 1;
}

bool arguments_read(const struct subcommand *subcommand, char **argv, struct arguments *arguments)
{
	bool flags_ended = false;

	for (size_t taken; *argv; argv += taken) {
		taken = 1;
		if (flags_ended || !text_starts(*argv, "--"))
			PUSH(arguments->arena, arguments->words, *argv);
		else if (text_equal(*argv, "--"))
			flags_ended = true;
		else if (!(taken = read_flag(subcommand, argv, arguments)))
			return false;
	}
	if (arguments_flag(arguments, "help") || (arguments->words.count >= subcommand->min_words &&
						  arguments->words.count <= subcommand->max_words))
		return true;
	log_error("usage: turnpost %s %s", subcommand->name, subcommand->usage);
	return false;
}

const char *arguments_flag(const struct arguments *arguments, const char *name)
{
	return facts_get(&arguments->flags, name);
}

bool arguments_number(const struct arguments *arguments, const char *name, int64_t min, int64_t max,
		      int64_t *number)
{
	const char *typed = arguments_flag(arguments, name);

	if (!typed || text_number(typed, min, max, number))
		return true;
	log_error("--%s takes a number from %" PRId64 " to %" PRId64, name, min, max);
	return false;
}

static void print_flags(struct arena *arena, const struct flag *flags, const struct flag *printed)
{
	for (; flags && flags->name; flags++)
		if (!find_in(printed, flags->name))
			printf("  --%-21s %s\n",
			       text_format(arena, "%s %s", flags->name,
					   flags->value ? flags->value : ""),
			       flags->help);
}

void subcommand_print_help(struct arena *arena, const struct subcommand *subcommand)
{
	printf("usage: turnpost %s %s\n\n", subcommand->name, subcommand->usage);
	if (subcommand->summary)
		printf("%s\n\n", subcommand->summary);
	print_flags(arena, subcommand->flags, NULL);
	print_flags(arena, common_flags, subcommand->flags);
	if (subcommand->more_help)
		subcommand->more_help(arena);
}

int fail_with(struct arena *arena, const struct message *message)
{
	log_error("%s", message_words(arena, message, NULL));
	return EXIT_FAILURE;
}

const char *arguments_service_dir(const struct arguments *arguments)
{
	const char *folder = arguments_flag(arguments, "dir");

	if (!folder)
		folder = getenv("TURNPOST_DIR");
	if (folder && *folder)
		return folder;
	return text_format(arguments->arena, "%s/turnpost", g_get_user_data_dir());
}
