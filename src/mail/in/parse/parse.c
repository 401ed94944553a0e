#include "mail/in/parse/parse.h"

#include <glib.h>
#include <string.h>

#include "base/marks.h"
#include "mail/in/parse/bounce.h"
#include "mail/in/parse/dmarc.h"
#include "mail/in/parse/key.h"
#include "mail/in/parse/kind.h"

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

/* Some line starts our mail, or holds it, without a quote mark. */
static bool quotes_us_unmarked(const char *text)
{
	const char *mark = strcasestr(text, MARK_OPEN);

	while (mark && mark > text && mark[-1] != '\n')
		mark--;
	return mark && mark[strspn(mark, " \t")] != '>';
}

/* The texts differ only in that the first has long lines broken. */
static bool is_wrapped_form(const char *wrapped, const char *whole)
{
	for (size_t column = 0; *wrapped == *whole || (*wrapped == '\n' && *whole == ' ');
	     wrapped++, whole++) {
		if (!*wrapped)
			return true;
		if (*wrapped != *whole && column + strcspn(wrapped + 1, " \n") < NARROWEST_WRAP)
			break;
		column = *wrapped == '\n' ? 0 : column + 1;
	}
	return false;
}

/*
 * The plain text comes first. But clients make it from the HTML, and some break long lines, or
 * run lines together and mark no quote. Then the HTML is the better witness.
 */
static const char *typed_in(struct arena *arena, struct strings order_words,
			    const struct mime *mime)
{
	struct mime_body plain = mime->plain, rich = mime->rich;
	const char *typed = typed_text(arena, order_words, plain.text, plain.wrapping);

	if (text_equal(rich.text, plain.text))
		return typed;

	const char *richly = typed_text(arena, order_words, rich.text, rich.wrapping);

	if (!plain.text[strspn(plain.text, " \t\n")] || is_wrapped_form(typed, richly) ||
	    (quotes_us_unmarked(plain.text) && strcasestr(rich.text, MARK_OPEN)))
		return richly;
	return typed;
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
	const struct raw_mail *raw = &request->raw;
	const char *address = request->settings.address;
	const char *service = address ? text_lower(arena, address) : NULL;
	struct span whole = skip_preamble(with_line_feeds(arena, raw));
	struct span mail = request->headers_only ? salvage_headers(arena, whole) : whole;
	struct mime mime;

	if (!mime_read(arena, order_words, mail.start, mail.end - mail.start, &mime))
		return (struct incoming){.broken = true};

	struct incoming incoming = {
		.from = mime.from,
		.message_id = mime.message_id,
		.date = mime.date,
		.subject = mime.subject,
		.key = key_of_letter(arena, &mime, raw->recipient, service),
		.dmarc_failed = dmarc_failed(arena, mime.headers, request->settings.trusted_host),
		.body_hash = hash_of_letter(arena, &mime),
		.typed = typed_in(arena, order_words, &mime),
		.attachments = mime.attachments,
	};

	if (request->settings.wants_whole_text)
		incoming.whole_text =
			*text_trim(arena, mime.plain.text) ? mime.plain.text : mime.rich.text;
	if (!incoming.key && request->headers_only)
		incoming.key = key_of_footer(
			arena, text_slice(arena, whole.start, whole.end - whole.start));
	incoming.kind = kind_of_letter(arena, order_words, &mime, raw->sender, incoming.typed);
	if (incoming.kind == INCOMING_BOUNCE)
		bounce_read(arena, &mime, service, &incoming);
	return incoming;
}
