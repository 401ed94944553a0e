#include "mail/parse/bounce.h"

#include <string.h>

#include "base/address.h"
#include "mail/parse/key.h"
#include "mail/parse/pattern.h"
#include "model/mail_markers.h"

#define MAX_READ_CHARACTERS 30000
#define REASON_CHARACTERS 1000

#define OUR_ID "(\\Q" MARK_MESSAGE_ID "\\E[\\w.-]+@[\\w.-]+)"
#define RECIPIENT(field) "(?m)^" field "-recipient:(?:[^;\\n]*;)?\\s*<?(" ADDRESS_PATTERN ")"

static struct pattern address = {"'?(" ADDRESS_PATTERN ")"};

static const char *find_id(struct arena *arena, const struct mime *mime, const char *text)
{
	/* The returned headers also name the thread's root, so the label matters. */
	static struct pattern labelled = {"message-id\\W{1,12}" OUR_ID};
	static struct pattern last = {".*<" OUR_ID};
	const char *id = pattern_group(arena, &labelled, mime->enclosed);

	if (!id)
		id = pattern_group(arena, &labelled, text);
	if (!id)
		id = pattern_group(arena, &last, mime_header(mime, "in-reply-to"));
	return id ? id : pattern_group(arena, &last, mime_header(mime, "references"));
}

static const char *first_stranger(struct arena *arena, const struct mime *mime, const char *text,
				  const char *service)
{
	static struct pattern not_a_recipient = {"^(postmaster@|mailer-daemon@|\\Q" MARK_MESSAGE_ID
						 "\\E[\\w.-]{16})"};
	struct strings addresses = pattern_groups(arena, &address, text);
	const char *reported_to = pattern_group(arena, &address, mime_header(mime, "to"));

	FOR_EACH (each, addresses) {
		const char *lower = text_lower(arena, *each);

		if (!text_equal(lower, mime->from) && !text_equal(lower, reported_to) &&
		    !pattern_in(&not_a_recipient, lower) &&
		    !(service && is_service_address(lower, service)))
			return lower;
	}
	return NULL;
}

/* The address that we wrote to comes before the one that it was forwarded to. */
static const char *find_address(struct arena *arena, const struct mime *mime, const char *status,
				const char *text, const char *service)
{
	static struct pattern original = {RECIPIENT("original")}, final = {RECIPIENT("final")};
	static struct pattern returned_to = {"(?m)^to:(.*)"};
	const char *const fields[] = {
		pattern_group(arena, &original, status),
		pattern_group(arena, &returned_to, mime->enclosed),
		pattern_group(arena, &final, status),
		mime_header(mime, "x-failed-recipients"),
	};

	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		const char *named = pattern_group(arena, &address, fields[i]);

		if (named)
			return text_lower(arena, named);
	}
	return first_stranger(arena, mime, text, service);
}

static bool is_final(const struct mime *mime, const char *status, const char *notice)
{
	static struct pattern failed = {"(?m)^action:\\s*(fail|expired)"};
	static struct pattern other_action = {"(?m)^action:\\s*(delay|deliver|relay|expand)"};
	static struct pattern hopeful_subject = {
		"^[^:]*(\\bdelay|warning|success)|^(delivered|relayed)\\b|: (delayed|warning)\\W*$"};
	static struct pattern hopeful_wording = {
		"warning( message)? only|only a (temporary|warning)|(been|is|was) delayed|"
		"(not|no) need to re-?send|will (keep|continue) (on |to )?(try|attempt)|"
		"will (be )?retr(y|ied)|not yet been delivered|successfully (delivered|relayed)|"
		"\"notificationType\" ?: ?\"delivery"};

	if (pattern_in(&failed, status))
		return true;
	return !pattern_in(&other_action, status) && !pattern_in(&hopeful_subject, mime->subject) &&
	       !pattern_in(&hopeful_wording, notice);
}

/* Google's and Microsoft's notices come from one domain, whichever of theirs the mailbox has. */
static bool is_from_our_provider(const char *from, const char *service)
{
	static struct pattern daemon = {
		"^(mailer-daemon|postmaster|microsoftexchange[0-9a-f]{32})@"};

	return pattern_in(&daemon, from) &&
	       (text_equal(from, "mailer-daemon@googlemail.com") ||
		text_equal(from, "postmaster@outlook.com") ||
		(service && text_equal(address_domain(from), address_domain(service))));
}

static bool tells_of_our_limit(struct arena *arena, const char *status, const char *notice)
{
	static struct pattern limit = {
		"reached a limit for sending|google\\.com/mail/answer/22839\\b|"
		"\\b5\\.(1\\.90|4\\.5|7\\.23[23])\\b|submissionquotaexceeded|"
		"(sending|send|daily) (limit|quota) (\\w+ ){0,2}(exceeded|reached)|"
		"(reached|exceeded) (\\w+ ){0,2}(sending|daily) (limit|quota)|"
		"exceeded the max e?mails per|(лимит|ограничени)\\w* (\\w+ ){0,2}отправ|"
		"limit\\w* (\\w+ )?wys[ył]"};
	/* A recipient's server can say anything, and our provider would quote it. */
	static struct pattern quotes_another = {"(?m)^remote-mta:|\\bsaid:"};
	const char *reason = text_shorten(arena, notice, REASON_CHARACTERS);

	return pattern_in(&limit, strings_join(arena, text_words(arena, reason), " ")) &&
	       !pattern_in(&quotes_another, status) && !pattern_in(&quotes_another, reason);
}

void bounce_read(struct arena *arena, const struct mime *mime, const char *service,
		 struct incoming *incoming)
{
	const char *text = text_shorten(arena, mime->plain.text, MAX_READ_CHARACTERS);
	const char *returned = mark_find_opening(text);
	/* Our returned mail can hold players' words, which must not pass for the report's. */
	const char *notice = returned ? text_slice(arena, text, returned - text) : text;
	const char *status = *mime->status ? mime->status : notice;

	incoming->bounced_id = find_id(arena, mime, notice);
	incoming->bounced_address = find_address(arena, mime, status, notice, service);
	incoming->bounce_is_final = is_final(mime, status, notice);
	incoming->bounce_is_for_limit = is_from_our_provider(mime->from, service) &&
					tells_of_our_limit(arena, status, notice);
}
