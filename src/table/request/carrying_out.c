#include "table/request/carrying_out.h"

#include "table/adjudication/commands/commands.h"
#include "table/commands/commands.h"
#include "table/core/claims.h"
#include "table/core/masters.h"
#include "table/parse/sentences/spelling.h"
#include "table/parse/typed.h"
#include "table/play/commit.h"
#include "table/request/accepting.h"
#include "table/request/documents/edits.h"
#include "table/request/documents/taking_documents.h"
#include "table/request/posts.h"
#include "table/request/signing.h"
#include "table/request/taking_orders.h"

struct command_context open_context(struct transaction *transaction, const struct request *request)
{
	struct command_context context = {transaction, transaction->arena, &all_commands,
					  .answer = NEW(transaction->arena, struct letter)};

	transaction->caused_by = request->person_id;
	context.by_mail = request->is_mail;
	context.attachments = request->attachments;
	context.thread = (struct thread_in_hand){request->conversation, request->expected};
	context.by_operator = request->proof == PROOF_OPERATOR;
	if (request->member_id)
		context.table = table_open_for(transaction, request->member_id);
	if (context.table)
		context.member = table_member(context.table, request->member_id);
	if (context.member)
		context.answer->game.viewer = table_viewer(context.table, context.member);
	context.commands = commands_at(transaction->arena, context.table);
	context.person = request->person ? arena_copy(transaction->arena, request->person,
						      sizeof *request->person)
					 : person_load(transaction->db, request->person_id);
	if (!context.person)
		context.person = NEW(transaction->arena, struct person);
	return context;
}

static struct stop run_command(struct command_context *context, const struct request *request,
			       const struct command *command)
{
	unsigned traits = command->spec->traits;
	const char *setting = command->spec->setting;
	struct stop stop = traits & CORRECTS ? go_on : refuse(context_finish_corrections(context));

	if (!stop.reason && context->member && context->member->standing != STANDING_ACTIVE)
		stop = refuse(MESSAGE(context->arena, "refusal.gone"));
	if (!stop.reason && setting && !table_offers(context->table, setting))
		stop = refuse(typed_refusal(context->arena, command->typed,
					    MESSAGE(context->arena, "refusal.switched-off",
						    ARG_TEXT("name", setting))));
	if (!stop.reason)
		stop = check_stage(context, request, traits);
	return stop.reason ? stop : refuse(command->spec->run(context, command));
}

/*
 * Whether a message is refused must not depend on what its orders or rolls bring about. So once
 * they have been played, a command that they have made impossible is undone by itself, and the rest
 * stands.
 */
static void run_after_orders(struct command_context *context, const struct request *request,
			     const struct command *command)
{
	struct command_context before = *context;
	struct letter said = *context->answer;
	struct speaker *speaker = context->table->speaker;

	transaction_mark(context->transaction);

	struct stop stop = run_command(context, request, command);

	if (!stop.reason)
		return;
	transaction_undo(context->transaction);

	struct command_context reopened = open_context(context->transaction, request);

	*context = before;
	*context->answer = said;
	if (reopened.member) {
		context->person = reopened.person;
		context->table = reopened.table;
		context->member = reopened.member;
		context->table->speaker = speaker;
	}
	SAY(context, "answer.left-undone",
	    ARG_TEXT("line", typed_quote(context->arena, command->typed)),
	    ARG_MESSAGE("reason", stop.reason));
}

bool awaits_review(const struct command_context *context)
{
	return context->table && context->table->row.awaits_review && !context->by_operator;
}

static bool may_come_before_review(const struct parsed_message *parsed)
{
	FOR_EACH (command, parsed->commands)
		if (!(command->spec->traits & BEFORE_REVIEW) &&
		    !(command->spec->who & WHO_OUTSIDER))
			return false;
	return !parsed->orders.count;
}

static unsigned traits_of(const struct parsed_message *parsed)
{
	unsigned traits = 0;

	FOR_EACH (command, parsed->commands)
		traits |= command->spec->traits;
	return traits;
}

static bool needs_yes(const struct request *request, const struct parsed_message *parsed)
{
	unsigned traits = traits_of(parsed);

	return ((traits & NEEDS_YES) && request->proof < PROOF_YES) ||
	       ((traits & NEEDS_PROOF) && request->proof < PROOF_KEY);
}

/* A signature covers exact orders only. A program's keep their meaning wherever they have one. */
static const struct message *read_text(struct command_context *context,
				       const struct request *request,
				       const struct vocabulary *vocabulary,
				       struct parsed_message *parsed)
{
	struct arena *arena = context->arena;
	const struct limits *limits = &context->transaction->service->limits;
	const struct speaker *speaker = context->table ? context->table->speaker : NULL;
	bool is_signed = speaker && speaker->signed_text;
	unsigned who = member_who(context->member);
	struct vocabulary exact = *vocabulary;

