#include "web/dashboard/control_form.h"

#include <glib.h>
#include <string.h>

#include "table/commands.h"
#include "table/masters.h"
#include "table/seats.h"
#include "web/dashboard/desk.h"

static audience_t seats_for(const struct exchange *exchange, const struct blank *blank)
{
	const struct table *table = exchange->table;

	return blank->kind == BLANK_VACANCY && table_is_blind(table, exchange->member)
		       ? seats_wanting_players(table)
		       : UINT32_MAX;
}

static bool is_offered(const struct exchange *exchange, const struct control *control)
{
	const struct table *table = exchange->table;
	const struct command_spec *spec = command_find(control->command, WHO_MASTER);

	if (!spec || ((spec->traits & NEEDS_LOBBY) && table->row.stage != STAGE_LOBBY) ||
	    ((spec->traits & NEEDS_START) && !table->state) ||
	    ((spec->traits & NEEDS_RUNNING) && table->row.stage != STAGE_RUNNING) ||
	    ((spec->traits & NEEDS_SIGHT) && table_is_blind(table, exchange->member)) ||
	    ((spec->traits & NEEDS_VOICE) &&
	     !(master_earshot(table, exchange->member) & AUDIENCE_ALL)))
		return false;
	return seats_for(exchange, control->blanks) &&
	       (!control->applies || control->applies(table));
}

static void put_options(const struct exchange *exchange, json_t *field, const struct blank *blank,
			const char *picked)
{
	struct arena *arena = exchange->arena;

	if (blank->kind == BLANK_CHOICE) {
		struct strings words = text_words(arena, blank->example);

		FOR_EACH (word, words)
			put_option(field, *word, *word, picked);
		return;
	}
	/* No seat is picked beforehand, so that a slip cannot reach the first. */
	put_option(field, "", NOTHING_PICKED, picked);
	FOR_EACH_SEAT (seat, exchange->table->row.seats)
		if (seats_for(exchange, blank) & AUDIENCE_OF(seat))
			put_option(field, text_format(arena, "%d", seat),
				   desk_seat_label(exchange->table, seat), picked);
}

static void put_blank(const struct exchange *exchange, json_t *form, const struct blank *blank,
		      const json_t *draft)
{
	json_t *field = put_item(form, "fields");
	const char *value = json_text_at(draft, blank->name);
	bool is_select = blank->kind == BLANK_CHOICE || blank->kind == BLANK_SEAT ||
			 blank->kind == BLANK_VACANCY;
	bool is_area = blank->kind == BLANK_TEXT || blank->kind == BLANK_LINES;

	if (!value && blank->setting)
		value = facts_get(&exchange->table->settings, blank->setting);
	put_text(field, "id",
		 text_format(exchange->arena, "%s-%s", json_text_at(form, "command"), blank->name));
	put_text(field, "name", blank->name);
	put_text(field, "value", value);
	put_text(field, "example", blank->example);
	desk_put_words(exchange, field, "label", MESSAGE(exchange->arena, blank->label));
	put_flag(field, "is_required", !blank->is_optional);
	put_flag(field, "is_select", is_select);
	put_flag(field, "is_area", is_area);
	put_flag(field, "is_code", blank->kind == BLANK_LINES);
	if (is_select)
		put_options(exchange, field, blank, value);
	else if (!is_area)
		put_text(field, "type", blank->kind == BLANK_TIME ? "datetime-local" : "text");
}

static void put_control(const struct exchange *exchange, json_t *group,
			const struct control *control, const json_t *draft)
{
	struct arena *arena = exchange->arena;
	json_t *form = put_item(group, "controls");

	if (text_equal(json_text_at(draft, "control"), control->command))
		put_flag(group, "is_open", true);
	else
		draft = NULL;
	put_text(form, "command", control->command);
	desk_put_words(exchange, form, "button", MESSAGE(arena, control->button));
	desk_put_words(exchange, form, "hint",
		       control->hint ? MESSAGE(arena, control->hint) : NULL);
	put_flag(form, "is_grave", control->warning != NULL);
	for (const struct blank *blank = control->blanks; blank->name; blank++)
		put_blank(exchange, form, blank, draft);
}

void control_forms_put(const struct exchange *exchange, json_t *values, const json_t *draft)
{
	for (const struct control_group *each = control_groups; each->title; each++) {
		json_t *group = NULL;

		for (const struct control *control = each->controls; control->command; control++) {
			if (!is_offered(exchange, control))
				continue;
			if (!group) {
				group = put_item(values, "groups");
				desk_put_words(exchange, group, "title",
					       MESSAGE(exchange->arena, each->title));
				put_flag(group, "is_open", !each->is_folded);
			}
			put_control(exchange, group, control, draft);
		}
	}
}

const char *control_list(struct arena *arena, const char *typed)
{
	return strings_join(
		arena, text_words(arena, g_strdelimit(text_copy(arena, typed), ",;", ' ')), " ");
}

static void add_lines(struct buffer *lines, const char *command, const char *typed)
{
	struct arena *arena = lines->arena;
	struct strings typed_lines = text_split(arena, typed, '\n');

	FOR_EACH (line, typed_lines)
		if (*text_trim(arena, *line))
			buffer_format(lines, "%s %s\n", command, text_trim(arena, *line));
}

const struct message *control_form_read(const struct exchange *exchange,
					const struct control *control, const char **text)
{
	struct arena *arena = exchange->arena;
	struct buffer spelt = {arena};

	if (control->blanks->kind != BLANK_LINES)
		buffer_add(&spelt, control->command);
	for (const struct blank *blank = control->blanks; blank->name; blank++) {
		const char *value = text_trim(arena, exchange_field(exchange, blank->name));

		if (blank->kind == BLANK_LIST)
			value = control_list(arena, value);
		else if (blank->kind == BLANK_TIME)
			value = g_strdelimit(text_copy(arena, value), "T", ' ');
		if (!*value && !blank->is_optional)
			return MESSAGE(arena, "dashboard.blank-empty",
				       ARG_MESSAGE("label", MESSAGE(arena, blank->label)));
		if (blank->kind != BLANK_TEXT &&
		    strpbrk(value, blank->kind == BLANK_LINES ? ";" : ";\n"))
			return MESSAGE(arena, "dashboard.blank-split",
				       ARG_MESSAGE("label", MESSAGE(arena, blank->label)));
		if (blank->kind == BLANK_LINES)
			add_lines(&spelt, blank->before, value);
		else if (*value && blank->before)
			buffer_format(&spelt, " %s %s", blank->before, value);
		else if (*value)
			buffer_format(&spelt, " %s", value);
	}
	*text = buffer_text(&spelt);
	return NULL;
}
