#include "web/documents/own_documents.h"

bool turn_range_read(const struct exchange *exchange, int per_page, struct turn_range *range)
{
	const char *single = exchange_query(exchange, "turn");
	const char *named = single ? single : exchange_query(exchange, "through");
	int64_t last = exchange->table->phase_info.turn;

	if (named && !text_number(text_trim(exchange->arena, named), 0, last, &last))
		return false;

	int first = (int)last - (single ? 0 : per_page - 1);

	/* Turn 0 is mostly empty, and is not worth a page. */
	*range = (struct turn_range){first <= 1 && !single ? 0 : first, (int)last, single != NULL};
	return true;
}

struct documents own_documents(const struct table *table, enum document_kind kind, viewer_t viewer,
			       struct turn_range range)
{
	struct document_search search = {kind, DOCUMENT_STANDING, viewer, range.first, range.last};
	struct documents own = {0}, common = {0};

	if (viewer != VIEWER_PUBLIC)
		own = table_documents(table, search);
	search.owner = VIEWER_PUBLIC;
	if (kind == DOCUMENT_REPORT)
		common = table_documents(table, search);
	FOR_EACH (report, common)
		PUSH(table->arena, own, *report);
	return own;
}
