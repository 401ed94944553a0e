#include "table/parse/command.h"

#include <string.h>

#include "base/address.h"
#include "table/parse/typed.h"

const struct command_spec *command_find(const struct command_table *table, const char *name,
					unsigned who)
{
	for (size_t i = 0; table->groups[i]; i++)
		for (const struct command_spec *spec = table->groups[i]; spec->name; spec++)
			if ((spec->who & who) && text_equal(spec->name, name))
				return spec;
	return NULL;
}

const struct command_spec *command_claiming(struct arena *arena, const struct command_table *table,
					    const char *typed, unsigned who)
{
	for (size_t i = 0; table->groups[i]; i++)
		for (const struct command_spec *spec = table->groups[i]; spec->name; spec++)
			if (spec->claims && (spec->who & who) && spec->claims(arena, typed))
				return spec;
	return NULL;
}

struct messages commands_help(struct arena *arena, const struct command_table *table, unsigned who,
			      struct strings off)
{
	struct messages lines = {0};

	for (size_t i = 0; table->groups[i]; i++)
		for (const struct command_spec *spec = table->groups[i]; spec->name; spec++)
			if ((spec->who & who) && !strings_contain(off, spec->setting) &&
			    !strings_contain(off, spec->name))
				PUSH_MESSAGE(arena, lines, "help.line",
					     ARG_ORDERS("usage", spec->usage),
					     ARG_MESSAGE("purpose", MESSAGE(arena, spec->help)));
	return lines;
}

const struct message *command_misused(struct arena *arena, const struct command *command)
{
	return typed_refusal(
		arena, command->typed,
		MESSAGE(arena, "refusal.usage", ARG_ORDERS("usage", command->spec->usage)));
}

bool is_word_and_one_more(struct strings words)
{
	return words.count == 2;
}

static const char *without_final_stop(struct arena *arena, const char *text)
{
	size_t length = strlen(text);

	while (length && strchr(".,!", text[length - 1]))
		length--;
	return text_slice(arena, text, length);
}

const char *command_word(struct arena *arena, const struct command *command, size_t index)
{
	return without_final_stop(
		arena, index < command->typed_words.count ? command->typed_words.items[index] : "");
}

struct strings command_options(struct arena *arena, const struct command *command, size_t first,
			       const struct option_spec *specs)
{
	const struct option_spec *spec = NULL;
	struct strings words = {0};

	for (size_t i = first; i < command->typed_words.count; i++) {
		const char *typed = command->typed_words.items[i];
		const char *name = *typed == '=' && i ? command->typed_words.items[i - 1] : typed;

		if (specs && strchr(typed, '='))
			spec = options_find(
				specs,
				text_lower(arena, text_slice(arena, name, strcspn(name, "="))));
		PUSH(arena, words,
		     spec && spec->kind == OPTION_SECRET_LINE && i + 1 < command->typed_words.count
			     ? typed
			     : command_word(arena, command, i));
	}
	return words;
}

const char *command_rest(struct arena *arena, const struct command *command, size_t index)
{
	return without_final_stop(
		arena, strings_join(arena, strings_from(command->typed_words, index), " "));
}

const struct message *command_address(struct arena *arena, const struct command *command,
				      size_t index, const char **address)
{
	const char *word = command_word(arena, command, index);
	/* Outlook writes an address as a@b<mailto:a@b>. */
	const char *link = strstr(word, "<mailto:");

	*address = address_read(arena, link ? text_slice(arena, word, link - word) : word);
	if (*address)
		return NULL;
	return MESSAGE(arena, "address.malformed", ARG_TEXT("address", typed_quote(arena, word)));
}
