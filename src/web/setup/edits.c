#include "web/setup/edits.h"

#include "web/setup/option_form.h"

static const char *const verbs[] = {
	[CAST_ADD] = "add",   [CAST_MORE] = "more",     [CAST_FEWER] = "fewer",
	[CAST_FILL] = "fill", [CAST_EXTEND] = "extend", [CAST_DROP] = "drop",
};

const char *draft_cast(const struct setup_draft *draft)
{
	struct arena *arena = draft->arena;
	const struct option_spec only[] = {*draft_cast_option(draft), {0}};
	const struct option_spec *const tables[] = {only, NULL};
	struct strings words = {0};
	struct facts options;

	option_fields_read(arena, draft->fields, only, &words);
	if (options_read(arena, tables, words, &options))
		return NULL;
	return words.count ? options_secret_line(arena, &options, only->name) : "";
}

const char *edit_of_row(struct arena *arena, enum cast_verb verb, size_t index,
			const struct cast_row *row, size_t extra)
{
	return text_format(arena, "%s %zu %zu %s", verbs[verb], index, extra,
			   stamp_of(arena, row->name));
}

const char *edit_from_cast(struct arena *arena, const char *cast)
{
	return text_format(arena, "from-cast %s", cast);
}

const char *edit_extension_field(struct arena *arena, size_t index)
{
	return text_format(arena, "extension.%zu", index);
}

static const char *field_of(const struct setup_draft *draft, const char *source)
{
	return text_equal(source, SOURCE_CAST)
		       ? option_field_name(draft->arena, draft_cast_option(draft))
		       : option_text_field_name(draft->arena, draft_document_option(draft));
}

/* Returns whether the source held anything before. */
static bool rewrite(struct setup_draft *draft, const char *source, const char *text)
{
	const char *field = field_of(draft, source);
	const char *before = text_copy(draft->arena, draft_field(draft, field));

	put_text(draft->fields, "undo.source", source);
	put_text(draft->fields, "undo.text", before);
	put_text(draft->fields, "source", source);
	put_text(draft->fields, field, text);
	return *text_trim(draft->arena, before);
}

static const struct message *start_from(struct setup_draft *draft, const char *source,
					const char *text)
{
	return text && rewrite(draft, source, text) ? MESSAGE(draft->arena, "builder.replaced")
						    : NULL;
}

/* Fails if the line was retyped after the button was made, so that its row is now another. */
static bool read_row_edit(const struct setup_draft *draft, const char *cast, struct strings words,
			  struct cast_edit *edit)
{
	struct arena *arena = draft->arena;
	struct cast_rows rows = draft->game->builder->rows(arena, cast);
	int64_t index, extra;

	if (words.count != 4 || !text_number(words.items[1], 0, (int64_t)rows.count - 1, &index) ||
	    !text_equal(words.items[3], stamp_of(arena, rows.items[index].name)))
		return false;

	struct cast_parts extras = rows.items[index].extras;

	edit->row = (size_t)index;
	edit->part = draft_field(draft, edit_extension_field(arena, edit->row));
	if (edit->verb != CAST_DROP)
		return true;
	if (!text_number(words.items[2], 0, (int64_t)extras.count - 1, &extra))
		return false;
	edit->part = extras.items[extra].words;
	return true;
}

static const struct message *edit_cast(struct setup_draft *draft, enum cast_verb verb,
				       struct strings words)
{
	struct cast_edit edit = {verb, 0, draft_field(draft, "side"), draft_field(draft, "role")};
	const char *cast = draft_cast(draft);

	if (!cast || (verb != CAST_ADD && !read_row_edit(draft, cast, words, &edit)))
		return MESSAGE(draft->arena, "builder.stale");
	rewrite(draft, SOURCE_CAST, draft->game->builder->edit(draft->arena, cast, edit));
	return NULL;
}

const struct message *draft_edit(struct setup_draft *draft)
{
	struct arena *arena = draft->arena;
	const struct option_spec *document = draft_document_option(draft);
	struct strings words = text_words(arena, draft_field(draft, "edit"));
	const char *verb = words.count ? words.items[0] : "";
	const char *undone = text_copy(arena, draft_field(draft, "undo.source"));

	if (!draft->game->builder)
		return NULL;
	if (text_equal(verb, "undo") && *undone)
		put_text(draft->fields, field_of(draft, undone), draft_field(draft, "undo.text"));
	/* It would now undo more than the edit. */
	json_object_del(draft->fields, "undo.source");
	if (text_equal(verb, "from-cast"))
		return start_from(draft, SOURCE_CAST,
				  strings_join(arena, strings_from(words, 1), " "));
	if (text_equal(verb, "from-file"))
		return start_from(
			draft, SOURCE_FILE,
			option_document(arena, document,
					draft_field(draft, option_field_name(arena, document))));
	for (size_t i = 0; i < COUNT_OF(verbs); i++)
		if (text_equal(verb, verbs[i]))
			return edit_cast(draft, (enum cast_verb)i, words);
	return NULL;
}
