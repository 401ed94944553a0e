#include "render/template.h"

#include <string.h>

#include "base/assets.h"
#include "base/file.h"
#include "base/log.h"
#include "i18n/format.h"

/* Stops a partial that includes itself. */
#define MAX_DEPTH 32

/* No tag can name this member, and text is never an object. */
#define MARKUP ".markup"

static const char *override_folder;

struct scope {
	json_t *values;
	const struct scope *outer;
};

struct filling {
	struct buffer out;
	bool escapes;
	int depth;
	const char *fault;
};

struct tag {
	char sigil; /* NUL for a value */
	const char *name;
	const char *start, *end;
};

void templates_override_from(const char *folder)
{
	override_folder = folder;
}

const char *template_source(struct arena *arena, const char *name)
{
	const struct asset *asset = asset_find(text_format(arena, "templates/%s", name));
	struct buffer own = {arena};

	if (!strstr(name, "..") && override_folder &&
	    file_read(text_format(arena, "%s/%s", override_folder, name), &own))
		return text_clean(arena, own.bytes, own.length);
	return asset ? asset->bytes : NULL;
}

static void take_whole_line(const char *source, struct tag *tag)
{
	const char *before = tag->start, *after = tag->end + strspn(tag->end, " \t");

	while (before > source && strchr(" \t", before[-1]))
		before--;
	if ((before == source || before[-1] == '\n') && (*after == '\n' || !*after)) {
		tag->start = before;
		tag->end = after + (*after == '\n');
	}
}

static bool next_tag(struct arena *arena, const char *source, const char *from, struct tag *tag)
{
	const char *open = strstr(from, "{{"), *close = open ? strstr(open, "}}") : NULL;

	if (!close)
		return false;
	*tag = (struct tag){strchr("#^/>%!", open[2]) ? open[2] : '\0', NULL, open, close + 2};
	open += tag->sigil ? 3 : 2;
	tag->name = text_trim(arena, text_slice(arena, open, close - open));
	if (tag->sigil && tag->sigil != '%')
		take_whole_line(source, tag);
	return true;
}

static json_t *look_up(const struct scope *scope, const char *name)
{
	size_t length = strcspn(name, ".");
	json_t *value = NULL;

	if (text_equal(name, "."))
		return scope->values;
	for (; scope && !value; scope = scope->outer)
		value = json_object_getn(scope->values, name, length);
	while (name[length] == '.') {
		name += length + 1;
		length = strcspn(name, ".");
		value = json_object_getn(value, name, length);
	}
	return value;
}

static bool is_there(const json_t *value)
{
	if (json_is_array(value))
		return json_array_size(value) > 0;
	if (json_is_string(value))
		return json_string_length(value) > 0;
	return value && !json_is_null(value) && !json_is_false(value);
}

static void add_text(struct filling *filling, const char *text)
{
	static const char special[] = "&<>\"'";
	static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};

	for (;;) {
		size_t plain = strcspn(text, filling->escapes ? special : "");

		buffer_add_bytes(&filling->out, text, plain);
		if (!text[plain])
			return;
		buffer_add(&filling->out, entities[strchr(special, text[plain]) - special]);
		text += plain + 1;
	}
}

static const char *fill(struct filling *filling, const char *source, const char *from,
			const struct scope *scope, const char *section);

static void fill_named(struct filling *filling, const char *name, const struct scope *scope)
{
	const char *source = template_source(filling->out.arena, name);

	if (!source)
		filling->fault = text_format(filling->out.arena, "there is no template %s", name);
	else if (++filling->depth > MAX_DEPTH)
		filling->fault = "its partials nest too deep";
	else
		fill(filling, source, source, scope, NULL);
	filling->depth--;
}

/* Returns the end of the section. */
static const char *fill_section(struct filling *filling, const char *source, const struct tag *tag,
				const struct scope *scope)
{
	json_t *value = scope ? look_up(scope, tag->name) : NULL;
	const char *end = tag->end;

	if (!scope || is_there(value) != (tag->sigil == '#'))
		return fill(filling, source, tag->end, NULL, tag->name);
	if (tag->sigil == '^')
		return fill(filling, source, tag->end, scope, tag->name);
	if (!json_is_array(value))
		return fill(filling, source, tag->end, &(struct scope){value, scope}, tag->name);
	for (size_t i = 0; i < json_array_size(value); i++)
		end = fill(filling, source, tag->end,
			   &(struct scope){json_array_get(value, i), scope}, tag->name);
	return end;
}

static void fill_tag(struct filling *filling, const struct tag *tag, const struct scope *scope)
{
	struct arena *arena = filling->out.arena;
	json_t *value = tag->sigil ? NULL : look_up(scope, tag->name);

	if (tag->sigil == '>')
		fill_named(filling, tag->name, scope);
	else if (tag->sigil == '%')
		add_text(filling, message_words(arena, MESSAGE(arena, tag->name), NULL));
	else if (json_is_string(value))
		add_text(filling, json_string_value(value));
	else if (json_is_number(value))
		add_text(filling, json_write(arena, value));
	else if (json_text_at(value, MARKUP))
		buffer_add(&filling->out, json_text_at(value, MARKUP));
}

json_t *template_markup(const char *markup)
{
	return json_pack("{s:o}", MARKUP, json_text(markup));
}

/* Fills up to the end of the section, and returns that place. With no scope it only skips. */
static const char *fill(struct filling *filling, const char *source, const char *from,
			const struct scope *scope, const char *section)
{
	struct arena *arena = filling->out.arena;
	struct tag tag;

	while (!filling->fault && next_tag(arena, source, from, &tag)) {
		if (scope)
			buffer_add_bytes(&filling->out, from, tag.start - from);
		from = tag.end;
		if (tag.sigil == '/' && text_equal(tag.name, section))
			return from;
		if (tag.sigil == '/')
			filling->fault = text_format(arena, "{{/%s}} closes nothing", tag.name);
		else if (tag.sigil == '#' || tag.sigil == '^')
			from = fill_section(filling, source, &tag, scope);
		else if (scope)
			fill_tag(filling, &tag, scope);
	}
	if (section && !filling->fault)
		filling->fault = text_format(arena, "the section %s is never closed", section);
	if (scope)
		buffer_add(&filling->out, from);
	return from + strlen(from);
}

const char *template_fill(struct arena *arena, const char *name, json_t *values)
{
	struct filling filling = {{arena}, !text_ends(name, ".txt")};

	fill_named(&filling, name, &(struct scope){values});
	if (!filling.fault)
		return buffer_text(&filling.out);
	log_error("template %s: %s", name, filling.fault);
	return NULL;
}
