#include "table/commands.h"

#include <string.h>

#include "base/address.h"
#include "table/reading.h"

static const struct command_spec *const groups[] = {master_commands, clock_commands,
						    player_commands, talk_commands,
						    pin_commands,    personal_commands};

const struct command_spec *command_find(const char *name, unsigned who)
{
	for (size_t i = 0; i < COUNT_OF(groups); i++)
		for (const struct command_spec *spec = groups[i]; spec->name; spec++)
			if ((spec->who & who) && text_equal(spec->name, name))
				return spec;
	return NULL;
}

struct messages commands_help(struct arena *arena, unsigned who)
{
	struct messages lines = {0};

	for (size_t i = 0; i < COUNT_OF(groups); i++)
		for (const struct command_spec *spec = groups[i]; spec->name; spec++)
			if (spec->who & who)
				PUSH(arena, lines,
				     MESSAGE(arena, "help.line", ARG_ORDERS("usage", spec->usage),
					     ARG_MESSAGE("purpose", MESSAGE(arena, spec->help))));
	return lines;
}

const struct message *command_misused(struct arena *arena, const struct command *command)
{
	return reading_refusal(
		arena, command->typed,
		MESSAGE(arena, "refusal.usage", ARG_ORDERS("usage", command->spec->usage)));
}

const char *command_word(struct arena *arena, const struct command *command, size_t index)
{
	const char *word =
		index < command->typed_words.count ? command->typed_words.items[index] : "";
	size_t length = strlen(word);

	while (length && strchr(".,!", word[length - 1]))
		length--;
	return text_slice(arena, word, length);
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
	return MESSAGE(arena, "address.malformed", ARG_TEXT("address", reading_quote(arena, word)));
}

const struct message *call_read_seat(const struct call *call, const char *word, seat_t *seat)
{
	struct arena *arena = call->arena;
	struct lexicon lexicon = table_lexicon(call->table, NULL);

	*seat = lexicon_seat(arena, &lexicon, word);
	if (*seat)
		return NULL;
	return MESSAGE(arena, "refusal.no-seat", ARG_TEXT("word", reading_quote(arena, word)),
		       ARG_TEXT("nicks", strings_join(arena, lexicon.nicks, ", ")));
}

unsigned member_who(const struct member *member)
{
	static const unsigned by_role[] = {[ROLE_PLAYER] = WHO_PLAYER,
					   [ROLE_MASTER] = WHO_MASTER,
					   [ROLE_WATCHER] = WHO_WATCHER};

	return member ? by_role[member->role] : WHO_OUTSIDER;
}

const struct message *call_say(struct call *call, const struct message *message)
{
	PUSH(call->arena, call->answer->paragraphs, message);
	return NULL;
}
