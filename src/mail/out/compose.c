#include "mail/out/compose.h"

#include <gmime/gmime.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "base/address.h"
#include "base/log.h"
#include "base/marks.h"
#include "mail/out/body.h"

static const char *reply_key(struct arena *arena, const struct service *service,
			     const struct outbox_row *row, const struct letter *letter)
{
	struct key_claim claim = {KEY_MEMBER, row->member_id, row->key_generation,
				  letter->game.phase_id};

	if (letter->question_id)
		claim = (struct key_claim){KEY_QUESTION, letter->question_id};
	return claim.id ? key_write(arena, &service->secret, claim) : NULL;
}

static struct way_back find_way_back(struct arena *arena, const struct service *service,
				     const struct outbox_row *row, const struct letter *letter)
{
	struct way_back way_back = {service->address, reply_key(arena, service, row, letter)};
	struct key_claim sign_in = {KEY_SIGN_IN, letter->sign_in_id};

	way_back.mail_id =
		text_format(arena, "%s@%s", row->token, address_domain(service->address));
	if (way_back.key && service->plus_addresses)
		way_back.reply_to =
			text_format(arena, "%s+%s@%s", address_local_part(arena, service->address),
				    way_back.key, address_domain(service->address));
	if (service->public_url && letter->game.name && row->member_id)
		way_back.game_link =
			text_format(arena, "%s/games/%s", service->public_url, letter->game.name);
	if (service->public_url && letter->sign_in_id)
		way_back.sign_in_link = text_format(arena, "%s/sign-in/%s", service->public_url,
						    key_write(arena, &service->secret, sign_in));
	return way_back;
}

const char *message_id_token(struct arena *arena, const char *message_id)
{
	if (!message_id || !text_starts(message_id, MARK_MESSAGE_ID))
		return NULL;
	return strrchr(text_slice(arena, message_id, strcspn(message_id, "@")), '.') + 1;
}

static void set_header(GMimeMessage *message, const char *name, const char *value)
{
	g_mime_object_set_header(GMIME_OBJECT(message), name, value, "utf-8");
}

static void add_headers(struct arena *arena, GMimeMessage *message, const struct service *service,
			const struct outbox_row *row, const struct letter *letter,
			const struct way_back *way_back)
{
	const char *domain = address_domain(service->address), *name = letter->game.name;
	GDateTime *date = g_date_time_new_from_unix_utc((gint64)row->queued_at);

	g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_FROM, "Turnpost", service->address);
	g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_TO, NULL, row->address);
	g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_REPLY_TO, NULL, way_back->reply_to);
	g_mime_message_set_date(message, date);
	g_date_time_unref(date);
	g_mime_message_set_message_id(message,
				      text_format(arena, MARK_MESSAGE_ID "%s%s%s@%s",
						  way_back->key ? way_back->key : "",
						  way_back->key ? "." : "", row->token, domain));
	if (name) {
		const char *root = text_format(arena, "<game.%s@%s>", letter->game.uid, domain);

		set_header(message, "In-Reply-To", root);
		set_header(message, "References", root);
	}
	set_header(message, "List-Id",
		   name ? text_format(arena, "<%s.turnpost.%s>", text_lower(arena, name), domain)
			: text_format(arena, "<turnpost.%s>", domain));
	if (letter->offers_unsubscribe)
		set_header(message, "List-Unsubscribe",
			   text_format(arena, "<%s>",
				       mailto_link(arena, way_back, "unsubscribe",
						   row->member_id ? "resign" : "stop")));
	set_header(message, "Auto-Submitted",
		   letter->kind == LETTER_ANSWER ? "auto-replied" : "auto-generated");
	set_header(message, "X-Auto-Response-Suppress", "OOF, AutoReply");
}

/* The multipart takes the part over. */
static void add_part(GMimeMultipart *parts, GMimePart *part, const void *bytes, size_t size,
		     GMimeContentEncoding encoding)
{
	GMimeStream *stream = g_mime_stream_mem_new_with_buffer(bytes, size);
	GMimeDataWrapper *content =
		g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT);

	g_mime_part_set_content(part, content);
	g_mime_part_set_content_encoding(part, encoding);
	g_mime_multipart_add(parts, GMIME_OBJECT(part));
	g_object_unref(content);
	g_object_unref(stream);
	g_object_unref(part);
}

static void add_text(GMimeMultipart *parts, const char *subtype, const char *text)
{
	GMimeTextPart *part = g_mime_text_part_new_with_subtype(subtype);

	g_mime_text_part_set_charset(part, "utf-8");
	add_part(parts, GMIME_PART(part), text, strlen(text),
		 GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
}

/* The pictures belong to the HTML, so that a reader of plain text is offered no attachments. */
static void add_illustrated_html(struct arena *arena, GMimeMultipart *parts, const char *token,
				 const struct body *body)
{
	GMimeMultipart *related = g_mime_multipart_new_with_subtype("related");

	g_mime_object_set_content_type_parameter(GMIME_OBJECT(related), "type", "text/html");
	g_mime_multipart_set_boundary(related, text_format(arena, "=_=_%s", token));
	add_text(related, "html", body->html);
	FOR_EACH (image, body->images) {
		GMimePart *part = g_mime_part_new_with_type("image", "png");

		g_mime_part_set_content_id(part, image->content_id);
		g_mime_object_set_disposition(GMIME_OBJECT(part), GMIME_DISPOSITION_INLINE);
		g_mime_part_set_filename(
			part, text_format(arena, "picture%td.png", image - body->images.items + 1));
		add_part(related, part, image->png.bytes, image->png.size,
			 GMIME_CONTENT_ENCODING_BASE64);
	}
	g_mime_multipart_add(parts, GMIME_OBJECT(related));
	g_object_unref(related);
}

static void add_body(struct arena *arena, GMimeMessage *message, const char *token,
		     const struct body *body)
{
	GMimeMultipart *parts = g_mime_multipart_new_with_subtype("alternative");

	/* Neither quoted-printable text nor base64 can hold "=_". */
	g_mime_multipart_set_boundary(parts, text_format(arena, "=_%s", token));
	add_text(parts, "plain", body->text);
	if (body->images.count)
		add_illustrated_html(arena, parts, token, body);
	else
		add_text(parts, "html", body->html);
	g_mime_message_set_subject(message, body->subject, "utf-8");
	g_mime_message_set_mime_part(message, GMIME_OBJECT(parts));
	g_object_unref(parts);
}

const char *mail_compose(struct arena *arena, const struct service *service,
			 const struct outbox_row *row)
{
	static pthread_once_t gmime_ready = PTHREAD_ONCE_INIT;
	struct letter letter;
	struct way_back way_back;
	struct body body;
	bool readable = letter_read(arena, row->letter, &letter);

	if (readable && row->language)
		letter.language = row->language;
	if (readable)
		way_back = find_way_back(arena, service, row, &letter);
	if (!readable || !body_write(arena, &letter, &way_back, &body)) {
		log_error("letter %" PRId64 " cannot be put into words", row->id);
		return NULL;
	}
	pthread_once(&gmime_ready, g_mime_init);

	GMimeMessage *message = arena_adopt(arena, g_mime_message_new(TRUE), g_object_unref);
	GMimeFormatOptions *format = g_mime_format_options_new();

	add_headers(arena, message, service, row, &letter, &way_back);
	add_body(arena, message, row->token, &body);
	g_mime_format_options_set_newline_format(format, GMIME_NEWLINE_FORMAT_DOS);

	char *whole = g_mime_object_to_string(GMIME_OBJECT(message), format);

	g_mime_format_options_free(format);
	return arena_adopt(arena, whole, g_free);
}
