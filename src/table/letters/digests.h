/* Mails waiting talk: each conversation in its own thread, and what is left with the turn mail. */
#ifndef TURNPOST_TABLE_LETTERS_DIGESTS_H
#define TURNPOST_TABLE_LETTERS_DIGESTS_H

#include "model/letter.h"
#include "table/core/table.h"

/* Mails the threads that are due, and notes when each reader's next will be. */
void table_send_threads(struct table *table, instant_t due_by);

#endif
