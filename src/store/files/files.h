/* Files. Each use has a row, and uses with the same bytes share their content. */
#ifndef TURNPOST_STORE_FILES_FILES_H
#define TURNPOST_STORE_FILES_FILES_H

#include "files/attachment.h"
#include "files/file_ref.h"
#include "files/listing.h"
#include "store/db/db.h"

/* Content is stored in pieces of this size, so that it can be passed on a piece at a time. */
#define FILE_PIECE_BYTES 262144

/*
 * Room is counted by the share: the game's own, a member's (by their id), or that of a member's
 * files that have yet to be sent (by the negative of their id).
 */
#define GAMES_OWN_SHARE 0

#define FILE_PURPOSE_TALK "talk"
#define FILE_PURPOSE_HELD "held"
#define FILE_PURPOSE_SHEET "sheet"
/* With no audience, such a file is for the game masters who are not blind. */
#define FILE_PURPOSE_REPORT "report"

struct file_row {
	struct file_ref ref;
	const char *hash; /* SHA-256, in hex */
	const char *charset, *purpose;
	int64_t game_id;
	audience_t audience;
	int64_t sender_id;   /* a member, or 0 */
	int64_t share;       /* whose room it takes */
	int64_t after_event; /* the game's latest, when it was stored */
};

NAMED_LIST(file_rows, struct file_row);

/* The caller has filled in all of the row. */
void file_add(struct db *db, const struct file_row *row, const char *bytes);
/* Returns NULL if there is none. */
const struct file_row *file_find(struct db *db, const char *id);
void file_set_audience(struct db *db, const char *id, audience_t audience);
/* Gives its room back. Content goes with its last use. */
void file_remove(struct db *db, const char *id);

struct room_taken {
	int64_t bytes;
	bool has_content; /* so the same bytes again would take no more */
};

/* Of the share that this row, which is not yet stored, belongs to. */
struct room_taken file_room_taken(struct db *db, const struct file_row *row);

/* Of all the shares but the game's own, together. */
int64_t file_room_of_members(struct db *db, int64_t game_id);

/* Of a game's files with one purpose, in order and each once. */
struct strings file_hashes(struct db *db, int64_t game_id, const char *purpose);
/*
 * Whether a file with this name and content has reached its sender from somebody else. One that
 * may have been zipped on the way is known by its name alone.
 */
bool file_came_from_another(struct db *db, const struct file_row *like, audience_t hearing);

/* The question, or else the sender's draft, that a file waits with and is removed with. */
struct file_keeper {
	int64_t question_id, draft_route;
};

void file_keep_with(struct db *db, const char *id, struct file_keeper keeper);
struct strings files_kept_with(struct db *db, int64_t sender_id, struct file_keeper keeper);

/* Reads it into `arena`, and keeps nothing in the connection's. Fails if it is gone. */
MUST_CHECK bool file_load(struct db *db, struct arena *arena, const char *id,
			  struct attachment *file);
/* The same for one of a listing, whose path is then its name. */
MUST_CHECK bool listed_file_load(struct db *db, struct arena *arena,
				 const struct listed_file *listed, struct attachment *file);
/* Adds one piece, counted from 0, to `content`. Fails if there is none. */
MUST_CHECK bool file_load_piece(struct db *db, const char *id, int64_t number,
				struct buffer *content);

#endif
