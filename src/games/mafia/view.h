/* What one viewer knows of a game, and the view half's functions. */
#ifndef TURNPOST_GAMES_MAFIA_VIEW_H
#define TURNPOST_GAMES_MAFIA_VIEW_H

#include "games/mafia/poll.h"
#include "games/view.h"

/* An ability of the viewer's. */
struct power {
	const char *name, *text;
	struct strings phases;
	enum effect effect;
	int uses, spent; /* no uses stands for any number */
	bool is_ready;   /* it can be used now */
	set_t targets;
};

/* The use of an ability that a seat has ordered in this phase. */
struct action {
	seat_t seat, target;
	const char *name, *text;
};

/* A line in the list of the game's roles. */
struct billing {
	const char *role, *team;
	int count;
};

struct circle {
	const char *name;
	set_t members;
};

/* Strings are NULL where the viewer does not know them, or the set-up has none. */
struct mf_view {
	struct facts facts;
	viewer_t viewer;
	int seats;
	bool shipped;
	const char *title, *text, *phase, *phase_text, *winning_team;
	struct strings cycle, order;
	int round, period;
	bool discreet, in_review, is_over;
	set_t living, dead, winners;
	const char *roles[SET_SIZE], *teams[SET_SIZE], *findings[SET_SIZE]; /* by seat */
	enum exposure shown[SET_SIZE];                                      /* to everyone */
	LIST_OF(struct billing) cast;
	struct polls open, counted;

	const char *role_text;
	enum goal goal;
	struct strings rivals;
	LIST_OF(struct power) powers;
	LIST_OF(struct action) actions;
	LIST_OF(struct circle) circles;

	/* For the moderator. */
	bool review_asked;
	int questions;
	struct polls pending;
	set_t dying, blocked;
};

extern const struct game_views mf_views;

/* Returns NULL for facts that are no view. */
MUST_CHECK const struct mf_view *mf_view_read(struct arena *arena, int seats, viewer_t viewer,
					      const struct facts *facts);

/* The view's name or text, ready to be worded. */
#define WORDS(name, text) ARG_MESSAGE(name, mf_words(arena, view->shipped, text))

/* For a viewer who sees all: the game master, or anyone once the game is over. */
static inline bool mf_has_roles(const struct mf_view *view)
{
	return view->roles[1] != NULL;
}

bool mf_votes_in(const struct mf_view *view, const struct poll *poll);

struct menus mf_menus(struct arena *arena, const struct mf_view *view);
struct menus mf_blind_menus(struct arena *arena, const struct mf_view *view);
struct briefing mf_describe(struct arena *arena, const struct mf_view *view, enum depth depth);
void mf_describe_tables(struct arena *arena, const struct mf_view *view, enum depth depth,
			struct briefing *briefing);
struct pictures mf_draw(struct arena *arena, const struct mf_view *view, enum depth depth);
struct strings mf_bot(struct arena *arena, const struct mf_view *view, struct stream *whim);

/* "Day 2" */
const struct message *mf_phase_words(struct arena *arena, const struct mf_view *view,
				     const char *phase, int round);
/*
 * A page folds a player's secrets away from a glance, but not the tables and pictures. So those
 * show a player only what is public, and leave the rest to the secrets.
 */
enum exposure mf_on_show(const struct mf_view *view, seat_t seat);
bool mf_is_on_show(const struct mf_view *view, const struct poll *poll);
/* A seat's role and team, or its team, or NULL. */
const struct message *mf_identity_words(struct arena *arena, const struct mf_view *view,
					seat_t seat, enum exposure exposure);
struct messages mf_name_words(struct arena *arena, const struct mf_view *view,
			      struct strings names);

#endif
