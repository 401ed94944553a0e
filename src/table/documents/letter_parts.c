#include "table/documents/letter_parts.h"

#include <glib.h>
#include <string.h>

#include "table/documents/turn_folder.h"

/* Less than a mail has room for, since each sheet has a heading too. */
#define ROOM_FOR_SHEETS 24000
#define HEADING_BYTES 200
#define MOST_LISTED 20
#define MOST_TURNS_MISSED 10

static const char *heading_of(const struct document *document, viewer_t reader)
{
	if (document->kind == DOCUMENT_SHEET)
		return document->owner == reader ? "heading.own-sheet" : "heading.sheet";
	return document->owner == reader && viewer_is_seat(reader) ? "heading.own-report"
								   : "heading.report";
}

const struct message *document_heading(struct arena *arena, const struct document *document,
				       viewer_t reader)
{
	return MESSAGE(arena, heading_of(document, reader),
		       ARG_MESSAGE("owner", owner_message(arena, document->owner)),
		       ARG_NUMBER("turn", document->turn));
}

void letter_add_document_text(struct letter *letter, struct arena *arena,
			      const struct document *document)
{
	if (!document->text.ref.size)
		return;
	PUSH(arena, letter->texts, document->text.ref);
	PUSH(arena, letter->text_headings, document_heading(arena, document, letter->game.viewer));
}

void letter_add_document(struct letter *letter, struct arena *arena,
			 const struct document *document)
{
	letter_add_document_text(letter, arena, document);
	FOR_EACH (file, document->files)
		PUSH(arena, letter->files, file->ref);
}

const struct message *document_size_message(struct arena *arena, const struct document *document)
{
	return MESSAGE(arena, document->lines ? "document.size" : "document.no-text",
		       ARG_NUMBER("n", document->lines),
		       ARG_MESSAGE("bytes", file_size_message(arena, document->text.ref.size)));
}

const struct message *document_summary(struct arena *arena, const char *id,
				       const struct document *document)
{
	const struct message *size = document_size_message(arena, document);

	return message_with_files(
		arena,
		MESSAGE(arena, id, ARG_MESSAGE("size", size), ARG_NUMBER("turn", document->turn),
			ARG_MESSAGE("owner", owner_message(arena, document->owner)),
			ARG_TIME("time", document->at)),
		document_file_refs(arena, document));
}

/* Those that went out before `since` are left out. */
static void add_reports_since(struct letter *letter, const struct table *table, viewer_t viewer,
			      int turn, instant_t since)
{
	const struct document *reports[] = {
		viewer == VIEWER_PUBLIC ? NULL
					: table_document(table, DOCUMENT_REPORT, viewer, turn),
		table_document(table, DOCUMENT_REPORT, VIEWER_PUBLIC, turn)};

	for (size_t i = 0; i < COUNT_OF(reports); i++)
		if (reports[i] && reports[i]->at >= since)
			letter_add_document(letter, table->arena, reports[i]);
}

void letter_add_reports(struct letter *letter, const struct table *table, viewer_t viewer, int turn)
{
	add_reports_since(letter, table, viewer, turn, 0);
}

void letter_add_sheet_count(struct letter *letter, const struct table *table, int turn)
{
	struct documents sheets = table_sheets(table, turn);
	audience_t silent = audience_minus(seats_to_report_to(table), table->phase_info.waiting);

	FOR_EACH (sheet, sheets)
		audience_remove(&silent, sheet->owner);
	PUSH_MESSAGE(table->arena, letter->paragraphs, "sheets.came",
		     ARG_NUMBER("count", sheets.count), ARG_NUMBER("turn", turn));
	if (!audience_is_empty(silent) && turn == table->phase_info.turn)
		PUSH_MESSAGE(table->arena, letter->paragraphs, "sheets.missing",
			     ARG_SEATS("seats", silent));
}

/* In plain text, what follows such a line would pass for another seat's sheet. */
static bool has_line_like_heading(const struct table *table, const struct document *sheet)
{
	struct arena *scratch = arena_new();
	bool has_one =
		g_regex_match_simple("^(?>[^\\w\\n]*?==).*\\d",
				     document_text(table, scratch, sheet), G_REGEX_MULTILINE, 0);

	arena_free(scratch);
	return has_one;
}

