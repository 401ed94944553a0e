#include "web/workplace/editor.h"

#include <string.h>

#include "table/adjudication/reports.h"
#include "web/dashboard/common.h"
#include "web/documents/shown.h"
#include "web/workplace/handlers.h"

bool editor_open(const struct exchange *exchange, struct editor *editor)
{
	const char *word = exchange_query(exchange, "seat");

	*editor = (struct editor){0};
	if (!worked_turn_load(exchange, exchange_query(exchange, "turn"), &editor->turn))
		return false;

	struct vocabulary vocabulary = table_vocabulary(exchange->table, NULL);

	if (word && !owner_read(exchange->arena, &vocabulary, word, &editor->owner))
		return false;
	editor->report = document_among(editor->turn.reports, editor->owner);
	return true;
}

seat_t editor_next_missing(const struct editor *editor)
{
	audience_t others = audience_without(editor->turn.missing, editor->owner);
	seat_t next =
		viewer_is_seat(editor->owner) ? audience_next_seat(&others, editor->owner) : 0;

	return next ? next : audience_first_seat(others);
}

/* The report is not in it: the editor follows that by itself, as it saves. */
static const char *editor_stamp(const struct exchange *exchange, const struct editor *editor)
{
	struct arena *arena = exchange->arena;
	const struct document *sheet = document_among(editor->turn.sheets, editor->owner);
	struct documents watched = {0};

	if (sheet)
		PUSH(arena, watched, *sheet);
	return stamp_of(
		arena, text_format(arena, "%s%s", documents_stamp(arena, watched),
				   json_write(arena, worked_turn_values(exchange, &editor->turn))));
}

static void put_readers(const struct exchange *exchange, json_t *values,
			const struct editor *editor)
{
	struct arena *arena = exchange->arena;
	const struct worked_turn *turn = &editor->turn;
	audience_t seats = audience_seats(audience_with(turn->seats, editor->owner));
	LIST_OF(viewer_t) owners = {0};

	PUSH(arena, owners, VIEWER_PUBLIC);
	FOR_EACH_SEAT_IN (seat, seats)
		PUSH(arena, owners, seat);
	PUSH(arena, owners, VIEWER_GM);
	FOR_EACH (owner, owners) {
		put_option(values, reader_word(arena, *owner),
			   text_format(arena, "%s%s", owner_label(exchange, *owner),
				       document_among(turn->reports, *owner) ? " ✓" : ""),
			   reader_word(arena, editor->owner));
		if (*owner == editor->owner && owner > owners.items)
			put_text(values, "previous",
				 editor_path(exchange, turn->number, owner[-1], ""));
		if (*owner == editor->owner && *owner != VIEWER_GM)
			put_text(values, "next", editor_path(exchange, turn->number, owner[1], ""));
	}
}

/* A new report is in the format of the turn's newest, or else of the reader's last. */
static bool usual_is_markdown(const struct editor *editor, const struct document *former)
{
	const struct document *newest = NULL;

	FOR_EACH (report, editor->turn.reports)
		if (report->lines && (!newest || report->id > newest->id))
			newest = report;
	if (editor->report && editor->report->lines)
		newest = editor->report;
	return newest ? document_is_markdown(newest) : former && document_is_markdown(former);
}

static void put_box(const struct exchange *exchange, json_t *values, const struct editor *editor,
		    const struct document *former)
{
	const struct document *report = editor->report;
	const struct document_edit *unsaved = editor->unsaved;
	bool is_typed = unsaved && unsaved->text;
	bool fits = is_typed || !report || report->text.ref.size <= SHOWN_WHOLE;

	put_flag(values, "has_box", fits);
	put_flag(values, "is_unsaved", is_typed);
	put_flag(values, "is_markdown",
		 is_typed ? unsaved->is_markdown : usual_is_markdown(editor, former));
	put_text(values, "box_text",
		 is_typed         ? unsaved->text
		 : report && fits ? document_text(exchange->table, exchange->arena, report)
				  : "");
}

static void put_files(json_t *values, const struct showing *showing, const struct editor *editor)
{
	json_t *stored = document_shown(showing, editor->report, 0), *file;
	size_t index;

	json_array_foreach (json_object_get(stored, "files"), index, file) {
		json_object_set_new(file, "number", json_integer((json_int_t)index));
		put_flag(file, "is_discarded",
			 editor->unsaved && strings_contain(editor->unsaved->discarded,
							    json_text_at(file, "name")));
	}
	json_object_set_new(values, "stored", stored);
	put_file_input(values, "report-files");
}

