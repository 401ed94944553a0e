#include "table/door.h"

#include <math.h>

#include "base/language.h"
#include "table/letters.h"
#include "table/masters.h"
#include "table/phases.h"
#include "table/questions.h"
#include "table/seats.h"
#include "table/sheet.h"
#include "table/signing.h"

#define MAX_UNREAD_SHOWN 10

/* Why a request was not carried out. */
struct stop {
	enum verdict verdict;
	const struct message *reason;
	bool was_rehearsal; /* all went well, and it is now to be done in earnest */
};

static const struct stop go_on = {VERDICT_ACCEPTED};

static struct stop refuse(const struct message *reason)
{
	return (struct stop){reason ? VERDICT_REFUSED : VERDICT_ACCEPTED, reason};
}

static struct call open_call(struct visit *visit, const struct request *request)
{
	struct call call = {visit, visit->arena, .answer = NEW(visit->arena, struct letter)};

	call.by_operator = request->proof == PROOF_OPERATOR;
	if (request->member_id)
		call.table = table_open_for(visit, request->member_id);
	if (call.table)
		call.member = table_member(call.table, request->member_id);
	call.person = request->person
			      ? arena_copy(visit->arena, request->person, sizeof *request->person)
			      : person_load(visit->db, request->person_id);
	if (!call.person)
		call.person = NEW(visit->arena, struct person);
	return call;
}

static struct stop check_stage(const struct call *call, const struct request *request,
			       unsigned traits)
{
	struct arena *arena = call->arena;

	if (!call->table)
		return go_on;

	const struct game_row *row = &call->table->row;

	if ((traits & NEEDS_LOBBY) && row->stage != STAGE_LOBBY)
		return refuse(MESSAGE(arena, "lobby.started", ARG_TEXT("name", row->name)));
	if ((traits & (NEEDS_START | NEEDS_RUNNING)) && !call->table->state)
		return refuse(MESSAGE(arena, "refusal.not-started"));
	if ((traits & NEEDS_RUNNING) && row->stage == STAGE_OVER)
		return (struct stop){VERDICT_STALE, MESSAGE(arena, "refusal.over")};
	if ((traits & NEEDS_THIS_PHASE) && request->phase_id != CURRENT_PHASE &&
	    request->phase_id != row->phase_id)
		return (struct stop){VERDICT_STALE, MESSAGE(arena, "refusal.stale")};
	if ((traits & NEEDS_SIGHT) && table_is_blind(call->table, call->member))
		return refuse(MESSAGE(arena, "refusal.blind"));
	if ((traits & NEEDS_VOICE) && !(master_earshot(call->table, call->member) & AUDIENCE_ALL))
		return refuse(MESSAGE(arena, "refusal.master-silenced"));
	return go_on;
}

/* Halfway through a turn, the receipt is the mail to answer. */
static void report_move(struct call *call, struct strings orders, int64_t phase_id)
{
	const struct table *table = call->table;

	call_say(call, MESSAGE(call->arena, "answer.played",
			       ARG_ORDERS("orders", strings_join(call->arena, orders, "; "))));
	call->shows_news = true;
	if (table->row.phase_id == phase_id && !call->member->ready)
		call->shows_position = true;
	else
		call_say(call, table_roll_call(table));
}

static struct stop take_orders(struct call *call, const struct request *request,
			       const struct lexicon *lexicon, const struct reading *reading)
{
	struct arena *arena = call->arena;
	struct member *player = call->member;
	/* A Date header has whole seconds, and must not lose to a form sent in the same second. */
	instant_t written_at = floor(request->written_at ? request->written_at : call->visit->now);
	int64_t phase_id = call->table->row.phase_id;
	struct sheet_change change;
	struct refusal refusal;

	if (player->role != ROLE_PLAYER)
		return refuse(reading_refusal(arena, reading->typed.items[0],
					      MESSAGE(arena, "refusal.not-a-player")));

	struct stop stop = check_stage(call, request, NEEDS_RUNNING | NEEDS_THIS_PHASE);

	if (stop.reason)
		return stop;
	if (written_at < player->sheet_written_at)
		return refuse(MESSAGE(arena, "refusal.overtaken"));

	const struct game_view *view = table_view(call->table, player->seat);

	stop = refuse(sheet_judge(arena, lexicon, view, reading, &change));
	if (stop.reason || call->rehearses)
		return stop;
	/* A return is announced, and would show that orders have come. */
	if (!call->table->pace.discreet)
		seat_return(call->table, player);
	if (!table_is_in_turns(call->table))
		player->sheet_written_at = written_at;
	if (!table_apply(call->table, player, change.orders, &refusal))
		return refuse(refusal.reason);
	if (call->table->row.phase_id != phase_id)
		call->view_when_written = view;
	if (table_is_in_turns(call->table))
		report_move(call, change.orders, phase_id);
	else if (call->table->row.phase_id != phase_id)
		call_say(call,
			 MESSAGE(arena, "answer.ended-phase",
				 ARG_ORDERS("orders", strings_join(arena, change.orders, "; "))));
	if (change.dropped.count)
		call_say(call,
			 MESSAGE(arena, "answer.dropped",
				 ARG_ORDERS("orders", strings_join(arena, change.dropped, "; "))));
	return go_on;
}

