/* The commands that change sheets and reports. typed_sheets.c and typed_reports.c take texts. */
#include <string.h>

#include "files/zip.h"
#include "table/adjudication/commands/commands.h"
#include "table/adjudication/commands/owners.h"
#include "table/adjudication/delivery.h"
#include "table/adjudication/sheets.h"
#include "table/engines/runs.h"

static bool names_part_of_sheet(struct strings words)
{
	return words.count > 1 && (strchr(words.items[words.count - 1], '.') ||
				   (words.count == 2 && text_equal(words.items[1], "sheet")));
}

static const struct message *discard_own(struct command_context *context,
					 const struct command *command)
{
	struct sheet_change change = {.discarded = command_rest(context->arena, command, 0)};
	const struct message *wrong;
	bool is_new;

	context->must_be_told = true;
	if (!text_equal(command->words.items[0], "sheet"))
		return sheet_take(context->table, context->member, change, context->answer,
				  &is_new);
	wrong = sheet_withdraw(context->table, context->member);
	return wrong ? wrong : SAY(context, "sheet.withdrawn");
}

static const struct message *show_drafts(struct command_context *context)
{
	context->shows_drafts = true;
	return NULL;
}

static const struct message *discard(struct command_context *context, const struct command *command)
{
	const char *name = command_rest(context->arena, command, 1);
	struct report_change change = {.discarded = {&name, 1}};
	viewer_t owner;

	if (text_equal(command->words.items[0], "winners")) {
		ending_draft(context->table, NULL);
		return show_drafts(context);
	}

	const struct message *wrong = context_read_owner(context, command->words.items[0], &owner);

	if (!wrong && *name)
		wrong = draft_change(context->table, owner, change);
	else if (!wrong && !draft_discard(context->table, owner))
		wrong = MESSAGE(context->arena, "reports.no-draft",
				ARG_MESSAGE("owner", owner_message(context->arena, owner)));
	return wrong ? wrong : show_drafts(context);
}

static const struct message *deliver(struct command_context *context, const struct command *command)
{
	struct attachments files = context_take_attachments(context);

	(void)command;
	if (files.count != 1 || !zip_is_packed(files.items))
		return MESSAGE(context->arena, "folder.needs-zip");

	const struct message *wrong = deliver_zip(context->table, files.items, DELIVER_DRAFTS,
						  &context->answer->paragraphs);

	return wrong ? wrong : show_drafts(context);
}

static const struct message *name_winners(struct command_context *context,
					  const struct command *command)
{
	bool is_unwon = command->words.count == 1 && text_equal(command->words.items[0], "nobody");
	const struct message *barred = engine_bars_drafts(context->table);
	audience_t winners = {0};

	if (barred)
		return barred;
	FOR_EACH (word, command->words) {
		seat_t seat;
		const struct message *wrong = context_read_seat(context, *word, &seat);

		if (!wrong)
			audience_add(&winners, seat);
		else if (!is_unwon && !word_is_listed(context->arena, "document.words.and", *word))
			return wrong;
	}
	ending_draft(context->table, &winners);
	return show_drafts(context);
}

static const struct message *release(struct command_context *context, const struct command *command)
{
	struct arena *arena = context->arena;
	struct table *table = context->table;
	audience_t missing = seats_without_drafts(table), winners;
	struct argument turn = ARG_NUMBER("turn", table->phase_info.turn);
	size_t count = table_drafts(table).count;
	bool ends = ending_is_drafted(table, &winners);
	const struct message *wrong = reports_release(table);

	(void)command;
	if (wrong)
		return wrong;
	context->shows_drafts = false;
	SAY(context, ends ? "reports.released-last" : "reports.released", turn,
	    ARG_NUMBER("count", count));
	if (!audience_is_empty(missing)) {
		SAY(context, "reports.went-without", ARG_SEATS("seats", missing));
		PUSH_MESSAGE(arena, context->question.reasons, "reports.release-without", turn,
			     ARG_SEATS("seats", missing));
	}
	if (ends)
		PUSH_MESSAGE(arena, context->question.reasons,
			     audience_is_empty(winners) ? "reports.ends-unwon" : "reports.ends",
			     ARG_SEATS("seats", winners));
	return NULL;
}

static const struct message *rerun(struct command_context *context, const struct command *command)
{
	const struct message *wrong = engine_rerun(context->table);

	(void)command;
	return wrong ? wrong : SAY(context, "engine.rerunning");
}

/* With its text, it never gets this far. */
static const struct message *lacks_text(struct command_context *context,
					const struct command *command)
{
	return command_misused(context->arena, command);
}

#define DRAFTING (NEEDS_RUNNING | NEEDS_SIGHT | NEEDS_THIS_PHASE)

const struct command_spec drafting_commands[] = {
	{"sheet:", WHO_PLAYER, 0, 0, 0, "sheet: TEXT", "help.replace-sheet", lacks_text},
	{"also:", WHO_PLAYER, 0, 0, 0, "also: TEXT", "help.add-to-sheet", lacks_text},
	{"discard", WHO_PLAYER, NEEDS_RUNNING | NEEDS_THIS_PHASE, 1, SIZE_MAX, "discard sheet|FILE",
	 "help.discard-own", discard_own, names_part_of_sheet},
	{"report:", WHO_MASTER, 0, 0, 0, "report SEAT|all|gm [markdown]: TEXT", "help.draft",
	 lacks_text},
	{"deliver", WHO_MASTER, DRAFTING, 0, 0, "deliver", "help.deliver", deliver},
	{"discard", WHO_MASTER, DRAFTING, 1, SIZE_MAX, "discard SEAT|all|gm|winners [FILE]",
	 "help.discard", discard},
	{"winners", WHO_MASTER, DRAFTING, 1, SIZE_MAX, "winners SEAT...|nobody", "help.winners",
	 name_winners},
	{"release", WHO_MASTER, DRAFTING | COMES_LAST, 0, 0, "release", "help.release", release},
	{"rerun", WHO_MASTER, NEEDS_RUNNING | NEEDS_THIS_PHASE, 0, 0, "rerun", "help.rerun", rerun},
	{"correct", WHO_MASTER, NEEDS_START | NEEDS_SIGHT, 1, SIZE_MAX,
	 "correct SEAT|all|gm [TURN]: TEXT", "help.correct", lacks_text},
	{0},
};
