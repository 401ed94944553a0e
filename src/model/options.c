#include "model/options.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/assets.h"
#include "i18n/time_text.h"
#include "i18n/typed_time.h"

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

static bool is_spelt_out(const char *value)
{
	return text_starts(value, DOCUMENT_PREFIX);
}

static const char *asset_text(struct arena *arena, const char *folder, const char *name)
{
	const struct asset *asset = asset_find(text_format(arena, "%s/%s.txt", folder, name));

	return asset ? asset->bytes : NULL;
}

static const char *spelt_text(struct arena *arena, const char *value)
{
	return arena_adopt(arena, g_uri_unescape_string(value + strlen(DOCUMENT_PREFIX), NULL),
			   g_free);
}

const char *option_document(struct arena *arena, const struct option_spec *spec, const char *value)
{
	if (is_spelt_out(value))
		return spelt_text(arena, value);

	const char *name = text_lower(arena, value);

	return strings_contain(text_words(arena, spec->words), name)
		       ? asset_text(arena, spec->folder, name)
		       : NULL;
}

/* No option can be typed with this name, so nobody can pass their own text off as a shipped one. */
static const char *text_key(struct arena *arena, const struct option_spec *spec)
{
	return text_format(arena, "%s text", spec->name);
}

bool options_name_document(const struct option_spec *spec, const struct facts *options)
{
	const char *value = facts_get(options, spec->name);

	return value && !is_spelt_out(value);
}

const char *options_document(struct arena *arena, const struct option_spec *spec,
			     const struct facts *options)
{
	const char *value = facts_get(
		options, options_name_document(spec, options) ? text_key(arena, spec) : spec->name);

	return value ? option_document(arena, spec, value) : NULL;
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
		if (!is_spelt_out(option->value))
			PUSH(arena, public, *option);
	return public;
}

static const char *spell_document(struct arena *arena, const struct option_spec *spec,
				  const char *typed)
{
	const char *text = option_document(arena, spec, typed);

	if (!text || strlen(text) > (size_t)spec->max)
		return NULL;
	return is_spelt_out(typed) ? option_spell_document(arena, text, strlen(text))
				   : text_lower(arena, typed);
}

static const char *line_text(struct arena *arena, const char *value)
{
	const char *text = is_spelt_out(value) ? spelt_text(arena, value) : value;

	return text ? text_trim(arena, text) : NULL;
}

const char *options_secret_line(struct arena *arena, const struct facts *options, const char *name)
{
	const char *value = facts_get(options, name);

	return value ? line_text(arena, value) : NULL;
}

static const char *spell_line(struct arena *arena, const struct option_spec *spec,
			      const char *typed)
{
	const char *text = line_text(arena, typed);
	struct buffer bare = {arena};

	if (!text || strlen(text) > (size_t)spec->max)
		return NULL;
	for (const char *at = text_clean(arena, text, strlen(text)); *at; at = g_utf8_next_char(at))
		if (!g_utf8_strchr("\"“”„«»", -1, g_utf8_get_char(at)))
			buffer_add_bytes(&bare, at, g_utf8_next_char(at) - at);
	return option_spell_document(arena, buffer_text(&bare), bare.length);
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
		if (!time_of_day_read(lower, &minute))
			return NULL;
		return text_format(arena, "%02d:%02d", minute / 60, minute % 60);
	case OPTION_WEEKDAYS:
		return weekdays_read(arena, lower, &weekdays) ? lower : NULL;
	case OPTION_DOCUMENT:
		return spell_document(arena, spec, typed);
	case OPTION_SECRET_LINE:
		return spell_line(arena, spec, typed);
	case OPTION_FIXED:
		return text_equal(typed, spec->fallback) ? spec->fallback : NULL;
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
	case OPTION_SECRET_LINE:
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
	case OPTION_FIXED:
		break;
	}
	return MESSAGE(arena, "option.takes-zone");
}

static const struct message *refuse_value(struct arena *arena, const struct option_spec *spec,
					  const char *value)
{
	return MESSAGE(arena, "option.wrong", ARG_TEXT("name", spec->name),
		       ARG_TEXT("value", options_elide(arena, value)),
		       ARG_MESSAGE("takes", what_it_takes(arena, spec)));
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
			if (spec->kind == OPTION_FIXED)
				continue;
			PUSH(arena, known, spec->name);
			if (!text_equal(spec->name, name))
				continue;

			const char *value = spell_value(arena, spec, fact.value);

			if (!value)
				return refuse_value(arena, spec, fact.value);
			facts_add(arena, given, name, value);
			return spec->judge ? spec->judge(arena, option_document(arena, spec, value))
					   : NULL;
		}
	}
	return MESSAGE(arena, "option.unknown", ARG_TEXT("name", name),
		       ARG_TEXT("known", strings_join(arena, known, ", ")));
}

struct strings options_gather(struct arena *arena, struct strings words)
{
	struct strings options = {0};
	struct buffer open = {arena};

