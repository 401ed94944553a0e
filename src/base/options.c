#include "base/options.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/assets.h"
#include "base/calendar.h"
#include "base/clock.h"

#define DOCUMENT_PREFIX "data:,"

const char *option_spell_document(struct arena *arena, const char *bytes, size_t size)
{
	/* Notepad's "Unicode". */
	if (size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2))) {
		gsize converted_size;
		char *converted = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL,
					    &converted_size, NULL);

		bytes = converted ? arena_adopt(arena, converted, g_free) : bytes;
		size = converted ? converted_size : size;
	}

	const char *text = text_clean(arena, bytes, size);
	char *escaped = arena_adopt(arena, g_uri_escape_string(text, "[]", false), g_free);

	/* A word that ended in a full stop would lose it in a command. */
	return text_format(arena, DOCUMENT_PREFIX "%s%s", escaped,
			   text_ends(text, "\n") ? "" : "%0A");
}

bool option_is_shipped(struct arena *arena, const struct option_spec *spec, const char *value)
{
	return strings_contain(text_words(arena, spec->words), text_lower(arena, value));
}

const char *option_document(struct arena *arena, const struct option_spec *spec, const char *value)
{
	if (text_starts(value, DOCUMENT_PREFIX))
		return arena_adopt(arena,
				   g_uri_unescape_string(value + strlen(DOCUMENT_PREFIX), NULL),
				   g_free);
	if (!option_is_shipped(arena, spec, value))
		return NULL;
	return asset_find(text_format(arena, "%s/%s.txt", spec->folder, text_lower(arena, value)))
		->bytes;
}

const struct option_spec *options_find_document(const struct option_spec *table)
{
	for (; table->name; table++)
		if (table->kind == OPTION_DOCUMENT)
			return table;
	return NULL;
}

const char *options_elide(struct arena *arena, const char *text)
{
	struct buffer kept = {arena};

	for (const char *at; (at = strstr(text, DOCUMENT_PREFIX)); text = at + strcspn(at, " ;\n"))
		buffer_format(&kept, "%.*s…", (int)(at - text), text);
	buffer_add(&kept, text);
	return buffer_text(&kept);
}

struct facts options_public(struct arena *arena, const struct facts *options)
{
	struct facts public = {0};

	FOR_EACH (option, *options)
		if (!text_starts(option->value, DOCUMENT_PREFIX))
			PUSH(arena, public, *option);
	return public;
}

static const char *spell_document(struct arena *arena, const struct option_spec *spec,
				  const char *typed)
{
	const char *text = option_document(arena, spec, typed);

	if (!text || strlen(text) > (size_t)spec->max)
		return NULL;
	return text_starts(typed, DOCUMENT_PREFIX)
		       ? option_spell_document(arena, text, strlen(text))
		       : text_lower(arena, typed);
}

/* Returns the value in its one spelling, or NULL if the option does not take it. */
static const char *spell_value(struct arena *arena, const struct option_spec *spec,
			       const char *typed)
{
	const char *lower = text_lower(arena, typed);
	int64_t number;
	int minute;
	unsigned weekdays;

	switch (spec->kind) {
	case OPTION_NUMBER:
		if (!text_number(lower, spec->min, spec->max, &number))
			return NULL;
		return text_format(arena, "%" PRId64, number);
	case OPTION_DURATION:
		if (!duration_read(lower, &number) || number < spec->min || number > spec->max)
			return NULL;
		return duration_write(arena, number);
	case OPTION_WORD:
		return strings_contain(text_words(arena, spec->words), lower) ? lower : NULL;
	case OPTION_TEXT:
		return strlen(lower) <= (size_t)spec->max ? lower : NULL;
	case OPTION_TIME_OF_DAY:
		return time_of_day_read(lower, &minute) ? lower : NULL;
	case OPTION_WEEKDAYS:
		return weekdays_read(arena, lower, &weekdays) ? lower : NULL;
	case OPTION_DOCUMENT:
		return spell_document(arena, spec, typed);
	case OPTION_ZONE:
		break;
	}
	return zone_find(arena, typed);
}

