/*
 * The view half of a game: everything that is worked out for one reader.
 *
 * A view is what one viewer may know. Each game defines its own type for it, apart from its
 * state, and the functions here receive nothing else. So a mail, a page, a refusal or a bot cannot
 * show or use a secret, however it is written. game.h has the other half.
 *
 * All functions are pure: no I/O, no clock, no global state. Results belong to the arena.
 */
#ifndef TURNPOST_GAMES_VIEW_H
#define TURNPOST_GAMES_VIEW_H

#include "base/chance.h"
#include "base/facts.h"

/* Opaque here. A game casts it to its own view type. */
struct game_view;

/* What is fixed before a game starts. It is public. */
struct game_setup {
	int seats;
	struct facts options; /* checked, and with fallbacks filled in */
};

/*
 * Orders reach a game as `struct strings`, one order each: lower case, words with single spaces
 * between, and seats by number. They are a player's text and may hold anything else.
 */
#define WHOLE_SHEET SIZE_MAX

struct refusal {
	const struct message *reason; /* a whole sentence that a player can act on */
	size_t order;                 /* the index of the order at fault, or WHOLE_SHEET */
};

/* A word that starts an order. The platform uses these to tell orders from chat. */
struct order_word {
	const char *word;
	bool stands_alone; /* the word is a whole order */
};

/* One line of a two-column table. The label may be NULL. */
struct row {
	const struct message *label, *value;
};

struct section {
	const struct message *heading;
	LIST_OF(struct row) rows;
};

struct sections {
	struct section *items;
	size_t count;
};

/*
 * A view in words, for mail and pages. The title, task and silence show on a locked phone, so they
 * must be the same whatever the reader's secrets are.
 */
struct briefing {
	const struct message *title;   /* names the phase: "Day 3, action phase" */
	const struct message *task;    /* what a seat must do now; once over, who won */
	const struct message *silence; /* what happens without orders; NULL once over */
	struct messages primer;        /* paragraphs that teach the game, about 200 words */
	struct messages secrets;       /* what only this viewer, or their team, knows */
	struct sections position;      /* rows short enough for a phone */
	struct sections past;          /* the evidence so far, such as timelines */
};

enum depth {
	DEPTH_RECENT, /* as much of the past as bears on this turn */
	DEPTH_WHOLE,
};

/* One entry of a drop-down list. Its words may be "". Without a label, the words are shown. */
struct field_value {
	const char *words;
	const struct message *label;
};

/* A blank in an order. Its first value is the default. */
struct field {
	const struct message *label;
	LIST_OF(struct field_value) values;
};

/*
 * Something a seat can order now. The orders are `opening` followed by one value from each field,
 * with spaces between, and ";" between orders. Not every mix of values need be legal.
 */
struct choice {
	const struct message *label; /* what it does and costs */
	const char *opening;         /* "go council; accuse" */
	LIST_OF(struct field) fields;
	const char *usage;   /* "go council; accuse SEAT COLOUR COLOUR" */
	const char *example; /* a whole sheet that uses this choice and is legal now */
	bool likely;         /* one of the few worth a ready-made link */
};

/* A sheet takes at most one choice from each menu. */
struct menu {
	const struct message *title;
	LIST_OF(struct choice) choices;
};

struct menus {
	struct menu *items;
	size_t count;
};

struct game_views {
	/* Ends at one with no word. */
	const struct order_word *order_words;
	/* Every other word that orders use, numbers aside, separated by spaces. */
	const char *vocabulary;

	/* A view and its facts say the same: `read` rebuilds the view whole from them. */
	struct facts (*facts)(struct arena *arena, const struct game_view *view);
	const struct game_view *(*read)(struct arena *arena, const struct game_setup *setup,
					viewer_t viewer, const struct facts *facts);

	/*
	 * Judges one message of the viewing seat. On success `canonical` has the same orders in the
	 * one spelling that the record keeps.
	 */
	bool (*check)(struct arena *arena, const struct game_view *view, struct strings orders,
		      struct strings *canonical, struct refusal *refusal);

	/* The viewing seat's unresolved orders, in canonical spelling; none if it has sent none. */
	struct strings (*sheet)(struct arena *arena, const struct game_view *view);

	/* What the viewing seat can order now. Empty for other viewers, and once over. */
	struct menus (*menus)(struct arena *arena, const struct game_view *view);

	struct briefing (*describe)(struct arena *arena, const struct game_view *view,
				    enum depth depth);

	/* The seats, its own included, that the viewer's `team` talk reaches; 0 if it has no team.
	 */
	audience_t (*team)(const struct game_view *view);

	/* A legal message for the viewing seat. The stream is the bot's own, never the game's. */
	struct strings (*bot)(struct arena *arena, const struct game_view *view,
			      struct stream *whim);
};

/* Returns NULL for an unknown id. */
const struct game_views *game_views_find(const char *id);

#endif
