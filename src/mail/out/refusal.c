#include "mail/out/refusal.h"

#include <glib.h>

/*
 * Many servers hold back every refusal until the recipient is named, so the stage alone does not
 * tell. The first rule that fits decides.
 */
static const struct {
	const char *pattern;
	bool is_about_recipient;
} rules[] = {
	{"^(421|432|454|53[0458])", false},
	{"^\\d+[ -][45]\\.(1\\.[78]|4\\.5|7\\.[89])\\b", false},
	{"^\\d+[ -][45]\\.1\\.[1236]\\b|user unknown|unknown user|no such user", true},
	{"\\b(relay|authenticat|sender|sending|client host|helo|rate.?limit|daily|hourly)", false},
	{"^\\d+[ -][45]\\.7\\..*(quota|limit)", false},
	{"too many (messages|e?mails)|(message|mail|relay|submission) (quota|limit)", false},
	{"^\\d+[ -][45]\\.2\\.[12]\\b|recipient address|mailbox|over quota", true},
	{"quota|limit exceeded", false},
};

static bool matches(const char *pattern, const char *text)
{
	return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

enum delivery_result refusal_blame(enum smtp_stage stage, const char *answer)
{
	enum delivery_result recipients = *answer == '4' ? DELIVERY_DEFERRED : DELIVERY_REFUSED;

	if (stage < SMTP_RECIPIENT)
		return DELIVERY_OUTAGE;
	for (size_t i = 0; i < COUNT_OF(rules); i++)
		if (matches(rules[i].pattern, answer))
			return rules[i].is_about_recipient ? recipients : DELIVERY_BLOCKED;
	if (*answer == '5' && (stage == SMTP_MESSAGE || matches("^\\d+[ -]5\\.7\\.", answer)))
		return DELIVERY_DOUBTFUL;
	return recipients;
}
