/* What one viewer knows of a game, and the view half's functions. */
#ifndef TURNPOST_GAMES_MAFIA_VIEW_H
#define TURNPOST_GAMES_MAFIA_VIEW_H

#include "games/api/view.h"
#include "games/mafia/model/ability.h"
#include "games/mafia/model/poll.h"

/* An ability of the viewer's. */
struct power {
	struct ability ability;
	struct strings phases;
	int spent;
	bool is_ready; /* it can be used now */
	set_t targets;
};

/* The use of an ability that a seat has ordered in this phase. */
struct mf_action {
	seat_t seat, target, second;
	const char *name, *text;
};

/* In the order in which they were named. Either may be 0. */
struct seat_pair {
	seat_t first, second;
};

/* What became of an action. With a target and no aim it is a death, and the target its cause. */
struct outcome_row {
	const char *name, *fate, *result, *phase;
	int round;
	seat_t seat;
	struct seat_pair aims, targets;
};

NAMED_LIST(outcome_rows, struct outcome_row);

/* A line in the list of the game's roles. */
struct cast_entry {
	const char *role, *team, *variant;
	int count;
};

struct mf_channel {
	const char *name;
	set_t members;
	bool is_closed; /* in this phase */
};

NAMED_LIST(channels, struct mf_channel);

/* Strings are NULL where the viewer does not know them, or the set-up has none. */
struct mf_view {
	struct facts facts;
	viewer_t viewer;
	int seats;
	bool shipped;
	const char *title, *text, *phase, *phase_text, *winning_team;
	struct strings cycle, order;
	int round, period;
	bool discreet, in_review, is_over, bars_talk, bars_whispers;
	enum phase_stage stage;
	set_t voted_out;
	set_t choosers; /* the dead who are asked for their last words */
	set_t living, dead, winners;
	const char *roles[SET_SIZE], *teams[SET_SIZE], *findings[SET_SIZE]; /* by seat */
	const char *titles[SET_SIZE], *results[SET_SIZE]; /* a title is a role without its team */
	set_t lovers[SET_SIZE], silenced;
	seat_t marks[SET_SIZE];
	enum exposure shown[SET_SIZE]; /* to everyone */
	LIST_OF(struct cast_entry) cast;
	struct polls open, counted;

	const char *role_text;
	struct condition goal;
	struct conditions further_goals;
	set_t traits, victims;
	int votes;
	bool wins_as_pair;
	LIST_OF(struct power) powers;
	LIST_OF(struct mf_action) actions;
	struct channels channels;

	/* For the moderator. */
	bool review_asked, had_secret_ballot;
	int questions;
	struct polls pending;
	set_t dying, blocked;
	struct outcome_rows outcomes; /* in a review */
	struct outcome_rows report;   /* as in the state; everyone has it once the game is over */
};

extern const struct game_views mf_views;

static inline const struct mf_view *mf_view_of(const struct game_view *view)
{
	return (const struct mf_view *)view;
}

/* Any facts that `known` has, which are the state's, and then those of its fields. */
struct facts mf_view_write(struct arena *arena, const struct mf_view *known);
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

static inline bool mf_is_natural(const struct mf_view *view)
{
	return view->order.count == 1;
}

/* The seats that can give orders now. */
static inline set_t mf_awaited(const struct mf_view *view)
{
	if (view->is_over || view->in_review)
		return 0;
	return view->stage == LAST_WORDS ? view->choosers : view->living;
}

static inline bool mf_votes_in(const struct mf_view *view, const struct poll *poll)
{
	return viewer_is_seat(view->viewer) && HAS(poll->voters & ~view->silenced, view->viewer) &&
	       poll->choices && view->stage == MAIN_STAGE;
}

struct menus mf_menus(struct arena *arena, const struct game_view *opaque);
struct menus mf_blind_menus(struct arena *arena, const struct game_view *opaque);
struct briefing mf_describe(struct arena *arena, const struct game_view *opaque, enum depth depth);
/* The viewing seat's role, goal and abilities, from their definitions. */
void mf_describe_role(struct arena *arena, const struct mf_view *view, struct messages *secrets);
void mf_describe_tables(struct arena *arena, const struct mf_view *view, enum depth depth,
			struct briefing *briefing);
struct sections mf_vote_counts(struct arena *arena, const struct game_view *opaque);
struct messages mf_unanswered(struct arena *arena, struct messages news);
const struct message *mf_open_orders(struct arena *arena, const struct game_view *opaque);
struct pictures mf_draw(struct arena *arena, const struct game_view *opaque, enum depth depth);
struct strings mf_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random);

/* "Day 2" */
const struct message *mf_phase_words(struct arena *arena, const struct mf_view *view,
				     const char *phase, int round);
/*
 * A page folds a player's secrets away from a glance, but not the tables and pictures. So those
 * show a player only what is public, and leave the rest to the secrets.
 */
enum exposure mf_on_show(const struct mf_view *view, seat_t seat);
bool mf_is_on_show(const struct mf_view *view, const struct poll *poll);
const struct message *mf_role_words(struct arena *arena, const struct mf_view *view, seat_t seat);
const struct message *mf_channel_words(struct arena *arena, const struct mf_view *view,
				       const char *name);
/* Who did what to whom, and what became of it. */
const struct message *mf_outcome_words(struct arena *arena, bool shipped,
				       const struct outcome_row *row);
/* A seat's role and team, or its team, or NULL. */
const struct message *mf_identity_words(struct arena *arena, const struct mf_view *view,
					seat_t seat, enum exposure exposure);
struct messages mf_name_words(struct arena *arena, const struct mf_view *view,
			      struct strings names);

#endif
