#include "web/workplace/turn.h"

#include "i18n/format.h"
#include "table/adjudication/reports.h"
#include "table/documents/turn_folder.h"
#include "table/engines/runs.h"
#include "web/dashboard/common.h"
#include "web/documents/turn_zip.h"

static void add_owners(audience_t *seats, struct documents documents)
{
	FOR_EACH (document, documents)
		if (viewer_is_seat(document->owner))
			audience_add(seats, document->owner);
}

static enum turn_work work_for(const struct table *table, const struct worked_turn *turn)
{
	if (turn->number <= turn_last_released(table))
		return WORK_CORRECTING;
	return turn->is_present && !engine_bars_drafts(table) ? WORK_DRAFTING : WORK_NONE;
}

bool worked_turn_load(const struct exchange *exchange, const char *number, struct worked_turn *turn)
{
	const struct table *table = exchange->table;
	int64_t wanted = table->phase_info.turn;
	audience_t served = {0};

	if (!sees_all_documents(exchange) ||
	    (number && !text_number(text_trim(exchange->arena, number), 0, wanted, &wanted)))
		return false;
	*turn = (struct worked_turn){
		.number = (int)wanted,
		.is_present = table->row.stage == STAGE_RUNNING && wanted == table->phase_info.turn,
		.sheets = table_sheets(table, (int)wanted),
		.reports = reports_or_drafts(table, (int)wanted),
	};
	turn->work = work_for(table, turn);
	add_owners(&served, turn->reports);
	turn->missing = turn->is_present ? seats_without_drafts(table)
					 : audience_minus(seats_to_report_to(table), served);
	turn->seats = audience_union(served, seats_to_report_to(table));
	add_owners(&turn->seats, turn->sheets);
	return true;
}

json_t *worked_turn_values(const struct exchange *exchange, const struct worked_turn *turn)
{
	json_t *values = dashboard_values(exchange, "reports");

	json_object_set_new(values, "turn", json_integer(turn->number));
	dashboard_put_words(
		exchange, values, "turn_title",
		MESSAGE(exchange->arena, "web.turns.turn", ARG_NUMBER("turn", turn->number)));
	put_text(values, "turn_path", turn_path(exchange, turn, ""));
	put_flag(values, "is_drafting", turn->work == WORK_DRAFTING);
	put_flag(values, "is_correcting", turn->work == WORK_CORRECTING);
	put_flag(values, "awaits_engine", turn->is_present && turn->work == WORK_NONE);
	put_flag(values, "is_open", turn->is_present && turn_is_open(exchange->table));
	return values;
}

/* The present turn has no number there, so that its page follows the game. */
const char *turn_path(const struct exchange *exchange, const struct worked_turn *turn,
		      const char *page)
{
	struct arena *arena = exchange->arena;

	return text_format(arena, "/games/%s/dashboard/reports%s%s", exchange->table->row.name,
			   page,
			   turn->is_present ? "" : text_format(arena, "?turn=%d", turn->number));
}

const char *editor_path(const struct exchange *exchange, int turn, viewer_t owner, const char *page)
{
	return text_format(exchange->arena, "/games/%s/dashboard/report%s?turn=%d&seat=%s",
			   exchange->table->row.name, page, turn,
			   reader_word(exchange->arena, owner));
}

void workplace_put_watch(const struct exchange *exchange, json_t *values, const char *page_path,
			 const char *stamp_path)
{
	json_t *dashboard = json_object_get(values, "dashboard");
	const char *root = exchange->frame.root;

	put_text(dashboard, "page_url", text_format(exchange->arena, "%s%s", root, page_path));
	put_text(dashboard, "stamp_url", text_format(exchange->arena, "%s%s", root, stamp_path));
}

const char *owner_label(const struct exchange *exchange, viewer_t owner)
{
	struct arena *arena = exchange->arena;

	if (viewer_is_seat(owner))
		return dashboard_seat_label(exchange, owner);
	return message_words(
		arena, MESSAGE(arena, owner == VIEWER_GM ? "workplace.gm" : "workplace.all"), NULL);
}
