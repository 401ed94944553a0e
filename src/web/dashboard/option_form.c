#include "web/dashboard/option_form.h"

#include <string.h>

static const char *field_name(struct arena *arena, const struct option_spec *spec)
{
	return text_format(arena, "option.%s", spec->name);
}

static void put_words_to_pick(struct arena *arena, json_t *field, const struct option_spec *spec,
			      const char *picked)
{
	struct strings words = text_words(arena, spec->words);

	if (!spec->fallback)
		PUSH(arena, words, "");
	FOR_EACH (word, words)
		put_option(field, *word, **word ? *word : NOTHING_PICKED, picked ? picked : "");
}

static const char *text_field_name(struct arena *arena, const struct option_spec *spec)
{
	return text_format(arena, "document.%s", spec->name);
}

/* A document is picked from the shipped ones, or else typed. */
static void put_text_area(const struct exchange *exchange, json_t *field,
			  const struct option_spec *spec)
{
	struct arena *arena = exchange->arena;
	const char *name = text_field_name(arena, spec);

	put_text(field, "id", text_format(arena, "document-%s", spec->name));
	put_text(field, "name", name);
	put_text(field, "value", json_text_at(exchange->form, name));
	put_words(arena, field, "label",
		  MESSAGE(arena, "dashboard.new.document", ARG_TEXT("name", spec->name)));
	put_flag(field, "is_area", true);
	put_flag(field, "is_code", true);
	put_flag(field, "is_tall", true);
}

void option_field_put(const struct exchange *exchange, json_t *values, const char *list,
		      const struct option_spec *spec, const char *usual)
{
	struct arena *arena = exchange->arena;
	const char *name = field_name(arena, spec);
	const char *value = exchange->form ? json_text_at(exchange->form, name) : usual;
	json_t *field = put_item(values, list);

	put_text(field, "id", text_format(arena, "option-%s", spec->name));
	put_text(field, "name", name);
	put_text(field, "label", spec->name);
	put_text(field, "value", value);
	put_words(arena, field, "help",
		  MESSAGE(arena, "dashboard.new.help",
			  ARG_MESSAGE("help", MESSAGE(arena, spec->help))));
	if (spec->kind == OPTION_DOCUMENT)
		put_text_area(exchange, put_item(values, list), spec);
	if (spec->kind == OPTION_WORD || spec->kind == OPTION_DOCUMENT) {
		put_flag(field, "is_select", true);
		put_words_to_pick(arena, field, spec, value);
	} else {
		put_text(field, "type", spec->kind == OPTION_TIME_OF_DAY ? "time" : "text");
		put_flag(field, "is_number", spec->kind == OPTION_NUMBER && spec->min >= 0);
	}
}

void option_fields_read(const struct exchange *exchange, const struct option_spec *specs,
			struct strings *words)
{
	struct arena *arena = exchange->arena;

	for (const struct option_spec *spec = specs; spec->name; spec++) {
		const char *value = exchange_field(exchange, field_name(arena, spec));
		const char *text = exchange_field(exchange, text_field_name(arena, spec));

		if (spec->kind == OPTION_DOCUMENT && *text_trim(arena, text))
			value = option_spell_document(arena, text, strlen(text));
		if (*text_trim(arena, value))
			PUSH(arena, *words, text_format(arena, "%s=%s", spec->name, value));
	}
}
