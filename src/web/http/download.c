#include "web/http/download.h"

#include <glib.h>
#include <string.h>

#include "store/files/files.h"

#define DOWNLOAD_POLICY "default-src 'none'; sandbox; frame-ancestors 'none'"

struct download {
	struct pool *pool;
	char *id;
};

static struct response respond_download(struct exchange *exchange, const char *name, size_t size)
{
	struct arena *arena = exchange->arena;
	char *plain = g_strcanon(text_copy(arena, name),
				 G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " .-()", '_');
	g_autofree char *exact = g_uri_escape_string(name, NULL, FALSE);

	facts_set(arena, &exchange->headers, "Content-Disposition",
		  text_format(arena, "attachment; filename=\"%s\"; filename*=UTF-8''%s", plain,
			      exact));
	return (struct response){MHD_HTTP_OK, "application/octet-stream", "", DOWNLOAD_POLICY,
				 .size = size};
}

struct response respond_stored_file(struct exchange *exchange, struct file_ref file)
{
	struct response response = respond_download(exchange, file.name, (size_t)file.size);

	response.file_id = text_copy(exchange->arena, file.id);
	return response;
}

struct response respond_file(struct exchange *exchange, struct attachment file)
{
	struct response response = respond_download(exchange, file.name, file.size);

	if (file.size)
		response.body = file.bytes;
	return response;
}

/* If the file or the database goes, the connection ends short of the length that it promised. */
static ssize_t read_piece(void *opened, uint64_t position, char *bytes, size_t room)
{
	const struct download *download = opened;
	struct arena *arena = arena_new();
	struct buffer piece = {arena};
	size_t start = position % FILE_PIECE_BYTES;
	ssize_t size = MHD_CONTENT_READER_END_WITH_ERROR;

	if (file_load_piece(db_borrow(download->pool, arena), download->id,
			    (int64_t)(position / FILE_PIECE_BYTES), &piece) &&
	    start < piece.length) {
		size = (ssize_t)MIN(room, piece.length - start);
		memcpy(bytes, piece.bytes + start, (size_t)size);
	}
	arena_free(arena);
	return size;
}

static void close_download(void *opened)
{
	struct download *download = opened;

	g_free(download->id);
	g_free(download);
}

struct MHD_Response *download_open(struct pool *pool, const char *id, size_t size)
{
	struct download *download = g_new(struct download, 1);

	*download = (struct download){pool, g_strdup(id)};

	struct MHD_Response *body = MHD_create_response_from_callback(
		size, FILE_PIECE_BYTES, read_piece, download, close_download);

	if (!body)
		close_download(download);
	return body;
}
