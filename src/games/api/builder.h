/*
 * What a game offers to someone who puts its set-up together on a page.
 *
 * A cast is a line of text, the value of one of the game's options, that says how many players get
 * each role. The line is all the state there is: the page shows it as rows, and each click rewrites
 * it. All that is given here is for the set-up's author, and may tell of every role.
 */
#ifndef TURNPOST_GAMES_API_BUILDER_H
#define TURNPOST_GAMES_API_BUILDER_H

#include "games/api/game.h"

/* A side, a role or a modifier. */
struct cast_part {
	const char *words; /* as an edit names it */
	const struct message *label;
};

NAMED_LIST(cast_parts, struct cast_part);

struct role_group {
	const struct message *title;
	struct cast_parts roles;
};

/* All that a cast can be made of. */
struct palette {
	struct cast_parts sides; /* the first leaves the side to the role */
	LIST_OF(struct role_group) groups;
	struct cast_parts modifiers;
};

struct cast_row {
	const char *name; /* as the line spells it, without the count */
	const struct message *label;
	int count;                   /* 0 if it depends on the number of players */
	const struct message *share; /* then, how */
	bool fills;                  /* it takes all the seats that are left */
	struct cast_parts extras;    /* its modifiers and further roles */
	const struct message *fault;
	bool is_unread; /* so it can only be removed */
};

NAMED_LIST(cast_rows, struct cast_row);

enum cast_verb {
	CAST_ADD,    /* one player, with the role `part` and the `side` */
	CAST_MORE,   /* the rest change a row */
	CAST_FEWER,  /* removes it, unless its count is above 1 */
	CAST_FILL,   /* makes it take the seats that are left, or stops that */
	CAST_EXTEND, /* by `part`, a modifier or a role */
	CAST_DROP,   /* `part`, one of its extras */
};

/* Its texts come from a form, and may be anything. */
struct cast_edit {
	enum cast_verb verb;
	size_t row;
	const char *side, *part;
};

/* One way in which the set-up fills the seats. */
struct lineup {
	const struct message *name; /* NULL if it is the only one */
	struct messages roles;      /* each with its count */
	const char *cast;           /* a cast that alone gives the same game, or NULL */
};

/* How the game opens for the holder of one role, in a deal made for show. */
struct role_sample {
	const struct message *role;
	seat_t seat;
	const struct game_view *view;
};

struct setup_preview {
	const struct message *story;    /* or NULL */
	LIST_OF(struct lineup) lineups; /* none if it has no roles */
	LIST_OF(struct role_sample) samples;
	struct messages hints;      /* on what is allowed, but hardly meant */
	struct messages bot_limits; /* what bots' win rates cannot show of it */
	bool suits_bots;            /* their games would have winners */
};

/* A game that has one also has an OPTION_DOCUMENT, for whole set-ups. */
struct game_builder {
	const char *cast_option; /* an OPTION_SECRET_LINE; it replaces the document's fallback */

	struct palette (*palette)(struct arena *arena);
	/* What the holder of a role that CAST_ADD would add is told of it. */
	struct messages (*explain)(struct arena *arena, const char *side, const char *role);

	/* Any text is a cast here. What cannot be read has rows too, and an edit keeps it. */
	struct cast_rows (*rows)(struct arena *arena, const char *cast);
	const char *(*edit)(struct arena *arena, const char *cast, struct cast_edit edit);

	/* The set-up must have passed game_check_setup. */
	struct setup_preview (*preview)(struct arena *arena, const struct game_setup *setup);
	/* The name of what the rules' `side` gave. */
	const struct message *(*side_words)(struct arena *arena, const struct game_setup *setup,
					    const char *side);
};

#endif
