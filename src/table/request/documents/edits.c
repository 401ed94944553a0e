#include "table/request/documents/edits.h"

#include "files/photo.h"
#include "files/zip.h"
#include "table/adjudication/delivery.h"
#include "table/adjudication/reports.h"
#include "table/adjudication/sheets.h"
#include "table/request/documents/taking_documents.h"

void request_set_edit(struct arena *arena, struct request *request, struct document_edit edit)
{
	request->edit = arena_copy(arena, &edit, sizeof edit);
	request->phase_id = CURRENT_PHASE;
	request->omits_position = true;
	request->text =
		text_format(arena, "edit %d %d %d %d %s %s %s", edit.kind, edit.turn, edit.owner,
			    edit.replaces_drafts, edit.version ? edit.version : "any",
			    edit.text ? text_version(arena, edit.text, edit.is_markdown) : "kept",
			    strings_join(arena, edit.discarded, "/"));
}

static struct stop stale(const struct message *reason)
{
	return (struct stop){VERDICT_STALE, reason};
}

static bool would_overwrite(struct arena *arena, const struct document_edit *edit,
			    const struct document *standing)
{
	const char *present = document_version(arena, standing);

	return edit->text && edit->version && !text_equal(present, NO_TEXT_VERSION) &&
	       !text_equal(present, edit->version) &&
	       !text_equal(present, text_version(arena, edit->text, edit->is_markdown));
}

static struct stop discard_from_sheet(struct command_context *context, struct strings names)
{
	const struct message *wrong = NULL;
	bool is_new;

	for (size_t i = 0; !wrong && i < names.count; i++) {
		/* The receipt is to show the text only once. */
		context->answer->texts.count = context->answer->text_headings.count = 0;
		wrong = sheet_take(context->table, context->member,
				   (struct sheet_change){.discarded = names.items[i]},
				   context->answer, &is_new);
	}
	return refuse(wrong);
}

static struct stop edit_sheet(struct command_context *context, const struct request *request,
			      const struct document_edit *edit)
{
	struct arena *arena = context->arena;
	const struct table *table = context->table;
	int turn = table->phase_info.turn;
	const struct document *standing =
		table_document(table, DOCUMENT_SHEET, context->member->seat, turn);

	if (!turn_is_open(table))
		return stale(MESSAGE(arena, "document.edit.closed", ARG_NUMBER("turn", turn)));
	if (edit->turn != turn)
		return stale(MESSAGE(arena, "document.edit.other-turn", ARG_NUMBER("turn", turn),
				     ARG_NUMBER("written", edit->turn)));
	if (would_overwrite(arena, edit, standing))
		return stale(MESSAGE(arena, "document.edit.sheet-changed",
				     ARG_TIME("time", standing->at)));

	struct stop stop = discard_from_sheet(context, edit->discarded);

	if (stop.reason || (edit->discarded.count && !edit->text && !context->attachments.count))
		return stop;
	context->answer->texts.count = context->answer->text_headings.count = 0;
	return take_sheet(context, request,
			  (struct typed_sheet){TYPED_REPLACEMENT, edit->text ? edit->text : ""});
}

static void tell_of_replaced_files(struct command_context *context, const struct document *former,
				   struct attachments files)
{
	FOR_EACH (file, files) {
		const struct document_file *old = document_file_named(former, file->name);

		if (old && !text_equal(old->hash, attachment_hash(context->arena, file)))
			SAY(context, "document.edit.file-replaced", ARG_TEXT("name", file->name));
	}
}

static struct stop edit_report(struct command_context *context, const struct document_edit *edit)
{
	struct arena *arena = context->arena;
	struct table *table = context->table;
	bool is_draft = edit->kind == EDIT_DRAFT;
	const struct document *former =
		is_draft ? table_draft(table, edit->owner)
			 : table_document(table, DOCUMENT_REPORT, edit->owner, edit->turn);

	if (would_overwrite(arena, edit, former))
		return stale(MESSAGE(arena, "document.edit.report-changed",
				     ARG_TIME("time", former->at)));

