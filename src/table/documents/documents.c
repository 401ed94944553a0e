#include "table/documents/documents.h"

#include <glib.h>
#include <string.h>

#include "table/files/game_files.h"

bool table_is_adjudicated(const struct table *table)
{
	return table->state && table->game->views->is_adjudicated;
}

bool turn_is_open(const struct table *table)
{
	return table->row.stage == STAGE_RUNNING && table->phase_info.timing != UNTIMED;
}

bool turn_is_closed(const struct table *table)
{
	return table->row.stage == STAGE_RUNNING && table->phase_info.timing == UNTIMED;
}

int turn_last_released(const struct table *table)
{
	return table->phase_info.turn - !table->game->rules->is_over(table->state);
}

struct documents table_documents(const struct table *table, struct document_search search)
{
	return documents_find(table->transaction->db, table->row.id, search);
}

static const struct document *latest_of(struct documents documents)
{
	return documents.count ? &documents.items[documents.count - 1] : NULL;
}

const struct document *table_document(const struct table *table, enum document_kind kind,
				      viewer_t owner, int turn)
{
	return latest_of(table_documents(
		table, (struct document_search){kind, DOCUMENT_STANDING, owner, turn, turn}));
}

static struct documents drafts_for(const struct table *table, viewer_t owner)
{
	int turn = table->phase_info.turn;

	return table_documents(table, (struct document_search){DOCUMENT_REPORT, DOCUMENT_DRAFT,
							       owner, turn, turn});
}

const struct document *table_draft(const struct table *table, viewer_t owner)
{
	return latest_of(drafts_for(table, owner));
}

struct documents table_drafts(const struct table *table)
{
	return drafts_for(table, EVERY_OWNER);
}

struct documents table_sheets(const struct table *table, int turn)
{
	return table_documents(table, (struct document_search){DOCUMENT_SHEET, DOCUMENT_STANDING,
							       EVERY_OWNER, turn, turn});
}

struct documents table_reports(const struct table *table, int turn)
{
	return table_documents(table, (struct document_search){DOCUMENT_REPORT, DOCUMENT_STANDING,
							       EVERY_OWNER, turn, turn});
}

const struct document *document_among(struct documents documents, viewer_t owner)
{
	FOR_EACH (document, documents)
		if (document->owner == owner)
			return document;
	return NULL;
}

audience_t seats_with_sheets(const struct table *table)
{
	struct documents sheets = table_sheets(table, table->phase_info.turn);
	audience_t seats = {0};

	FOR_EACH (sheet, sheets)
		audience_add(&seats, sheet->owner);
	return seats;
}

bool document_is_for(const struct document *document, viewer_t viewer)
{
	if (viewer == VIEWER_GM)
		return true;
	if (document->kind == DOCUMENT_REPORT && document->state != DOCUMENT_STANDING)
		return false;
	return document->owner == viewer || document->owner == VIEWER_PUBLIC;
}

const char *document_text(const struct table *table, struct arena *arena,
			  const struct document *document)
{
	const char *id = document->text.ref.id;
	struct attachment file;

	return id && file_load(table->transaction->db, arena, id, &file) ? file.bytes : "";
}

bool document_is_markdown(const struct document *document)
{
	return document->text.ref.id && text_ends(document->text.ref.name, ".md");
}

static const char *version_of(struct arena *arena, const char *hash, bool is_markdown)
{
	return text_format(arena, "%s%s", hash, is_markdown ? ".md" : "");
}

const char *document_version(struct arena *arena, const struct document *document)
{
	return document && document->text.ref.size
		       ? version_of(arena, document->text.hash, document_is_markdown(document))
		       : NO_TEXT_VERSION;
}

const char *text_version(struct arena *arena, const char *text, bool is_markdown)
{
	struct attachment file = {"", text, strlen(text)};

	return *text ? version_of(arena, attachment_hash(arena, &file), is_markdown)
		     : NO_TEXT_VERSION;
}

struct file_refs document_file_refs(struct arena *arena, const struct document *document)
{
	struct file_refs refs = {0};

	FOR_EACH (file, document->files)
		PUSH(arena, refs, file->ref);
	return refs;
}

struct strings document_hashes(struct arena *arena, const struct document *document)
{
	struct strings hashes = {0};

	if (document->text.hash)
		PUSH(arena, hashes, document->text.hash);
	FOR_EACH (file, document->files)
		PUSH(arena, hashes, file->hash);
	return hashes;
}

const struct document_file *document_file_named(const struct document *document, const char *name)
{
	FOR_EACH (file, document->files)
		if (g_ascii_strcasecmp(file->ref.name, name) == 0)
			return file;
	return NULL;
}

