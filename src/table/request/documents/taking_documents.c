#include "table/request/documents/taking_documents.h"

#include <math.h>
#include <string.h>

#include "table/adjudication/commands/entered_sheets.h"
#include "table/adjudication/commands/typed_reports.h"
#include "table/adjudication/commands/typed_sheets.h"
#include "table/adjudication/reports.h"
#include "table/documents/letter_parts.h"
#include "table/parse/typed.h"

#define LONGEST_DRAFT_ANSWER 4
#define LONGEST_CONSENT 8

bool is_adjudicated_for(const struct command_context *context, enum role role)
{
	return context->member && context->member->role == role &&
	       table_is_adjudicated(context->table);
}

/* Some mail clients put the files of our mail into the reply. */
static bool is_returned(const struct command_context *context, const struct attachment *file)
{
	const struct table *table = context->table;
	struct file_row like = {
		{.name = file->name}, .game_id = table->row.id, .sender_id = context->member->id};

	if (is_name_of_our_zip(table, file->name))
		return true;
	if (context->member->role != ROLE_PLAYER)
		return false;
	like.hash = attachment_hash(context->arena, file);
	return file_came_from_another(context->transaction->db, &like,
				      table_hearing(table, context->member));
}

/* A returned report must not become the sheet, nor the zip of all sheets part of a report. */
static void leave_out_returned_files(struct command_context *context)
{
	struct attachments own = {0};
	struct strings names = {0};

	FOR_EACH (file, context->attachments)
		if (context->by_mail && is_returned(context, file))
			PUSH(context->arena, names, file->name);
		else
			PUSH(context->arena, own, *file);
	context->attachments = own;
	if (names.count)
		letter_add_left_out(
			context->answer, context->arena,
			MESSAGE(context->arena, "document.returned",
				ARG_TEXT("names", strings_join(context->arena, names, ", "))));
}

/* Neither a reply to the wrong mail nor a word of talk beside it must post a sheet. */
static struct stop check_files_in_talk(const struct command_context *context)
{
	FOR_EACH (file, context->attachments)
		if (context->by_mail && is_named_as_sheet(context->arena, file->name) &&
		    attachment_text(context->arena, file))
			return refuse(MESSAGE(context->arena, "sheet.in-talk",
					      ARG_TEXT("name", file->name)));
	return go_on;
}

static bool is_stale(const struct command_context *context, const struct request *request)
{
	return request->phase_id != CURRENT_PHASE &&
	       request->phase_id != context->table->row.phase_id;
}

struct stop check_asker(const struct command_context *context, const struct request *request,
			unsigned traits)
{
	if (request->proof == PROOF_NONE)
		return refuse(MESSAGE(context->arena, "refusal.no-key"));
	if (context->table->row.awaits_review && !context->by_operator)
		return refuse(MESSAGE(context->arena, "restore.send-again"));
	return check_stage(context, request, traits);
}

struct stop take_sheet(struct command_context *context, const struct request *request,
		       struct typed_sheet typed)
{
	struct arena *arena = context->arena;
	struct member *player = context->member;
	instant_t written_at =
		floor(request->written_at ? request->written_at : context->transaction->now);
	struct stop stop = check_asker(context, request,
				       NEEDS_RUNNING | (request->is_mail ? 0 : NEEDS_THIS_PHASE));
	const struct message *doubt =
		is_stale(context, request)
			? MESSAGE(arena, "sheet.old-mail",
				  ARG_NUMBER("turn", context->table->phase_info.turn))
			: NULL;

	if (stop.reason)
		return stop;
	if (written_at < player->sheet_written_at && typed.kind != TYPED_ADDITION)
		return refuse(MESSAGE(arena, "refusal.overtaken"));
	if (request->is_from_program && typed.kind == TYPED_SHEET)
		typed.kind = TYPED_REPLACEMENT;
	stop = refuse(typed_sheet_take(context, typed, doubt));
	if (context->took_sheet)
		player->sheet_written_at = fmax(written_at, player->sheet_written_at);
	if (!stop.reason && context->question.reasons.count)
		stop.verdict = VERDICT_ASKED;
	return stop;
}

static struct stop take_players(struct command_context *context, const struct request *request,
				bool *has_commands)
{
	struct typed_sheet typed = typed_sheet_read(context, request->text);
	bool may_answer_draft = request->route && text_words(context->arena, request->text).count <=
							  LONGEST_DRAFT_ANSWER;

	if (typed.kind == TYPED_SHEET && request->conversation && context->by_mail)
		typed_post_check(context, typed.text);
	if (typed.kind <= TYPED_SHEET && request->conversation)
		return check_files_in_talk(context);
	if (typed.kind <= TYPED_SHEET &&
	    (may_answer_draft || context->table->row.stage != STAGE_RUNNING))
		return go_on;
	/* In a conversation, "Also: ..." goes on with the talk. */
	if (request->conversation && (typed.kind == TYPED_ADDITION || request->is_plain))
		return go_on;
	if (typed.kind == TYPED_TALK) {
		if (context->by_mail)
			typed_talk_check(context, typed);
		return check_files_in_talk(context);
	}
	leave_out_returned_files(context);
	if (!typed_sheet_is_meant(context, typed))
		return go_on;
	*has_commands = typed.kind == TYPED_COMMANDS;
	return take_sheet(context, request, typed);
}

