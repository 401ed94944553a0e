#include "web/dashboard/controls.h"

static bool is_paused(const struct table *table)
{
	return table->row.clock.paused_by_master || table->row.clock.is_halted;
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
	return table->phase_info.timing != UNTIMED;
}

static bool takes_orders(const struct table *table)
{
	return !audience_is_empty(table->phase_info.awaited);
}

static bool is_unfinished(const struct table *table)
{
	return table->row.stage != STAGE_OVER;
}

static bool is_not_running(const struct table *table)
{
	return table->row.stage != STAGE_RUNNING;
}

static bool is_over(const struct table *table)
{
	return !is_unfinished(table);
}

/* clang-format off */
#define INVITE(when) {"invite", "dashboard.do.invite", .applies = (when), \
	 .blanks = {{"addresses", BLANK_LIST, "dashboard.blank.addresses", "ann@example.org"}}}

static const struct control lobby[] = {
	INVITE(is_not_running),
	{"bot", "dashboard.do.bot", "dashboard.hint.bot"},
	{"start", "dashboard.do.start", "dashboard.hint.start", "dashboard.warn.start"},
	{0},
};

static const struct control timing[] = {
	{"extend", "dashboard.do.extend", .applies = has_deadline,
	 .blanks = {{"duration", BLANK_WORDS, "dashboard.blank.duration", "dashboard.example.duration"}}},
	{"deadline", "dashboard.do.deadline", .applies = has_deadline,
	 .blanks = {{"time", BLANK_TIME, "dashboard.blank.deadline"}}},
	{"pause", "dashboard.do.pause", .applies = is_unpaused,
	 .blanks = {{"until", BLANK_TIME, "dashboard.blank.until", NULL, "until", true}}},
	{"resume", "dashboard.do.resume", "dashboard.hint.resume", .applies = is_paused},
	{"nudge", "dashboard.do.nudge", "dashboard.hint.nudge", .applies = takes_orders},
	{"advance", "dashboard.do.advance", "dashboard.hint.advance", "dashboard.warn.advance",
	 .applies = is_timed},
	{0},
};

static const struct control afterwards[] = {
	{"rematch", "dashboard.do.rematch", "dashboard.hint.rematch", .applies = is_over,
	 .blanks = {{"name", BLANK_WORDS, "dashboard.blank.rematch"}}},
	{0},
};

static const struct control newcomers[] = {
	INVITE(table_takes_newcomers),
	{0},
};

static const struct control seats[] = {
	{"replace", "dashboard.do.replace", NULL, "dashboard.warn.replace",
	 {{"seat", BLANK_VACANCY, "dashboard.blank.seat"},
	  {"address", BLANK_WORDS, "dashboard.blank.successor", "ann@example.org"},
	  {"nick", BLANK_WORDS, "dashboard.blank.nick", NULL, "as", true}}},
	{0},
};

/* The list of guests has buttons for these too. */
static const struct control people[] = {
	{"readdress", "dashboard.do.readdress", "dashboard.hint.readdress",
	 "dashboard.warn.readdress",
	 {{"seat", BLANK_VACANCY, "dashboard.blank.seat"},
	  {"address", BLANK_WORDS, "dashboard.blank.new-address", "ann@example.org"}},
	 is_unfinished},
	{"remove", "dashboard.do.remove", NULL, "dashboard.warn.remove",
	 {{"who", BLANK_WORDS, "dashboard.blank.who"}}},
	{"admit", "dashboard.do.admit",
	 .blanks = {{"who", BLANK_WORDS, "dashboard.blank.applicant", "ann@example.org"},
		    {"nick", BLANK_WORDS, "dashboard.blank.nick", NULL, "as", true}}},
	{"uninvite", "dashboard.do.uninvite",
	 .blanks = {{"who", BLANK_WORDS, "dashboard.blank.invited", "ann@example.org"}}},
	{0},
};

static const struct control options[] = {
	{"option", "dashboard.do.save", .blanks = {{"options", BLANK_OPTIONS}}},
	{0},
};

static const struct control talk[] = {
	{"announce", "dashboard.do.announce",
	 .blanks = {{"text", BLANK_TEXT, "dashboard.blank.announcement"}}},
	{"tell", "dashboard.do.tell",
	 .blanks = {{"seat", BLANK_SEAT, "dashboard.blank.listener"},
		    {"text", BLANK_TEXT, "dashboard.blank.message"}}},
	{"unsigned", "dashboard.do.unsigned", "dashboard.hint.unsigned",
	 .blanks = {{"text", BLANK_TEXT, "dashboard.blank.article"}}},
	{"alliance", "dashboard.do.alliance", "dashboard.hint.alliance",
	 .blanks = {{"verb", BLANK_CHOICE, "dashboard.blank.alliance-verb", "list new add remove dissolve",
		     .words_id = "dashboard.blank.alliance-verb"},
		    {"name", BLANK_WORDS, "dashboard.blank.alliance", .is_optional = true},
		    {"members", BLANK_WORDS, "dashboard.blank.allies", NULL, ":", true}}},
	{0},
};

static const struct control dice[] = {
	{"roll", "dashboard.do.roll", "dashboard.hint.roll",
	 .blanks = {{"secrecy", BLANK_CHOICE, "dashboard.blank.secrecy", "secret open",
		     .words_id = "dashboard.blank.secrecy"},
		    {"dice", BLANK_WORDS, "web.dice.dice", "3d6+2"},
		    {"reason", BLANK_WORDS, "web.dice.reason", NULL, ":", true}}},
	{0},
};

static const struct control corrections[] = {
	{"set", "dashboard.do.set", "dashboard.hint.set", "dashboard.warn.set",
	 {{"unset", BLANK_LINES, "dashboard.blank.unset", "dashboard.example.unset", "unset", true},
	  {"set", BLANK_LINES, "dashboard.blank.set", "dashboard.example.set", "set", true}}},
	{"rollback", "dashboard.do.rollback", "dashboard.hint.rollback", "dashboard.warn.rollback"},
	{"finish", "dashboard.do.finish", "dashboard.hint.finish", "dashboard.warn.finish",
	 .applies = is_unfinished},
	{"delete", "dashboard.do.delete", "dashboard.hint.delete", "dashboard.warn.delete",
	 .applies = is_not_running},
	{0},
};

static const struct control absences[] = {
	{"absence", "dashboard.do.save", .applies = is_unfinished,
	 .blanks = {{"rule", BLANK_CHOICE, "dashboard.blank.absence", "pass pause bot",
		     .setting = "absence", .words_id = "option.absence"}}},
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
	{"roster", "dashboard.do.roster", "dashboard.hint.roster"},
	{"history", "dashboard.do.history", "dashboard.hint.history"},
	{"facts", "dashboard.do.facts", "dashboard.hint.facts"},
	{0},
};
/* clang-format on */

const struct control_group control_groups[] = {
	{"dashboard.group.lobby", false, lobby},
	{"dashboard.group.clock", false, timing},
	{"dashboard.group.newcomers", false, newcomers},
	{"dashboard.group.seats", false, seats},
	{"dashboard.group.rematch", false, afterwards},
	{"dashboard.group.people", true, people},
	{"dashboard.group.options", true, options},
	{"dashboard.group.talk", true, talk},
	{"web.dice", true, dice},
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
