#include "games/campaign/view.h"

static struct messages primer_for(struct arena *arena, viewer_t viewer)
{
	struct messages primer = {0};

	PUSH_MESSAGE(arena, primer, "campaign.primer.turn");
	if (viewer == VIEWER_GM)
		PUSH_MESSAGE(arena, primer, "campaign.primer.master");
	if (viewer_is_seat(viewer)) {
		PUSH_MESSAGE(arena, primer, "campaign.primer.changing");
		PUSH_MESSAGE(arena, primer, "campaign.primer.commands");
	}
	return primer;
}

struct briefing cp_describe(struct arena *arena, const struct game_view *view, enum depth depth)
{
	viewer_t viewer = cp_view_of(view)->viewer;
	const struct cp_progress *progress = &cp_view_of(view)->progress;
	struct argument turn = ARG_NUMBER("turn", progress->turn);
	struct briefing briefing = {.primer = primer_for(arena, viewer)};

	(void)depth;
	if (progress->stage == CP_OVER) {
		briefing.title = MESSAGE(arena, "campaign.over");
		briefing.task = MESSAGE(arena,
					audience_is_empty(progress->winners) ? "campaign.nobody-won"
									     : "campaign.won",
					ARG_SEATS("seats", progress->winners));
		return briefing;
	}
	briefing.title = MESSAGE(arena,
				 progress->stage == CP_OPEN ? "campaign.turn"
				 : progress->turn           ? "campaign.turn-closed"
							    : "campaign.prologue",
				 turn);

	bool is_waiting = viewer_is_seat(viewer) && viewer > progress->playing;

	briefing.task = MESSAGE(arena, is_waiting                   ? "campaign.newcomer"
				       : progress->stage == CP_OPEN ? "campaign.task"
								    : "campaign.waiting");
	briefing.silence =
		MESSAGE(arena, is_waiting ? "campaign.newcomer-silence" : "campaign.silence");
	return briefing;
}
