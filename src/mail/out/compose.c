#include "mail/out/compose.h"

#include <inttypes.h>
#include <string.h>

#include "base/address.h"
#include "base/log.h"
#include "base/mime_library.h"
#include "files/charset.h"
#include "games/registry.h"
#include "mail/out/body.h"
#include "model/mail_markers.h"
#include "table/core/editions.h"
#include "table/entry/unsubscribing.h"

static const char *reply_key(struct arena *arena, const struct service *service,
			     const struct outbox_row *row, const struct letter *letter)
{
	struct key_claim claim = {KEY_MEMBER, row->member_id, row->key_generation,
				  letter->game.phase_id};

	if (letter->route)
		claim = (struct key_claim){KEY_ROUTE, claim.id, claim.generation, letter->route};
	if (letter->guess_number)
		claim = (struct key_claim){KEY_GUESS, claim.id, claim.generation,
					   letter->guess_number};
	else if (letter->question_id)
		claim = (struct key_claim){KEY_QUESTION, letter->question_id};
	return claim.id ? key_write(arena, &service->secret, claim) : NULL;
}

static struct way_back way_back_by(struct arena *arena, const struct service *service,
				   const char *key)
{
	struct way_back way_back = {service->address, key};

	if (key && service->plus_addresses)
		way_back.reply_to =
			text_format(arena, "%s+%s@%s", address_local_part(arena, service->address),
				    key, address_domain(service->address));
	return way_back;
}

static struct way_back find_way_back(struct arena *arena, const struct service *service,
				     const struct outbox_row *row, const struct letter *letter)
{
	struct way_back way_back =
		way_back_by(arena, service, reply_key(arena, service, row, letter));
	struct key_claim sign_in = {KEY_SIGN_IN, letter->sign_in_id};

	FOR_EACH (thread, letter->threads) {
		struct key_claim claim = {KEY_ROUTE, row->member_id, row->key_generation,
					  thread->route};

		if (service->plus_addresses)
			PUSH(arena, way_back.thread_addresses,
			     way_back_by(arena, service, key_write(arena, &service->secret, claim))
				     .reply_to);
	}
	way_back.mail_id =
		text_format(arena, "%s@%s", row->token, address_domain(service->address));
	if (service->public_url && letter->game.name && row->member_id)
		way_back.game_link =
			text_format(arena, "%s/games/%s", service->public_url, letter->game.name);
	if (service->public_url && letter->game.name)
		way_back.rulebook_link = text_format(
			arena, "%s/rules/%s", service->public_url,
			game_rulebook_path(arena, letter->game.kind, &letter->game.options));
	if (service->public_url && letter->sign_in_id)
		way_back.sign_in_link = text_format(arena, "%s/sign-in/%s", service->public_url,
						    key_write(arena, &service->secret, sign_in));
	return way_back;
}

static void set_header(GMimeMessage *message, const char *name, const char *value)
{
	g_mime_object_set_header(GMIME_OBJECT(message), name, value, "utf-8");
}

static struct key_claim unsubscribing_claim(const struct outbox_row *row,
					    const struct letter *letter)
{
	if (letter->unsubscribes_from_talk)
		return (struct key_claim){KEY_END_TALK, row->person_id};
	return row->member_id ? (struct key_claim){KEY_END_WATCHING, row->member_id}
			      : (struct key_claim){KEY_END_INVITATIONS, row->person_id};
}

