#include "mail/in/attachments.h"

#include <string.h>

#include "files/charset.h"
#include "games/registry.h"
#include "table/commands/commands.h"
#include "table/parse/message.h"
#include "table/parse/translate.h"

#define MOST_DOCUMENTS 4
/* More than any option takes, so one that was cut here is refused. */
#define LONGEST_DOCUMENT 131072

static const char *option_word(struct arena *arena, const struct option_spec *spec,
			       const struct fact *file)
{
	return text_format(arena, "%s=%s", spec->name,
			   option_spell_document(arena, file->value, strlen(file->value)));
}

static const struct option_spec *document_named(const char *name)
{
	for (const struct game *const *game = games_listed(); *game; game++) {
		const struct option_spec *spec = options_find_document((*game)->options);

		if (spec && text_equal(spec->name, name))
			return spec;
	}
	return NULL;
}

/* Returns the command as it is to be read. Its options start at word `first`. */
static const char *with_document(struct arena *arena, const struct command *command, size_t first,
				 const struct option_spec *implied, struct facts files)
{
	struct strings words = text_words(arena, command->typed), typed = {0};
	struct fact given;

	for (size_t i = first; i < command->typed_words.count; i++)
		PUSH(arena, typed, command_word(arena, command, i));

	struct strings options = options_gather(arena, typed);

	FOR_EACH (option, options) {
		const struct option_spec *spec =
			fact_read(arena, text_lower(arena, *option), &given)
				? document_named(given.key)
				: NULL;

		implied = spec ? NULL : implied;
		FOR_EACH (file, files)
			if (spec && text_equal(text_lower(arena, file->key), given.value))
				*option = option_word(arena, spec, file);
	}
	if (implied)
		PUSH(arena, options, option_word(arena, implied, files.items));
	words.count = first + 1;
	return text_format(arena, "%s %s", strings_join(arena, words, " "),
			   strings_join(arena, options, " "));
}

static const char *enclose(struct transaction *transaction, const char *typed, struct facts files)
{
	struct arena *arena = transaction->arena;
	struct parsed_message parsed;

	if (message_parse(arena, &all_commands, &(struct vocabulary){0}, WHO_MASTER,
			  &transaction->service->limits, typed, &parsed))
		return typed;
	FOR_EACH (command, parsed.commands) {
		const char *at = strstr(typed, command->typed);
		bool is_new = text_equal(command->spec->name, "new");
		const struct game *game = is_new ? game_find(command->words.items[0]) : NULL;

		if (at && (is_new || text_equal(command->spec->name, "option")))
			typed = text_format(
				arena, "%.*s%s%s", (int)(at - typed), typed,
				with_document(arena, command, is_new ? 2 : 0,
					      game ? options_find_document(game->options) : NULL,
					      files),
				at + strlen(command->typed));
	}
	return typed;
}

/* Unlike attachment_text, this keeps a text in the wrong charset, so that a refusal can show it. */
static const char *document_in(struct arena *arena, struct attachment file)
{
	bool is_cut = file.size > LONGEST_DOCUMENT;

	file.size = is_cut ? LONGEST_DOCUMENT : file.size;
	if (memchr(file.bytes, '\0', file.size))
		return attachment_text(arena, &file);

	const char *text = charset_decode(arena, file.bytes, file.size, file.charset);

	/* A character that our cut has split is not the sender's fault. */
	return is_cut && text_ends(text, UNDECODED)
		       ? text_slice(arena, text, strlen(text) - strlen(UNDECODED))
		       : text;
}

struct enclosed attachments_enclose(struct transaction *transaction, const char *typed,
				    struct attachments files)
{
	struct arena *arena = transaction->arena;
	struct facts texts = {0};

	FOR_EACH (file, files) {
		const char *text = texts.count < MOST_DOCUMENTS ? document_in(arena, *file) : NULL;

		if (text)
			facts_add(arena, &texts, file->name, text);
	}
	if (!texts.count || !typed)
		return (struct enclosed){typed, .rest = files};

	const struct language *previous =
		language_use(language_guess(transaction->arena, typed, "new option"));
	struct enclosed enclosed = {enclose(transaction, typed, texts)};

	language_use(previous);
	FOR_EACH (file, files) {
		const char *text =
			text_equal(enclosed.typed, typed) ? NULL : facts_get(&texts, file->name);

		if (text &&
		    strstr(enclosed.typed, option_spell_document(arena, text, strlen(text))))
			PUSH(arena, enclosed.documents, text);
		else
			PUSH(arena, enclosed.rest, *file);
	}
	return enclosed;
}

void attachments_tell_withheld(struct arena *arena, const struct incoming *incoming,
			       struct messages *notes)
{
	static const char *const ids[WITHHOLDING_COUNT] = {
		[WITHHELD_AS_OURS] = "attached.withheld.ours",
		[WITHHELD_AS_MAIL] = "attached.withheld.mail",
		[WITHHELD_AS_ASIDE] = "attached.withheld.aside",
		[WITHHELD_AS_EMBEDDED] = "attached.withheld.embedded",
		[WITHHELD_AS_TOO_MANY] = "attached.withheld.too-many",
	};

	for (enum withholding why = 0; why < WITHHOLDING_COUNT; why++) {
		struct strings names = {0};

		FOR_EACH (part, incoming->withheld)
			if (part->why == why)
				PUSH(arena, names, part->name);
		if (names.count)
			PUSH_MESSAGE(arena, *notes, ids[why],
				     ARG_TEXT("names", strings_join(arena, names, ", ")),
				     ARG_NUMBER("max", MOST_ATTACHMENTS));
	}
}