	FOR_EACH (word, words) {
		bool is_named_apart = word + 1 < words.items + words.count && *word[1] == '=';

		if (open.length && (is_named_apart || (**word != '=' && strchr(*word, '=')))) {
			PUSH(arena, options, buffer_text(&open));
			open = (struct buffer){arena};
		}
		buffer_format(&open, open.length ? " %s" : "%s", *word);
	}
	if (open.length)
		PUSH(arena, options, buffer_text(&open));
	return options;
}

const struct option_spec *options_find(const struct option_spec *table, const char *name)
{
	for (; table->name; table++)
		if (text_equal(table->name, name))
			return table;
	return NULL;
}

const struct message *options_judge_new(struct arena *arena, const struct option_spec *table,
					const struct facts *options)
{
	const struct option_spec *spec = options_find_document(table);
	const char *text = spec && spec->judge_new ? options_document(arena, spec, options) : NULL;

	return text ? spec->judge_new(arena, text) : NULL;
}

/* Adds a checked value, or else the fallback, and beside the name of a document its text of today.
 */
static void add_value(struct arena *arena, const struct option_spec *spec, const char *value,
		      struct facts *options)
{
	value = value ? value : spec->fallback;
	if (!value)
		return;
	facts_add(arena, options, spec->name, value);
	if (spec->kind == OPTION_DOCUMENT && !is_spelt_out(value)) {
		const char *text = option_document(arena, spec, value);

		facts_add(arena, options, text_key(arena, spec),
			  option_spell_document(arena, text, strlen(text)));
	}
}

static void copy_value(struct arena *arena, const struct option_spec *spec,
		       const struct facts *from, struct facts *options)
{
	const char *key = text_key(arena, spec), *text = facts_get(from, key);

	facts_add(arena, options, spec->name, facts_get(from, spec->name));
	if (text)
		facts_add(arena, options, key, text);
}

const struct message *options_read_over(struct arena *arena,
					const struct option_spec *const *tables,
					struct strings words, struct facts former,
					struct facts *options)
{
	struct facts given = {0};

	words = options_gather(arena, words);
	FOR_EACH (word, words) {
		const struct message *wrong = read_one(arena, tables, *word, &given);

		if (wrong)
			return wrong;
	}
	*options = (struct facts){0};
	for (; *tables; tables++) {
		for (const struct option_spec *spec = *tables; spec->name; spec++) {
			const char *value = facts_get(&given, spec->name);

			if (!value && spec->kind != OPTION_FIXED && facts_get(&former, spec->name))
				copy_value(arena, spec, &former, options);
			else
				add_value(arena, spec, value, options);
		}
	}
	return NULL;
}

const struct message *options_read(struct arena *arena, const struct option_spec *const *tables,
				   struct strings words, struct facts *options)
{
	return options_read_over(arena, tables, words, (struct facts){0}, options);
}

/* The name need not be one that we still ship. */
static bool recall_named_document(struct arena *arena, const struct option_spec *spec,
				  const struct facts *stored, struct facts *options)
{
	const char *name = facts_get(stored, spec->name), *key = text_key(arena, spec);
	const char *spelt = facts_get(stored, key), *text = NULL;

	/* Release 0.1.0 stored only the name. */
	if (!spelt)
		text = asset_text(arena, text_format(arena, "%s/0.1.0", spec->folder), name);
	else if (is_spelt_out(spelt))
		text = option_document(arena, spec, spelt);
	if (!text || strlen(text) > (size_t)spec->max)
		return false;
	facts_add(arena, options, spec->name, name);
	facts_add(arena, options, key, option_spell_document(arena, text, strlen(text)));
	return true;
}

static bool recall_value(struct arena *arena, const struct option_spec *spec,
			 const struct facts *stored, struct facts *options)
{
	const char *value = facts_get(stored, spec->name);
	/* Whether these can be read depends on the machine or the language, and their readers allow
	 * for it. */
	bool is_unchecked = spec->kind == OPTION_ZONE || spec->kind == OPTION_WEEKDAYS ||
			    spec->kind == OPTION_TIME_OF_DAY;

	if (spec->kind == OPTION_DOCUMENT && options_name_document(spec, stored))
		return recall_named_document(arena, spec, stored, options);
	if (value && !is_unchecked && !(value = spell_value(arena, spec, value)))
		return false;
	add_value(arena, spec, value, options);
	return true;
}

const struct message *options_recall(struct arena *arena, const struct option_spec *table,
				     const struct facts *stored, struct facts *options)
{
	struct strings known = {0};

	*options = (struct facts){0};
	for (const struct option_spec *spec = table; spec->name; spec++) {
		PUSH(arena, known, spec->name);
		if (!recall_value(arena, spec, stored, options))
			return refuse_value(arena, spec, facts_get(stored, spec->name));
	}
	FOR_EACH (fact, *stored)
		if (!facts_get(options, fact->key))
			return MESSAGE(arena, "option.unknown", ARG_TEXT("name", fact->key),
				       ARG_TEXT("known", strings_join(arena, known, ", ")));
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
