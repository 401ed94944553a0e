/* A script's view, and the calls that can reach nothing else. */
#ifndef TURNPOST_GAMES_LUA_VIEW_H
#define TURNPOST_GAMES_LUA_VIEW_H

#include "games/lua/position.h"

struct script_view {
	struct position position; /* with just the viewer's facts and sheets */
	size_t public_count;      /* those facts that everyone sees come first */
	viewer_t viewer;
};

static inline const struct script_view *script_view_of(const struct game_view *view)
{
	return (const struct script_view *)view;
}

static inline bool view_has_secrets(const struct script_view *view)
{
	return view->position.facts.count > view->public_count;
}

struct sheet view_own_sheet(const struct script_view *view);

/* A call of a function in host/entry.lua that takes a view. */
struct view_call {
	const char *entry;
	void (*take)(struct results *results, void *into); /* reads its one result */
	void *into;
	const struct strings *texts; /* a further argument, or NULL */
	struct stream *chance;
	bool is_public;               /* it gets the viewer's seat, but only what everyone sees */
	struct game_failure *failure; /* as for script_run */
	const char *task;             /* the name of its task, if not `entry` */
};

bool view_call(struct arena *arena, const struct script_view *view, struct view_call call);

struct facts script_view_facts(struct arena *arena, const struct game_view *opaque);
const struct game_view *script_view_read(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *facts);

#endif