	struct attachments files = photos_without_places(arena, context_take_attachments(context),
							 &context->answer->paragraphs);
	struct report_change change = {edit->text, edit->is_markdown, files, edit->discarded,
				       .keeps_files = true};

	if (former)
		tell_of_replaced_files(context, former, change.files);
	if (is_draft)
		return refuse(draft_change(table, edit->owner, change));
	SAY(context, "reports.corrected", ARG_NUMBER("turn", edit->turn),
	    ARG_MESSAGE("owners", owner_message(arena, edit->owner)));
	return refuse(report_correct(table, edit->owner, edit->turn, change));
}

/* The owners of the drafts that are no longer as they were. */
static struct messages changed_since(const struct table *table, struct documents before)
{
	struct documents after = table_drafts(table);
	struct messages owners = {0};

	FOR_EACH (former, before) {
		const struct document *present = document_among(after, former->owner);

		if (!present || !documents_are_alike(former, present))
			PUSH(table->arena, owners, owner_message(table->arena, former->owner));
	}
	return owners;
}

static const struct message *take_zip(struct command_context *context,
				      const struct document_edit *edit)
{
	struct arena *arena = context->arena;
	struct table *table = context->table;
	struct attachments files = context_take_attachments(context);
	struct messages *notes = &context->answer->paragraphs;

	if (files.count != 1 || !zip_is_packed(files.items))
		return MESSAGE(arena, "folder.needs-zip");
	if (edit->kind == EDIT_CORRECTIONS_BY_ZIP)
		return deliver_zip(table, files.items, DELIVER_CORRECTIONS, notes);

	struct documents before = table_drafts(table);
	const struct message *wrong = deliver_zip(table, files.items, DELIVER_DRAFTS, notes);
	struct messages replaced = changed_since(table, before);

	if (wrong)
		return wrong;
	if (replaced.count && !edit->replaces_drafts)
		return MESSAGE(arena, "document.edit.would-replace", ARG_LIST("owners", replaced));
	if (replaced.count)
		SAY(context, "document.edit.replaced", ARG_LIST("owners", replaced));
	return SAY(context, "document.edit.drafts", ARG_NUMBER("count", table_drafts(table).count));
}

static struct stop edit_reports(struct command_context *context, const struct document_edit *edit)
{
	const struct table *table = context->table;
	int turn = edit->kind == EDIT_CORRECTIONS_BY_ZIP ? turn_last_released(table)
		   : edit->kind == EDIT_CORRECTION       ? edit->turn
							 : table->phase_info.turn;

	if (edit->turn != turn)
		return stale(MESSAGE(context->arena,
				     edit->kind != EDIT_CORRECTIONS_BY_ZIP && edit->turn < turn
					     ? "document.edit.released"
					     : "document.edit.not-that-turn",
				     ARG_NUMBER("turn", edit->turn)));
	return edit->kind >= EDIT_DRAFTS_BY_ZIP ? refuse(take_zip(context, edit))
						: edit_report(context, edit);
}

struct stop take_edit(struct command_context *context, const struct request *request)
{
	static const unsigned traits[] = {
		[EDIT_SHEET] = NEEDS_RUNNING,
		[EDIT_DRAFT] = NEEDS_RUNNING | NEEDS_SIGHT,
		[EDIT_CORRECTION] = NEEDS_SIGHT,
		[EDIT_DRAFTS_BY_ZIP] = NEEDS_RUNNING | NEEDS_SIGHT,
		[EDIT_CORRECTIONS_BY_ZIP] = NEEDS_SIGHT,
	};
	struct document_edit edit = *request->edit;

	if (!is_adjudicated_for(context, edit.kind == EDIT_SHEET ? ROLE_PLAYER : ROLE_MASTER))
		return refuse(MESSAGE(context->arena, "document.edit.not-yours"));

	struct stop stop = check_asker(context, request, traits[edit.kind]);

	if (stop.reason)
		return stop;
	if (edit.text)
		edit.text = keys_blank(context->arena, &context->transaction->service->secret,
				       edit.text);
	return edit.kind == EDIT_SHEET ? edit_sheet(context, request, &edit)
				       : edit_reports(context, &edit);
}