bool documents_are_alike(const struct document *one, const struct document *other)
{
	FOR_EACH (file, one->files) {
		const struct document_file *twin = document_file_named(other, file->ref.name);

		if (!twin || !text_equal(twin->hash, file->hash))
			return false;
	}
	return one->files.count == other->files.count &&
	       text_equal(one->text.hash, other->text.hash) &&
	       document_is_markdown(one) == document_is_markdown(other);
}

struct document document_after(const struct table *table, const struct document *former,
			       struct document blank)
{
	blank.at = table->transaction->now;
	if (!former)
		return blank;
	blank.text = former->text;
	blank.lines = former->lines;
	FOR_EACH (file, former->files)
		PUSH(table->arena, blank.files, *file);
	return blank;
}

/* A report's files have no audience until it is released, and are the game's own. */
static const struct message *store(struct table *table, const struct document *document,
				   const struct attachment *file, struct document_file *stored)
{
	struct file_use use = {FILE_PURPOSE_REPORT};
	struct file_row row;

	if (document->kind == DOCUMENT_SHEET)
		use = (struct file_use){FILE_PURPOSE_SHEET, AUDIENCE_OF(document->owner),
					table_seat(table, document->owner)};

	const struct message *wrong = table_add_file(table, use, file, &row);

	if (!wrong)
		*stored = (struct document_file){row.ref, row.hash};
	return wrong;
}

static int64_t count_lines(const char *text)
{
	int64_t lines = 0;

	for (const char *at = text; *at; at++)
		lines += *at == '\n' || !at[1];
	return lines;
}

static const char *name_of_text(struct arena *arena, const struct document *document,
				bool is_markdown)
{
	const char *stem = document->kind == DOCUMENT_SHEET   ? "sheet"
			   : document->owner == VIEWER_PUBLIC ? "report-all"
			   : document->owner == VIEWER_GM     ? "report-gm"
							      : "report";

	return text_format(arena, "%s-%d.%s", stem, document->turn, is_markdown ? "md" : "txt");
}

const struct message *document_put_text(struct table *table, struct document *document,
					const char *text, bool is_markdown)
{
	struct attachment file = {name_of_text(table->arena, document, is_markdown), text,
				  strlen(text)};

	document->lines = count_lines(text);
	if (document->kind == DOCUMENT_REPORT && !text[strspn(text, " \t\n")]) {
		document->text = (struct document_file){0};
		document->lines = 0;
		return NULL;
	}
	if (document->text.hash &&
	    text_equal(document->text.hash, attachment_hash(table->arena, &file)) &&
	    document_is_markdown(document) == is_markdown)
		return NULL;
	return store(table, document, &file, &document->text);
}

const struct message *document_put_file(struct table *table, struct document *document,
					const struct attachment *file)
{
	const struct document_file *former = document_file_named(document, file->name);
	struct document_file stored;

	if (former && text_equal(former->hash, attachment_hash(table->arena, file)))
		return NULL;
	if (!former && document->files.count >= MOST_DOCUMENT_FILES)
		return MESSAGE(table->arena, "document.many-files",
			       ARG_NUMBER("most", MOST_DOCUMENT_FILES));

	const struct message *wrong = store(table, document, file, &stored);

	if (wrong)
		return wrong;
	document_drop_file(table->arena, document, file->name);
	PUSH(table->arena, document->files, stored);
	return NULL;
}

bool document_drop_file(struct arena *arena, struct document *document, const char *name)
{
	const struct document_file *dropped = document_file_named(document, name);
	struct document_files kept = {0};

	if (!dropped)
		return false;
	FOR_EACH (file, document->files)
		if (file != dropped)
			PUSH(arena, kept, *file);
	document->files = kept;
	return true;
}

void report_set_readable(const struct table *table, const struct document *report, bool is_readable)
{
	struct db *db = table->transaction->db;
	/* AUDIENCE_MASTERS would take in those who are blind. */
	audience_t audience = is_readable && report->owner != VIEWER_GM ? AUDIENCE_OF(report->owner)
									: AUDIENCE_NONE;

	if (report->text.ref.id)
		file_set_audience(db, report->text.ref.id, audience);
	FOR_EACH (file, report->files)
		file_set_audience(db, file->ref.id, audience);
}

void reports_take_back(const struct table *table)
{
	struct documents ahead = table_documents(
		table, (struct document_search){DOCUMENT_REPORT, DOCUMENT_STANDING, EVERY_OWNER,
						table->phase_info.turn, INT32_MAX});

	FOR_EACH (report, ahead) {
		report_set_readable(table, report, false);
		document_mark_replaced(table->transaction->db, report->id);
		report->state = DOCUMENT_DRAFT;
		document_add(table->transaction->db, table->row.id, report);
	}
}

const struct message *owner_message(struct arena *arena, viewer_t owner)
{
	if (viewer_is_seat(owner))
		return MESSAGE(arena, "document.owner.seat", ARG_SEAT("seat", owner));
	return MESSAGE(arena, owner == VIEWER_GM ? "document.owner.gm" : "document.owner.all");
}
