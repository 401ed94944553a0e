#include "web/dashboard/option_form.h"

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
	FOR_EACH (word, words) {
		json_t *option = put_item(field, "options");

		put_text(option, "value", *word);
		put_text(option, "label", **word ? *word : "…");
		put_flag(option, "selected", text_equal(*word, picked ? picked : ""));
	}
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
	if (spec->kind == OPTION_WORD) {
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

		if (*text_trim(arena, value))
			PUSH(arena, *words, text_format(arena, "%s=%s", spec->name, value));
	}
}
