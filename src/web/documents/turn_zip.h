/* A turn's folder as a download. A large one comes in parts, which unpack into the same folder. */
#ifndef TURNPOST_WEB_DOCUMENTS_TURN_ZIP_H
#define TURNPOST_WEB_DOCUMENTS_TURN_ZIP_H

#include "table/documents/documents.h"
#include "web/http/exchange.h"

/* Whether the member is a game master who may read all the sheets and reports of such a game. */
bool sees_all_documents(const struct exchange *exchange);

/* The turn's drafts or, once it has been released, its reports. */
struct documents reports_or_drafts(const struct table *table, int turn);

int turn_zip_count_parts(const struct table *table, int turn);
/* Answers ?turn=N&part=M, for a page or the API. */
struct response download_turn_zip(struct exchange *exchange);

#endif
