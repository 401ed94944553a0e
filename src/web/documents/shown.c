#include "web/documents/shown.h"

#include <glib.h>
#include <string.h>

#include "render/markdown.h"
#include "table/documents/letter_parts.h"
#include "table/letters/letters.h"

struct showing showing_for(const struct exchange *exchange)
{
	const struct letter *letter = letter_for(exchange->table, exchange->member, LETTER_NOTICE);

	return (struct showing){
		exchange->arena,      exchange->table,
		letter->game.viewer,  letter_reader(letter),
		exchange->frame.root, exchange->member->role == ROLE_MASTER ? "&as=master" : ""};
}

void showing_put_words(const struct showing *showing, json_t *object, const char *name,
		       const struct message *message)
{
	put_text(object, name, message_words(showing->arena, message, &showing->reader));
}

static json_t *file_shown(const struct showing *showing, const struct file_ref *file)
{
	struct arena *arena = showing->arena;
	json_t *shown = json_object();

	put_text(shown, "url",
		 text_format(arena, "%s%s%s", showing->root,
			     file_path(arena, showing->table->row.name, file->id),
			     showing->after_link));
	put_text(shown, "name", file->name);
	put_words(arena, shown, "size", file_size_message(arena, file->size));
	return shown;
}

/* Whole lines if it has any, and no more of the store's pieces than it takes. */
static const char *opening_of(const struct showing *showing, const struct file_ref *text,
			      int64_t most)
{
	struct buffer start = {showing->arena};
	int64_t wanted = MIN(text->size, most);

	for (int64_t piece = 0; (int64_t)start.length < wanted; piece++)
		if (!file_load_piece(showing->table->transaction->db, text->id, piece, &start))
			return "";

	const char *bytes = buffer_text(&start);

	if (text->size <= most)
		return bytes;

	const char *end = memrchr(bytes, '\n', (size_t)most);

	if (!end || end - bytes < most / 2)
		end = g_utf8_find_prev_char(bytes, bytes + most);
	return text_slice(showing->arena, bytes, (size_t)(end - bytes));
}

void shown_put_text(struct arena *arena, json_t *shown, const char *text, bool is_markdown)
{
	put_text(shown, "plain", is_markdown ? NULL : text);
	json_object_set_new(shown, "markup",
			    is_markdown && *text ? markdown_markup(arena, text) : json_false());
}

json_t *document_shown(const struct showing *showing, const struct document *document, int64_t most)
{
	if (!document)
		return json_false();

	struct arena *arena = showing->arena;
	const struct file_ref *text = &document->text.ref;
	json_t *shown = json_object(), *files = json_array();

	put_text(shown, "key",
		 text_format(arena, "%s-%d-%s",
			     document->kind == DOCUMENT_SHEET ? "sheet" : "report", document->turn,
			     reader_word(arena, document->owner)));
	showing_put_words(showing, shown, "heading",
			  document_heading(arena, document, showing->viewer));
	showing_put_words(showing, shown, "extent", document_size_message(arena, document));
	showing_put_words(showing, shown, "time",
			  MESSAGE(arena, "dashboard.time", ARG_TIME("time", document->at)));
	shown_put_text(arena, shown, most ? opening_of(showing, text, most) : "",
		       document_is_markdown(document));
	put_flag(shown, "is_cut", most && text->size > most);
	json_object_set_new(shown, "text_file",
			    text->size ? file_shown(showing, text) : json_false());
	FOR_EACH (file, document->files)
		json_array_append_new(files, file_shown(showing, &file->ref));
	json_object_set_new(shown, "files", files);
	put_flag(shown, "has_files", document->files.count);
	return shown;
}

const char *documents_stamp(struct arena *arena, struct documents documents)
{
	struct buffer all = {arena};

	FOR_EACH (document, documents) {
		buffer_format(&all, "\n%d %d %s", document->turn, document->owner,
			      document_version(arena, document));
		FOR_EACH (file, document->files)
			buffer_format(&all, "/%s %s", file->hash, file->ref.name);
	}
	return stamp_of(arena, buffer_text(&all));
}
