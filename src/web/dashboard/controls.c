#include "web/dashboard/controls.h"

static bool is_paused(const struct table *table)
{
	return table->row.clock.paused_by_master;
}

static bool is_unpaused(const struct table *table)
{
	return !is_paused(table);
}

static bool has_deadline(const struct table *table)
{
	return table->row.clock.deadline && !table->row.clock.paused_at;
}

static bool is_timed(const struct table *table)
{
	return table->pace.timing != UNTIMED;
}

static bool is_unfinished(const struct table *table)
{
	return table->row.stage != STAGE_OVER;
}

/* clang-format off */
static const struct control lobby[] = {
	{"invite", "dashboard.do.invite",
	 .blanks = {{"addresses", BLANK_LIST, "dashboard.blank.addresses", "ann@example.org"}}},
	{"bot", "dashboard.do.bot", "dashboard.hint.bot"},
	{"start", "dashboard.do.start", "dashboard.hint.start", "dashboard.warn.start"},
	{0},
};

static const struct control timing[] = {
	{"extend", "dashboard.do.extend", .applies = has_deadline,
	 .blanks = {{"duration", BLANK_WORDS, "dashboard.blank.duration", "12h"}}},
	{"deadline", "dashboard.do.deadline", .applies = has_deadline,
	 .blanks = {{"time", BLANK_TIME, "dashboard.blank.deadline"}}},
	{"pause", "dashboard.do.pause", .applies = is_unpaused,
	 .blanks = {{"until", BLANK_TIME, "dashboard.blank.until", NULL, "until", true}}},
	{"resume", "dashboard.do.resume", "dashboard.hint.resume", .applies = is_paused},
	{"nudge", "dashboard.do.nudge", "dashboard.hint.nudge"},
	{"advance", "dashboard.do.advance", "dashboard.hint.advance", "dashboard.warn.advance",
	 .applies = is_timed},
	{0},
};

static const struct control seats[] = {
	{"replace", "dashboard.do.replace", NULL, "dashboard.warn.replace",
	 {{"seat", BLANK_VACANCY, "dashboard.blank.seat"},
	  {"address", BLANK_WORDS, "dashboard.blank.successor", "ann@example.org"},
	  {"nick", BLANK_WORDS, "dashboard.blank.nick", NULL, "as", true}}},
	{0},
};

static const struct control talk[] = {
	{"announce", "dashboard.do.announce",
	 .blanks = {{"text", BLANK_TEXT, "dashboard.blank.announcement"}}},
	{"tell", "dashboard.do.tell",
	 .blanks = {{"seat", BLANK_SEAT, "dashboard.blank.listener"},
		    {"text", BLANK_TEXT, "dashboard.blank.message"}}},
	{0},
};

static const struct control corrections[] = {
	{"set", "dashboard.do.set", "dashboard.hint.set", "dashboard.warn.set",
	 {{"unset", BLANK_LINES, "dashboard.blank.unset", "WORDS", "unset", true},
	  {"set", BLANK_LINES, "dashboard.blank.set", "KEY = VALUE", "set", true}}},
	{"rollback", "dashboard.do.rollback", "dashboard.hint.rollback", "dashboard.warn.rollback"},
	{"finish", "dashboard.do.finish", "dashboard.hint.finish", "dashboard.warn.finish",
	 .applies = is_unfinished},
	{0},
};

static const struct control absences[] = {
	{"absence", "dashboard.do.save", .applies = is_unfinished,
	 .blanks = {{"rule", BLANK_CHOICE, "dashboard.blank.absence", "pass pause bot",
		     .setting = "absence"}}},
	{"allowance", "dashboard.do.save", .applies = is_unfinished,
	 .blanks = {{"days", BLANK_WORDS, "dashboard.blank.allowance", .setting = "away"}}},
	{0},
};

static const struct control keys[] = {
	{"master", "dashboard.do.master", NULL, "dashboard.warn.master",
	 {{"address", BLANK_WORDS, "dashboard.blank.master", "ann@example.org"}}},
	{"repin", "dashboard.do.repin", NULL, "dashboard.warn.repin",
	 {{"seat", BLANK_SEAT, "dashboard.blank.seat"},
	  {"key", BLANK_WORDS, "dashboard.blank.key"}}},
	{"unpin", "dashboard.do.unpin", NULL, "dashboard.warn.unpin",
	 {{"seat", BLANK_SEAT, "dashboard.blank.seat"}}},
	{"rekey", "dashboard.do.rekey", "dashboard.hint.rekey", "dashboard.warn.rekey"},
	{0},
};

static const struct control reports[] = {
	{"status", "dashboard.do.status", "dashboard.hint.status"},
	{"history", "dashboard.do.history", "dashboard.hint.history"},
	{"facts", "dashboard.do.facts", "dashboard.hint.facts"},
	{0},
};
/* clang-format on */

const struct control_group control_groups[] = {
	{"dashboard.group.lobby", false, lobby},
	{"dashboard.group.clock", false, timing},
	{"dashboard.group.seats", false, seats},
	{"dashboard.group.talk", true, talk},
	{"dashboard.group.corrections", true, corrections},
	{"dashboard.group.absences", true, absences},
	{"dashboard.group.keys", true, keys},
	{"dashboard.group.reports", true, reports},
	{0},
};

static bool spells(const struct control *control, const char *command)
{
	for (const struct blank *blank = control->blanks; blank->name; blank++)
		if (blank->kind == BLANK_LINES && text_equal(blank->before, command))
			return true;
	return text_equal(control->command, command);
}

const struct control *control_find(const char *command)
{
	for (const struct control_group *group = control_groups; group->title; group++)
		for (const struct control *control = group->controls; control->command; control++)
			if (spells(control, command))
				return control;
	return NULL;
}
