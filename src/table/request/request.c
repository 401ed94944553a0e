#include "table/request/request.h"

#include "games/api/failure.h"
#include "i18n/language.h"
#include "table/adjudication/reports.h"
#include "table/commands/commands.h"
#include "table/core/reading.h"
#include "table/files/held_files.h"
#include "table/letters/brevity.h"
#include "table/letters/letters.h"
#include "table/letters/proof_footer.h"
#include "table/letters/roster.h"
#include "table/letters/thread_parts.h"
#include "table/play/commit.h"
#include "table/play/restoring.h"
#include "table/request/asking.h"
#include "table/request/carrying_out.h"
#include "table/request/documents/taking_documents.h"
#include "table/request/headline.h"
#include "table/request/post_answers.h"
#include "table/request/signing.h"

#define MAX_UNREAD_SHOWN 10

static struct answer close_context(struct command_context *context, const struct request *request,
				   struct stop stop, bool held_orders)
{
	struct letter *letter = context->answer;
	bool is_member = context->member && context->member->standing == STANDING_ACTIVE;

	letter->kind = LETTER_ANSWER;
	letter->zone = context->person->zone;
	letter->language = language_in_use()->code;
	if (context->member) {
		/* The answer must show the clock as the request leaves it. */
		table_settle(context->table);

		const struct letter *heading =
			letter_for(context->table, context->member, LETTER_ANSWER);

		letter->zone = heading->zone;
		letter->game = heading->game;
		letter->offers_unsubscribe = heading->offers_unsubscribe;
	}
	if (stop.reason)
		context_say(context, stop.reason);
	context->has_unfinished_sheet &= is_member && !context->member->ready;
	if (context->has_unfinished_sheet)
		SAY(context, "unfinished.receipt");
	if (awaits_review(context)) {
		context_say(context, restore_notice(context->transaction,
						    member_who(context->member) == WHO_MASTER));
		if (member_who(context->member) == WHO_MASTER && !letter->list.count)
			letter_add_roster(letter, context->table, context->member);
	} else if (is_member && stop.verdict != VERDICT_ASKED) {
		if (context->shows_drafts && context->table->row.stage == STAGE_RUNNING)
			letter_add_drafts(letter, context->table);
		letter_add_sheet(letter, context->table);
		letter_add_signing_hint(letter, context->table, context->member);
		if ((context->shows_position || stop.verdict == VERDICT_STALE) &&
		    !request->omits_position)
			letter_add_position(letter, context->table);
		/* The answer may never be sent, so the news stays owed to the next turn mail. */
		if (context->shows_news && !context->shows_history)
			letter->news = news_in_brief(context->table, context->member->seat,
						     table_news(context->table, context->member,
								context->member->told_through));
		if (context->shows_news && !context->shows_history && !held_orders)
			letter_show_waiting_talk(letter, context->table, context->member);
	}
	if (stop.verdict != VERDICT_ASKED)
		answer_add_headline(context, stop.verdict != VERDICT_ACCEPTED, held_orders);
	return (struct answer){stop.verdict, letter, is_member ? context->member->id : 0,
			       context->must_be_told};
}

/* A stranger's files are not kept, since anyone can write in a member's name. */
static void hold_files_with_question(struct command_context *context, const struct request *request)
{
	if (context->member && !context->table->fault && request->proof != PROOF_NONE)
		files_hold(context->table, context->member,
			   (struct file_keeper){context->answer->question_id},
			   context_take_attachments(context), context->answer);
}

static struct answer with_files_left(const struct command_context *context, struct answer answer)
{
	if (context->has_taken_attachments || !context->attachments.count)
		return answer;
	letter_add_unsent_files(answer.letter, context->arena, context->attachments,
				answer.verdict == VERDICT_REFUSED ||
					answer.verdict == VERDICT_STALE);
	answer.is_silent = false;
	return answer;
}

static struct answer refuse_unread(struct command_context *context, const struct request *request,
				   const struct message *reason)
{
	struct answer answer = close_context(context, request, refuse(reason), false);

	if (request->conversation && request->is_mail)
		letter_add_unsent_post(answer.letter, context->transaction, request->text);
	return with_files_left(context, answer);
}

static void explain_question(struct command_context *context, const struct parsed_message *parsed)
{
	FOR_EACH (command, parsed->commands)
		if (command->spec->traits & (NEEDS_YES | NEEDS_PROOF))
			SAY(context, "question.effect",
			    ARG_MESSAGE("purpose", MESSAGE(context->arena, command->spec->help)));
	if (parsed->orders.count)
		SAY(context, "question.orders-wait");
}

static bool needs_no_game(const struct command_context *context, const char *text)
{
	struct parsed_message parsed = {0};

	if (message_parse(context->arena, &all_commands, &(struct vocabulary){0},
			  member_who(context->member), &context->transaction->service->limits, text,
			  &parsed))
		return false;
	FOR_EACH (command, parsed.commands)
		if (!(command->spec->who & WHO_OUTSIDER))
			return false;
	return parsed.commands.count && !parsed.orders.count;
}

