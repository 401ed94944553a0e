#include "table/attachments.h"

#include <string.h>

#include "table/dialect.h"
#include "table/reading.h"

static const char *option_word(struct arena *arena, const struct option_spec *spec,
			       const struct fact *file)
{
	return text_format(arena, "%s=%s", spec->name,
			   option_spell_document(arena, file->value, strlen(file->value)));
}

/* Returns the command as it is to be read. */
static const char *with_document(struct arena *arena, const struct command *command,
				 struct facts files)
{
	const struct game *game = game_find(command->words.items[0]);
	const struct option_spec *spec = game ? options_find_document(game->options) : NULL;
	struct strings words = text_words(arena, command->typed);
	struct fact given;

	if (!spec)
		return command->typed;
	for (size_t i = 0; i < command->typed_words.count; i++) {
		if (!fact_read(arena, text_lower(arena, command_word(arena, command, i)), &given) ||
		    !text_equal(given.key, spec->name))
			continue;
		FOR_EACH (file, files)
			if (text_equal(text_lower(arena, file->key), given.value))
				words.items[i + 1] = option_word(arena, spec, file);
		return strings_join(arena, words, " ");
	}
	return text_format(arena, "%s %s", command->typed, option_word(arena, spec, files.items));
}

static const char *enclose(struct visit *visit, const char *typed, struct facts files)
{
	struct arena *arena = visit->arena;
	struct reading reading;

	if (reading_make(arena, &(struct lexicon){0}, WHO_OUTSIDER, &visit->service->limits, typed,
			 &reading))
		return typed;
	FOR_EACH (command, reading.commands) {
		const char *at = strstr(typed, command->typed);

		if (at && text_equal(command->spec->name, "new"))
			return text_format(arena, "%.*s%s%s", (int)(at - typed), typed,
					   with_document(arena, command, files),
					   at + strlen(command->typed));
	}
	return typed;
}

const char *attachments_enclose(struct visit *visit, const char *typed, struct facts files)
{
	if (!files.count || !typed)
		return typed;

	const struct language *previous = language_use(dialect_guess(visit->arena, typed, "new"));
	const char *enclosed = enclose(visit, typed, files);

	language_use(previous);
	return enclosed;
}
