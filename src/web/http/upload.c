#include "web/http/upload.h"

#include <glib.h>
#include <stdatomic.h>
#include <string.h>

#define MOST_PARTS 4000
/* Of all the fields that are no files. */
#define MOST_TEXT_BYTES (INT64_C(4) * 1024 * 1024)
#define PARSER_BUFFER_BYTES 16384
/* All uploads together may take as much memory as this many of the largest. */
#define LARGEST_AT_ONCE 4
/* An ordinary form is never crowded out. */
#define SMALL_UPLOAD_BYTES 262144

struct part {
	const char *field;
	const char *file_name; /* NULL for a text */
	GString *content;
};

struct upload {
	struct arena *arena;
	struct MHD_PostProcessor *parser;
	int64_t limit, bytes, text_bytes;
	size_t file_count;
	LIST_OF(struct part) parts;
	bool is_strangers;
	enum upload_fault fault;
};

static _Atomic int64_t bytes_of_all_uploads;

void upload_fail(struct upload *upload, enum upload_fault fault)
{
	if (upload->fault == UPLOAD_SOUND)
		upload->fault = fault;
}

void upload_drop_files(struct upload *upload)
{
	upload->is_strangers = true;
}

static void free_content(void *content)
{
	g_string_free(content, TRUE);
}

static void begin_part(struct upload *upload, const char *field, const char *file_name)
{
	struct arena *arena = upload->arena;

	if (upload->parts.count == MOST_PARTS)
		upload_fail(upload, UPLOAD_MALFORMED);
	if (file_name && *file_name && ++upload->file_count > MOST_ATTACHMENTS)
		upload_fail(upload, UPLOAD_TOO_MANY_FILES);
	upload->text_bytes += (int64_t)(strlen(field) + (file_name ? strlen(file_name) : 0));
	PUSH(arena, upload->parts,
	     {text_clean(arena, field, strlen(field)),
	      file_name ? text_copy(arena, file_name) : NULL,
	      arena_adopt(arena, g_string_new(""), free_content)});
}

/* The library may give an empty piece before a part's first bytes, and both at offset 0. */
static bool is_begun(const struct upload *upload, const char *field, const char *file_name)
{
	const struct part *last = &upload->parts.items[upload->parts.count - 1];

	return !last->content->len && text_equal(last->field, field) &&
	       text_equal(last->file_name, file_name);
}

static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *field,
				  const char *file_name, const char *type, const char *encoding,
				  const char *bytes, uint64_t offset, size_t size)
{
	struct upload *upload = context;

	(void)kind;
	(void)type;
	(void)encoding;
	if (!field)
		return MHD_NO;
	if (!upload->parts.count || (offset == 0 && !is_begun(upload, field, file_name)))
		begin_part(upload, field, file_name);
	if (!file_name && (upload->text_bytes += (int64_t)size) > MOST_TEXT_BYTES)
		upload_fail(upload, UPLOAD_TOO_LARGE);
	if (upload->is_strangers && upload->text_bytes > 2 * (int64_t)SMALL_UPLOAD_BYTES)
		upload_fail(upload, UPLOAD_FROM_STRANGER);
	if (upload->fault)
		return MHD_NO;
	if (file_name && upload->is_strangers)
		return MHD_YES;
	g_string_append_len(upload->parts.items[upload->parts.count - 1].content, bytes,
			    (gssize)size);
	return MHD_YES;
}

void upload_finish(struct upload *upload)
{
	if (upload->parser && MHD_destroy_post_processor(upload->parser) != MHD_YES)
		upload_fail(upload, UPLOAD_MALFORMED);
	upload->parser = NULL;
}

static void close_upload(void *opened)
{
	struct upload *upload = opened;

	upload_fail(upload, UPLOAD_MALFORMED);
	upload_finish(upload);
	bytes_of_all_uploads -= upload->bytes;
}

struct upload *upload_open(struct arena *arena, struct MHD_Connection *connection, int64_t limit)
{
	const char *type = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Type");
	const char *ours = MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA;

	if (!type || g_ascii_strncasecmp(type, ours, strlen(ours)) != 0)
		return NULL;

	struct upload *upload = arena_adopt(arena, NEW(arena, struct upload), close_upload);

	*upload = (struct upload){
		arena,
		MHD_create_post_processor(connection, PARSER_BUFFER_BYTES, take_piece, upload),
		limit};
	if (!upload->parser)
		upload_fail(upload, UPLOAD_MALFORMED);
	return upload;
}

void upload_add(struct upload *upload, const char *bytes, size_t size)
{
	if (upload->fault)
		return;
	if (!upload->is_strangers) {
		upload->bytes += (int64_t)size;
		bytes_of_all_uploads += (int64_t)size;
	}
	if (!upload->is_strangers &&
	    atomic_load(&bytes_of_all_uploads) > LARGEST_AT_ONCE * upload->limit &&
	    upload->bytes > SMALL_UPLOAD_BYTES)
		upload_fail(upload, UPLOAD_CROWDED_OUT);
	else if (upload->bytes > upload->limit)
		upload_fail(upload, UPLOAD_TOO_LARGE);
	else if (MHD_post_process(upload->parser, bytes, size) != MHD_YES)
		upload_fail(upload, UPLOAD_MALFORMED);
}

enum upload_fault upload_fault(const struct upload *upload)
{
	return upload ? upload->fault : UPLOAD_SOUND;
}

json_t *upload_fields(const struct upload *upload)
{
	json_t *fields = json_in(upload->arena, json_object());

	FOR_EACH (part, upload->parts)
		if (!part->file_name)
			json_object_set_new(fields, part->field,
					    json_text(text_clean(upload->arena, part->content->str,
								 part->content->len)));
	return fields;
}

/* A browser writes a quotation mark so, and leaves a per cent sign as it is. */
static const char *typed_name(struct arena *arena, const char *sent)
{
	GString *name = arena_adopt(arena, g_string_new(sent), free_content);

	g_string_replace(name, "%22", "\"", 0);
	return name->str;
}

struct attachments upload_files(const struct upload *upload, const char *field)
{
	struct attachments files = {0};

	if (!upload)
		return files;
	/* A field in which no file was chosen comes with neither a name nor bytes. */
	FOR_EACH (part, upload->parts)
		if (part->file_name && (*part->file_name || part->content->len) &&
		    (!field || text_equal(part->field, field)))
			attachments_add(
				upload->arena, &files,
				(struct attachment){typed_name(upload->arena, part->file_name),
						    part->content->str, part->content->len});
	return files;
}
