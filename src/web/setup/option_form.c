#include "web/setup/option_form.h"

#include <string.h>

#include "i18n/format.h"
#include "i18n/language.h"
#include "i18n/time_text.h"
#include "i18n/typed_time.h"
#include "table/play/game_options.h"

const char *option_field_name(struct arena *arena, const struct option_spec *spec)
{
	return text_format(arena, "option.%s", spec->name);
}

const char *option_text_field_name(struct arena *arena, const struct option_spec *spec)
{
	return text_format(arena, "document.%s", spec->name);
}

/* The message whose id is that of the option's help with this ending; NULL if there is none. */
static const char *wording(struct arena *arena, const struct option_spec *spec, const char *ending)
{
	const char *id = text_format(arena, "%s.%s", spec->help, ending);

	return catalogue_has(id) ? message_words(arena, MESSAGE(arena, id), NULL) : NULL;
}

const char *option_label(struct arena *arena, const struct option_spec *spec)
{
	const char *label = wording(arena, spec, "label");

	return label ? label : spec->name;
}

const char *option_word_label(struct arena *arena, const struct option_spec *spec, const char *word)
{
	const char *label = wording(arena, spec, *word ? word : "unset");

	if (label)
		return label;
	if (language_find(word))
		return language_find(word)->name;
	return *word ? word : NOTHING_PICKED;
}

const char *option_value_label(struct arena *arena, const struct option_spec *spec,
			       const char *value)
{
	int64_t seconds;

	if (spec->kind == OPTION_WORD || spec->kind == OPTION_DOCUMENT)
		return option_word_label(arena, spec, value);
	if (spec->kind != OPTION_DURATION || !duration_read(value, &seconds) || !seconds)
		return value;
	return message_words(arena,
			     MESSAGE(arena, "dashboard.duration",
				     ARG_LIST("parts", duration_parts(arena, seconds))),
			     NULL);
}

static json_t *put_field(struct arena *arena, json_t *values, const char *list,
			 const struct option_spec *spec, const char *value)
{
	json_t *field = put_item(values, list);

	put_text(field, "id", text_format(arena, "option-%s", spec->name));
	put_text(field, "name", option_field_name(arena, spec));
	put_text(field, "label", option_label(arena, spec));
	put_text(field, "value", value);
	return field;
}

json_t *option_choice_put(struct arena *arena, const json_t *draft, json_t *values,
			  const char *list, const struct option_spec *spec)
{
	json_t *field = put_field(arena, values, list, spec,
				  json_text_at(draft, option_field_name(arena, spec)));

	put_flag(field, "is_select", true);
	return field;
}

void option_text_put(struct arena *arena, const json_t *draft, json_t *values, const char *list,
		     const struct option_spec *spec)
{
	const char *name = option_text_field_name(arena, spec);
	json_t *field = put_item(values, list);

	put_text(field, "id", text_format(arena, "document-%s", spec->name));
	put_text(field, "name", name);
	put_text(field, "value", json_text_at(draft, name));
	put_words(arena, field, "label", MESSAGE(arena, "dashboard.new.document"));
	put_flag(field, "is_area", true);
	put_flag(field, "is_code", true);
	put_flag(field, "is_tall", true);
}

/* The words have labels that explain them, so there is no help. */
static void put_words_to_pick(struct arena *arena, json_t *field, const struct option_spec *spec,
			      const char *picked)
{
	struct strings words = text_words(arena, spec->words);

	put_flag(field, "is_select", true);
	if (!spec->fallback || text_equal(picked, ""))
		put_option(field, "", option_word_label(arena, spec, ""), picked ? picked : "");
	FOR_EACH (word, words)
		put_option(field, *word, option_word_label(arena, spec, *word), picked);
}

/* A script's number may have only a label. */
static const struct message *help_for(struct arena *arena, const struct option_spec *spec)
{
	const struct message *help = MESSAGE(arena, spec->help);

	if (spec->kind == OPTION_NUMBER &&
	    text_equal(message_words(arena, help, NULL), option_label(arena, spec)))
		return MESSAGE(arena, "option.takes-number", ARG_NUMBER("min", spec->min),
			       ARG_NUMBER("max", spec->max));
	return help;
}

