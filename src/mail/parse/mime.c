#include "mail/parse/mime.h"

#include <gmime/gmime.h>
#include <string.h>

#include "files/charset.h"
#include "mail/parse/flowed.h"
#include "mail/parse/header_text.h"
#include "mail/parse/html.h"
#include "mail/parse/signed_mail.h"

#define MAX_DEPTH 50
/* A report names the message that it is about near the top of what it returns. */
#define MAX_ENCLOSED_PART 65536

struct survey {
	struct arena *arena;
	struct strings types;
	struct buffer status, enclosed;
	struct mime_files files;
	bool has_reaction;
};

struct body {
	struct arena *arena;
	struct strings order_words;
	bool prefers_html;
	struct buffer text, html;
	enum wrapping wrapping;
	struct strings pictures;
};

static const char *cleaned(struct arena *arena, const char *text)
{
	return text ? charset_decode(arena, text, strlen(text), NULL) : NULL;
}

static bool has_type(GMimeObject *part, const char *type, const char *subtype)
{
	return g_mime_content_type_is_type(g_mime_object_get_content_type(part), type, subtype);
}

static bool has_parameter(GMimeObject *part, const char *name, const char *value)
{
	const char *found = g_mime_object_get_content_type_parameter(part, name);

	return found && g_ascii_strcasecmp(found, value) == 0;
}

static struct attachment content_of(struct arena *arena, GMimeObject *part)
{
	GMimeDataWrapper *content =
		GMIME_IS_PART(part) ? g_mime_part_get_content(GMIME_PART(part)) : NULL;
	GMimeStream *stream = arena_adopt(arena, g_mime_stream_mem_new(), g_object_unref);

	if (content)
		g_mime_data_wrapper_write_to_stream(content, stream);

	const GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));

	return (struct attachment){
		NULL, bytes->len ? (const char *)bytes->data : "", bytes->len,
		cleaned(arena, g_mime_object_get_content_type_parameter(part, "charset"))};
}

/* GMime's own conversion drops the bytes of mislabelled text. */
static const char *part_text(struct arena *arena, GMimeObject *part, size_t limit)
{
	struct attachment content = content_of(arena, part);
	const char *text =
		charset_decode(arena, content.bytes, MIN(content.size, limit), content.charset);

	/* A character that our cut has split is not the sender's fault. */
	if (content.size > limit && text_ends(text, UNDECODED))
		return text_slice(arena, text, strlen(text) - strlen(UNDECODED));
	return text;
}

static const char *unfolded(struct arena *arena, GMimeHeader *header)
{
	const char *value = header ? cleaned(arena, g_mime_header_get_raw_value(header)) : NULL;

	return g_strdelimit(text_trim(arena, value ? value : ""), "\n\t", ' ');
}

static const char *file_name(struct arena *arena, GMimeObject *part)
{
	GMimeHeaderList *headers = g_mime_object_get_header_list(part);
	const char *header = g_mime_object_get_content_disposition_parameter(part, "filename")
				     ? "Content-Disposition"
				     : "Content-Type";
	const char *name = header_encoded_file_name(
		arena, unfolded(arena, g_mime_header_list_get_header(headers, header)));

	return name ? name : cleaned(arena, g_mime_part_get_filename(GMIME_PART(part)));
}

static bool is_attachment(GMimeObject *part)
{
	GMimeContentDisposition *disposition = g_mime_object_get_content_disposition(part);

	return (disposition && g_mime_content_disposition_is_attachment(disposition)) ||
	       (GMIME_IS_PART(part) && g_mime_part_get_filename(GMIME_PART(part)));
}

/* RFC 9078. */
static bool is_reaction(GMimeObject *part)
{
	const char *disposition = g_mime_object_get_disposition(part);

	return disposition && g_ascii_strcasecmp(disposition, "reaction") == 0;
}

static bool is_file(GMimeObject *part)
{
	if (!GMIME_IS_PART(part))
		return GMIME_IS_MESSAGE_PART(part);
	return !is_reaction(part) && (is_attachment(part) || !has_type(part, "text", "*"));
}

static void keep_file(struct survey *survey, GMimeObject *part, const char *type)
{
	struct arena *arena = survey->arena;
	GMimeContentDisposition *disposition = g_mime_object_get_content_disposition(part);
	struct mime_file kept = {content_of(arena, part), cleaned(arena, type),
				 cleaned(arena, g_mime_object_get_content_id(part)),
				 disposition &&
					 g_mime_content_disposition_is_attachment(disposition)};

	if (GMIME_IS_PART(part))
		kept.file.name = file_name(arena, part);
	PUSH(arena, survey->files, kept);
}