static const struct message *what_it_takes(struct arena *arena, const struct option_spec *spec)
{
	switch (spec->kind) {
	case OPTION_NUMBER:
		return MESSAGE(arena, "option.takes-number", ARG_NUMBER("min", spec->min),
			       ARG_NUMBER("max", spec->max));
	case OPTION_DURATION:
		return MESSAGE(arena, "option.takes-duration",
			       ARG_TEXT("min", duration_write(arena, spec->min)),
			       ARG_TEXT("max", duration_write(arena, spec->max)));
	case OPTION_WORD:
		return MESSAGE(arena, "option.takes-word",
			       ARG_TEXT("words",
					strings_join(arena, text_words(arena, spec->words), ", ")));
	case OPTION_TEXT:
		return MESSAGE(arena, "option.takes-text", ARG_NUMBER("n", spec->max));
	case OPTION_TIME_OF_DAY:
		return MESSAGE(arena, "option.takes-time");
	case OPTION_WEEKDAYS:
		return MESSAGE(arena, "option.takes-weekdays");
	case OPTION_DOCUMENT:
		return MESSAGE(arena, "option.takes-document", ARG_NUMBER("max", spec->max),
			       ARG_TEXT("words",
					strings_join(arena, text_words(arena, spec->words), ", ")));
	case OPTION_ZONE:
		break;
	}
	return MESSAGE(arena, "option.takes-zone");
}

static const struct message *read_one(struct arena *arena, const struct option_spec *const *tables,
				      const char *word, struct facts *given)
{
	struct strings known = {0};
	struct fact fact;

	if (!fact_read(arena, word, &fact))
		return MESSAGE(arena, "option.malformed", ARG_TEXT("word", word));

	const char *name = text_lower(arena, fact.key);

	if (facts_get(given, name))
		return MESSAGE(arena, "option.repeated", ARG_TEXT("name", name));
	for (; *tables; tables++) {
		for (const struct option_spec *spec = *tables; spec->name; spec++) {
			PUSH(arena, known, spec->name);
			if (!text_equal(spec->name, name))
				continue;

			const char *value = spell_value(arena, spec, fact.value);

			if (!value)
				return MESSAGE(arena, "option.wrong", ARG_TEXT("name", name),
					       ARG_TEXT("value", options_elide(arena, fact.value)),
					       ARG_MESSAGE("takes", what_it_takes(arena, spec)));
			facts_add(arena, given, name, value);
			return spec->judge ? spec->judge(arena, option_document(arena, spec, value))
					   : NULL;
		}
	}
	return MESSAGE(arena, "option.unknown", ARG_TEXT("name", name),
		       ARG_TEXT("known", strings_join(arena, known, ", ")));
}

const struct message *options_read(struct arena *arena, const struct option_spec *const *tables,
				   struct strings words, struct facts *options)
{
	struct facts given = {0};

	FOR_EACH (word, words) {
		const struct message *wrong = read_one(arena, tables, *word, &given);

		if (wrong)
			return wrong;
	}
	*options = (struct facts){0};
	for (; *tables; tables++) {
		for (const struct option_spec *spec = *tables; spec->name; spec++) {
			const char *value = facts_get(&given, spec->name);

			if (value || spec->fallback)
				facts_add(arena, options, spec->name,
					  value ? value : spec->fallback);
		}
	}
	return NULL;
}

int64_t option_number(const struct facts *options, const char *name, int64_t unset)
{
	int64_t number;

	return text_number(facts_get(options, name), INT64_MIN, INT64_MAX, &number) ? number
										    : unset;
}

int64_t option_seconds(const struct facts *options, const char *name)
{
	int64_t seconds;

	return duration_read(facts_get(options, name), &seconds) ? seconds : 0;
}

bool option_is(const struct facts *options, const char *name, const char *word)
{
	return text_equal(facts_get(options, name), word);
}