void option_field_put(struct arena *arena, const json_t *draft, json_t *values, const char *list,
		      const struct option_spec *spec, const char *usual)
{
	const char *value = draft ? json_text_at(draft, option_field_name(arena, spec)) : usual;
	json_t *field = put_field(arena, values, list, spec, value);

	if (spec->kind == OPTION_DOCUMENT)
		option_text_put(arena, draft, values, list, spec);
	if (spec->kind == OPTION_WORD || spec->kind == OPTION_DOCUMENT) {
		put_words_to_pick(arena, field, spec, value);
		return;
	}
	put_words(arena, field, "help",
		  MESSAGE(arena, "dashboard.new.help", ARG_MESSAGE("help", help_for(arena, spec))));
	if (spec->kind == OPTION_SECRET_LINE) {
		put_flag(field, "is_area", true);
		put_flag(field, "is_code", true);
	} else {
		put_text(field, "type", spec->kind == OPTION_TIME_OF_DAY ? "time" : "text");
		put_flag(field, "is_number", spec->kind == OPTION_NUMBER && spec->min >= 0);
	}
}

static const char *value_given(struct arena *arena, const json_t *form,
			       const struct option_spec *spec)
{
	const char *value = json_text_at(form, option_field_name(arena, spec));
	const char *text = spec->kind == OPTION_DOCUMENT
				   ? json_text_at(form, option_text_field_name(arena, spec))
			   : spec->kind == OPTION_SECRET_LINE ? value
							      : NULL;

	/* This spelling keeps the line breaks. */
	if (text && *text_trim(arena, text))
		return option_spell_document(arena, text, strlen(text));
	return text_trim(arena, value ? value : "");
}

void option_fields_read(struct arena *arena, const json_t *form, const struct option_spec *specs,
			struct strings *words)
{
	for (const struct option_spec *spec = specs; spec->name; spec++) {
		const char *value = value_given(arena, form, spec);

		if (*value)
			PUSH(arena, *words, text_format(arena, "%s=%s", spec->name, value));
	}
}

/* The options that can still be changed, each with its value; "" for none, and for a secret one. */
struct open_option {
	const struct option_spec *spec;
	const char *value;
};

struct open_options {
	struct open_option *items;
	size_t count;
};

static struct open_options open_options(const struct table *table)
{
	const struct option_spec *tables[] = {table->game->options, table_options};
	struct facts own = options_public(table->arena, &table->setup.options);
	struct open_options open = {0};

	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		for (const struct option_spec *spec = tables[i]; spec->name; spec++) {
			const char *value = facts_get(i ? &table->settings : &own, spec->name);

			if (game_option_is_open(table, spec))
				PUSH(table->arena, open,
				     (struct open_option){spec, value ? value : ""});
		}
	}
	return open;
}

void option_changes_put(const struct exchange *exchange, json_t *form, const json_t *draft)
{
	struct open_options open = open_options(exchange->table);

	put_flag(form, "is_grid", true);
	FOR_EACH (option, open) {
		json_t *shown = put_item(form, "shown");
		const char *name = text_format(exchange->arena, "shown.%s", option->spec->name);

		option_field_put(exchange->arena, draft, form, "fields", option->spec,
				 option->value);
		put_text(shown, "name", name);
		put_text(shown, "value",
			 json_text_at(draft, name) ? json_text_at(draft, name) : option->value);
	}
}

const struct message *option_changes_read(const struct exchange *exchange, const char **command)
{
	struct arena *arena = exchange->arena;
	struct open_options open = open_options(exchange->table);
	struct buffer changes = {arena};

	FOR_EACH (option, open) {
		const char *name = option->spec->name,
			   *value = value_given(arena, exchange->form, option->spec);

		/* Against what the page showed, so that an old page undoes nobody's change. */
		if (text_equal(value,
			       exchange_field(exchange, text_format(arena, "shown.%s", name))))
			continue;
		if (strpbrk(value, ";\n") ||
		    (strchr(value, '=') && option->spec->kind != OPTION_DOCUMENT))
			return MESSAGE(arena, "dashboard.blank-split",
				       ARG_TEXT("label", option_label(arena, option->spec)));
		buffer_format(&changes, " %s=%s", name, *value ? value : "default");
	}
	*command = text_format(arena, "option%s", buffer_text(&changes));
	return changes.length ? NULL : MESSAGE(arena, "dashboard.no-change");
}
