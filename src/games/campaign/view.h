/* What a viewer knows of a campaign, and the functions that work from that alone. */
#ifndef TURNPOST_GAMES_CAMPAIGN_VIEW_H
#define TURNPOST_GAMES_CAMPAIGN_VIEW_H

#include "games/campaign/model/progress.h"

struct cp_view {
	viewer_t viewer;
	struct cp_progress progress;
};

static inline const struct cp_view *cp_view_of(const struct game_view *view)
{
	return (const struct cp_view *)view;
}

extern const struct game_views cp_views;

/* orders/check.c */
MUST_CHECK bool cp_check(struct arena *arena, const struct game_view *view, struct strings orders,
			 struct strings *canonical, struct refusal *refusal);
/* show/describe.c */
struct briefing cp_describe(struct arena *arena, const struct game_view *view, enum depth depth);
/* bot/bot.c */
struct strings cp_bot(struct arena *arena, const struct game_view *view, struct stream *bot_random);

#endif