	/* Nor does it cover the reply key, so signed talk says itself where it goes. */
	if (context->member && !is_signed && request->proof != PROOF_NONE &&
	    (request->is_mail || request->conversation))
		return posts_parse(context, request, vocabulary, parsed);
	exact.view = NULL;
	if (is_signed || request->is_from_program) {
		const struct message *wrong = message_parse(arena, context->commands, &exact, who,
							    limits, request->text, parsed);

		if (is_signed || !vocabulary->view ||
		    (!wrong &&
		     (parsed->orders.count ? orders_if_legal(arena, vocabulary, parsed->orders,
							     !parsed->replaces_sheet)
						     .count
					   : parsed->commands.count)))
			return wrong;
	}
	return message_parse(arena, context->commands, vocabulary, who, limits, request->text,
			     parsed);
}

/* Of a mail with no key, nothing but the orders is asked about. */
static void leave_commands(struct command_context *context, struct parsed_message *parsed)
{
	FOR_EACH (command, parsed->commands)
		SAY(context, "guess.command-left",
		    ARG_TEXT("line", typed_quote(context->arena, command->typed)));
	parsed->commands.count = 0;
}

static struct stop carry_out(struct command_context *context, const struct request *request,
			     struct parsed_message *parsed, struct guess *guess)
{
	struct arena *arena = context->arena;
	struct vocabulary vocabulary = context->table
					       ? table_vocabulary(context->table, context->member)
					       : (struct vocabulary){0};
	struct stop stop = refuse(read_text(context, request, &vocabulary, parsed));

	if (!stop.reason)
		stop = refuse(signing_check(context, parsed));
	if (stop.reason)
		return stop;
	if (request->proof == PROOF_OPERATOR && parsed->unread.count)
		return refuse(MESSAGE(arena, "refusal.no-command",
				      ARG_TEXT("line", parsed->unread.items[0])));
	if (awaits_review(context) && !may_come_before_review(parsed))
		return refuse(MESSAGE(arena, "restore.send-again"));
	for (size_t i = 0; i + 1 < parsed->commands.count; i++)
		if ((parsed->commands.items[i].spec->traits & COMES_LAST) &&
		    (!context->by_operator || table_is_blind(context->table, context->member)))
			return refuse(typed_refusal(arena, parsed->commands.items[i].typed,
						    MESSAGE(arena, "refusal.comes-last")));
	if (parsed->orders.count && (!context->table || !context->member))
		return refuse(MESSAGE(arena, "refusal.no-key"));
	if (request->proof == PROOF_NONE && context->member)
		leave_commands(context, parsed);
	if (parsed->passed_over && !parsed->orders.count && !parsed->commands.count)
		return refuse(parsed->passed_over);
	if (parsed->passed_over) {
		context_say(context, parsed->passed_over);
		context->must_be_told = true;
	}
	if (!parsed->orders.count && !parsed->commands.count && !context->held.text &&
	    !context->answers_draft)
		return (struct stop){
			VERDICT_UNREAD,
			MESSAGE(arena, context->member ? "refusal.nothing" : "refusal.no-key")};
	context->written_for = request->phase_id;
	context->has_one_part = parsed->commands.count + (parsed->orders.count > 0) <= 1;

	bool plays = parsed->orders.count || (traits_of(parsed) & DRAWS_CHANCE);

	context->rehearses &= plays && !context->has_one_part;
	/* Talk goes first, and so reaches those it was written for whatever the orders bring about.
	 */
	const struct command *talk = plays ? talk_among(parsed) : NULL;

	if (talk)
		stop = run_command(context, request, talk);
	if (parsed->orders.count && !stop.reason)
		stop = take_orders(context, request, &vocabulary, parsed, guess);
	FOR_EACH (command, parsed->commands) {
		if (stop.reason || command == talk)
			break;
		if (plays && !context->has_one_part && !context->rehearses)
			run_after_orders(context, request, command);
		else
			stop = run_command(context, request, command);
	}
	if (!stop.reason)
		stop = refuse(context_finish_corrections(context));
	/* Having been tried out, it will not be refused for a mere slip once the yes has come. */
	if (!stop.reason && (needs_yes(request, parsed) ||
			     (context->question.reasons.count && request->proof < PROOF_YES &&
			      !request->is_from_program)))
		stop.verdict = VERDICT_ASKED;
	stop.was_rehearsal = context->rehearses && stop.verdict == VERDICT_ACCEPTED;
	return stop;
}

struct stop unwrap_and_carry_out(struct command_context *context, struct request *request,
				 struct parsed_message *parsed, struct guess *guess)
{
	struct request plain = *request;
	struct stop stop = go_on;
	bool has_commands = false;

	if (request->offer)
		return refuse(offer_accept(context, request->offer));
	stop.reason = signing_open(context, &plain, &stop.verdict);
	plain.text = keys_blank(context->arena, &context->transaction->service->secret, plain.text);
	if (!stop.reason)
		stop = plain.edit ? take_edit(context, &plain)
				  : take_documents(context, &plain, &has_commands);
	if (has_commands && stop.verdict == VERDICT_ACCEPTED)
		stop = carry_out(context, &plain, parsed, guess);
	signing_close(context);
	request->phase_id = plain.phase_id;
	return stop;
}
