#include "cli/demo/mail_client.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/mime_library.h"
#include "cli/demo/demo_game.h"
#include "mail/in/inbox.h"
#include "web/http/layout.h"

struct mail_file {
	const char *path, *id;
	struct timespec written;
};

struct mail_files {
	struct mail_file *items;
	size_t count;
};

static int newest_first(const void *one, const void *other)
{
	const struct timespec *a = &((const struct mail_file *)one)->written;
	const struct timespec *b = &((const struct mail_file *)other)->written;

	if (a->tv_sec != b->tv_sec)
		return a->tv_sec < b->tv_sec ? 1 : -1;
	return (a->tv_nsec < b->tv_nsec) - (a->tv_nsec > b->tv_nsec);
}

static struct mail_files list_files(const struct demo *demo, struct arena *arena)
{
	const struct demo_context *context = demo->context;
	const char *folder = text_format(arena, "%s/mail/new", context->service_dir->folder), *name;
	GDir *listing = g_dir_open(folder, 0, NULL);
	struct mail_files files = {0};
	struct stat about;

	while (listing && (name = g_dir_read_name(listing))) {
		const char *path = text_format(arena, "%s/%s", folder, name);

		if (stat(path, &about) == 0)
			PUSH(arena, files,
			     (struct mail_file){path, stamp_of(arena, name), about.st_mtim});
	}
	if (listing)
		g_dir_close(listing);
	if (files.count)
		qsort(files.items, files.count, sizeof *files.items, newest_first);
	return files;
}

static void *owned(struct arena *arena, void *object)
{
	return object ? arena_adopt(arena, object, g_object_unref) : NULL;
}

static const char *header(GMimeMessage *message, const char *name)
{
	const char *value = g_mime_object_get_header(GMIME_OBJECT(message), name);

	return value ? value : "";
}

/* Returns NULL unless it is the player's. We wrote these files, so no child process parses them. */
static GMimeMessage *read_message(struct arena *arena, const char *path)
{
	struct buffer bytes = {arena};

	if (!file_read(path, &bytes))
		return NULL;

	GMimeStream *stream =
		owned(arena, g_mime_stream_mem_new_with_buffer(buffer_text(&bytes), bytes.length));
	GMimeParser *parser = owned(arena, g_mime_parser_new_with_stream(stream));
	GMimeMessage *message = owned(arena, g_mime_parser_construct_message(parser, NULL));

	return message && strstr(header(message, "To"), DEMO_PLAYER) ? message : NULL;
}

static const char *part_text(struct arena *arena, GMimeMessage *message, const char *subtype)
{
	GMimePartIter *parts = g_mime_part_iter_new(GMIME_OBJECT(message));
	const char *text = NULL;

	do {
		GMimeObject *part = g_mime_part_iter_get_current(parts);

		if (part && GMIME_IS_TEXT_PART(part) &&
		    g_mime_content_type_is_type(g_mime_object_get_content_type(part), "text",
						subtype))
			text = arena_adopt(arena, g_mime_text_part_get_text(GMIME_TEXT_PART(part)),
					   g_free);
	} while (!text && g_mime_part_iter_next(parts));
	g_mime_part_iter_free(parts);
	return text ? text_clean(arena, text, strlen(text)) : "";
}

static const char *data_url(struct arena *arena, GMimePart *image)
{
	GMimeStream *stream = owned(arena, g_mime_stream_mem_new());

	g_mime_data_wrapper_write_to_stream(g_mime_part_get_content(image), stream);

	GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));

	return text_format(
		arena, "data:image/png;base64,%s",
		(char *)arena_adopt(arena, g_base64_encode(bytes->data, bytes->len), g_free));
}

/* Returns NULL unless the mail is the player's. */
static GMimeMessage *find_message(const struct demo *demo, struct arena *arena, const char *id)
{
	struct mail_files files = list_files(demo, arena);

	FOR_EACH (file, files)
		if (text_equal(file->id, id))
			return read_message(arena, file->path);
	return NULL;
}

