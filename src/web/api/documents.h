/* The sheets and reports of an adjudicated game, for programs. */
#ifndef TURNPOST_WEB_API_DOCUMENTS_H
#define TURNPOST_WEB_API_DOCUMENTS_H

#include "table/documents/documents.h"
#include "web/http/exchange.h"

/* A new reference, or JSON null for NULL. Its text is in it if `room` has that many bytes left. */
json_t *document_json(const struct table *table, const struct document *document, int64_t *room);

struct response api_list_sheets(struct exchange *exchange);
struct response api_list_reports(struct exchange *exchange);

#endif
