#include "table/adjudication/sheets.h"

#include <string.h>

#include "table/documents/letter_parts.h"
#include "table/documents/recorded.h"
#include "table/engines/checks.h"
#include "table/play/absence.h"
#include "table/play/phases.h"

const struct message *sheet_check_seat(const struct table *table, seat_t seat)
{
	const char *empty = EMPTY_SHEET;
	struct strings canonical;
	struct refusal refusal;

	return table->game->views->check(table->arena, table_view(table, seat),
					 (struct strings){&empty, 1}, &canonical, &refusal)
		       ? NULL
		       : refusal.reason;
}

static const struct message *record(struct table *table, struct member *player, const char *order,
				    bool is_by_master)
{
	struct strings orders = {&order, 1};
	struct refusal refusal;

	if (is_by_master)
		return table_apply_by_master(table, player, orders, &refusal) ? NULL
									      : refusal.reason;
	seat_return(table, player);
	return table_apply(table, player, orders, &refusal) ? NULL : refusal.reason;
}

static const struct message *store_change(struct table *table, struct document *sheet,
					  struct sheet_change change)
{
	struct arena *arena = table->arena;
	const char *former_text = sheet->text.hash;
	const struct message *wrong = NULL;

	if (change.discarded && !document_drop_file(arena, sheet, change.discarded))
		return MESSAGE(arena, "document.no-file", ARG_TEXT("name", change.discarded));
	if (change.text || !former_text)
		wrong = document_put_text(table, sheet, change.text ? change.text : "", false);
	if (!text_equal(former_text, sheet->text.hash))
		document_drop_file(arena, sheet, SHEET_NOTE);
	FOR_EACH (file, change.files)
		wrong = wrong ? wrong : document_put_file(table, sheet, file);
	return wrong;
}

const struct message *sheet_take(struct table *table, struct member *player,
				 struct sheet_change change, struct letter *receipt, bool *is_new)
{
	struct arena *arena = table->arena;
	int turn = table->phase_info.turn;
	const struct message *wrong = sheet_check_seat(table, player->seat);

	if (wrong)
		return wrong;
	if (change.text && strlen(change.text) > MOST_SHEET_BYTES)
		return MESSAGE(arena, "sheet.too-long",
			       ARG_MESSAGE("size", file_size_message(arena, strlen(change.text))));

	const struct document *former = table_document(table, DOCUMENT_SHEET, player->seat, turn);
	struct document sheet = document_after(
		table, former,
		(struct document){0, DOCUMENT_SHEET, DOCUMENT_STANDING, turn, player->seat});

	if ((wrong = store_change(table, &sheet, change)) ||
	    (wrong = engine_check_sheet(table, player, &sheet, &receipt->paragraphs)))
		return wrong;
	*is_new = !former || !documents_are_alike(former, &sheet);
	if (*is_new && former)
		document_mark_replaced(table->transaction->db, former->id);
	if (*is_new)
		document_add(table->transaction->db, table->row.id, &sheet);
	if (former && former->lines && !text_equal(former->text.hash, sheet.text.hash))
		PUSH_MESSAGE(arena, receipt->paragraphs, "sheet.replaced",
			     ARG_NUMBER("lines", former->lines), ARG_TIME("time", former->at));
	letter_add_document_text(receipt, arena, &sheet);
	return record(table, player,
		      text_format(arena, SHEET_ORDER " %s",
				  strings_join(arena, document_as_recorded(table, &sheet), " ")),
		      change.is_by_master);
}

const struct message *sheet_withdraw(struct table *table, struct member *player)
{
	const struct document *sheet =
		table_document(table, DOCUMENT_SHEET, player->seat, table->phase_info.turn);
	const struct message *wrong = record(table, player, EMPTY_SHEET, false);

	if (wrong)
		return wrong;
	if (sheet)
		document_mark_replaced(table->transaction->db, sheet->id);
	player->ready = false;
	return NULL;
}
