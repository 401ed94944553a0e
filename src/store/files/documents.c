#include "store/files/documents.h"

#include "store/db/query.h"

#define STORED_MASTERS (-1)
#define NO_TEXT "-"

static const char *const kind_names[] = {[DOCUMENT_SHEET] = "sheet", [DOCUMENT_REPORT] = "report"};
static const char *const state_names[] = {[DOCUMENT_DRAFT] = "draft",
					  [DOCUMENT_STANDING] = "standing",
					  [DOCUMENT_REPLACED] = "replaced"};

static int stored_owner(viewer_t owner)
{
	return owner == VIEWER_GM ? STORED_MASTERS : owner;
}

static void read_file_of(struct rows *rows, struct document *document)
{
	int64_t place = read_number(rows);
	struct document_file file = {{read_text(rows)}};

	file.ref.name = read_text(rows);
	file.ref.size = read_number(rows);
	file.hash = read_text(rows);
	if (place)
		PUSH(rows->arena, document->files, file);
	else
		document->text = file;
}

struct documents documents_find(struct db *db, int64_t game_id, struct document_search search)
{
	bool of_all = search.owner == EVERY_OWNER;
	struct documents found = {0};
	/* OFFSET keeps the files looked up by key, however small the tables were when planned. */
	struct rows rows = QUERY(
		db,
		"SELECT d.id, turn, owner, lines, extract(epoch FROM at), f.* FROM document d"
		" LEFT JOIN LATERAL (SELECT place, file_id, name, size, encode(hash, 'hex')"
		"  FROM document_file, LATERAL (SELECT * FROM file WHERE id = file_id OFFSET 0) file"
		"  WHERE document_id = d.id OFFSET 0) f ON true"
		" WHERE game_id = $1 AND kind = $2::document_kind AND state = $3::document_state"
		" AND turn BETWEEN $4 AND $5 AND owner BETWEEN $6 AND $7"
		" ORDER BY turn, owner, d.id, place",
		ID(game_id), TEXT(kind_names[search.kind]), TEXT(state_names[search.state]),
		NUMBER(search.first_turn), NUMBER(search.last_turn),
		NUMBER(of_all ? STORED_MASTERS : stored_owner(search.owner)),
		NUMBER(of_all ? LAST_SEAT : stored_owner(search.owner)));

	while (rows_next(&rows)) {
		struct document document = {read_number(&rows), search.kind, search.state};

		document.turn = (int)read_number(&rows);
		document.owner = (viewer_t)read_number(&rows);
		document.owner = document.owner == STORED_MASTERS ? VIEWER_GM : document.owner;
		document.lines = read_number(&rows);
		document.at = read_time(&rows);
		if (!found.count || found.items[found.count - 1].id != document.id)
			PUSH(rows.arena, found, document);
		read_file_of(&rows, &found.items[found.count - 1]);
	}
	return found;
}

static const char *file_ids(struct arena *arena, const struct document *document)
{
	struct buffer ids = {arena};

	buffer_add(&ids, document->text.ref.id ? document->text.ref.id : NO_TEXT);
	FOR_EACH (file, document->files)
		buffer_format(&ids, " %s", file->ref.id);
	return buffer_text(&ids);
}

void document_add(struct db *db, int64_t game_id, const struct document *document)
{
	QUERY(db,
	      "WITH added AS (INSERT INTO document (game_id, kind, state, turn, owner, lines, at)"
	      "  VALUES ($1, $2::document_kind, $3::document_state, $4, $5, $6, to_timestamp($7))"
	      "  RETURNING id)"
	      " INSERT INTO document_file SELECT added.id, number - 1, file_id FROM added,"
	      " unnest(string_to_array($8, ' ')) WITH ORDINALITY listed (file_id, number)"
	      " WHERE file_id <> '" NO_TEXT "'",
	      ID(game_id), TEXT(kind_names[document->kind]), TEXT(state_names[document->state]),
	      NUMBER(document->turn), NUMBER(stored_owner(document->owner)),
	      NUMBER(document->lines), TIME(document->at), TEXT(file_ids(db->arena, document)));
}

void document_mark_replaced(struct db *db, int64_t id)
{
	QUERY(db, "UPDATE document SET state = 'replaced' WHERE id = $1", ID(id));
}

void document_remove(struct db *db, const struct document *document)
{
	QUERY(db, "DELETE FROM document WHERE id = $1", ID(document->id));
	QUERY(db,
	      "DELETE FROM file WHERE id = ANY (string_to_array($1, ' '))"
	      " AND NOT EXISTS (SELECT FROM document_file WHERE file_id = file.id)",
	      TEXT(file_ids(db->arena, document)));
}

void drafts_mark_released(struct db *db, int64_t game_id, int turn, instant_t at)
{
	QUERY(db,
	      "UPDATE document SET state = 'standing', at = to_timestamp($3)"
	      " WHERE game_id = $1 AND kind = 'report' AND turn = $2 AND state = 'draft'",
	      ID(game_id), NUMBER(turn), TIME(at));
}

void ending_save(struct db *db, int64_t game_id, int turn, const audience_t *winners)
{
	QUERY(db, "DELETE FROM drafted_ending WHERE game_id = $1", ID(game_id));
	if (winners)
		QUERY(db, "INSERT INTO drafted_ending VALUES ($1, $2, $3)", ID(game_id),
		      NUMBER(turn), AUDIENCE(db, *winners));
}

bool ending_load(struct db *db, int64_t game_id, int turn, audience_t *winners)
{
	struct rows rows =
		QUERY(db, "SELECT winners FROM drafted_ending WHERE game_id = $1 AND turn = $2",
		      ID(game_id), NUMBER(turn));
	bool found = rows_next(&rows);

	*winners = found ? read_audience(&rows) : AUDIENCE_NONE;
	return found;
}
