/* A finished game's record, as a file in its last mail. */
#ifndef TURNPOST_TABLE_LETTERS_RECORD_FILE_H
#define TURNPOST_TABLE_LETTERS_RECORD_FILE_H

#include "model/letter.h"
#include "table/core/table.h"

/*
 * Attaches the record and says what it is or, if it is too big for mail, where to get it. The
 * letter holds the file itself, and so outlives the game. A game that never began has none.
 */
void letter_add_record(struct letter *letter, const struct table *table);

#endif