static struct stop run_command(struct call *call, const struct request *request,
			       const struct command *command)
{
	unsigned traits = command->spec->traits;
	struct stop stop = traits & CORRECTS ? go_on : refuse(call_finish_corrections(call));

	if (!stop.reason && call->member && call->member->standing != STANDING_ACTIVE)
		stop = refuse(MESSAGE(call->arena, "refusal.gone"));
	if (!stop.reason)
		stop = check_stage(call, request, traits);
	return stop.reason ? stop : refuse(command->spec->run(call, command));
}

static bool needs_yes(const struct request *request, const struct reading *reading)
{
	unsigned traits = 0;

	FOR_EACH (command, reading->commands)
		traits |= command->spec->traits;
	return ((traits & NEEDS_YES) && request->proof < PROOF_YES) ||
	       ((traits & NEEDS_PROOF) && request->proof < PROOF_KEY);
}

static struct stop carry_out(struct call *call, const struct request *request,
			     struct reading *reading)
{
	struct arena *arena = call->arena;
	struct lexicon lexicon =
		call->table ? table_lexicon(call->table, call->member) : (struct lexicon){0};
	struct stop stop =
		refuse(reading_make(arena, &lexicon, member_who(call->member),
				    &call->visit->service->limits, request->text, reading));

	if (!stop.reason)
		stop = refuse(signing_check(call, reading));
	if (stop.reason)
		return stop;
	if (request->proof == PROOF_OPERATOR && reading->unread.count)
		return refuse(MESSAGE(arena, "refusal.no-command",
				      ARG_TEXT("line", reading->unread.items[0])));
	for (size_t i = 0; i + 1 < reading->commands.count && !call->by_operator; i++)
		if (reading->commands.items[i].spec->traits & COMES_LAST)
			return refuse(reading_refusal(arena, reading->commands.items[i].typed,
						      MESSAGE(arena, "refusal.comes-last")));
	if (reading->orders.count && (!call->table || !call->member))
		return refuse(MESSAGE(arena, "refusal.no-key"));
	if (!reading->orders.count && !reading->commands.count)
		return (struct stop){
			VERDICT_UNREAD,
			MESSAGE(arena, call->member ? "refusal.nothing" : "refusal.no-key")};
	call->written_for = request->phase_id;
	call->rehearses &= reading->orders.count && reading->commands.count;
	if (reading->orders.count)
		stop = take_orders(call, request, &lexicon, reading);

	bool orders_ended_game = reading->orders.count && call->table->row.stage == STAGE_OVER;

	FOR_EACH (command, reading->commands)
		if (!stop.reason && !(orders_ended_game && (command->spec->traits & NEEDS_RUNNING)))
			stop = run_command(call, request, command);
	if (!stop.reason)
		stop = refuse(call_finish_corrections(call));
	/* Having been tried out, it will not be refused for a mere slip once the yes has come. */
	if (!stop.reason && needs_yes(request, reading))
		stop.verdict = VERDICT_ASKED;
	stop.was_rehearsal = call->rehearses && stop.verdict == VERDICT_ACCEPTED;
	return stop;
}

/* A signed block gives the request its phase, and stays in it in case a yes is needed. */
static struct stop unwrap_and_carry_out(struct call *call, struct request *request,
					struct reading *reading)
{
	struct request plain = *request;
	struct stop stop = go_on;

	stop.reason = signing_open(call, &plain, &stop.verdict);
	if (!stop.reason)
		stop = carry_out(call, &plain, reading);
	signing_close(call);
	request->phase_id = plain.phase_id;
	return stop;
}

