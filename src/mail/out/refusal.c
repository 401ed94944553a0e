#include "mail/out/refusal.h"

#include <glib.h>
#include <string.h>

#include "base/address.h"

#define CODE_LENGTH 3

#define AT_SENDER (1U << SMTP_SENDER)
#define AT_RECIPIENT (1U << SMTP_RECIPIENT)
#define AT_MESSAGE (1U << SMTP_MESSAGE)
#define AT_EITHER (AT_RECIPIENT | AT_MESSAGE)

/* The enhanced status code of RFC 3463, without its class. */
#define STATUS(detail) "^\\d+ #?[45]\\.(" detail ")\\b"
#define TOO_LARGE                                                                                  \
	"too (large|big)|(message|mail|file) (size|length)|size limit|maximum (allowed )?size"

/*
 * Many servers hold back every refusal until the recipient is named, so the stage alone does not
 * tell. The first rule that fits decides. DELIVERY_REFUSED stands for DELIVERY_DEFERRED too.
 */
static const struct {
	unsigned stages;
	const char *pattern;
	enum delivery_result result;
} rules[] = {
	/* The size is announced with the sender, and is all that differs between letters there. */
	{AT_SENDER | AT_EITHER, "^5\\d\\d #?5\\.(3\\.4|2\\.3)\\b|^5.*(" TOO_LARGE ")",
	 DELIVERY_UNFIT},
	{AT_SENDER, "^552 (?!.*(quota|limit|mailbox))", DELIVERY_UNFIT},
	{AT_SENDER, "^452|" TOO_LARGE, DELIVERY_BLOCKED},
	{AT_SENDER, "^", DELIVERY_OUTAGE},

	{AT_EITHER, "^(421|432|454|53[0458])", DELIVERY_BLOCKED},
	{AT_EITHER, STATUS("1\\.[78]|1\\.90|4\\.5|7\\.[89]"), DELIVERY_BLOCKED},
	{AT_EITHER, STATUS("1\\.([1236]|10)") "|user unknown|unknown user|no such user",
	 DELIVERY_REFUSED},
	{AT_EITHER,
	 "\\b(daily|hourly|rate.?limit)|too many (messages|e?mails)|"
	 "(message|mail|relay|submission|send|sending) ?(quota|limit|rate)",
	 DELIVERY_BLOCKED},
	{AT_MESSAGE, "^5\\d\\d #?5\\.6\\.|^5.*\\b(spam|virus|malware|phish|content|attachment)",
	 DELIVERY_UNFIT},
	{AT_EITHER, "\\b(relay|authenticat|sender|sending|client host|helo)", DELIVERY_BLOCKED},
	{AT_EITHER, STATUS("7\\.\\d+") ".*(quota|limit)|limit (exceeded|reached)",
	 DELIVERY_BLOCKED},

	{AT_RECIPIENT, STATUS("2\\.[12]") "|gr[ae]y.?list", DELIVERY_REFUSED},
	{AT_RECIPIENT, "^451|quota exceeded", DELIVERY_BLOCKED},
	{AT_RECIPIENT, "^4", DELIVERY_DEFERRED},

	/* A provider has not yet asked the recipient's server, so the mailbox it means is ours. */
	{AT_MESSAGE, "^4|mailbox|quota", DELIVERY_BLOCKED},
	{AT_MESSAGE, "^552", DELIVERY_UNFIT},
};

const char *refusal_unfold(struct arena *arena, const char *answer)
{
	struct strings lines = text_split(arena, text_clean(arena, answer, strlen(answer)), '\n');
	struct buffer whole = {arena};

	buffer_add_bytes(&whole, lines.items[0], strnlen(lines.items[0], CODE_LENGTH));
	FOR_EACH (line, lines)
		if (strlen(*line) > CODE_LENGTH + 1)
			buffer_format(&whole, " %s", *line + CODE_LENGTH + 1);
	return whole.length > CODE_LENGTH ? buffer_text(&whole)
					  : text_format(arena, "%s ", buffer_text(&whole));
}

/* Anyone can choose an address, and its words must not pass for the server's. */
static const char *servers_own_words(struct arena *arena, const char *answer, const char *recipient)
{
	const char *domain = text_lower(arena, address_domain(recipient));
	struct strings words = text_words(arena, text_lower(arena, answer));

	FOR_EACH (word, words)
		if (word != words.items && (strchr(*word, '@') || strstr(*word, "://") ||
					    (strchr(domain, '.') && strstr(*word, domain))))
			*word = "*";
	return text_format(arena, "%s ", strings_join(arena, words, " "));
}

enum delivery_result refusal_blame(struct arena *arena, enum smtp_stage stage, const char *answer,
				   const char *recipient)
{
	const char *words = servers_own_words(arena, refusal_unfold(arena, answer), recipient);

	if (stage == SMTP_OPENING)
		return DELIVERY_OUTAGE;
	for (size_t i = 0; i < COUNT_OF(rules); i++)
		if ((rules[i].stages & (1U << stage)) &&
		    g_regex_match_simple(rules[i].pattern, words, 0, 0))
			return rules[i].result == DELIVERY_REFUSED && *answer == '4'
				       ? DELIVERY_DEFERRED
				       : rules[i].result;
	return stage == SMTP_RECIPIENT ? DELIVERY_DOUBTFUL_RECIPIENT : DELIVERY_DOUBTFUL_LETTER;
}
