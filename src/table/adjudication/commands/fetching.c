/* The commands that show and send sheets and reports. They change nothing. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "table/adjudication/commands/commands.h"
#include "table/adjudication/commands/owners.h"
#include "table/documents/letter_parts.h"
#include "table/documents/recorded.h"
#include "table/documents/turn_folder.h"

/* What a zip takes for a file beside its bytes. */
#define ZIP_ENTRY_BYTES 500

struct turns {
	int first, last;
};

static bool turn_read(const char *word, int *turn)
{
	int64_t number;

	if (!text_number(word, 0, INT32_MAX, &number))
		return false;
	*turn = (int)number;
	return true;
}

/* Leaves the turn as it is if the command has no such word. */
static bool read_turn_at(const struct command *command, size_t index, int *turn)
{
	return index >= command->words.count || turn_read(command->words.items[index], turn);
}

static bool read_turns(struct arena *arena, const struct command *command, struct turns *turns)
{
	if (!command->words.count)
		return true;

	struct strings ends = text_split(arena, command->words.items[0], '-');

	return ends.count <= 2 && turn_read(ends.items[0], &turns->first) &&
	       turn_read(ends.items[ends.count - 1], &turns->last) && turns->first <= turns->last;
}

static bool names_turns(struct strings words)
{
	return words.count == 1 ||
	       (words.count == 2 && !words.items[1][strspn(words.items[1], "0123456789-")]);
}

static const struct message *show_sheet_of(struct command_context *context, seat_t seat, int turn)
{
	const struct document *sheet = table_document(context->table, DOCUMENT_SHEET, seat, turn);

	/* `forget` takes a person's texts and files with it. */
	if (!sheet || !sheet->text.ref.id)
		return SAY(context, "sheets.no-such", ARG_SEAT("seat", seat),
			   ARG_NUMBER("turn", turn));
	letter_add_document(context->answer, context->arena, sheet);
	return NULL;
}

static const struct message *show_own_sheet(struct command_context *context,
					    const struct command *command)
{
	const struct table *table = context->table;
	int turn = table->phase_info.turn;

	if (!read_turn_at(command, 0, &turn))
		return command_misused(context->arena, command);
	/* Every answer says as much. */
	if (turn == table->phase_info.turn && turn_is_open(table) &&
	    !table_document(table, DOCUMENT_SHEET, context->member->seat, turn))
		return NULL;
	return show_sheet_of(context, context->member->seat, turn);
}

static const struct message *show_sheet(struct command_context *context,
					const struct command *command)
{
	int turn = context->table->phase_info.turn;
	seat_t seat;
	const struct message *wrong = context_read_seat(context, command->words.items[0], &seat);

	if (wrong || !read_turn_at(command, 1, &turn))
		return wrong ? wrong : command_misused(context->arena, command);
	return show_sheet_of(context, seat, turn);
}

static const struct message *show_reports_for(struct command_context *context, viewer_t viewer,
					      int turn)
{
	const struct letter *answer = context->answer;
	size_t before = answer->texts.count + answer->files.count;

	letter_add_reports(context->answer, context->table, viewer, turn);
	if (answer->texts.count + answer->files.count == before)
		SAY(context, turn > 0 ? "reports.no-such" : "document.none-yet",
		    ARG_NUMBER("turn", turn));
	return NULL;
}

static const struct message *show_own_report(struct command_context *context,
					     const struct command *command)
{
	int turn = turn_last_released(context->table);

	if (!read_turn_at(command, 0, &turn))
		return command_misused(context->arena, command);
	return show_reports_for(context, table_viewer(context->table, context->member), turn);
}

static const struct message *show_report(struct command_context *context,
					 const struct command *command)
{
	int turn = turn_last_released(context->table);
	viewer_t owner;
	const struct message *wrong = context_read_owner(context, command->words.items[0], &owner);

	if (wrong || !read_turn_at(command, 1, &turn))
		return wrong ? wrong : command_misused(context->arena, command);
	return show_reports_for(context, owner, turn);
}

static const struct message *preview(struct command_context *context, const struct command *command)
{
	viewer_t owner;
	const struct message *wrong = context_read_owner(context, command->words.items[0], &owner);

	if (wrong)
		return wrong;
	letter_add_preview(context->answer, context->table, owner);
	return SAY(context,
		   table_draft(context->table, owner) ? "reports.preview" : "reports.no-draft",
		   ARG_MESSAGE("owner", owner_message(context->arena, owner)));
}

static int newest_first(const void *one, const void *other)
{
	const struct document *first = one, *second = other;

	return first->turn != second->turn ? second->turn - first->turn
					   : first->owner - second->owner;
}

static struct documents documents_for(const struct table *table, enum document_kind kind,
				      viewer_t owner, struct turns turns)
{
	struct document_search search = {kind, DOCUMENT_STANDING, owner, turns.first, turns.last};
	struct documents own = table_documents(table, search), common = {0};

	search.owner = VIEWER_PUBLIC;
	if (kind == DOCUMENT_REPORT && viewer_is_seat(owner))
		common = table_documents(table, search);
	FOR_EACH (report, common)
		PUSH(table->arena, own, *report);
	if (own.count)
		qsort(own.items, own.count, sizeof *own.items, newest_first);
	return own;
}