/* Says nothing of what the message held: it shows on a locked phone. */
static void add_headline(const struct call *call, enum verdict verdict, bool held_orders)
{
	struct arena *arena = call->arena;
	struct letter *letter = call->answer;
	bool refused = verdict != VERDICT_ACCEPTED;

	letter->subject = MESSAGE(arena, refused       ? "subject.refused"
					 : held_orders ? "subject.receipt"
						       : "subject.answer");
	PUSH(arena, letter->headline,
	     MESSAGE(arena, refused                          ? "headline.refused"
			    : !held_orders                   ? "headline.answer"
			    : table_is_in_turns(call->table) ? "headline.played"
							     : "headline.receipt"));
	if (letter->shows_sheet)
		PUSH(arena, letter->headline,
		     MESSAGE(arena, letter->game.deadline ? "headline.until" : "headline.paused",
			     ARG_TIME("deadline", letter->game.deadline)));
}

static struct answer close_call(struct call *call, const struct request *request, struct stop stop,
				bool held_orders)
{
	struct letter *letter = call->answer;
	bool is_member = call->member && call->member->standing == STANDING_ACTIVE;

	letter->kind = LETTER_ANSWER;
	letter->zone = call->person->zone;
	letter->language = language_in_use()->code;
	if (call->member) {
		/* The answer must show the clock as the request leaves it. */
		table_save(call->table);

		const struct letter *heading = letter_for(call->table, call->member, LETTER_ANSWER);

		letter->zone = heading->zone;
		letter->game = heading->game;
		letter->offers_unsubscribe = heading->offers_unsubscribe;
	}
	if (stop.reason)
		call_say(call, stop.reason);
	if (is_member && stop.verdict != VERDICT_ASKED) {
		letter_add_sheet(letter, call->table);
		letter_add_signing_hint(letter, call->table, call->member);
		if ((call->shows_position || stop.verdict == VERDICT_STALE) &&
		    !request->omits_position)
			letter_add_position(letter, call->table);
		/* The answer may never be sent, so the news stays owed to the next turn mail. */
		if (call->shows_news)
			letter->news =
				table_news(call->table, call->member,
					   call->shows_all_news ? 0 : call->member->told_through);
	}
	if (stop.verdict != VERDICT_ASKED)
		add_headline(call, stop.verdict, held_orders);
	return (struct answer){stop.verdict, letter, is_member ? call->member->id : 0};
}

static void explain_question(struct call *call, const struct reading *reading)
{
	FOR_EACH (command, reading->commands)
		if (command->spec->traits & (NEEDS_YES | NEEDS_PROOF))
			call_say(call,
				 MESSAGE(call->arena, "question.effect",
					 ARG_MESSAGE("purpose",
						     MESSAGE(call->arena, command->spec->help))));
	if (reading->orders.count)
		call_say(call, MESSAGE(call->arena, "question.orders-wait"));
}

struct answer door_submit(struct visit *visit, const struct request *request)
{
	struct call call = open_call(visit, request);
	struct reading reading = {0};

	if (request->member_id && (!call.member || call.member->standing != STANDING_ACTIVE ||
				   call.member->key_generation != request->key_generation)) {
		call.member = NULL;
		return close_call(&call, request, refuse(MESSAGE(visit->arena, "refusal.void-key")),
				  false);
	}
	visit_mark(visit);
	call.rehearses = true;

	struct request taken = *request;
	struct stop stop = unwrap_and_carry_out(&call, &taken, &reading);

	if (stop.was_rehearsal) {
		visit_undo(visit);
		call = open_call(visit, request);
		taken = *request;
		stop = unwrap_and_carry_out(&call, &taken, &reading);
	}

	if (stop.verdict != VERDICT_ACCEPTED) {
		visit_undo(visit);
		call = open_call(visit, request);
	}
	db_drop_mark(visit->db);
	if (reading.orders.count && stop.verdict != VERDICT_ASKED)
		PUSH(visit->arena, visit->tallies,
		     stop.reason ? TALLY_ORDERS_REFUSED : TALLY_ORDERS_ACCEPTED);
	call.answer->unread = reading.unread;
	if (call.answer->unread.count > MAX_UNREAD_SHOWN)
		call.answer->unread.count = MAX_UNREAD_SHOWN;
	if (stop.verdict == VERDICT_ASKED) {
		question_ask(visit, &taken, NULL, call.answer);
		explain_question(&call, &reading);
	}
	return close_call(&call, request, stop, reading.orders.count > 0);
}

struct answer door_refuse(struct visit *visit, const struct request *request,
			  const struct message *reason)
{
	struct call call = open_call(visit, request);

	return close_call(&call, request, refuse(reason), false);
}
