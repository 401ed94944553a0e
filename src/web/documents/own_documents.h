/* The sheets and reports that are a viewer's own, a page of turns at a time. */
#ifndef TURNPOST_WEB_DOCUMENTS_OWN_DOCUMENTS_H
#define TURNPOST_WEB_DOCUMENTS_OWN_DOCUMENTS_H

#include "table/documents/documents.h"
#include "web/http/exchange.h"

#define TURNS_PER_PAGE 10

struct turn_range {
	int first, last;
	bool is_single; /* the query named one turn */
};

/* Reads ?turn=N, or ?through=N, or else gives the latest. Fails for a turn that has not come. */
MUST_CHECK bool turn_range_read(const struct exchange *exchange, int per_page,
				struct turn_range *range);

/* Those that stand. Reports are the viewer's and then those for all. */
struct documents own_documents(const struct table *table, enum document_kind kind, viewer_t viewer,
			       struct turn_range range);

#endif