/* Sends the latest turns that are sure to fit a mail, and at least one. */
static const struct message *send_zip(struct command_context *context,
				      const struct command *command, struct documents documents)
{
	struct arena *arena = context->arena;
	struct letter *answer = context->answer;
	int64_t room = context->transaction->service->limits.mailed_file_bytes;
	size_t whole_turns = 0;

	if (!documents.count)
		return SAY(context, "document.none-yet");
	if (answer->zip.count)
		return MESSAGE(arena, "document.one-zip");

	struct turns sent = {documents.items->turn, documents.items->turn};

	for (size_t i = 0; i < documents.count && room >= 0; i++) {
		const struct document *document = &documents.items[i];
		bool ends_turn = i + 1 == documents.count || document[1].turn != document->turn;
		size_t first = answer->zip.count;

		folder_add_document(arena, &answer->zip,
				    text_format(arena, FOLDER_OF_TURN "%d/", document->turn),
				    document);
		for (size_t added = first; added < answer->zip.count; added++)
			room -= answer->zip.items[added].size + ZIP_ENTRY_BYTES;
		if (document->turn == sent.last && !ends_turn)
			room = MAX(room, 0);
		if (ends_turn && (room >= 0 || document->turn == sent.last)) {
			whole_turns = answer->zip.count;
			sent.first = document->turn;
		}
	}
	letter_add_salt(answer, context->table);
	answer->zip.count = whole_turns;
	answer->zip_name = text_format(arena, "%s-%s-%d-%d.zip", context->table->row.name,
				       command->spec->name, sent.first, sent.last);
	SAY(context, "document.zip", ARG_NUMBER("first", sent.first),
	    ARG_NUMBER("last", sent.last));

	int oldest = documents.items[documents.count - 1].turn;

	if (oldest < sent.first)
		SAY(context, "document.zip-rest",
		    ARG_ORDERS("command", text_format(arena, "%s %d-%d", command->spec->name,
						      oldest, sent.first - 1)));
	return NULL;
}

static const struct message *send_own(struct command_context *context,
				      const struct command *command)
{
	enum document_kind kind =
		text_equal(command->spec->name, "sheets") ? DOCUMENT_SHEET : DOCUMENT_REPORT;
	struct turns turns = {0, INT32_MAX};

	if (!read_turns(context->arena, command, &turns))
		return command_misused(context->arena, command);
	return send_zip(context, command,
			documents_for(context->table, kind,
				      table_viewer(context->table, context->member), turns));
}

/* A game master's zip is for one turn, so that its cost does not grow with the game. */
static const struct message *send_all_sheets(struct command_context *context,
					     const struct command *command)
{
	int turn = context->table->phase_info.turn;

	if (!read_turn_at(command, 0, &turn))
		return command_misused(context->arena, command);
	if (context->answer->zip.count)
		return MESSAGE(context->arena, "document.one-zip");
	letter_add_all_sheets(context->answer, context->table, turn);
	return NULL;
}

static const struct message *show_all_reports(struct command_context *context,
					      const struct command *command)
{
	const struct table *table = context->table;
	int turn = turn_last_released(table);

	if (table_is_blind(table, context->member))
		return send_own(context, command);
	if (!read_turn_at(command, 0, &turn))
		return command_misused(context->arena, command);
	if (command->words.count || table->row.stage != STAGE_RUNNING)
		return send_zip(context, command,
				documents_for(table, DOCUMENT_REPORT, EVERY_OWNER,
					      (struct turns){turn, turn}));
	letter_add_drafts(context->answer, table);
	return NULL;
}

#define WHO_READS (WHO_PLAYER | WHO_WATCHER)
#define SEEING (NEEDS_START | NEEDS_SIGHT)

const struct command_spec fetching_commands[] = {
	{"sheet", WHO_PLAYER, NEEDS_START, 0, 1, "sheet [TURN]", "help.own-sheet", show_own_sheet,
	 names_turns},
	{"report", WHO_READS, NEEDS_START, 0, 1, "report [TURN]", "help.own-report",
	 show_own_report, names_turns},
	{"sheets", WHO_PLAYER, NEEDS_START, 0, 1, "sheets [10-20]", "help.own-sheets", send_own,
	 names_turns},
	{"reports", WHO_READS, NEEDS_START, 0, 1, "reports [10-20]", "help.own-reports", send_own,
	 names_turns},
	{"preview", WHO_MASTER, SEEING, 1, 1, "preview SEAT|all|gm", "help.preview", preview},
	{"reports", WHO_MASTER, NEEDS_START, 0, 1, "reports [TURN]", "help.reports",
	 show_all_reports},
	{"sheets", WHO_MASTER, SEEING, 0, 1, "sheets [TURN]", "help.sheets", send_all_sheets},
	{"sheet", WHO_MASTER, SEEING, 1, 2, "sheet SEAT [TURN]", "help.sheet", show_sheet},
	{"report", WHO_MASTER, SEEING, 1, 2, "report SEAT|all|gm [TURN]", "help.report",
	 show_report},
	{0},
};
