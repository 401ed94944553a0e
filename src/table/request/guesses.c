#include "table/request/guesses.h"

#include "store/games/record.h"
#include "table/letters/letters.h"
#include "table/parse/typed.h"
#include "table/request/asking.h"

void guess_ask(struct command_context *context, const struct request *request,
	       const struct guess *guess)
{
	static const char *const causes[] = {[DOUBT_WORDING] = "guess.wording",
					     [DOUBT_PHASE] = "guess.phase",
					     [DOUBT_SENDER] = "guess.sender"};
	struct arena *arena = context->arena;
	const struct table *table = context->table;
	const struct member *player = context->member;
	struct letter *letter = context->answer;
	struct messages said = letter->paragraphs;
	struct strings standing = table_sheet(table, player->seat);
	struct briefing briefing =
		table->game->views->describe(arena, table_view(table, VIEWER_PUBLIC), DEPTH_RECENT);
	struct request waiting = *request;

	waiting.text = strings_join(arena, guess->orders, "\n");
	waiting.phase_id = table->row.phase_id;
	waiting.route = 0;
	letter->guess_number = guess_next_number(context->transaction->db, player->id);
	letter->question_id =
		question_keep(context->transaction, &waiting,
			      (struct question){.purpose = PURPOSE_GUESS,
						.guess_number = letter->guess_number,
						.record_length = table->row.record_length});
	letter->guess = waiting.text;
	letter->subject = MESSAGE(arena, "subject.question");
	PUSH_MESSAGE(arena, letter->headline, "guess.headline");
	letter->paragraphs = (struct messages){0};
	SAY(context, causes[guess->doubt], ARG_TEXT("line", typed_quote(arena, guess->typed)),
	    ARG_MESSAGE("phase", briefing.title),
	    ARG_ORDERS("orders", table_named_orders(table, player->seat, guess->orders)));
	if (standing.count)
		SAY(context, "guess.standing",
		    ARG_ORDERS("orders", table_named_orders(table, player->seat, standing)));
	FOR_EACH (paragraph, said)
		context_say(context, *paragraph);
}

bool guess_is_overtaken(struct transaction *transaction, const struct question *question)
{
	const struct table *table = table_open_for(transaction, question->member_id);

	return table && table->row.phase_id == question->phase_id &&
	       record_has_orders_after(transaction->db, table->row.id, question->record_length,
				       table_member(table, question->member_id)->seat);
}
