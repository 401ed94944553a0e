#include "store/files/files.h"

#include <string.h>

#include "store/db/query.h"

#define HASH(number) "decode($" #number ", 'hex')"
#define SELECT_FILES                                                                               \
	"SELECT id, name, size, encode(hash, 'hex'), charset, purpose, game_id, audience,"         \
	" sender_id, share, after_event FROM file"
#define IS_IN_SHARE                                                                                \
	"EXISTS (SELECT FROM file WHERE game_id = $1 AND share = $2 AND hash = " HASH(3) ")"

static struct file_rows read_files(struct rows rows)
{
	struct file_rows files = {0};

	while (rows_next(&rows)) {
		struct file_row file = {{read_text(&rows)}};

		file.ref.name = read_text(&rows);
		file.ref.size = read_number(&rows);
		file.hash = read_text(&rows);
		file.charset = read_text(&rows);
		file.purpose = read_text(&rows);
		file.game_id = read_number(&rows);
		file.audience = read_audience(&rows);
		file.sender_id = read_number(&rows);
		file.share = read_number(&rows);
		file.after_event = read_number(&rows);
		PUSH(rows.arena, files, file);
	}
	return files;
}

/* The bytes are sent even if they are there already, or the time saved would show that they are. */
static void add_content(struct db *db, const char *hash, const char *bytes, int64_t size)
{
	QUERY(db, "SELECT FROM file_content WHERE hash = " HASH(1) " FOR KEY SHARE", TEXT(hash));
	QUERY(db, "INSERT INTO file_content VALUES (" HASH(1) ") ON CONFLICT DO NOTHING",
	      TEXT(hash));
	for (int64_t at = 0; at < size; at += FILE_PIECE_BYTES)
		QUERY(db,
		      "INSERT INTO file_piece VALUES (" HASH(1) ", $2, $3) ON CONFLICT DO NOTHING",
		      TEXT(hash), NUMBER(at / FILE_PIECE_BYTES),
		      BYTES(bytes + at, MIN(size - at, FILE_PIECE_BYTES)));
}

void file_add(struct db *db, const struct file_row *row, const char *bytes)
{
	struct arena *lasting = db_begin_scratch(db);

	add_content(db, row->hash, bytes, row->ref.size);
	QUERY(db,
	      "INSERT INTO file_share SELECT $1::bigint, $2::bigint, $4::bigint"
	      " WHERE NOT " IS_IN_SHARE
	      " ON CONFLICT (game_id, share) DO UPDATE SET bytes = file_share.bytes + excluded.bytes",
	      ID(row->game_id), NUMBER(row->share), TEXT(row->hash), NUMBER(row->ref.size));
	QUERY(db,
	      "INSERT INTO file (hash, id, name, size, charset, purpose, game_id, audience,"
	      " sender_id, share, after_event)"
	      " VALUES (" HASH(1) ", $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
	      TEXT(row->hash), TEXT(row->ref.id), TEXT(row->ref.name), NUMBER(row->ref.size),
	      TEXT(row->charset), TEXT(row->purpose), ID(row->game_id), AUDIENCE(db, row->audience),
	      ID(row->sender_id), NUMBER(row->share), NUMBER(row->after_event));
	db_end_scratch(db, lasting);
}

struct room_taken file_room_taken(struct db *db, const struct file_row *row)
{
	struct arena *lasting = db_begin_scratch(db);
	struct room_taken taken = {0};
	struct rows rows =
		QUERY(db,
		      "SELECT (SELECT bytes FROM file_share WHERE game_id = $1 AND share = $2),"
		      " " IS_IN_SHARE,
		      ID(row->game_id), NUMBER(row->share), TEXT(row->hash));

	if (rows_next(&rows)) {
		taken.bytes = read_number(&rows);
		taken.has_content = read_flag(&rows);
	}
	db_end_scratch(db, lasting);
	return taken;
}

int64_t file_room_of_members(struct db *db, int64_t game_id)
{
	struct arena *lasting = db_begin_scratch(db);
	int64_t bytes = first_number(QUERY(
		db, "SELECT sum(bytes)::bigint FROM file_share WHERE game_id = $1 AND share <> $2",
		ID(game_id), NUMBER(GAMES_OWN_SHARE)));

	db_end_scratch(db, lasting);
	return bytes;
}

