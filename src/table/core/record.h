/* The record beyond table_record, and its export. See doc/developers/record-format.md. */
#ifndef TURNPOST_TABLE_CORE_RECORD_H
#define TURNPOST_TABLE_CORE_RECORD_H

#include "table/core/table.h"

/* Adds the hash of the state to an entry that is about to be recorded. */
void table_record_position(const struct table *table, json_t *entry);

/* The first entry. The players have their seats, and the state has been dealt and changed. */
void table_record_start(struct table *table, struct strings changes);

/* The id for the phase that opens next: one more than this one's, except after a restore. */
int64_t table_next_phase_id(const struct table *table);

/* Gives the whole record as JSON lines. Returns NULL, or why it refused. */
MUST_CHECK const struct message *table_export(const struct table *table, const char **lines);

#endif