static const char *html_of_mail(const struct demo *demo, struct arena *arena, const char *id)
{
	GMimeMessage *message = find_message(demo, arena, id);

	if (!message)
		return NULL;

	GString *html = g_string_new(part_text(arena, message, "html"));
	GMimePartIter *parts = g_mime_part_iter_new(GMIME_OBJECT(message));

	do {
		GMimeObject *part = g_mime_part_iter_get_current(parts);
		const char *name = GMIME_IS_PART(part) ? g_mime_object_get_content_id(part) : NULL;

		if (name)
			g_string_replace(html, text_format(arena, "cid:%s", name),
					 data_url(arena, GMIME_PART(part)), 0);
	} while (g_mime_part_iter_next(parts));
	g_mime_part_iter_free(parts);
	return arena_adopt(arena, g_string_free(html, FALSE), g_free);
}

static struct demo_mails list_mail(const struct demo *demo, struct arena *arena)
{
	struct mail_files files = list_files(demo, arena);
	struct demo_mails mails = {0};

	FOR_EACH (file, files) {
		GMimeMessage *message = read_message(arena, file->path);

		if (message)
			PUSH(arena, mails,
			     (struct demo_mail){file->id, header(message, "From"),
						header(message, "To"), header(message, "Subject"),
						file->written.tv_sec,
						part_text(arena, message, "plain")});
	}
	return mails;
}

static const char *quote_under(struct arena *arena, const char *typed, GMimeMessage *original)
{
	struct strings lines = text_split(arena, part_text(arena, original, "plain"), '\n');
	struct buffer text = {arena};

	buffer_format(&text, "%s\n\nOn %s, %s wrote:\n", typed, header(original, "Date"),
		      header(original, "From"));
	FOR_EACH (line, lines)
		buffer_format(&text, "> %s\n", *line);
	return buffer_text(&text);
}

/* It has no Date, so that a form that is sent again makes the very same message. */
static const char *write_reply(struct arena *arena, GMimeMessage *original, const char *reply_id,
			       const char *typed)
{
	GMimeMessage *reply = owned(arena, g_mime_message_new(TRUE));
	GMimeTextPart *body = owned(arena, g_mime_text_part_new_with_subtype("plain"));
	const char *reply_to = header(original, "Reply-To");
	const struct fact headers[] = {
		{"From", DEMO_PLAYER},
		{"To", *reply_to ? reply_to : header(original, "From")},
		{"Subject", text_format(arena, "Re: %s", header(original, "Subject"))},
		{"In-Reply-To", header(original, "Message-ID")},
	};

	for (size_t i = 0; i < COUNT_OF(headers); i++)
		g_mime_object_set_header(GMIME_OBJECT(reply), headers[i].key, headers[i].value,
					 "utf-8");
	g_mime_message_set_message_id(reply, text_format(arena, "%s@demo.invalid", reply_id));
	g_mime_text_part_set_text(body, quote_under(arena, typed, original));
	g_mime_part_set_content_encoding(GMIME_PART(body), GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
	g_mime_message_set_mime_part(reply, GMIME_OBJECT(body));
	return arena_adopt(arena, g_mime_object_to_string(GMIME_OBJECT(reply), NULL), g_free);
}

static bool answer_mail(const struct demo *demo, struct arena *arena, const char *id,
			const char *reply_id, const char *typed)
{
	const struct demo_context *context = demo->context;
	const struct service *service = &context->service_dir->service;
	GMimeMessage *original = find_message(demo, arena, id);

	if (!original)
		return false;

	const char *reply = write_reply(arena, original, reply_id, typed);
	struct arrival arrival = {{reply, strlen(reply), .sender = DEMO_PLAYER}};
	int64_t received = inbox_receive(service, &arrival);

	return received && inbox_judge_through(service, received);
}

void mail_client_open(struct demo *demo)
{
	mime_library_start();
	demo->list_mail = list_mail;
	demo->html_of_mail = html_of_mail;
	demo->answer_mail = answer_mail;
}