const struct file_row *file_find(struct db *db, const char *id)
{
	return read_files(QUERY(db, SELECT_FILES " WHERE id = $1", TEXT(id))).items;
}

struct strings file_hashes(struct db *db, int64_t game_id, const char *purpose)
{
	return read_texts(QUERY(db,
				"SELECT DISTINCT encode(hash, 'hex') FROM file"
				" WHERE game_id = $1 AND purpose = $2 ORDER BY 1",
				ID(game_id), TEXT(purpose)));
}

bool file_came_from_another(struct db *db, const struct file_row *like, audience_t hearing)
{
	const char *name = like->ref.name;

	if (text_ends(name, ".zip") &&
	    first_number(QUERY(db,
			       "SELECT 1 FROM file WHERE game_id = $1 AND name || '.zip' = $2"
			       " AND sender_id IS DISTINCT FROM $3 AND meets(audience, $4) LIMIT 1",
			       ID(like->game_id), TEXT(name), ID(like->sender_id),
			       AUDIENCE(db, hearing))))
		return true;
	return first_number(QUERY(db,
				  "SELECT 1 FROM file WHERE hash = " HASH(
					  1) " AND game_id = $2"
					     " AND name = $3 AND sender_id IS DISTINCT FROM $4"
					     " AND meets(audience, $5) LIMIT 1",
				  TEXT(like->hash), ID(like->game_id), TEXT(name),
				  ID(like->sender_id), AUDIENCE(db, hearing)));
}

void file_set_audience(struct db *db, const char *id, audience_t audience)
{
	QUERY(db, "UPDATE file SET audience = $2 WHERE id = $1", TEXT(id), AUDIENCE(db, audience));
}

void file_remove(struct db *db, const char *id)
{
	QUERY(db, "DELETE FROM file WHERE id = $1", TEXT(id));
}

void file_keep_with(struct db *db, const char *id, struct file_keeper keeper)
{
	QUERY(db, "UPDATE file SET question_id = $2, draft_route = $3 WHERE id = $1", TEXT(id),
	      ID(keeper.question_id), ID(keeper.draft_route));
}

struct strings files_kept_with(struct db *db, int64_t sender_id, struct file_keeper keeper)
{
	return read_texts(
		QUERY(db,
		      "SELECT id, name FROM file WHERE question_id = $2 UNION SELECT id, name"
		      " FROM file WHERE sender_id = $1 AND draft_route = $3 ORDER BY name",
		      ID(sender_id), ID(keeper.question_id), ID(keeper.draft_route)));
}

bool file_load_piece(struct db *db, const char *id, int64_t number, struct buffer *content)
{
	struct arena *lasting = db_begin_scratch(db);
	struct rows rows = QUERY(
		db,
		"SELECT bytes FROM file JOIN file_piece USING (hash) WHERE id = $1 AND number = $2",
		TEXT(id), NUMBER(number));
	bool found = rows_next(&rows);

	if (found) {
		size_t size;
		const void *bytes = read_bytes(&rows, &size);

		buffer_add_bytes(content, bytes, size);
	}
	db_end_scratch(db, lasting);
	return found;
}

bool file_load(struct db *db, struct arena *arena, const char *id, struct attachment *file)
{
	struct arena *lasting = db_begin_scratch(db);
	const struct file_row *row = file_find(db, id);
	struct buffer content = {arena};
	bool is_whole = row != NULL;

	if (row) {
		buffer_reserve(&content, (size_t)row->ref.size);
		for (int64_t at = 0; is_whole && at < row->ref.size; at += FILE_PIECE_BYTES)
			is_whole = file_load_piece(db, id, at / FILE_PIECE_BYTES, &content);
		*file = (struct attachment){text_copy(arena, row->ref.name), buffer_text(&content),
					    content.length,
					    row->charset ? text_copy(arena, row->charset) : NULL};
	}
	db_end_scratch(db, lasting);
	return is_whole;
}

bool listed_file_load(struct db *db, struct arena *arena, const struct listed_file *listed,
		      struct attachment *file)
{
	if (listed->text)
		*file = (struct attachment){NULL, listed->text, strlen(listed->text)};
	else if (!file_load(db, arena, listed->id, file))
		return false;
	file->name = listed->path;
	return true;
}
