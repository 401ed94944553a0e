/* The sheets and reports of adjudicated games. Each version is a text and some files. */
#ifndef TURNPOST_STORE_FILES_DOCUMENTS_H
#define TURNPOST_STORE_FILES_DOCUMENTS_H

#include "store/files/files.h"

enum document_kind {
	DOCUMENT_SHEET,
	DOCUMENT_REPORT,
};

enum document_state {
	DOCUMENT_DRAFT,    /* a report that has yet to be released */
	DOCUMENT_STANDING, /* the sheet that counts, or the report that went out */
	DOCUMENT_REPLACED, /* by a later version, a withdrawal or a rollback */
};

struct document_file {
	struct file_ref ref;
	const char *hash;
};

NAMED_LIST(document_files, struct document_file);

struct document {
	int64_t id;
	enum document_kind kind;
	enum document_state state;
	int turn;
	viewer_t owner; /* who sent the sheet, or gets the report */
	int64_t lines;  /* of its text */
	instant_t at;
	struct document_file text; /* its id is NULL if there is none */
	struct document_files files;
};

NAMED_LIST(documents, struct document);

/* In place of an owner. */
#define EVERY_OWNER (-2)

struct document_search {
	enum document_kind kind;
	enum document_state state;
	viewer_t owner;
	int first_turn, last_turn;
};

/* By turn, then by owner, and then oldest first. */
struct documents documents_find(struct db *db, int64_t game_id, struct document_search search);

/* Its files must have been stored. Its id is not used. */
void document_add(struct db *db, int64_t game_id, const struct document *document);
void document_mark_replaced(struct db *db, int64_t id);
/* Its files go too, unless another version has them. */
void document_remove(struct db *db, const struct document *document);
void drafts_mark_released(struct db *db, int64_t game_id, int turn, instant_t at);

/* A game has at most one. Without winners, this drops it. */
void ending_save(struct db *db, int64_t game_id, int turn, const audience_t *winners);
MUST_CHECK bool ending_load(struct db *db, int64_t game_id, int turn, audience_t *winners);

#endif
