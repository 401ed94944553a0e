#include "web/game_page/sheet_choices.h"

#include <glib.h>
#include <string.h>

#include "web/http/layout.h"

/* Returns the rest of the text if it starts with these words, as "2 yellow" does with "2y". */
static const char *after_words(const char *text, const char *words)
{
	for (; *words; words++) {
		text += strspn(text, " ");
		if (*words != ' ' && *text++ != *words)
			return NULL;
	}
	while (g_ascii_isalpha(words[-1]) && g_ascii_isalpha(*text))
		text++;
	return strchr(" ;:", *text) ? text : NULL;
}

const char *field_follow(const json_t *field, const char **text)
{
	const char *start = *text, *longest = NULL;
	size_t index;
	json_t *value;

	json_array_foreach (json_object_get(field, "values"), index, value) {
		const char *words = json_text_at(value, "words");
		const char *rest = *words ? after_words(start, words) : NULL;

		if (rest && (!longest || strlen(words) > strlen(longest))) {
			*text = rest;
			longest = words;
		}
	}
	return longest;
}

/* Whether the choice's blanks can spell just this end of an order. Sets their fields. */
static bool fill_blanks(struct arena *arena, const json_t *choice, const char *place,
			const char *rest, json_t *fields)
{
	size_t index;
	json_t *field;

	json_array_foreach (json_object_get(choice, "fields"), index, field) {
		if (!json_flag_at(field, "is_text")) {
			put_text(fields, text_format(arena, "field.%s.%zu", place, index),
				 field_follow(field, &rest));
		} else if (*rest == ':') {
			put_text(fields, text_format(arena, "text.%s", place),
				 text_trim(arena, rest + 1));
			return true;
		}
	}
	return !*rest;
}

struct match {
	struct strings orders; /* those of the sheet that the choice spells */
	json_t *fields;
};

static struct match match_choice(struct arena *arena, const json_t *choice, const char *place,
				 struct strings sheet)
{
	struct strings parts = text_split(arena, json_text_at(choice, "opening"), ';');
	const char *last = text_trim(arena, parts.items[--parts.count]);
	struct match match = {.fields = json_in(arena, json_object())};

	FOR_EACH (part, parts) {
		if (!strings_contain(sheet, text_trim(arena, *part)))
			return (struct match){0};
		PUSH(arena, match.orders, text_trim(arena, *part));
	}
	put_text(match.fields, text_format(arena, "choice.%s", place),
		 json_text_at(choice, "opening"));
	FOR_EACH (order, sheet)
		if (text_starts(*order, last) && strchr(" :", (*order)[strlen(last)]) &&
		    fill_blanks(arena, choice, place, *order + strlen(last), match.fields)) {
			PUSH(arena, match.orders, *order);
			return match;
		}
	return (struct match){0};
}

/* Takes the choice that spells the most orders, and returns the orders that are left. */
static struct strings match_menu(struct arena *arena, const json_t *menu, size_t number,
				 struct strings sheet, json_t *form)
{
	struct match best = {0};
	struct strings left = {0};
	size_t index;
	json_t *choice;

	json_array_foreach (json_object_get(menu, "choices"), index, choice) {
		struct match match = match_choice(
			arena, choice, text_format(arena, "%zu.%zu", number, index), sheet);

		if (match.orders.count <= best.orders.count)
			continue;
		best = match;
		put_text(form, text_format(arena, "menu.%zu", number),
			 text_format(arena, "%zu", index));
		json_object_update(form, match.fields);
	}
	FOR_EACH (order, sheet)
		if (!strings_contain(best.orders, *order))
			PUSH(arena, left, *order);
	return left;
}

json_t *form_of_sheet(struct arena *arena, const json_t *menus, struct strings sheet)
{
	json_t *form = json_in(arena, json_object()), *menu;
	size_t index;

	json_array_foreach (menus, index, menu)
		if (sheet.count)
			sheet = match_menu(arena, menu, index, sheet, form);
	return form;
}
