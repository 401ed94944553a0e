/* A game in progress: the position, and what is kept beside it for the players' sake. */
#ifndef TURNPOST_GAMES_VORCEPT_MODEL_DUEL_H
#define TURNPOST_GAMES_VORCEPT_MODEL_DUEL_H

#include "games/api/view.h"
#include "games/vorcept/orders/notation.h"

/* The last whole turn, and the first action of this one. */
#define MAX_RECENT 3
#define MAX_ROUND 1000000

struct played {
	seat_t seat;
	struct vc_action action;
	cell_t landing;       /* of a piece that was pulled, pushed or carried */
	struct losses losses; /* their causes are not stored */
};

struct duel {
	struct position position;
	int round;    /* from 1, and goes up when the turn comes to seat 1 */
	seat_t offer; /* the seat whose offer of a draw stands, or 0 */
	struct {
		struct played items[MAX_RECENT];
		size_t count;
	} recent;
};

struct vc_view {
	struct duel duel;
	viewer_t viewer;
};

static inline const struct vc_view *vc_view_of(const struct game_view *view)
{
	return (const struct vc_view *)view;
}

static inline bool vc_is_in_turn(const struct vc_view *view)
{
	return viewer_is_seat(view->viewer) && view->viewer == view->duel.position.turn;
}

static inline bool vc_is_offered_draw(const struct vc_view *view)
{
	return view->duel.offer && view->viewer == vc_opponent(view->duel.offer);
}

/* Whether menus and buttons suggest offering a draw, which the rules take more widely. */
static inline bool vc_invites_offer(const struct duel *duel)
{
	return duel->position.stage == PLAYING && !duel->offer;
}

/* The seat whose side of the table the viewer sits at. */
static inline seat_t vc_near_seat(viewer_t viewer)
{
	return viewer == 2 ? 2 : 1;
}

/* A hexagon with nothing on it, and empty reserves. */
struct duel vc_bare_duel(const struct game_setup *setup);
/* Returns NULL, or what is wrong with the options. */
MUST_CHECK const struct message *vc_new_duel(struct arena *arena, const struct game_setup *setup,
					     struct duel *duel);
/* Returns NULL, or why it cannot stand there. The holes must have been made. */
MUST_CHECK const struct message *vc_raise_pylon(struct arena *arena, struct position *position,
						const char *name);

struct facts vc_write_duel(struct arena *arena, const struct duel *duel);
/* Returns NULL, or why the rules could not go on from these facts. */
MUST_CHECK const struct message *vc_read_duel(struct arena *arena, const struct game_setup *setup,
					      const struct facts *facts, struct duel *duel);

/* What comes of one message. */
struct verdict {
	struct duel after;
	struct strings canonical;
	struct messages news;
	bool ended_phase;
};

/* Leaves the duel as it is. The verdict means nothing after a refusal. */
MUST_CHECK bool vc_judge(struct arena *arena, const struct duel *duel, seat_t seat,
			 struct strings orders, struct verdict *verdict, struct refusal *refusal);

/* Makes the game end, and adds the news of it. */
void vc_finish(struct arena *arena, struct duel *duel, seat_t winner, enum ending ending,
	       struct messages *news);

#endif
