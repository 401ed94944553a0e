/* The hidden subcommand by which the build makes the manual pages from the program's own tables. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/subcommands.h"
#include "daemon/config.h"
#include "render/template.h"

static json_t *roff(struct arena *arena, const char *text)
{
	text = strings_join(arena, text_split(arena, text ? text : "", '\\'), "\\e");
	return json_text(strings_join(arena, text_split(arena, text, '-'), "\\-"));
}

static json_t *describe_commands(struct arena *arena)
{
	json_t *commands = json_array();

	for (const struct subcommand *const *each = subcommands; *each; each++) {
		if (!(*each)->summary)
			continue;

		json_t *flags = json_array();

		for (const struct flag *flag = (*each)->flags; flag && flag->name; flag++)
			json_array_append_new(flags, json_pack("{s:o, s:o, s:o}", "name",
							       roff(arena, flag->name), "value",
							       roff(arena, flag->value), "help",
							       roff(arena, flag->help)));
		json_array_append_new(commands,
				      json_pack("{s:o, s:o, s:o, s:o}", "name",
						roff(arena, (*each)->name), "usage",
						roff(arena, (*each)->usage), "summary",
						roff(arena, (*each)->summary), "flags", flags));
	}
	return commands;
}

static json_t *describe_keys(struct arena *arena)
{
	json_t *keys = json_array();
	const char *section = NULL;

	for (const struct config_key *key = config_keys; key->name; key++) {
		struct strings words = text_words(arena, key->name);
		const char *heading = text_equal(section, words.items[0]) ? "" : words.items[0];

		section = words.items[0];
		json_array_append_new(keys, json_pack("{s:s, s:s, s:o, s:o}", "heading", heading,
						      "name", words.items[1], "fallback",
						      roff(arena, key->fallback), "help",
						      roff(arena, key->help)));
	}
	return keys;
}

static int print_page(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	json_t *values =
		json_in(arena, json_pack("{s:s, s:s, s:o, s:o}", "version", PACKAGE_VERSION, "date",
					 arguments->words.items[1], "commands",
					 describe_commands(arena), "keys", describe_keys(arena)));
	const char *page = template_fill(
		arena, text_format(arena, "man/%s.txt", arguments->words.items[0]), values);

	return page && fputs(page, stdout) >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand manual_subcommand = {
	.name = "manual",
	.usage = "turnpost.1|turnpost.conf.5 DATE",
	.min_words = 2,
	.max_words = 2,
	.run = print_page,
};