/* The report as the form would leave it, but for its text and any new files. */
static struct document as_edited(const struct exchange *exchange, const struct editor *editor)
{
	struct document report =
		document_after(exchange->table, editor->report,
			       (struct document){0, DOCUMENT_REPORT, DOCUMENT_DRAFT,
						 editor->turn.number, editor->owner});

	if (editor->unsaved)
		FOR_EACH (name, editor->unsaved->discarded)
			document_drop_file(exchange->arena, &report, *name);
	return report;
}

/* As letter_add_preview has it, and with what the mail would do to long texts and large files. */
static void put_preview(const struct exchange *exchange, json_t *values, struct showing showing,
			const struct editor *editor)
{
	struct arena *arena = exchange->arena;
	const char *typed = editor->unsaved ? editor->unsaved->text : NULL;
	struct document own = as_edited(exchange, editor);
	const struct document *common = document_among(editor->turn.reports, VIEWER_PUBLIC);
	int64_t text_bytes = typed ? (int64_t)strlen(typed) : own.text.ref.size, file_bytes = 0;
	json_t *preview = json_array();

	showing.viewer = editor->owner;
	if (text_bytes || own.files.count)
		json_array_append_new(preview,
				      document_shown(&showing, &own, typed ? 0 : SHOWN_AT_LENGTH));
	if (typed && *typed)
		shown_put_text(arena, json_array_get(preview, 0), typed,
			       editor->unsaved->is_markdown);
	FOR_EACH (file, own.files)
		file_bytes += file->ref.size;
	/* A correction is mailed by itself. */
	if (common && editor->owner != VIEWER_PUBLIC && editor->turn.work != WORK_CORRECTING) {
		json_array_append_new(preview, document_shown(&showing, common, SHOWN_AT_LENGTH));
		text_bytes += common->text.ref.size;
		FOR_EACH (file, common->files)
			file_bytes += file->ref.size;
	}
	json_object_set_new(values, "preview", preview);
	put_flag(values, "is_long", text_bytes > LETTER_ROOM_FOR_TEXTS);
	put_flag(values, "is_heavy",
		 file_bytes > exchange->site->service->limits.mailed_file_bytes);
}

static void put_sources(const struct exchange *exchange, json_t *values,
			const struct showing *showing, const struct editor *editor)
{
	const struct worked_turn *turn = &editor->turn;
	const struct document *former =
		table_document(exchange->table, DOCUMENT_REPORT, editor->owner, turn->number - 1);

	json_object_set_new(
		values, "sheet",
		document_shown(showing, document_among(turn->sheets, editor->owner), SHOWN_WHOLE));
	json_object_set_new(values, "former", document_shown(showing, former, SHOWN_AT_LENGTH));
	put_box(exchange, values, editor, former);
	put_readers(exchange, values, editor);
}

json_t *editor_values(const struct exchange *exchange, const struct editor *editor, bool is_brief)
{
	struct arena *arena = exchange->arena;
	const struct worked_turn *turn = &editor->turn;
	const char *path = editor_path(exchange, turn->number, editor->owner, "");
	struct showing showing = showing_for(exchange);
	json_t *values = worked_turn_values(exchange, turn);

	put_text(values, "page_title",
		 text_format(arena, "%s · %s", owner_label(exchange, editor->owner),
			     json_text_at(values, "page_title")));
	put_text(values, "label", owner_label(exchange, editor->owner));
	put_text(values, "editor_path", path);
	put_flag(values, "is_seat", viewer_is_seat(editor->owner));
	put_flag(values, "is_for_all", editor->owner == VIEWER_PUBLIC);
	put_flag(values, "has_left",
		 viewer_is_seat(editor->owner) &&
			 audience_has(exchange->table->phase_info.out, editor->owner));
	put_flag(values, "has_editor", turn->work != WORK_NONE);
	put_text(values, "version",
		 editor->unsaved ? editor->unsaved->version
				 : document_version(arena, editor->report));
	put_files(values, &showing, editor);
	put_preview(exchange, values, showing, editor);
	if (is_brief)
		return values;
	put_sources(exchange, values, &showing, editor);
	put_text(values, "stamp", editor_stamp(exchange, editor));
	workplace_put_watch(exchange, values, path,
			    editor_path(exchange, turn->number, editor->owner, "/stamp"));
	return values;
}

struct response show_editor(struct exchange *exchange)
{
	struct editor editor;

	if (!editor_open(exchange, &editor))
		return respond_not_found(exchange);
	return respond_page(exchange, MHD_HTTP_OK, EDITOR_TEMPLATE,
			    editor_values(exchange, &editor, false));
}

struct response show_editor_stamp(struct exchange *exchange)
{
	struct editor editor;

	if (!editor_open(exchange, &editor))
		return respond_not_found(exchange);
	return respond_text(editor_stamp(exchange, &editor));
}
