#include "web/setup/source_form.h"

#include "games/api/outline.h"
#include "i18n/format.h"
#include "web/setup/edits.h"
#include "web/setup/option_form.h"

static const char *shipped_label(const struct setup_draft *draft, const char *name)
{
	struct arena *arena = draft->arena;
	const struct game *game = draft->game;
	const struct option_spec *document = draft_document_option(draft);
	const struct option_spec *const tables[] = {game->options, NULL};
	const char *word = text_format(arena, "%s=%s", document->name, name);
	const char *label = option_word_label(arena, document, name);
	struct game_setup setup = {.rules_version = game->rules_version};

	if (options_read(arena, tables, (struct strings){&word, 1}, &setup.options))
		return label;
	return message_words(
		arena,
		MESSAGE(arena, "builder.shipped-label", ARG_TEXT("label", label),
			ARG_MESSAGE("sizes",
				    sizes_words(arena, game_outline(arena, game, &setup).sizes))),
		NULL);
}

static void put_sources(const struct setup_draft *draft, json_t *values)
{
	struct arena *arena = draft->arena;
	const struct option_spec *document = draft_document_option(draft);
	const char *source = draft_field(draft, "source");
	struct strings names = text_words(arena, document->words);
	json_t *shipped = option_choice_put(arena, draft->fields, values, "shipped", document);

	put_flag(values, "from_cast", text_equal(source, SOURCE_CAST));
	put_flag(values, "from_file", text_equal(source, SOURCE_FILE));
	put_flag(values, "from_shipped",
		 !text_equal(source, SOURCE_CAST) && !text_equal(source, SOURCE_FILE));
	FOR_EACH (name, names)
		put_option(shipped, *name, shipped_label(draft, *name),
			   json_text_at(shipped, "value"));
	option_text_put(arena, draft->fields, values, "file", document);
	option_field_put(arena, draft->fields, values, "line", draft_cast_option(draft), NULL);
}

static void put_parts(struct arena *arena, json_t *list, struct cast_parts parts,
		      const char *picked)
{
	FOR_EACH (part, parts)
		put_option(list, part->words, message_words(arena, part->label, NULL), picked);
}

static void put_groups(struct arena *arena, json_t *values, const char *list,
		       const struct palette *palette, const char *picked)
{
	FOR_EACH (group, palette->groups) {
		json_t *item = put_item(values, list);

		put_words(arena, item, "title", group->title);
		put_parts(arena, item, group->roles, picked);
	}
}

static void put_palette(const struct setup_draft *draft, json_t *values)
{
	struct arena *arena = draft->arena;
	const struct game_builder *builder = draft->game->builder;
	struct palette palette = builder->palette(arena);
	const char *side = draft_field(draft, "side"), *role = draft_field(draft, "role");
	struct messages about = builder->explain(
		arena, side, *role ? role : palette.groups.items->roles.items->words);
	json_t *modifiers = put_item(values, "extensions");

	put_parts(arena, put_item(values, "sides"), palette.sides, side);
	put_groups(arena, values, "roles", &palette, role);
	FOR_EACH (sentence, about)
		put_words(arena, put_item(values, "role_about"), "text", *sentence);
	put_words(arena, modifiers, "title", MESSAGE(arena, "builder.modifiers"));
	put_parts(arena, modifiers, palette.modifiers, NULL);
	put_groups(arena, values, "extensions", &palette, NULL);
}

static void put_row(struct arena *arena, json_t *item, size_t index, const struct cast_row *row)
{
	put_text(item, "id", text_format(arena, "row-%zu", index));
	put_words(arena, item, "label", row->label);
	put_count(item, "count", row->count);
	put_words(arena, item, "share", row->share);
	put_words(arena, item, "fault", row->fault);
	put_flag(item, "fills", row->fills);
	put_flag(item, "is_unread", row->is_unread);
	put_flag(item, "has_several", row->count > 1);
	put_text(item, "more", edit_of_row(arena, CAST_MORE, index, row, 0));
	put_text(item, "fewer", edit_of_row(arena, CAST_FEWER, index, row, 0));
	put_text(item, "fill", edit_of_row(arena, CAST_FILL, index, row, 0));
	put_text(item, "extend", edit_of_row(arena, CAST_EXTEND, index, row, 0));
	put_text(item, "extension_field", edit_extension_field(arena, index));
	for (size_t i = 0; i < row->extras.count; i++) {
		json_t *extra = put_item(item, "extras");

		put_words(arena, extra, "extra", row->extras.items[i].label);
		put_text(extra, "drop", edit_of_row(arena, CAST_DROP, index, row, i));
	}
}

void source_form_put(const struct setup_draft *draft, json_t *values)
{
	struct arena *arena = draft->arena;
	const char *cast = draft_cast(draft);
	struct cast_rows rows = draft->game->builder->rows(arena, cast ? cast : "");

	put_flag(values, "has_builder", true);
	put_sources(draft, values);
	put_palette(draft, values);
	for (size_t i = 0; i < rows.count; i++)
		put_row(arena, put_item(values, "cast"), i, &rows.items[i]);
	put_text(values, "undo_source", draft_field(draft, "undo.source"));
	put_text(values, "undo_text", draft_field(draft, "undo.text"));
}