/* Reports may answer a mail from before the turn closed. */
static bool is_for_past_turn(const struct command_context *context, const struct request *request)
{
	const struct table *table = context->table;
	struct phase_row open;

	return is_stale(context, request) &&
	       !(turn_is_closed(table) &&
		 phase_load_previous(context->transaction->db, table->row.id, table->row.phase_id,
				     &open) &&
		 open.id == request->phase_id);
}

static bool says_deliver(const struct command_context *context, const char *text)
{
	struct vocabulary vocabulary = {context->table->game->views};

	return text_equal(word_in_english(context->arena, &vocabulary,
					  typed_first_word(context->arena, text)),
			  "deliver");
}

static struct stop take_entered_sheet(struct command_context *context,
				      const struct request *request)
{
	struct stop stop =
		check_asker(context, request, NEEDS_RUNNING | NEEDS_THIS_PHASE | NEEDS_SIGHT);

	return stop.reason ? stop : refuse(entered_sheet_take(context, request->text));
}

static struct stop take_masters(struct command_context *context, struct request *request,
				bool *has_commands)
{
	/* The zip of the sheets may come back with reports added to it. */
	if (!says_deliver(context, request->text))
		leave_out_returned_files(context);
	if (!*request->text && !request->conversation && context->attachments.count == 1 &&
	    text_ends(text_lower(context->arena, context->attachments.items->name), ".zip"))
		request->text = "deliver";
	if (opens_entered_sheet(context, request->text)) {
		*has_commands = false;
		return take_entered_sheet(context, request);
	}
	if (!has_typed_reports(context, request->text))
		return go_on;
	*has_commands = false;

	struct stop stop = check_asker(context, request, NEEDS_SIGHT);

	return stop.reason ? stop
			   : refuse(typed_reports_take(context, request->text,
						       is_for_past_turn(context, request)));
}

struct stop take_documents(struct command_context *context, struct request *request,
			   bool *has_commands)
{
	*has_commands = true;
	if (is_adjudicated_for(context, ROLE_PLAYER))
		return take_players(context, request, has_commands);
	if (is_adjudicated_for(context, ROLE_MASTER) && !request->is_plain)
		return take_masters(context, request, has_commands);
	return go_on;
}

bool takes_text_as_written(const struct command_context *context, const struct request *request,
			   const char *as_written, bool is_cut_at_end)
{
	if (is_adjudicated_for(context, ROLE_MASTER))
		return opens_entered_sheet(context, request->text) ||
		       has_typed_reports(context, request->text) ||
		       (!*request->text && has_typed_reports(context, as_written));
	if (!is_adjudicated_for(context, ROLE_PLAYER) || asks_to_add(context->arena, request->text))
		return false;

	struct typed_sheet typed = typed_sheet_read(context, request->text);
	enum typed_kind kind = typed.kind;

	if (request->conversation)
		return kind == TYPED_REPLACEMENT;
	if (request->route &&
	    text_words(context->arena, request->text).count <= LONGEST_DRAFT_ANSWER)
		return kind > TYPED_SHEET;
	/* A rule under a greeting is read as the start of a signature. */
	if (kind == TYPED_COURTESY && typed_sheet_read(context, as_written).kind >= TYPED_SHEET)
		return true;
	return kind >= TYPED_SHEET || kind == TYPED_NOTHING ||
	       (is_cut_at_end && (kind != TYPED_TALK || typed.lacks_colon));
}

bool consent_opens_sheet(const struct command_context *context, const char *text, const char *rest)
{
	struct arena *arena = context->arena;

	return is_adjudicated_for(context, ROLE_PLAYER) &&
	       (typed_sheet_read(context, rest).kind >= TYPED_SHEET ||
		text_words(arena, text).count > text_words(arena, rest).count + LONGEST_CONSENT);
}

bool question_is_about_sheet(const struct question *question)
{
	return question->purpose == PURPOSE_REQUEST && !question->alias && question->typed &&
	       text_starts(question->typed, REPLACING_OPENING);
}

const struct question *question_if_adding(struct arena *arena, const struct question *question,
					  const char *text)
{
	if (!question_is_about_sheet(question) || !asks_to_add(arena, text))
		return NULL;

	struct question *adding = arena_copy(arena, question, sizeof *question);

	adding->typed = text_format(arena, ADDING_OPENING "%s",
				    question->typed + strlen(REPLACING_OPENING));
	return adding;
}