void letter_add_all_sheets(struct letter *letter, const struct table *table, int turn)
{
	struct arena *arena = table->arena;
	struct documents sheets = table_sheets(table, turn);
	int64_t room = ROOM_FOR_SHEETS;
	struct messages rest = {0};

	letter_add_sheet_count(letter, table, turn);
	if (!sheets.count)
		return;
	FOR_EACH (sheet, sheets) {
		bool fits = sheet->text.ref.size + HEADING_BYTES <= room &&
			    !has_line_like_heading(table, sheet);

		if (!fits || sheet->files.count)
			PUSH(arena, rest, document_summary(arena, "document.in-zip", sheet));
		if (fits) {
			room -= sheet->text.ref.size + HEADING_BYTES;
			letter_add_document_text(letter, arena, sheet);
		}
	}
	if (rest.count)
		PUSH_MESSAGE(arena, letter->paragraphs, "sheets.rest-in-zip");
	for (size_t i = 0; i < rest.count && i < MOST_LISTED; i++)
		PUSH(arena, letter->paragraphs, rest.items[i]);
	if (rest.count > MOST_LISTED)
		PUSH_MESSAGE(arena, letter->paragraphs, "sheets.more-in-zip",
			     ARG_NUMBER("count", rest.count - MOST_LISTED));
	letter->zip_name = text_format(arena, "%s-sheets-%d.zip", table->row.name, turn);
	letter->zip = folder_of_sheets(table, turn);
}

bool is_name_of_our_zip(const struct table *table, const char *name)
{
	return text_starts(name, table->row.name) &&
	       g_regex_match_simple("^-(sheets-|reports-\\d+-\\d).*\\.zip$",
				    name + strlen(table->row.name), 0, 0);
}

void letter_add_standing_sheet(struct letter *letter, const struct table *table)
{
	int turn = table->phase_info.turn;
	const struct document *sheet =
		table_document(table, DOCUMENT_SHEET, letter->game.viewer, turn);

	PUSH(table->arena, letter->paragraphs,
	     sheet ? document_summary(table->arena, "sheet.stands", sheet)
		   : MESSAGE(table->arena, "sheet.none", ARG_NUMBER("turn", turn)));
}

static void add_missed_reports(struct letter *letter, const struct table *table,
			       const struct member *player)
{
	int last = turn_last_released(table), first = MAX(0, last - MOST_TURNS_MISSED + 1);
	const struct document *older =
		first ? table_document(table, DOCUMENT_REPORT, player->seat, first - 1) : NULL;

	for (int turn = last; turn >= first; turn--)
		add_reports_since(letter, table, player->seat, turn,
				  turn == last ? 0 : player->away_since);
	if (older && older->at >= player->away_since)
		PUSH_MESSAGE(table->arena, letter->paragraphs, "reports.more-missed");
}

void letter_add_turn_documents(struct letter *letter, const struct table *table,
			       const struct member *member, bool has_been_away)
{
	viewer_t viewer = letter->game.viewer;
	int turn = table->phase_info.turn;

	if (has_been_away || member->away_until)
		add_missed_reports(letter, table, member);
	else if (turn_is_open(table) || turn_last_released(table) == turn)
		letter_add_reports(letter, table, viewer, turn_last_released(table));
	if (viewer == VIEWER_GM && turn_is_closed(table) &&
	    !facts_get(&table->setup.options, ENGINE_OPTION)) {
		if (turn)
			letter_add_all_sheets(letter, table, turn);
		PUSH_MESSAGE(table->arena, letter->paragraphs, "reports.how");
	}
	/* A rollback leaves sheets standing, and so does a change of player. */
	if (viewer_is_seat(viewer) && turn_is_open(table) && !letter->shows_sheet &&
	    table_document(table, DOCUMENT_SHEET, viewer, turn))
		letter_add_standing_sheet(letter, table);
}
