#include "web/documents/turn_cards.h"

#include <string.h>

#include "table/adjudication/commands/typed_sheets.h"
#include "table/adjudication/sheets.h"
#include "table/request/documents/edits.h"
#include "web/documents/own_documents.h"
#include "web/documents/shown.h"

#define WITHDRAW_BUTTON "withdraw"
/* The file's name follows. */
#define DISCARD_BUTTON "discard:"

static struct documents latest(const struct exchange *exchange, enum document_kind kind)
{
	const struct table *table = exchange->table;

	if (!table->state || (kind == DOCUMENT_SHEET && table->row.stage != STAGE_RUNNING))
		return (struct documents){0};

	int turn = kind == DOCUMENT_SHEET ? table->phase_info.turn : turn_last_released(table);

	return own_documents(table, kind, table_viewer(table, exchange->member),
			     (struct turn_range){turn, turn});
}

json_t *turn_cards_open(const struct exchange *exchange)
{
	struct arena *arena = exchange->arena;

	if (!exchange->table->game->views->is_adjudicated)
		return NULL;

	json_t *values = json_in(arena, json_object());

	put_text(values, "stamp",
		 text_format(arena, "%s%s",
			     documents_stamp(arena, latest(exchange, DOCUMENT_SHEET)),
			     documents_stamp(arena, latest(exchange, DOCUMENT_REPORT))));
	return values;
}

/* Text that has not been sent stays with the turn and the version that it was typed for. */
static void put_box(const struct exchange *exchange, json_t *values, const struct document *sheet,
		    enum box_outcome outcome)
{
	struct arena *arena = exchange->arena;
	const char *typed = exchange_field(exchange, "sheet");
	bool is_open = json_flag_at(values, "takes_sheet");
	bool is_edited = !text_equal(text_version(arena, typed, false),
				     exchange_field(exchange, "sheet_version"));
	bool is_unsent =
		*typed && (outcome == BOX_REFUSED || (outcome == BOX_NOT_SENT && is_edited));
	bool keeps_target = is_unsent && outcome == BOX_NOT_SENT;

	put_text(values, "box_text",
		 is_unsent || outcome == BOX_REFUSED ? typed
		 : is_open && sheet                  ? document_text(exchange->table, arena, sheet)
						     : "");
	put_text(values, "box_turn",
		 keeps_target ? exchange_field(exchange, "sheet_turn")
			      : text_format(arena, "%d", exchange->table->phase_info.turn));
	put_text(values, "box_version",
		 keeps_target ? exchange_field(exchange, "sheet_version")
			      : document_version(arena, sheet));
	put_flag(values, "is_unsent", is_unsent);
	put_flag(values, "shows_box", is_open || is_unsent);
	put_flag(values, "answers_box", outcome != BOX_NOT_SENT);
	json_object_set_new(values, "file_input",
			    json_pack("{s:s, s:s, s:s}", "id", "sheet-files", "name", "sheet_files",
				      "sent_with", SHEET_BUTTON));
}

void turn_cards_put(const struct exchange *exchange, json_t *values, enum box_outcome outcome)
{
	if (!values)
		return;

	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	struct showing showing = showing_for(exchange);
	struct documents reports = latest(exchange, DOCUMENT_REPORT);
	const struct document *sheet = latest(exchange, DOCUMENT_SHEET).items;
	json_t *shown = json_array();

	FOR_EACH (report, reports)
		json_array_append_new(shown, document_shown(&showing, report, SHOWN_AT_LENGTH));
	json_object_set_new(values, "reports", shown);
	if (exchange->member->role != ROLE_PLAYER)
		return;
	put_flag(values, "takes_sheet",
		 table->state && turn_is_open(table) &&
			 !sheet_check_seat(table, exchange->member->seat));
	if (table->row.stage == STAGE_RUNNING &&
	    !audience_has(table->phase_info.waiting, exchange->member->seat))
		put_words(arena, values, "sheet_heading",
			  MESSAGE(arena,
				  table->phase_info.turn ? "heading.own-sheet" : "web.orders",
				  ARG_NUMBER("turn", table->phase_info.turn)));
	json_object_set_new(values, "standing_turn", json_integer(table->phase_info.turn));
	json_object_set_new(values, "standing", document_shown(&showing, sheet, SHOWN_AT_LENGTH));
	put_box(exchange, values, sheet, outcome);
}

static bool has_sheet_as_file(struct arena *arena, struct attachments files)
{
	FOR_EACH (file, files)
		if (is_named_as_sheet(arena, file->name) && attachment_text(arena, file))
			return true;
	return false;
}

static void read_box(const struct exchange *exchange, struct request *request,
		     struct document_edit *edit)
{
	struct arena *arena = exchange->arena;
	const char *typed = exchange_field(exchange, "sheet");

	request->attachments = upload_files(exchange->upload, "sheet_files");
	edit->version = exchange_field(exchange, "sheet_version");

	/* The box comes filled with the sheet that stands, which orders.txt is meant to replace. */
	bool is_untouched = text_equal(text_version(arena, typed, false), edit->version);

	if (*typed && !(is_untouched && has_sheet_as_file(arena, request->attachments)))
		edit->text = typed;
}

bool turn_cards_read(const struct exchange *exchange, const char *button, struct request *request)
{
	struct arena *arena = exchange->arena;
	bool is_box = text_equal(button, SHEET_BUTTON);
	struct document_edit edit = {EDIT_SHEET};
	int64_t turn;

	if (!exchange->table->game->views->is_adjudicated || exchange->member->role != ROLE_PLAYER)
		return false;
	if (text_equal(button, WITHDRAW_BUTTON)) {
		request->text = "discard sheet";
		return text_number(exchange_field(exchange, "phase"), 0, INT64_MAX,
				   &request->phase_id);
	}
	if ((!is_box && !text_starts(button, DISCARD_BUTTON)) ||
	    !text_number(exchange_field(exchange, is_box ? "sheet_turn" : "standing_turn"), 0,
			 INT32_MAX, &turn))
		return false;
	edit.turn = (int)turn;
	if (is_box)
		read_box(exchange, request, &edit);
	else
		PUSH(arena, edit.discarded, button + strlen(DISCARD_BUTTON));
	request_set_edit(arena, request, edit);
	return true;
}
