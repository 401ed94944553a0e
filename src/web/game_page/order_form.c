#include "web/game_page/order_form.h"

#include <string.h>

#include "games/api/free_text.h"
#include "games/api/view.h"
#include "web/game_page/sheet_choices.h"
#include "web/http/layout.h"

/* Far more than any game has, and bounds the work on a form that is not ours. */
#define MAX_MENUS 200

/* A menu of more choices than this shows the likely ones, and folds the rest away. */
#define SHORT_MENU 4

static void select_value(json_t *field, const char *words)
{
	size_t index;
	json_t *value;

	json_array_foreach (json_object_get(field, "values"), index, value)
		put_flag(value, "selected",
			 words && text_equal(json_text_at(value, "words"), words));
}

/* The blanks start as in the choice's example, which is legal, so one click makes an order. */
static void prepare_fields(struct arena *arena, json_t *choice, const char *place,
			   const json_t *draft)
{
	const char *opening = json_text_at(choice, "opening");
	const char *example = strstr(json_text_at(choice, "canonical_example"), opening);
	size_t index;
	json_t *field;

	example = example ? example + strlen(opening) : "";
	json_array_foreach (json_object_get(choice, "fields"), index, field) {
		const char *name = json_flag_at(field, "is_text")
					   ? text_format(arena, "text.%s", place)
					   : text_format(arena, "field.%s.%zu", place, index);
		const char *picked = json_text_at(draft, name);
		const char *suggested = field_follow(field, &example);

		put_text(field, "name", name);
		put_text(field, "typed_text", picked);
		select_value(field, picked ? picked : suggested);
	}
}

static bool has_choices_to_fold(const json_t *choices)
{
	size_t index;
	json_t *choice;

	json_array_foreach (choices, index, choice)
		if (json_flag_at(choice, "likely"))
			return json_array_size(choices) > SHORT_MENU;
	return false;
}

static void prepare_menu(struct arena *arena, json_t *menu, size_t number, const json_t *draft)
{
	const char *name = text_format(arena, "menu.%zu", number),
		   *taken = json_text_at(draft, name);
	json_t *choices = json_object_get(menu, "choices"), *choice;
	bool folds = has_choices_to_fold(choices);
	size_t index;

	put_text(menu, "menu_name", name);

	json_array_foreach (choices, index, choice) {
		const char *place = text_format(arena, "%zu.%zu", number, index);
		const char *value = text_format(arena, "%zu", index);
		/* After a correction, the same number may stand for another choice. */
		bool is_same =
			text_equal(json_text_at(draft, text_format(arena, "choice.%s", place)),
				   json_text_at(choice, "opening"));
		bool checked = is_same && text_equal(taken, value);
		bool is_folded = folds && !json_flag_at(choice, "likely");

		put_text(choice, "place", place);
		put_text(choice, "number", value);
		put_flag(choice, "checked", checked);
		prepare_fields(arena, choice, place, is_same ? draft : NULL);
		json_object_update(put_item(menu, is_folded ? "folded" : "shown"), choice);
		if (checked)
			put_flag(menu, "is_taken", true);
		if (is_folded)
			put_flag(menu, "folds", true);
		if (checked && is_folded)
			put_flag(menu, "is_unfolded", true);
	}
}

/* Returns "" if nothing was taken from this menu. */
static const char *read_choice(struct arena *arena, const json_t *form, int menu)
{
	const char *taken = json_text_at(form, text_format(arena, "menu.%d", menu));
	struct buffer line = {arena};
	int64_t number;

	if (!taken || !text_number(taken, 0, INT32_MAX, &number))
		return "";

	const char *place = text_format(arena, "%d.%d", menu, (int)number);
	const char *words = json_text_at(form, text_format(arena, "choice.%s", place));

	for (int field = 0; words; field++) {
		if (*words)
			buffer_format(&line, "%s%s", line.length ? " " : "", words);
		words = json_text_at(form, text_format(arena, "field.%s.%d", place, field));
	}

	const char *text = json_text_at(form, text_format(arena, "text.%s", place));

	if (text && line.length)
		buffer_format(&line, ": %s", free_text_in_one_line(arena, text));
	return buffer_text(&line);
}

static const char *stood_in(struct arena *arena, const json_t *form, int menu)
{
	const char *stood = json_text_at(form, text_format(arena, "stood.%d", menu));

	return stood ? stood : "";
}

/* A choice can be changed to none, but a form that lacks the menu has not changed it. */
static bool is_changed(struct arena *arena, const json_t *form, int menu)
{
	return json_object_get(form, text_format(arena, "menu.%d", menu)) &&
	       !text_equal(read_choice(arena, form, menu), stood_in(arena, form, menu));
}

void order_form_prepare(struct arena *arena, json_t *menus, const json_t *draft,
			struct strings sheet)
{
	const json_t *standing = form_of_sheet(arena, menus, sheet);
	size_t index;
	json_t *menu;
	bool has_open_menu = false;

	json_array_foreach (menus, index, menu) {
		const char *stands = read_choice(arena, standing, (int)index);
		bool changed = is_changed(arena, draft, (int)index);
		bool is_blank = !*stands && !*read_choice(arena, draft, (int)index);
		const json_t *shown = changed || is_blank ? draft : standing;

		/* What lies open must look the same, whatever secret menus come before it. */
		put_flag(menu, "is_extra", has_open_menu || json_flag_at(menu, "is_secret"));
		has_open_menu |= !json_flag_at(menu, "is_secret");
		put_flag(menu, "is_changed", changed);
		put_text(menu, "stood_name", text_format(arena, "stood.%zu", index));
		put_text(menu, "stood", stands);
		put_text(menu, "chosen", read_choice(arena, shown, (int)index));
		prepare_menu(arena, menu, index, shown);
	}
}

bool order_form_is_changed(struct arena *arena, const json_t *form)
{
	for (int menu = 0; menu < MAX_MENUS; menu++)
		if (is_changed(arena, form, menu))
			return true;
	return false;
}

const char *order_form_read(struct arena *arena, const json_t *form, bool amends)
{
	struct strings lines = {0};
	bool passes = false, has_change = order_form_is_changed(arena, form);

	for (int menu = 0; menu < MAX_MENUS; menu++) {
		const char *line = read_choice(arena, form, menu);

		if (!*line || (amends && has_change && !is_changed(arena, form, menu)))
			continue;
		if (text_equal(line, EMPTY_SHEET))
			passes = true;
		else
			PUSH(arena, lines, line);
	}
	/* An empty sheet cannot go with other orders. */
	return passes && !lines.count ? EMPTY_SHEET : strings_join(arena, lines, "\n");
}

void order_form_clear(struct arena *arena, json_t *form)
{
	for (int menu = 0; menu < MAX_MENUS; menu++)
		json_object_del(form, text_format(arena, "menu.%d", menu));
}
