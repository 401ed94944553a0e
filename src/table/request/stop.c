#include "table/request/stop.h"

#include "table/core/masters.h"

struct stop check_stage(const struct command_context *context, const struct request *request,
			unsigned traits)
{
	struct arena *arena = context->arena;

	if (!context->table)
		return go_on;

	const struct game_row *row = &context->table->row;

	if (((traits & NEEDS_LOBBY) && row->stage != STAGE_LOBBY) ||
	    ((traits & NEEDS_ENTRY) && !table_takes_players(context->table)))
		return refuse(MESSAGE(arena, "lobby.started", ARG_TEXT("name", row->name)));
	if ((traits & (NEEDS_START | NEEDS_RUNNING)) && !context->table->state)
		return refuse(MESSAGE(arena, "refusal.not-started"));
	if ((traits & NEEDS_RUNNING) && row->stage == STAGE_OVER)
		return (struct stop){VERDICT_STALE, MESSAGE(arena, "refusal.over")};
	if ((traits & NEEDS_THIS_PHASE) && request->phase_id != CURRENT_PHASE &&
	    request->phase_id != row->phase_id)
		return (struct stop){VERDICT_STALE, MESSAGE(arena, "refusal.stale")};
	if ((traits & NEEDS_SIGHT) && table_is_blind(context->table, context->member))
		return refuse(MESSAGE(arena, "refusal.blind"));
	if ((traits & NEEDS_AUDIENCE) &&
	    !audience_is_public(master_audience(context->table, context->member)))
		return refuse(MESSAGE(arena, "refusal.master-silenced"));
	return go_on;
}
