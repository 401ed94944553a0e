/* A subcommand's arguments, and the table entry that describes a subcommand. */
#ifndef TURNPOST_CLI_ARGUMENTS_H
#define TURNPOST_CLI_ARGUMENTS_H

#include "model/facts.h"

#define EXIT_USAGE 2

/* A table of these ends at one with no name. */
struct flag {
	const char *name;  /* without the dashes */
	const char *value; /* its name in the help, or NULL if the flag takes none */
	const char *help;
};

struct arguments {
	struct arena *arena;
	struct facts flags;   /* in order, repeats kept; "" for a flag without a value */
	struct strings words; /* all that is not a flag */
	const char *address;  /* if the subcommand takes one */
};

struct service_dir;

struct subcommand {
	const char *name;
	const char *usage;   /* the words it takes */
	const char *summary; /* NULL keeps it out of the help */
	const struct flag *flags;
	size_t min_words, max_words;
	int (*run)(const struct arguments *arguments); /* returns the exit status */
	/* In place of `run`, for one that needs the service open. */
	int (*run_on_service)(const struct arguments *arguments, struct service_dir *service_dir);
	bool takes_address; /* as its first word, which is read into the arguments */
	void (*more_help)(struct arena *arena); /* optional */
};

/* Logs what is wrong. Every subcommand also takes --dir and --help. */
MUST_CHECK bool arguments_read(const struct subcommand *subcommand, char **argv,
			       struct arguments *arguments);

/* Returns NULL if the flag was not given. */
const char *arguments_flag(const struct arguments *arguments, const char *name);
/* Leaves the number as it is if the flag was not given. Logs what is wrong. */
MUST_CHECK bool arguments_number(const struct arguments *arguments, const char *name, int64_t min,
				 int64_t max, int64_t *number);
/* --dir, then $TURNPOST_DIR, then the XDG data folder. */
const char *arguments_service_dir(const struct arguments *arguments);

void subcommand_print_help(struct arena *arena, const struct subcommand *subcommand);

/* Logs the message as an error and returns EXIT_FAILURE. */
int fail_with(struct arena *arena, const struct message *message);

#endif
