#include "web/setup/draft.h"

#include "table/core/settings.h"
#include "web/setup/option_form.h"

struct setup_draft draft_new(struct arena *arena, const struct game *game, const char *zone)
{
	const struct option_spec *const tables[] = {game->options, table_options};
	json_t *fields = json_in(arena, json_object());

	for (size_t i = 0; i < COUNT_OF(tables); i++)
		for (const struct option_spec *spec = tables[i]; spec->name; spec++)
			if (spec->kind != OPTION_FIXED)
				put_text(fields, option_field_name(arena, spec),
					 spec->kind == OPTION_ZONE && zone ? zone : spec->fallback);
	put_text(fields, "source", SOURCE_SHIPPED);
	return (struct setup_draft){arena, game, fields};
}

const char *draft_field(const struct setup_draft *draft, const char *name)
{
	const char *value = json_text_at(draft->fields, name);

	return value ? value : "";
}

const struct option_spec *draft_cast_option(const struct setup_draft *draft)
{
	const struct game *game = draft->game;

	return game->builder ? options_find(game->options, game->builder->cast_option) : NULL;
}

const struct option_spec *draft_document_option(const struct setup_draft *draft)
{
	return draft->game->builder ? options_find_document(draft->game->options) : NULL;
}

/* Returns NULL, or the complaint if the chosen source is empty. */
static const struct message *keep_one_source(const struct setup_draft *draft, json_t *fields)
{
	struct arena *arena = draft->arena;
	const struct option_spec *document = draft_document_option(draft);
	const struct {
		const char *name, *field, *if_empty;
	} sources[] = {
		{SOURCE_SHIPPED, option_field_name(arena, document), "builder.no-setup"},
		{SOURCE_CAST, option_field_name(arena, draft_cast_option(draft)),
		 "builder.no-cast"},
		{SOURCE_FILE, option_text_field_name(arena, document), "builder.no-file"},
	};

	for (size_t i = 0; i < COUNT_OF(sources); i++) {
		if (!text_equal(sources[i].name, draft_field(draft, "source")))
			json_object_del(fields, sources[i].field);
		else if (!*text_trim(arena, draft_field(draft, sources[i].field)))
			return MESSAGE(arena, sources[i].if_empty);
	}
	return NULL;
}

const struct message *draft_options(const struct setup_draft *draft, struct strings *words)
{
	struct arena *arena = draft->arena;
	json_t *fields = json_in(arena, json_copy(draft->fields));
	const struct message *wrong = draft->game->builder && *draft_field(draft, "source")
					      ? keep_one_source(draft, fields)
					      : NULL;

	option_fields_read(arena, fields, draft->game->options, words);
	option_fields_read(arena, fields, table_options, words);
	return wrong;
}

const struct message *draft_reword(const struct setup_draft *draft, const struct message *wrong)
{
	if (!wrong || !text_equal(wrong->id, "option.wrong"))
		return wrong;

	const char *name = message_argument(wrong, "name")->text;
	const struct option_spec *own = options_find(draft->game->options, name);

	return MESSAGE(
		draft->arena, "builder.wrong-value",
		ARG_TEXT("label",
			 option_label(draft->arena, own ? own : options_find(table_options, name))),
		ARG_LIST("takes", message_argument(wrong, "takes")->list),
		*message_argument(wrong, "value"));
}
