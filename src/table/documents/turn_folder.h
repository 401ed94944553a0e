/*
 * What goes into a turn's folder, for `collect`, a zip or an engine. doc/masters/adjudicating.md
 * has the layout, and table/adjudication/delivery.h reads the reports back.
 */
#ifndef TURNPOST_TABLE_DOCUMENTS_TURN_FOLDER_H
#define TURNPOST_TABLE_DOCUMENTS_TURN_FOLDER_H

#include "files/listing.h"
#include "table/documents/documents.h"

#define FOLDER_SEATS "seats.tsv"
#define FOLDER_ORDERS "orders"
#define FOLDER_REPORTS "reports"
#define FOLDER_WINNERS "winners"
/* In a zip of several turns, with the number after it. */
#define FOLDER_OF_TURN "turn-"
/* With .txt or .md. */
#define FOLDER_MESSAGE "message"

/* The text of seats.tsv. */
const char *folder_seats(const struct table *table);
/* That file and orders/. Only for a game master who is not blind. */
struct listing folder_of_sheets(const struct table *table, int turn);
/* Adds a sheet or a report at its place in the layout. `prefix` is "" or ends in a slash. */
void folder_add_document(struct arena *arena, struct listing *listing, const char *prefix,
			 const struct document *document);

/* The seats that a report is wanted for. */
audience_t seats_to_report_to(const struct table *table);

/*
 * Writes the files, one in memory at a time, into a folder that it makes if need be. It follows no
 * link inside that, and first clears orders/ of earlier sheets. Returns NULL, or what went wrong.
 */
MUST_CHECK const struct message *folder_write(const struct table *table, struct listing listing,
					      const char *folder);

#endif