static void survey_leaf(struct survey *survey, GMimeObject *part)
{
	if (has_type(part, "message", "delivery-status") ||
	    has_type(part, "message", "global-delivery-status"))
		buffer_format(&survey->status, "%s\n",
			      part_text(survey->arena, part, MAX_ENCLOSED_PART));
	else if (has_type(part, "message", "*") || has_type(part, "text", "rfc822-headers") ||
		 (has_type(part, "text", "*") && is_attachment(part)))
		buffer_format(&survey->enclosed, "%s\n",
			      part_text(survey->arena, part, MAX_ENCLOSED_PART));
}

static bool survey_part(struct survey *survey, GMimeObject *part, int depth, bool attached)
{
	struct arena *arena = survey->arena;

	if (!part)
		return true;
	if (depth > MAX_DEPTH)
		return false;
	if (!attached) {
		char *type =
			g_mime_content_type_get_mime_type(g_mime_object_get_content_type(part));

		PUSH(arena, survey->types, text_lower(arena, arena_adopt(arena, type, g_free)));
		if (is_file(part))
			keep_file(survey, part, text_lower(arena, type));
		survey->has_reaction |= is_reaction(part);
	}
	if (GMIME_IS_MULTIPART(part)) {
		GMimeMultipart *parts = GMIME_MULTIPART(part);

		for (int i = 0; i < g_mime_multipart_get_count(parts); i++)
			if (!survey_part(survey, g_mime_multipart_get_part(parts, i), depth + 1,
					 attached))
				return false;
	} else if (GMIME_IS_MESSAGE_PART(part)) {
		GMimeMessage *inner = g_mime_message_part_get_message(GMIME_MESSAGE_PART(part));

		if (!inner)
			return true;

		char *headers = g_mime_object_get_headers(GMIME_OBJECT(inner), NULL);

		buffer_format(&survey->enclosed, "%s\n",
			      cleaned(arena, arena_adopt(arena, headers, g_free)));
		return survey_part(survey, g_mime_message_get_mime_part(inner), depth + 1, true);
	} else if (GMIME_IS_PART(part) && !attached) {
		survey_leaf(survey, part);
	}
	return true;
}

static void add_text(struct body *body, const char *text)
{
	if (body->text.length && body->text.bytes[body->text.length - 1] != '\n')
		buffer_add(&body->text, "\n");
	buffer_add(&body->text, text);
}

static void add_leaf(struct body *body, GMimeObject *part)
{
	if (has_type(part, "text", "html")) {
		const char *html = part_text(body->arena, part, SIZE_MAX);

		buffer_add(&body->html, html);
		add_text(body,
			 pgp_unwrap(body->arena, html_to_text(body->arena, html, &body->pictures)));
	} else if (has_type(part, "text", "plain")) {
		const char *text = pgp_unwrap(body->arena, part_text(body->arena, part, SIZE_MAX));

		if (has_parameter(part, "format", "flowed"))
			text = flowed_unwrap(body->arena, body->order_words, text,
					     has_parameter(part, "delsp", "yes"));
		else
			body->wrapping = WRAPPED_HARD;
		add_text(body, text);
	}
}

/* The HTML side of an alternative may be a multipart, with its pictures. */
static GMimeObject *choose_alternative(GMimeMultipart *parts, bool prefers_html)
{
	GMimeObject *other = NULL;

	for (int i = 0; i < g_mime_multipart_get_count(parts); i++) {
		GMimeObject *part = g_mime_multipart_get_part(parts, i);
		bool plain = has_type(part, "text", "plain");

		if (!plain && !has_type(part, "text", "html") && !GMIME_IS_MULTIPART(part))
			continue;
		if (plain != prefers_html)
			return part;
		other = other ? other : part;
	}
	return other;
}

static void add_part(struct body *body, GMimeObject *part, int depth)
{
	if (!part || depth > MAX_DEPTH || is_attachment(part) || is_reaction(part))
		return;
	if (GMIME_IS_PART(part))
		add_leaf(body, part);
	if (!GMIME_IS_MULTIPART(part))
		return;

	GMimeMultipart *parts = GMIME_MULTIPART(part);
	int count = g_mime_multipart_get_count(parts);

	if (count == 0 && g_mime_multipart_get_prologue(parts))
		/* The boundary never came, so the whole body passed for a prologue. */
		add_text(body, cleaned(body->arena, g_mime_multipart_get_prologue(parts)));
	else if (has_type(part, "multipart", "alternative"))
		add_part(body, choose_alternative(parts, body->prefers_html), depth + 1);
	else
		for (int i = 0; i < count && (i == 0 || !has_type(part, "multipart", "related"));
		     i++)
			add_part(body, g_mime_multipart_get_part(parts, i), depth + 1);
}

