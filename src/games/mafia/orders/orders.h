/* Reading and spelling the orders of players and of the moderator. */
#ifndef TURNPOST_GAMES_MAFIA_ORDERS_ORDERS_H
#define TURNPOST_GAMES_MAFIA_ORDERS_ORDERS_H

#include "games/mafia/view.h"

/* These index mf_order_words. */
enum verb {
	VOTE,
	UNVOTE,
	USE,
	TALLY,
	PASS,
	SLAY,
	REVIVE,
	REVEAL,
	OPEN_BALLOT,
	ANSWER,
	HOLD,
	RELEASE,
	NAME_WINNERS,
};

extern const struct order_word mf_order_words[];

struct mf_order {
	enum verb verb;
	const char *name; /* of the ballot or the ability; NULL takes back all votes */
	int choice;       /* what is voted for or aimed at; NOBODY takes back an ability */
	seat_t second;    /* of an ability that names two */
	set_t seats;      /* that a moderator names */
	const char *text;
	bool secret, needs_majority, among_players; /* of a moderator's ballot */
	const char *spelling;
};

struct orders {
	struct mf_order *items;
	size_t count;
};

/* The `check` of view.h, giving the orders as read. Their strings may be the view's. */
MUST_CHECK bool mf_check(struct arena *arena, const struct mf_view *view, struct strings typed,
			 struct orders *orders, struct refusal *refusal);

/* Fills in an order whose verb and text are set. Returns NULL, or why it is refused. */
MUST_CHECK const struct message *mf_read_moderators(struct arena *arena, const struct mf_view *view,
						    const char *words, struct mf_order *order);

/* Fills in an order for an ability, whose text is set. `verb` is NULL after the word `use`. */
MUST_CHECK const struct message *mf_read_use(struct arena *arena, const struct mf_view *view,
					     const char *verb, const char *words,
					     struct mf_order *order);
/* Whether the word starts an order for one of the viewer's abilities. */
bool mf_is_own_verb(struct arena *arena, const struct mf_view *view, const char *word);

/* The words that follow this name, or NULL if they do not start with it. */
const char *mf_after(struct arena *arena, const char *words, const char *name);
/* A seat or NOBODY, as in "3", "for 3" and "on nobody"; else 0. */
int mf_target_in(const char *words);

/* The functions of these names in view.h. */
struct order_aliases mf_aliases(struct arena *arena, const struct game_view *opaque);
audience_t mf_order_audience(struct arena *arena, const struct game_view *opaque,
			     const char *order);

/* These leave out the name of a ballot or an ability where the viewer has only one. */
const char *mf_vote_opening(struct arena *arena, const struct mf_view *view, const char *verb,
			    const struct poll *poll);
const char *mf_use_opening(struct arena *arena, const struct mf_view *view,
			   const struct power *power);
const char *mf_choice_spelling(struct arena *arena, const struct poll *poll, int choice);
const char *mf_vote_spelling(struct arena *arena, const struct mf_view *view,
			     const struct poll *poll, int choice);
const char *mf_use_spelling(struct arena *arena, const struct mf_view *view,
			    const struct power *power, struct mf_action action);

#endif
