#include "table/request/headline.h"

#include "table/core/reading.h"

static const struct message *open_orders(const struct command_context *context)
{
	const struct table *table = context->table;

	if (!context->answer->shows_sheet || !table->game->views->open_orders)
		return NULL;
	return table->game->views->open_orders(context->arena,
					       table_view(table, context->member->seat));
}

static const struct message *receipt_headline(const struct command_context *context)
{
	const struct table *table = context->table;
	struct arena *arena = context->arena;

	/* A role's order must look like the `pass` of those who have none. */
	if (context->ordered_discreetly)
		return MESSAGE(arena, "headline.answered");
	if (context->has_unfinished_sheet)
		return MESSAGE(arena, "unfinished.headline");
	if (!table_is_in_turns(table))
		return MESSAGE(arena, context->has_ended_phase ? "headline.ended-phase"
							       : "headline.receipt");
	if (table->row.stage == STAGE_OVER)
		return MESSAGE(arena, "headline.played-last");
	return MESSAGE(arena, "headline.played-next",
		       ARG_SEATS("seats", table->phase_info.awaited));
}

void answer_add_headline(const struct command_context *context, bool refused, bool held_orders)
{
	struct arena *arena = context->arena;
	struct letter *letter = context->answer;
	bool is_receipt = !refused && held_orders;
	const struct message *standing = context->has_ended_phase ? NULL : open_orders(context);

	letter->subject = MESSAGE(arena, refused      ? "subject.refused"
					 : is_receipt ? "subject.receipt"
						      : "subject.answer");
	if (standing)
		PUSH_MESSAGE(arena, letter->headline,
			     refused ? "headline.still-standing" : "headline.standing",
			     ARG_MESSAGE("standing", standing));
	else
		PUSH(arena, letter->headline,
		     is_receipt ? receipt_headline(context)
				: MESSAGE(arena, refused ? "headline.refused" : "headline.answer"));
	if (letter->shows_sheet)
		PUSH_MESSAGE(arena, letter->headline,
			     letter->game.deadline ? "headline.until" : "headline.paused",
			     ARG_TIME("deadline", letter->game.deadline));
}
