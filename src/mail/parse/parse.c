#include "mail/parse/parse.h"

#include <glib.h>
#include <string.h>

#include "mail/parse/alternatives.h"
#include "mail/parse/attached.h"
#include "mail/parse/bounce.h"
#include "mail/parse/dmarc.h"
#include "mail/parse/key.h"
#include "mail/parse/kind.h"
#include "mail/parse/pattern.h"

/* For a second try at a message that broke the parser. */
#define MAX_SALVAGED_HEADER 2000
#define MAX_SALVAGED_HEADERS 65536

struct span {
	const char *start, *end;
};

static const char *after_line(const char *at, const char *end)
{
	const char *line_end = memchr(at, '\n', end - at);

	return line_end ? line_end + 1 : end;
}

static bool span_starts(struct span span, const char *prefix)
{
	return (size_t)(span.end - span.start) >= strlen(prefix) &&
	       memcmp(span.start, prefix, strlen(prefix)) == 0;
}

/* A file saved with bare carriage returns would read as one long header. */
static struct span with_line_feeds(struct arena *arena, const struct raw_mail *raw)
{
	if (memchr(raw->bytes, '\n', raw->size))
		return (struct span){raw->bytes, raw->bytes + raw->size};

	char *bytes = g_strdelimit(text_slice(arena, raw->bytes, raw->size), "\r", '\n');

	return (struct span){bytes, bytes + raw->size};
}

/* Skips what an editor or an mbox puts before the first header. */
static struct span skip_preamble(struct span mail)
{
	if (span_starts(mail, "\ufeff"))
		mail.start += strlen("\ufeff");
	while (span_starts(mail, "\n") || span_starts(mail, "\r\n") ||
	       span_starts(mail, ">From ") ||
	       (span_starts(mail, "From ") && !span_starts(mail, "From :")))
		mail.start = after_line(mail.start, mail.end);
	return mail;
}

/* The headers alone, each cut too short to harm the parser. */
static struct span salvage_headers(struct arena *arena, struct span mail)
{
	struct buffer kept = {arena};

	while (mail.start < mail.end && !span_starts(mail, "\n") && !span_starts(mail, "\r\n") &&
	       kept.length < MAX_SALVAGED_HEADERS) {
		const char *header = mail.start;

		do
			mail.start = after_line(mail.start, mail.end);
		while (span_starts(mail, " ") || span_starts(mail, "\t"));
		buffer_add_bytes(&kept, header, MIN(mail.start - header, MAX_SALVAGED_HEADER));
		if (kept.bytes[kept.length - 1] != '\n')
			buffer_add(&kept, "\n");
	}
	buffer_add(&kept, "\n");
	return (struct span){kept.bytes, kept.bytes + kept.length};
}

static const char *hash_of_letter(struct arena *arena, const struct mime *mime)
{
	const char *text = text_trim(arena, mime->plain.text);

	if (!text_equal(mime->rich.text, mime->plain.text))
		text = text_format(arena, "%s\n%s", text, text_trim(arena, mime->rich.text));
	return body_hash(arena, text, strlen(text));
}

struct incoming parse_mail(struct arena *arena, struct strings order_words,
			   const struct parse_request *request)
{
	static struct pattern first_id = {"<([^<>\\s]{1,500})>"};
	const struct raw_mail *raw = &request->raw;
	const char *address = request->settings.address;
	const char *service = address ? text_lower(arena, address) : NULL;
	struct span whole = skip_preamble(with_line_feeds(arena, raw));
	struct span mail = request->headers_only ? salvage_headers(arena, whole) : whole;
	struct mime mime;

	if (!mime_read(arena, order_words, mail.start, mail.end - mail.start, &mime))
		return (struct incoming){.broken = true};

	struct typed_text typed = alternatives_read(arena, order_words, &mime);
	struct incoming incoming = {
		.from = mime.from,
		.message_id = mime.message_id,
		.in_reply_to = pattern_group(arena, &first_id, mime_header(&mime, "in-reply-to")),
		.date = mime.date,
		.subject = mime.subject,
		.key = key_of_letter(arena, &mime, raw->recipient, service),
		.dmarc_failed = dmarc_failed(arena, mime.headers, request->settings.trusted_host),
		.body_hash = hash_of_letter(arena, &mime),
		.typed = typed.text,
		.answered = typed.answered,
		.after_end = typed.after_end,
		.doubtful = typed.doubtful,
		.had_struck_text = typed.had_struck_text,
	};

	incoming.verbatim = alternatives_read_verbatim(arena, &mime);
	if (text_equal(incoming.verbatim.text, incoming.typed))
		incoming.verbatim.text = NULL;
	incoming.key_is_in_doubt = key_is_in_doubt(arena, &mime, incoming.key);
	if (request->settings.wants_whole_text)
		incoming.whole_text =
			*text_trim(arena, mime.plain.text) ? mime.plain.text : mime.rich.text;
	if (!incoming.key && request->headers_only)
		incoming.key = key_of_footer(
			arena, text_slice(arena, whole.start, whole.end - whole.start));
	incoming.kind = kind_of_letter(arena, order_words, &mime, raw->sender, incoming.typed,
				       &incoming.key_is_in_doubt);
	if (incoming.kind == INCOMING_BOUNCE)
		bounce_read(arena, &mime, service, &incoming);
	if (incoming.kind == INCOMING_REPLY)
		attached_sort(arena, &mime, &typed, &incoming);
	return incoming;
}
