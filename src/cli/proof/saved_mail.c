#include "cli/proof/saved_mail.h"

#include "base/mime_library.h"
#include "mail/parse/incoming.h"
#include "model/mail_markers.h"
#include "proof/chain.h"

/* The first group of the pattern in a header, or NULL. */
static const char *in_header(struct arena *arena, GMimeMessage *message, const char *header,
			     const char *pattern)
{
	const char *value = g_mime_object_get_header(GMIME_OBJECT(message), header);
	GRegex *regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
	GMatchInfo *match = NULL;
	char *found = value && g_regex_match(regex, value, 0, &match) ? g_match_info_fetch(match, 1)
								      : NULL;

	g_match_info_free(match);
	g_regex_unref(regex);
	return found ? text_lower(arena, arena_adopt(arena, found, g_free)) : NULL;
}

static void keep_record(GMimeObject *parent, GMimeObject *part, void *data)
{
	struct buffer *record = data;
	const char *name = GMIME_IS_PART(part) ? g_mime_part_get_filename(GMIME_PART(part)) : NULL;
	GMimeDataWrapper *content = name ? g_mime_part_get_content(GMIME_PART(part)) : NULL;

	(void)parent;
	if (record->length || !content || !text_ends(name, EXPORT_ATTACHMENT_SUFFIX))
		return;

	GMimeStream *stream = arena_adopt(record->arena, g_mime_stream_mem_new(), g_object_unref);

	if (g_mime_data_wrapper_write_to_stream(content, stream) <= 0)
		return;

	const GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));

	buffer_add_bytes(record, bytes->data, bytes->len);
}

/* The patterns match what mail/out/compose.c writes. */
static void read_headers_and_record(const struct buffer *file, struct saved_mail *mail)
{
	struct arena *arena = file->arena;

	mime_library_start();

	GMimeStream *stream =
		arena_adopt(arena, g_mime_stream_mem_new_with_buffer(file->bytes, file->length),
			    g_object_unref);
	GMimeParser *parser =
		arena_adopt(arena, g_mime_parser_new_with_stream(stream), g_object_unref);
	GMimeMessage *message =
		arena_adopt(arena, g_mime_parser_construct_message(parser, NULL), g_object_unref);

	if (!message)
		return;
	mail->content.game_name =
		in_header(arena, message, "List-Id", "<([a-z0-9_-]+)\\.turnpost\\.");
	mail->content.game_uid = in_header(arena, message, "References", "<game\\.([0-9a-f]+)@");

	const char *proofs = g_mime_object_get_header(GMIME_OBJECT(message), PROOF_HEADER);

	if (proofs)
		mail->content.text = text_format(arena, "%s\n%s", proofs, mail->content.text);
	if (g_mime_message_get_mime_part(message))
		g_mime_message_foreach(message, keep_record, &mail->record);
}

bool saved_mail_read(const struct buffer *file, struct saved_mail *mail)
{
	struct arena *arena = file->arena;
	struct incoming parsed;

	*mail = (struct saved_mail){.record = {arena}};
	if (!incoming_read(arena, &(struct raw_mail){buffer_text(file), file->length},
			   &(struct incoming_settings){.wants_whole_text = true}, &parsed))
		return false;
	/* A mail that was saved as plain text, or copied from a page, has no sender. */
	mail->content.text = parsed.from && parsed.whole_text
				     ? parsed.whole_text
				     : text_clean(arena, buffer_text(file), file->length);
	mail->content.subject = parsed.subject;
	mail->has_sender = parsed.from != NULL;
	/* Only what the child could parse within its limits is parsed here. */
	if (!parsed.broken)
		read_headers_and_record(file, mail);
	return true;
}