/* Its key still says who is asking, so that commands such as `rekey` and `stop` work. */
static struct answer submit_to_unreadable(struct command_context *context,
					  const struct request *request)
{
	const struct message *notice = table_unreadable(context->table);
	struct request as_outsider = *request;

	if (request->offer || !needs_no_game(context, request->text))
		return refuse_unread(context, request, notice);
	as_outsider.member_id = 0;
	/* For a pinned seat a reply key alone proves nothing. */
	if (context->member->pinned_key && request->proof == PROOF_KEY)
		as_outsider.proof = PROOF_NONE;

	struct answer answer = request_submit(context->transaction, &as_outsider);

	PUSH_MESSAGE(context->arena, answer.letter->paragraphs, "unreadable.the-rest",
		     ARG_MESSAGE("notice", notice));
	return answer;
}

struct answer request_submit(struct transaction *transaction, const struct request *request)
{
	struct command_context context = open_context(transaction, request);
	struct parsed_message parsed = {0};

	game_failure_drop();
	if (request->member_id && (!context.member || context.member->standing != STANDING_ACTIVE ||
				   context.member->key_generation != request->key_generation)) {
		context.member = NULL;
		return with_files_left(&context, close_context(&context, request,
							       refuse(MESSAGE(transaction->arena,
									      "refusal.void-key")),
							       false));
	}
	if (context.table && context.table->fault)
		return submit_to_unreadable(&context, request);
	transaction_mark(transaction);
	context.rehearses = true;

	struct request taken = *request;
	struct guess guess = {0};
	struct stop stop = unwrap_and_carry_out(&context, &taken, &parsed, &guess);

	if (stop.was_rehearsal) {
		transaction_undo(transaction);
		context = open_context(transaction, request);
		taken = *request;
		stop = unwrap_and_carry_out(&context, &taken, &parsed, &guess);
	}

	if (stop.verdict != VERDICT_ACCEPTED) {
		struct command_context undone = context;

		transaction_undo(transaction);
		context = open_context(transaction, request);
		context.thread = undone.thread;
		context.held = undone.held;
		context.question = undone.question;
		/* A draft may have added its own. */
		if (undone.answers_draft)
			context.attachments = undone.attachments;
	}
	db_drop_mark(transaction->db);

	bool asks_about_orders = guess.doubt && stop.verdict == VERDICT_ACCEPTED;

	bool held_orders = parsed.orders.count || context.took_sheet;

	if (held_orders && stop.verdict != VERDICT_ASKED && !asks_about_orders)
		PUSH(transaction->arena, transaction->counters,
		     stop.reason ? COUNTER_ORDERS_REFUSED : COUNTER_ORDERS_ACCEPTED);
	if (parsed.after_end)
		letter_add_left_out(context.answer, transaction->arena,
				    MESSAGE(transaction->arena, "left-out.after-end",
					    ARG_TEXT("text", parsed.after_end)));
	context.answer->unread = parsed.unread;
	if (parsed.unread.count > MAX_UNREAD_SHOWN) {
		context.answer->unread.count = MAX_UNREAD_SHOWN;
		PUSH_MESSAGE(transaction->arena, context.answer->footnotes, "answer.more-unread",
			     ARG_NUMBER("n", parsed.unread.count - MAX_UNREAD_SHOWN));
	}
	if (stop.verdict == VERDICT_ASKED) {
		question_ask_as_needed(&context, taken);
		hold_files_with_question(&context, request);
		explain_question(&context, &parsed);
	} else if (asks_about_orders) {
		guess_ask(&context, &taken, &guess);
		stop.verdict = VERDICT_ASKED;
	}

	bool waits_whole = stop.verdict == VERDICT_ASKED && !asks_about_orders;
	struct answer answer = close_context(&context, request, stop, held_orders);

	if (!waits_whole)
		answer_for_talk(&context, request, &parsed, &answer);
	return with_files_left(&context, answer);
}

bool request_takes_text_as_written(struct transaction *transaction, const struct request *request,
				   const char *as_written, bool is_cut_at_end)
{
	const struct table *table =
		request->member_id ? table_open_for(transaction, request->member_id) : NULL;

	if (!table || !table_is_adjudicated(table))
		return false;

	struct command_context context = open_context(transaction, request);

	return takes_text_as_written(&context, request, as_written, is_cut_at_end);
}

struct answer request_refuse(struct transaction *transaction, const struct request *request,
			     const struct message *reason)
{
	struct command_context context = open_context(transaction, request);

	return refuse_unread(&context, request, reason);
}

struct answer request_ask(struct transaction *transaction, const struct request *request,
			  struct question cause)
{
	struct command_context context = open_context(transaction, request);

	question_ask(transaction, request, cause, context.answer);
	hold_files_with_question(&context, request);
	post_explain_question(&context);
	return with_files_left(
		&context, close_context(&context, request, (struct stop){VERDICT_ASKED}, false));
}

void request_follow_route(struct transaction *transaction, struct request *request, int64_t number)
{
	const struct reply_route *route =
		number ? reply_route_load(transaction->db, request->member_id, number) : NULL;

	/* One that a restore has lost leaves a key for no phase and no conversation. */
	if (!route)
		return;
	request->route = number;
	request->phase_id = route->phase_id;
	request->conversation = route->conversation;
	request->expected = &route->readers;
}

enum need answer_need(const struct answer *answer)
{
	bool calls_for_more = answer->letter->route || (answer->verdict != VERDICT_ACCEPTED &&
							answer->verdict != VERDICT_UNREAD);

	return answer->must_be_told || (answer->member_id && calls_for_more) ? NEED_RECEIPT
									     : NEED_EXTRA;
}
