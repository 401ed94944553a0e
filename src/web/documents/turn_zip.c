#include "web/documents/turn_zip.h"

#include "files/zip.h"
#include "table/documents/turn_folder.h"
#include "web/http/download.h"

NAMED_LIST(listings, struct listing);

bool sees_all_documents(const struct exchange *exchange)
{
	const struct table *table = exchange->table;

	return table_is_adjudicated(table) && !table->row.awaits_review &&
	       table_viewer(table, exchange->member) == VIEWER_GM;
}

struct documents reports_or_drafts(const struct table *table, int turn)
{
	return turn > turn_last_released(table) ? table_drafts(table) : table_reports(table, turn);
}

/* A zip is made in memory, so a part holds no more than an upload does, or else one file. */
static struct listings parts_of(const struct table *table, int turn)
{
	struct arena *arena = table->arena;
	struct listing whole = folder_of_sheets(table, turn);
	struct documents reports = reports_or_drafts(table, turn);
	int64_t most = table->transaction->service->limits.message_bytes, bytes = 0;
	struct listings parts = {0};
	struct listing part = {0};

	FOR_EACH (report, reports)
		folder_add_document(arena, &whole, "", report);
	FOR_EACH (file, whole) {
		if (part.count && bytes + file->size > most) {
			PUSH(arena, parts, part);
			part = (struct listing){0};
			bytes = 0;
		}
		PUSH(arena, part, *file);
		bytes += file->size;
	}
	PUSH(arena, parts, part);
	return parts;
}

int turn_zip_count_parts(const struct table *table, int turn)
{
	return (int)parts_of(table, turn).count;
}

static bool read_number(const struct exchange *exchange, const char *name, int64_t min, int64_t max,
			int64_t *number)
{
	const char *given = exchange_query(exchange, name);

	return !given || text_number(given, min, max, number);
}

struct response download_turn_zip(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	int64_t turn = table->phase_info.turn, part = 1;

	if (!sees_all_documents(exchange) || !read_number(exchange, "turn", 0, turn, &turn))
		return respond_not_found(exchange);

	struct listings parts = parts_of(table, (int)turn);
	struct attachments files = {0};
	struct attachment file;

	if (!read_number(exchange, "part", 1, (int64_t)parts.count, &part))
		return respond_not_found(exchange);
	FOR_EACH (listed, parts.items[part - 1]) {
		if (!listed_file_load(exchange->transaction->db, table->arena, listed, &file))
			return respond_unavailable(exchange);
		PUSH(table->arena, files, file);
	}
	facts_set(arena, &exchange->headers, "Turnpost-Parts",
		  text_format(arena, "%zu", parts.count));

	const char *name =
		text_format(arena, "%s-turn-%d%s.zip", table->row.name, (int)turn,
			    parts.count > 1 ? text_format(arena, "-part-%d", (int)part) : "");

	return respond_file(exchange, zip_write(arena, name, files));
}
