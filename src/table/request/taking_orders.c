#include "table/request/taking_orders.h"

#include <math.h>
#include <string.h>

#include "table/letters/letters.h"
#include "table/parse/sheet.h"
#include "table/parse/typed.h"
#include "table/play/absence.h"
#include "table/play/phases.h"

/* Halfway through a turn, the receipt is the mail to answer. */
static void report_move(struct command_context *context, struct strings orders, int64_t phase_id)
{
	const struct table *table = context->table;

	SAY(context, "answer.played",
	    ARG_ORDERS("orders", strings_join(context->arena, orders, "; ")));
	context->shows_news = true;
	if (table->row.phase_id == phase_id && !context->member->ready)
		context->shows_position = true;
	else
		context_say(context, table_roll_call(table));
}

static const char *sheet_of(const struct command_context *context)
{
	return strings_join(context->arena, table_sheet(context->table, context->member->seat),
			    "; ");
}

/* A page or a program is shown the new phase at once, and a signature names its phase. */
static enum doubt doubt_about(const struct command_context *context, const struct request *request,
			      const struct parsed_message *parsed)
{
	const struct table *table = context->table;

	if (request->proof == PROOF_NONE)
		return DOUBT_SENDER;
	if (request->is_mail && request->proof == PROOF_KEY && !context->member->pinned_key &&
	    request->phase_id != CURRENT_PHASE && request->phase_id != table->row.phase_id)
		return DOUBT_PHASE;
	return parsed->is_guess ? DOUBT_WORDING : DOUBT_NONE;
}

/* The rules may pass it on to another player. */
static bool has_free_text(const struct command_context *context, const char *order)
{
	const struct order_word *word =
		order_word_find(context->table->game->views,
				text_slice(context->arena, order, strcspn(order, " :")));

	return word && word->takes_text && strchr(order, ':');
}

struct stop take_orders(struct command_context *context, const struct request *request,
			const struct vocabulary *vocabulary, const struct parsed_message *parsed,
			struct guess *guess)
{
	struct arena *arena = context->arena;
	struct member *player = context->member;
	/* A Date header has whole seconds, and must not lose to a form sent in the same second. */
	instant_t written_at =
		floor(request->written_at ? request->written_at : context->transaction->now);
	int64_t phase_id = context->table->row.phase_id;
	struct sheet_change change;
	struct refusal refusal;

	if (player->role != ROLE_PLAYER)
		return refuse(typed_refusal(arena, parsed->typed.items[0],
					    MESSAGE(arena, "refusal.not-a-player")));

	struct stop stop = check_stage(context, request, NEEDS_RUNNING | NEEDS_THIS_PHASE);

	enum doubt doubt = doubt_about(context, request, parsed);

	if (stop.reason && (doubt != DOUBT_PHASE || context->table->row.stage != STAGE_RUNNING))
		return stop;
	if (written_at < player->sheet_written_at)
		return stop.reason ? stop : refuse(MESSAGE(arena, "refusal.overtaken"));

	FOR_EACH (order, parsed->orders)
		if (table_press(context->table) == PRESS_OFF && has_free_text(context, *order))
			return refuse(typed_refusal(
				arena, parsed->typed.items[order - parsed->orders.items],
				MESSAGE(arena, "press.no-free-text")));

	const struct game_view *view = vocabulary->view;

	const struct message *wrong = sheet_judge(arena, vocabulary, view, parsed, &change);

	if (wrong)
		return stop.reason ? stop : refuse(wrong);
	if (doubt && request->is_from_program)
		return refuse(typed_refusal(
			arena, parsed->doubted ? parsed->doubted : parsed->typed.items[0],
			MESSAGE(arena, "guess.refused",
				ARG_ORDERS("orders", strings_join(arena, change.orders, "; ")))));
	*guess = (struct guess){doubt, change.orders,
				parsed->doubted ? parsed->doubted : parsed->typed.items[0]};
	if (doubt || context->rehearses)
		return go_on;

	/* Whoever did not send it learns of it from the receipt, so that is owed whenever it
	 * matters. */
	const char *earlier_sheet = request->is_mail && player->ready ? sheet_of(context) : NULL;

	context->ordered_discreetly = context->table->phase_info.discreet;
	/* A return is announced, and would show that orders have come. */
	if (!context->table->phase_info.discreet)
		seat_return(context->table, player);
	if (!table_is_in_turns(context->table))
		player->sheet_written_at = written_at;
	if (!table_apply(context->table, player, change.orders, &refusal))
		return refuse(refusal.reason);
	context->has_ended_phase = context->table->row.phase_id != phase_id;
	context->must_be_told |= !earlier_sheet || context->has_ended_phase ||
				 table_is_in_turns(context->table) ||
				 !text_equal(earlier_sheet, sheet_of(context));
	if (table_is_in_turns(context->table))
		report_move(context, change.orders, phase_id);
	else if (context->table->row.phase_id != phase_id)
		SAY(context, "answer.ended-phase",
		    ARG_ORDERS("orders",
			       view_mark_seats(arena, vocabulary->views, view, vocabulary->nicks,
					       strings_join(arena, change.orders, "; "))));
	if (!player->ready && !table_is_in_turns(context->table) && !context->has_ended_phase)
		context->has_unfinished_sheet = true;
	if (change.dropped.count)
		SAY(context, "answer.dropped",
		    ARG_ORDERS("orders",
			       table_named_orders(context->table, player->seat, change.dropped)));
	return go_on;
}
