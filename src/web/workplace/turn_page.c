#include "web/workplace/turn_page.h"

#include "table/adjudication/reports.h"
#include "table/documents/letter_parts.h"
#include "web/dashboard/common.h"
#include "web/dashboard/engine_card.h"
#include "web/documents/turn_zip.h"
#include "web/workplace/handlers.h"

static const struct message *extent_of(struct arena *arena, const struct document *document)
{
	if (!document)
		return NULL;

	const struct message *size = document_size_message(arena, document);

	return document->files.count
		       ? MESSAGE(arena, "workplace.with-files", ARG_MESSAGE("size", size),
				 ARG_NUMBER("n", document->files.count))
		       : size;
}

static void put_reader(const struct exchange *exchange, json_t *values, const char *list,
		       const struct worked_turn *turn, viewer_t owner)
{
	struct arena *arena = exchange->arena;
	const struct phase_info *phase = &exchange->table->phase_info;
	json_t *item = put_item(values, list);
	bool is_seat = viewer_is_seat(owner);

	put_text(item, "word", reader_word(arena, owner));
	put_text(item, "label", owner_label(exchange, owner));
	put_text(item, "editor_path", editor_path(exchange, turn->number, owner, ""));
	put_flag(item, "is_seat", is_seat);
	put_flag(item, "has_left", is_seat && audience_has(phase->out, owner));
	put_flag(item, "is_new",
		 is_seat && turn->is_present && audience_has(phase->newcomers, owner));
	put_words(arena, item, "sheet", extent_of(arena, document_among(turn->sheets, owner)));
	put_words(arena, item, "report", extent_of(arena, document_among(turn->reports, owner)));
}

static void put_share(struct arena *arena, json_t *values, const char *name, int part, int whole)
{
	put_words(arena, values, name,
		  MESSAGE(arena, "workplace.share", ARG_NUMBER("part", part),
			  ARG_NUMBER("whole", whole)));
}

static void put_readers(const struct exchange *exchange, json_t *values,
			const struct worked_turn *turn)
{
	int missing = audience_size(turn->missing), others = audience_size(turn->seats) - missing;
	int written = 0;

	FOR_EACH (report, turn->reports)
		written += viewer_is_seat(report->owner);
	put_reader(exchange, values, "common", turn, VIEWER_PUBLIC);
	put_reader(exchange, values, "common", turn, VIEWER_GM);
	FOR_EACH_SEAT_IN (seat, turn->seats)
		put_reader(exchange, values,
			   audience_has(turn->missing, seat) ? "missing" : "served", turn, seat);
	put_count(values, "missing_count", missing);
	put_count(values, "served_count", others);
	put_share(exchange->arena, values, "sheets_come", (int)turn->sheets.count,
		  missing + others);
	put_share(exchange->arena, values, "reports_written", written, written + missing);
	if (missing && turn->work == WORK_DRAFTING)
		put_text(values, "first_missing",
			 editor_path(exchange, turn->number, audience_first_seat(turn->missing),
				     ""));
}

const struct message *ending_message(const struct table *table)
{
	audience_t winners;

	if (!ending_is_drafted(table, &winners))
		return NULL;
	return MESSAGE(table->arena,
		       audience_is_empty(winners) ? "reports.ends-unwon" : "reports.ends",
		       ARG_SEATS("seats", winners));
}

static void put_ending(const struct exchange *exchange, json_t *values,
		       const struct worked_turn *turn)
{
	audience_t winners;
	bool ends = ending_is_drafted(exchange->table, &winners);
	audience_t offered = ends ? audience_union(turn->seats, winners) : turn->seats;

	dashboard_put_words(exchange, values, "ending", ending_message(exchange->table));
	FOR_EACH_SEAT_IN (seat, offered) {
		json_t *item = put_item(values, "candidates");

		put_count(item, "seat", seat);
		put_text(item, "label", owner_label(exchange, seat));
		put_flag(item, "wins", ends && audience_has(winners, seat));
	}
}

static void put_folder(const struct exchange *exchange, json_t *values,
		       const struct worked_turn *turn)
{
	struct arena *arena = exchange->arena;
	int count = turn_zip_count_parts(exchange->table, turn->number);

	for (int part = 1; part <= count; part++) {
		json_t *item = put_item(values, "zip_parts");

		put_count(item, "number", part);
		put_words(arena, item, "label",
			  MESSAGE(arena,
				  count > 1 ? "workplace.zip.part" : "workplace.zip.download",
				  ARG_NUMBER("part", part), ARG_NUMBER("count", count)));
	}
	put_flag(values, "takes_zip",
		 turn->work == WORK_DRAFTING ||
			 turn->number == turn_last_released(exchange->table));
}

json_t *turn_page_values(const struct exchange *exchange, const struct worked_turn *turn)
{
	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	json_t *values = worked_turn_values(exchange, turn);

	put_readers(exchange, values, turn);
	put_folder(exchange, values, turn);
	if (turn->is_present)
		engine_card_put(exchange, values, turn_path(exchange, turn, ""));
	if (turn->work == WORK_DRAFTING)
		put_ending(exchange, values, turn);
	put_flag(values, "may_release", turn->work == WORK_DRAFTING && turn_is_closed(table));
	if (turn->number > 1 || (turn->number && table_reports(table, 0).count))
		json_object_set_new(values, "earlier", json_integer(turn->number - 1));
	if (turn->number < table->phase_info.turn)
		json_object_set_new(values, "later", json_integer(turn->number + 1));
	json_object_set_new(values, "latest", json_integer(table->phase_info.turn));
	put_text(values, "stamp", stamp_of(arena, json_write(arena, values)));
	workplace_put_watch(exchange, values, turn_path(exchange, turn, ""),
			    turn_path(exchange, turn, "/stamp"));
	return values;
}

struct response show_turn(struct exchange *exchange)
{
	struct worked_turn turn;

	if (!worked_turn_load(exchange, exchange_query(exchange, "turn"), &turn))
		return respond_not_found(exchange);
	return respond_page(exchange, MHD_HTTP_OK, TURN_TEMPLATE,
			    turn_page_values(exchange, &turn));
}

struct response show_turn_stamp(struct exchange *exchange)
{
	struct worked_turn turn;

	if (!worked_turn_load(exchange, exchange_query(exchange, "turn"), &turn))
		return respond_not_found(exchange);
	return respond_text(json_text_at(turn_page_values(exchange, &turn), "stamp"));
}
