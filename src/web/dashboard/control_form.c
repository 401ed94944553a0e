#include "web/dashboard/control_form.h"

#include <string.h>

#include "model/address_list.h"
#include "table/commands/commands.h"
#include "table/core/masters.h"
#include "web/dashboard/common.h"
#include "web/setup/option_form.h"

static audience_t seats_for(const struct exchange *exchange, const struct blank *blank)
{
	const struct table *table = exchange->table;

	return blank->kind == BLANK_VACANCY && table->row.stage == STAGE_RUNNING &&
			       !table->row.awaits_review && table_is_blind(table, exchange->member)
		       ? seats_without_players(table)
		       : audience_with(AUDIENCE_SEATS, VIEWER_PUBLIC);
}

static bool is_offered(const struct exchange *exchange, const struct control *control)
{
	const struct table *table = exchange->table;
	const struct command_spec *spec = command_find(&all_commands, control->command, WHO_MASTER);

	if (spec && table->row.awaits_review && !(spec->traits & BEFORE_REVIEW) &&
	    !(spec->who & WHO_OUTSIDER))
		return false;
	if (!spec || (spec->setting && !table_offers(table, spec->setting)) ||
	    ((spec->traits & NEEDS_LOBBY) && table->row.stage != STAGE_LOBBY) ||
	    ((spec->traits & NEEDS_ENTRY) && !table_takes_players(table)) ||
	    ((spec->traits & NEEDS_START) && !table->state) ||
	    ((spec->traits & NEEDS_RUNNING) && table->row.stage != STAGE_RUNNING) ||
	    ((spec->traits & NEEDS_SIGHT) && table_is_blind(table, exchange->member)) ||
	    ((spec->traits & NEEDS_AUDIENCE) &&
	     !audience_is_public(master_audience(table, exchange->member))))
		return false;
	return !audience_is_empty(seats_for(exchange, control->blanks)) &&
	       (!control->applies || control->applies(table));
}

static void put_seat_options(const struct exchange *exchange, json_t *field,
			     const struct blank *blank, const char *picked)
{
	struct arena *arena = exchange->arena;
	struct strings nicks = table_nicks(exchange->table, exchange->member);
	audience_t offered = seats_for(exchange, blank);

	if (blank->kind != BLANK_VACANCY)
		offered = audience_minus(offered, seats_left(exchange->table));
	/* No seat is picked beforehand, so that a slip cannot reach the first. */
	put_option(field, "", NOTHING_PICKED, picked);
	FOR_EACH_SEAT (seat, (int)nicks.count) {
		const char *nick = nicks.items[seat - 1];

		/* In the lobby the numbers shift as people leave. */
		if (audience_has(offered, seat))
			put_option(field,
				   exchange->table->row.seats ? text_format(arena, "%d", seat)
							      : nick,
				   dashboard_seat_label(exchange, seat), picked);
	}
}

static void put_options(const struct exchange *exchange, json_t *field, const struct blank *blank,
			const char *picked)
{
	struct arena *arena = exchange->arena;

	if (blank->kind == BLANK_CHOICE) {
		struct strings words = text_words(arena, blank->example);

		FOR_EACH (word, words)
			put_option(
				field, *word,
				message_words(arena,
					      MESSAGE(arena, text_format(arena, "%s.%s",
									 blank->words_id, *word)),
					      NULL),
				picked);
		return;
	}
	put_seat_options(exchange, field, blank, picked);
}

static const char *example_of(struct arena *arena, const struct blank *blank)
{
	return blank->example && catalogue_has(blank->example)
		       ? message_words(arena, MESSAGE(arena, blank->example), NULL)
		       : blank->example;
}

static void put_blank(const struct exchange *exchange, json_t *form, const struct blank *blank,
		      const json_t *draft)
{
	json_t *field = put_item(form, "fields");
	const char *value = json_text_at(draft, blank->name);
	bool is_select = blank->kind == BLANK_CHOICE || blank->kind == BLANK_SEAT ||
			 blank->kind == BLANK_VACANCY;
	bool is_area = blank->kind == BLANK_TEXT || blank->kind == BLANK_LINES ||
		       blank->kind == BLANK_LIST;

	if (!value && blank->setting)
		value = facts_get(&exchange->table->settings, blank->setting);
	put_text(field, "id",
		 text_format(exchange->arena, "%s-%s", json_text_at(form, "command"), blank->name));
	put_text(field, "name", blank->name);
	put_text(field, "value", value);
	put_text(field, "example", example_of(exchange->arena, blank));
	dashboard_put_words(exchange, field, "label", MESSAGE(exchange->arena, blank->label));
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
	put_flag(form, "is_refilled", draft);
	put_text(form, "command", control->command);
	dashboard_put_words(exchange, form, "button", MESSAGE(arena, control->button));
	dashboard_put_words(exchange, form, "hint",
			    control->hint ? MESSAGE(arena, control->hint) : NULL);
	put_flag(form, "is_grave", control->warning != NULL);
	if (control->blanks->kind == BLANK_OPTIONS) {
		option_changes_put(exchange, form, draft);
		return;
	}
	for (const struct blank *blank = control->blanks; blank->name; blank++) {
		put_blank(exchange, form, blank, draft);
		if (blank->kind == BLANK_TEXT)
			put_file_input(form, text_format(arena, "%s-files", control->command));
	}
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
				dashboard_put_words(exchange, group, "title",
						    MESSAGE(exchange->arena, each->title));
				put_text(group, "group_id",
					 text_format(exchange->arena, "group-%d",
						     (int)(each - control_groups)));
				put_flag(group, "is_open", !each->is_folded);
			}
			put_control(exchange, group, control, draft);
		}
	}
}

const struct message *control_list_read(struct arena *arena, const char *typed, const char **words)
{
	struct strings addresses = {0};
	const struct message *wrong =
		*text_trim(arena, typed) ? address_list_read(arena, typed, &addresses) : NULL;

	*words = strings_join(arena, addresses, " ");
	return wrong;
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

	if (control->blanks->kind == BLANK_OPTIONS)
		return option_changes_read(exchange, text);
	if (control->blanks->kind != BLANK_LINES)
		buffer_add(&spelt, control->command);
	for (const struct blank *blank = control->blanks; blank->name; blank++) {
		const char *value = text_trim(arena, exchange_field(exchange, blank->name));
		const struct message *wrong =
			blank->kind == BLANK_LIST ? control_list_read(arena, value, &value) : NULL;

		if (wrong)
			return wrong;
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