static void add_unsubscribe_headers(struct arena *arena, GMimeMessage *message,
				    const struct service *service, struct key_claim claim)
{
	struct way_back way_back =
		way_back_by(arena, service, key_write(arena, &service->secret, claim));
	/* Some clients keep only the address, and some only the subject. */
	const char *subject = text_format(
		arena, UNSUBSCRIBE_SUBJECT " " MARK_KEY_OPEN "%s" MARK_KEY_CLOSE, way_back.key);
	const char *links = text_format(
		arena, " <%s>\n", mailto_link(arena, &way_back, subject, UNSUBSCRIBE_SUBJECT));

	if (service->public_url) {
		links = text_format(arena, " <%s/unsubscribe/%s>,\n%s", service->public_url,
				    way_back.key, links);
		set_header(message, "List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
	}
	/* GMime would break a long link into encoded words, which no client reads here. */
	set_header(message, "List-Unsubscribe", "");
	g_mime_header_set_raw_value(
		g_mime_header_list_get_header(g_mime_object_get_header_list(GMIME_OBJECT(message)),
					      "List-Unsubscribe"),
		links);
}

static void add_headers(struct arena *arena, GMimeMessage *message, const struct service *service,
			const struct outbox_row *row, const struct letter *letter,
			const struct way_back *way_back, const char *sender)
{
	const char *domain = address_domain(service->address), *name = letter->game.name;
	GDateTime *date = g_date_time_new_from_unix_utc((gint64)row->queued_at);

	g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_FROM, sender ? sender : "Turnpost",
				   service->address);
	g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_TO, NULL, row->address);
	g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_REPLY_TO, NULL, way_back->reply_to);
	g_mime_message_set_date(message, date);
	g_date_time_unref(date);
	g_mime_message_set_message_id(message,
				      text_format(arena, MARK_MESSAGE_ID "%s%s%s@%s",
						  way_back->key ? way_back->key : "",
						  way_back->key ? "." : "", row->token, domain));
	if (name) {
		const char *root =
			text_format(arena, "<%s.%s@%s>",
				    letter->threads.count == 1 ? letter->threads.items->id : "game",
				    letter->game.uid, domain);

		set_header(message, "In-Reply-To", root);
		set_header(message, "References", root);
	}
	set_header(message, "List-Id",
		   name ? text_format(arena, "<%s.turnpost.%s>", text_lower(arena, name), domain)
			: text_format(arena, "<turnpost.%s>", domain));
	if (letter->offers_unsubscribe)
		add_unsubscribe_headers(arena, message, service, unsubscribing_claim(row, letter));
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
	size_t size = strlen(text), escaped = 0;

	/* Quoted-printable triples these bytes, and base64 adds a third to all. */
	for (const char *at = text; *at; at++)
		escaped += (*at & 0x80) || *at == '=';
	g_mime_text_part_set_charset(part, "utf-8");
	add_part(parts, GMIME_PART(part), text, size,
		 6 * escaped > size ? GMIME_CONTENT_ENCODING_BASE64
				    : GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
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

/* Takes the body over. */
static GMimeMultipart *with_files(struct arena *arena, GMimeMultipart *body, const char *token,
				  struct attachments files)
{
	GMimeMultipart *mixed = g_mime_multipart_new_with_subtype("mixed");

	g_mime_multipart_set_boundary(mixed, text_format(arena, "=_=_=_%s", token));
	g_mime_multipart_add(mixed, GMIME_OBJECT(body));
	g_object_unref(body);
	FOR_EACH (file, files) {
		struct strings type = text_split(arena, enclosure_type(file->name), '/');
		GMimePart *part = g_mime_part_new_with_type(type.items[0], type.items[1]);

		if (text_equal(type.items[0], "text"))
			g_mime_object_set_content_type_parameter(GMIME_OBJECT(part), "charset",
								 charset_label(file->charset));
		g_mime_object_set_disposition(GMIME_OBJECT(part), GMIME_DISPOSITION_ATTACHMENT);
		g_mime_part_set_filename(part, file->name);
		add_part(mixed, part, file->bytes, file->size, GMIME_CONTENT_ENCODING_BASE64);
	}
	return mixed;
}

static struct attachment decoded(struct arena *arena, const struct letter_attachment *attachment)
{
	gsize size;
	const char *bytes = arena_adopt(arena, g_base64_decode(attachment->base64, &size), g_free);

	return (struct attachment){attachment->name, bytes, size};
}

static void add_body(struct arena *arena, GMimeMessage *message, const char *token,
		     const struct body *body, struct attachments files)
{
	GMimeMultipart *parts = g_mime_multipart_new_with_subtype("alternative");

	/* Neither quoted-printable text nor base64 can hold "=_". */
	g_mime_multipart_set_boundary(parts, text_format(arena, "=_%s", token));
	add_text(parts, "plain", body->text);
	if (body->images.count)
		add_illustrated_html(arena, parts, token, body);
	else if (body->html)
		add_text(parts, "html", body->html);
	if (files.count)
		parts = with_files(arena, parts, token, files);
	if (*body->proofs)
		set_header(message, PROOF_HEADER, body->proofs);
	g_mime_message_set_subject(message, body->subject, "utf-8");
	g_mime_message_set_mime_part(message, GMIME_OBJECT(parts));
	g_object_unref(parts);
}

const char *mail_compose(struct arena *arena, const struct service *service,
			 const struct outbox_row *row, struct enclosing *enclosing)
{
	struct attachments files = {0};
	struct letter letter;
	struct way_back way_back;
	struct body body;
	bool readable = letter_recall(arena, enclosing->db, row->letter, &letter);

	if (readable && row->language)
		letter.language = row->language;
	if (readable) {
		way_back = find_way_back(arena, service, row, &letter);
		files = enclosures_load(arena, service, enclosing, &letter);
	}
	if (!readable || !body_write(arena, &letter, &way_back, &body)) {
		log_error("letter %" PRId64 " cannot be put into words", row->id);
		return NULL;
	}
	mime_library_start();

	GMimeMessage *message = arena_adopt(arena, g_mime_message_new(TRUE), g_object_unref);
	GMimeFormatOptions *format = g_mime_format_options_new();

	add_headers(arena, message, service, row, &letter, &way_back, body.sender);
	if (letter.attachment.name)
		PUSH(arena, files, decoded(arena, &letter.attachment));
	add_body(arena, message, row->token, &body, files);
	g_mime_format_options_set_newline_format(format, GMIME_NEWLINE_FORMAT_DOS);

	char *whole = g_mime_object_to_string(GMIME_OBJECT(message), format);

	g_mime_format_options_free(format);
	return arena_adopt(arena, whole, g_free);
}