static struct mime_body read_body(struct arena *arena, struct strings order_words, GMimeObject *top,
				  bool prefers_html)
{
	struct body body = {arena, order_words, prefers_html, {arena}, {arena}, WRAPPED_NOT};

	add_part(&body, top, 0);
	return (struct mime_body){buffer_text(&body.text), body.wrapping, buffer_text(&body.html),
				  body.pictures};
}

static void add_headers(struct arena *arena, GMimeObject *object, struct facts *headers)
{
	GMimeHeaderList *list = g_mime_object_get_header_list(object);

	for (int i = 0; i < g_mime_header_list_get_count(list); i++) {
		GMimeHeader *header = g_mime_header_list_get_header_at(list, i);

		PUSH(arena, *headers,
		     {text_lower(arena, g_mime_header_get_name(header)), unfolded(arena, header)});
	}
}

static const char *only_author(struct arena *arena, GMimeMessage *message, struct facts headers)
{
	InternetAddressList *authors = g_mime_message_get_from(message);
	size_t from_headers = 0;

	FOR_EACH (header, headers)
		from_headers += text_equal(header->key, "from");
	if (from_headers != 1 || internet_address_list_length(authors) != 1)
		return NULL;

	InternetAddress *author = internet_address_list_get_address(authors, 0);

	if (!INTERNET_ADDRESS_IS_MAILBOX(author))
		return NULL;

	InternetAddressMailbox *mailbox = INTERNET_ADDRESS_MAILBOX(author);
	const char *written = internet_address_mailbox_get_addr(mailbox);
	/* Converting a domain is dear, and would leave a plain one as it is. */
	const char *address =
		cleaned(arena, written && g_str_is_ascii(written)
				       ? written
				       : internet_address_mailbox_get_idn_addr(mailbox));

	return address && strchr(address, '@') && !strpbrk(address, "\n\t")
		       ? text_lower(arena, address)
		       : NULL;
}

static const char *one_line(struct arena *arena, const char *text)
{
	return text ? g_strdelimit(text_trim(arena, cleaned(arena, text)), "\n\t", ' ') : NULL;
}

static void read_headers(struct arena *arena, GMimeMessage *message, struct mime *mime)
{
	GDateTime *date = g_mime_message_get_date(message);

	add_headers(arena, GMIME_OBJECT(message), &mime->headers);
	mime->from = only_author(arena, message, mime->headers);
	mime->message_id = one_line(arena, g_mime_message_get_message_id(message));
	if (text_equal(mime->message_id, ""))
		mime->message_id = NULL;
	mime->date = date ? g_date_time_to_unix(date) : 0;
	mime->subject = mime_header(mime, "subject");
	if (mime->subject && strstr(mime->subject, "=?"))
		mime->subject = one_line(arena, header_text(arena, mime->subject));
}

static bool is_mail(const struct mime *mime)
{
	static const char *const names[] = {"from", "to",         "subject",
					    "date", "message-id", "received"};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (mime_header(mime, names[i]))
			return true;
	return false;
}

bool mime_read(struct arena *arena, struct strings order_words, const char *bytes, size_t size,
	       struct mime *mime)
{
	g_mime_init();

	GMimeStream *stream =
		arena_adopt(arena, g_mime_stream_mem_new_with_buffer(bytes, size), g_object_unref);
	GMimeParser *parser =
		arena_adopt(arena, g_mime_parser_new_with_stream(stream), g_object_unref);
	GMimeMessage *message =
		arena_adopt(arena, g_mime_parser_construct_message(parser, NULL), g_object_unref);
	GMimeObject *top = message ? g_mime_message_get_mime_part(message) : NULL;
	struct survey survey = {arena, {0}, {arena}, {arena}};

	*mime = (struct mime){0};
	if (!message)
		return false;

	GMimeObject *content = smime_unwrap(arena, top);

	mime->rich = read_body(arena, order_words, content, true);
	if (!survey_part(&survey, content, 0, false))
		return false;
	read_headers(arena, message, mime);
	if (top)
		add_headers(arena, top, &mime->headers);
	mime->types = survey.types;
	mime->files = survey.files;
	mime->status = buffer_text(&survey.status);
	mime->enclosed = buffer_text(&survey.enclosed);
	mime->has_reaction = survey.has_reaction;
	mime->plain = strings_contain(mime->types, "multipart/alternative")
			      ? read_body(arena, order_words, content, false)
			      : mime->rich;
	return is_mail(mime);
}

const char *mime_header(const struct mime *mime, const char *name)
{
	return facts_get(&mime->headers, name);
}
