/* What the record has of sheets and reports, and the salts with which their readers check it. */
#ifndef TURNPOST_TABLE_DOCUMENTS_RECORDED_H
#define TURNPOST_TABLE_DOCUMENTS_RECORDED_H

#include "model/letter.h"
#include "table/documents/documents.h"

/* A file in a turn's folder that holds the game masters' salt, once the game is over. */
#define FOLDER_SALT "salt.txt"

/* The salted hashes of its text, if it has one, and then of its files. */
struct strings document_as_recorded(const struct table *table, const struct document *document);

/* In armour. NULL until the game is over, since mail gets forwarded, and if the reader has none. */
const char *salt_of_reader(const struct table *table, viewer_t reader);

/* Adds that, if there is one, to the letter's proofs. */
void letter_add_salt(struct letter *letter, const struct table *table);

#endif
