#include "referee/check/findings.h"

#include <string.h>

#include "i18n/format.h"

struct finding *finding_add(struct check *check, enum weight weight, const char *key,
			    const char *place, const struct message *words)
{
	struct arena *arena = check->arena;

	FOR_EACH (finding, check->findings)
		if (finding->weight == weight && text_equal(finding->key, key))
			return finding;
	PUSH(arena, check->findings,
	     (struct finding){weight, text_copy(arena, key), place ? text_copy(arena, place) : NULL,
			      text_copy(arena, message_words(arena, words, NULL))});
	return &check->findings.items[check->findings.count - 1];
}

void finding_add_item(struct check *check, struct finding *finding, const char *item)
{
	if (!strings_contain(finding->items, item))
		PUSH(check->arena, finding->items, text_copy(check->arena, item));
}

size_t findings_count(const struct check *check, enum weight weight)
{
	size_t count = 0;

	FOR_EACH (finding, check->findings)
		count += finding->weight == weight;
	return count;
}

int tally_of(const struct check *check, const char *kind, const char *name)
{
	g_autofree char *key = g_strconcat(kind, " ", name, NULL);
	const int *count = g_hash_table_lookup(check->tallies, key);

	return count ? *count : 0;
}

int tally_add(struct check *check, const char *kind, const char *name)
{
	g_autofree char *key = g_strconcat(kind, " ", name, NULL);
	int *count = g_hash_table_lookup(check->tallies, key);

	if (!count) {
		count = NEW(check->arena, int);
		g_hash_table_insert(check->tallies, text_copy(check->arena, key), count);
	}
	return (*count)++;
}

static const char *place_of_line(struct arena *arena, const char *file, int64_t line)
{
	return message_words(
		arena,
		MESSAGE(arena, "script.place", ARG_TEXT("file", file), ARG_NUMBER("line", line)),
		NULL);
}

static const char *with_one_quote(struct arena *arena, const char *text)
{
	return g_strdelimit(text_copy(arena, text), "'", '"');
}

/* It looks only from the first line of each file that has `heading`, and not in comments. */
static const char *place_after(const struct check *check, struct arena *arena, const char *heading,
			       const char *text)
{
	text = with_one_quote(arena, text);
	FOR_EACH (file, check->files) {
		struct strings lines = text_split(arena, with_one_quote(arena, file->value), '\n');
		bool has_begun = false;

		for (size_t i = 0; i < lines.count; i++) {
			if (text_starts(text_trim(arena, lines.items[i]), "--"))
				continue;
			has_begun = has_begun || strstr(lines.items[i], heading);
			if (has_begun && strstr(lines.items[i], text))
				return place_of_line(arena, file->key, (int64_t)i + 1);
		}
	}
	return NULL;
}

const char *place_of_text(const struct check *check, struct arena *arena, const char *text)
{
	return place_after(check, arena, "", text);
}

const char *place_of_showing(const struct check *check, struct arena *arena,
			     const struct showing *showing)
{
	return place_after(check, arena, "shown", strings_join(arena, showing->key, " "));
}

const char *place_in_words(struct arena *arena, const char *place)
{
	const char *colon = strrchr(place, ':');
	int64_t line;

	return colon && text_number(colon + 1, 1, INT32_MAX, &line)
		       ? place_of_line(arena, text_slice(arena, place, colon - place), line)
		       : NULL;
}

const char *part_of_key(struct arena *arena, const char *key)
{
	return text_slice(arena, key, strcspn(key, " "));
}

const struct message *viewer_words(struct arena *arena, viewer_t viewer)
{
	if (viewer_is_seat(viewer))
		return MESSAGE(arena, "checker.seat", ARG_NUMBER("seat", viewer));
	return MESSAGE(arena, viewer == VIEWER_GM ? "checker.master" : "checker.spectator");
}

const char *viewer_spelling(struct arena *arena, viewer_t viewer)
{
	return viewer_is_seat(viewer) ? text_format(arena, "%d", viewer)
	       : viewer == VIEWER_GM  ? "gm"
				      : "public";
}
