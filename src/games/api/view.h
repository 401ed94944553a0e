/*
 * The view half of a game: everything that is worked out for one reader.
 *
 * A view is what one viewer may know. Each game defines its own type for it, apart from its
 * state, and the functions here receive nothing else. So a mail, a page, a refusal or a bot cannot
 * show or use a secret, however it is written. game.h has the other half.
 *
 * All functions are pure: no I/O, no clock, no global state. Results belong to the arena.
 */
#ifndef TURNPOST_GAMES_API_VIEW_H
#define TURNPOST_GAMES_API_VIEW_H

#include "games/api/order_forms.h"
#include "model/facts.h"
#include "model/picture.h"
#include "model/random.h"

/* Opaque here. A game casts it to its own view type. */
struct game_view;

#define FIRST_RULES_VERSION 1

/*
 * What is fixed before a game starts. It is public, but for documents: no view is given those.
 * Every state and view is made from one, and keeps what the game's other functions need of it.
 */
struct game_setup {
	int seats;
	struct facts options; /* checked, and with fallbacks filled in */
	int rules_version;    /* that the game began under, and is played under to its end */
	const char *uid; /* of the service's game, which owns any failure (failure.h); or NULL */
};

/*
 * Orders reach a game as `struct strings`, one order each: lower case, words with single spaces
 * between, no commas, and seats by number. They are a player's text and may hold anything else. A
 * game also takes its own canonical spelling, whatever that is. Free text follows ": " as typed.
 */
#define WHOLE_SHEET SIZE_MAX

/* Where seats move at once, this order stands for an empty sheet. */
#define EMPTY_SHEET "pass"
/* Where they take turns, the command `resign` sends this order. It is no order word. */
#define RESIGNATION "resign"

struct refusal {
	const struct message *reason; /* a whole sentence that a player can act on */
	size_t order;                 /* the index of the order at fault, or WHOLE_SHEET */
};

enum giver {
	GIVER_SEAT,
	GIVER_SEEING_MASTER,
	/* Neither the order nor its refusal gives a blind one a secret or an edge. */
	GIVER_ANY_MASTER,
};

/* Which of an order's numbers are seats, and so are shown as nicknames. */
enum seat_numbers {
	NO_SEATS,
	FIRST_IS_SEAT, /* if it follows the order's word at once */
	ALL_ARE_SEATS,
};

/* A word that starts an order. The platform uses these to tell orders from chat. */
struct order_word {
	const char *word;
	bool stands_alone; /* the word is a whole order */
	bool takes_text;   /* after a colon */
	bool only_looks;   /* it asks for the position, so the platform answers it as `status` */
	bool is_grave;     /* it cannot be taken back, so the dashboard asks first */
	enum giver giver;
	enum seat_numbers seats;
	bool is_lent; /* a master's, but a seat with this word among its names gives it too */
	bool has_paragraphs; /* its text runs on past an empty line */
};

/* Another verb for an order, which a seat has by its role or by a ballot that is open. */
struct order_alias {
	const char *name;    /* it can be typed, and so can the phrases of GAME.says.NAME */
	const char *opening; /* of the order that it stands for: "use vision" */
	bool stands_alone;
	bool is_loose; /* it only suggests the order, so its writer is asked */
};

NAMED_LIST(order_aliases, struct order_alias);

/* One line of a two-column table. The label may be NULL. */
struct row {
	const struct message *label, *value;
};

struct section {
	const struct message *heading;
	LIST_OF(struct row) rows;
	bool is_urgent; /* a game master should see it without looking for it */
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
	/* For plain text, in place of the picture: no words, and as few columns as can be. */
	struct strings diagram;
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
	bool is_text; /* it has no values, comes last, and is typed after a colon */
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
	bool is_secret; /* to see it is to know the role, so a page folds it away */
	bool is_public; /* everyone learns what is chosen, so a page never folds it away */
};

struct menus {
	struct menu *items;
	size_t count;
};

enum timing {
	TIMED_AS_SET,    /* by the period, and by the pool if the game master gave one */
	TIMED_BY_PERIOD, /* with no pool */
	TIMED_BY_POOL,   /* a turn lasts until the seat's pool is empty */
	UNTIMED,         /* no deadline passes, so `resolve` is never called */
};

/* How the open phase runs. It is the same in every viewer's view. */
struct phase_info {
	audience_t awaited; /* the seats that owe orders; none once over */
	audience_t out;     /* the seats that are out of the game */
	audience_t waiting; /* the seats that have joined a running game, and do not play yet */
	enum timing timing;
	bool silence_ends_game; /* so the phase waits for a seat that is away */
	int64_t period;         /* in seconds, in place of the option; or 0 */
	/* To have sent orders would give a role away, so nothing may show who has. */
	bool discreet;

	/* In an adjudicated game only. */
	int turn;
	audience_t newcomers; /* the seats that no release has reached yet */
};

/* Some who can be talked to together. */
struct talk_channel {
	const char *name; /* as typed; NULL, with no label, where it needs none */
	const struct message *label;
	audience_t audience;              /* with the speaker */
	const struct message *why_closed; /* NULL unless the seat may not post there now */
	const char *conversation;         /* for the platform's own use; a game leaves it NULL */
};

/* Whom a seat can talk to. */
struct talk_channels {
	struct talk_channel open;              /* `say` reaches these, and `tell` one of them */
	LIST_OF(struct talk_channel) channels; /* for `team` */
	const struct message *why_no_whispers; /* NULL unless the seat may not `tell` now */
};

/* Of the ballots that a viewer knows of, those whose votes are secret. */
struct ballot_secrecy {
	bool is_open;
	bool was_held;    /* now or earlier */
	bool is_for_good; /* the votes are the game's only secret, so its end does not show them */
};

/* What a list of the players says of one. Either may be NULL. */
struct seat_note {
	const struct message *identity; /* such as its role */
	const struct message *out;      /* a word for how it is out of the game */
};

/* Something that can be clicked next: the picture's spot of this name, or else a button. */
struct click {
	const char *name; /* one word */
	const struct message *label;
};

/* Orders as far as they have been clicked together. */
struct draft {
	struct picture *picture; /* the position as these orders would leave it */
	const struct message *prompt;
	LIST_OF(struct click) next;
	struct strings orders; /* canonical; none unless they can be sent as they stand */
	struct messages notes; /* such as the odds */
	struct messages warnings;
};

struct game_views {
	const char *game_id; /* the game's id, with a script's edition: the scope of its words */

	/*
	 * Seats take turns. Orders are then played as they come, so there is no sheet, and a seat
	 * is mailed when its turn comes.
	 */
	bool in_turns;
	/* A person or a program plays the turns; see adjudication.h. */
	bool is_adjudicated;
	/* Whether any order names a seat, for which a nickname then serves. */
	bool names_seats;
	/*
	 * A message changes only what it names, and the rest of the sheet stands. `check` and
	 * `apply` are then given the message alone.
	 */
	bool amends_sheet;
	/* Optional. Whether this is shaped like an order that starts with no word, as "e2-e4". */
	bool (*is_bare_order)(const char *order);
	/* Optional. Orders are then found in a text by these, and not by the words below. */
	const struct order_forms *forms;

	/* Ends at one with no word. */
	const struct order_word *order_words;
	/* Every other word that orders use, numbers aside, separated by spaces. */
	const char *vocabulary;
	/* Optional. More such words, which come from the options and are in no one language. */
	struct strings (*names)(struct arena *arena, const struct game_view *view);

	/* In a game with secrets: the words by which an order gives one away at a glance. */
	const char *telling_words;

	/* Optional. The loose ones come last. */
	struct order_aliases (*aliases)(struct arena *arena, const struct game_view *view);
	/* Optional. Who else would hear at once of this order, which may be illegal; or 0. */
	audience_t (*order_audience)(struct arena *arena, const struct game_view *view,
				     const char *order);

	/* A view and its facts say the same: `read` rebuilds it whole, or else gives NULL. */
	struct facts (*facts)(struct arena *arena, const struct game_view *view);
	const struct game_view *(*read)(struct arena *arena, const struct game_setup *setup,
					viewer_t viewer, const struct facts *facts);

	/*
	 * Judges one message of the viewing seat. On success `canonical` has the same orders in the
	 * one spelling that the record keeps.
	 */
	MUST_CHECK bool (*check)(struct arena *arena, const struct game_view *view,
				 struct strings orders, struct strings *canonical,
				 struct refusal *refusal);

	/* Optional: without it every phase awaits every seat, and is timed as set. */
	struct phase_info (*phase_info)(const struct game_view *view);

	/* In turns only. Each single order that the viewing seat could send, resigning aside. */
	struct strings (*moves)(struct arena *arena, const struct game_view *view);

	/* Not in turns. The viewing seat's unresolved orders, canonical; perhaps none. */
	struct strings (*sheet)(struct arena *arena, const struct game_view *view);

	/* Optional. Whether that sheet is finished. Without this, any order finishes it. */
	bool (*is_sheet_complete)(struct arena *arena, const struct game_view *view);

	/* What a seat or the game master can order now. Empty for the public, and once over. */
	struct menus (*menus)(struct arena *arena, const struct game_view *view);
	/* Where any order is GIVER_ANY_MASTER: the menus of just those, from the public view. */
	struct menus (*blind_menus)(struct arena *arena, const struct game_view *view);

	struct briefing (*describe)(struct arena *arena, const struct game_view *view,
				    enum depth depth);

	/*
	 * Optional. The first shows the position. A page never folds it, so any secret in it must
	 * be SHOWN_WITH_SECRETS. Mail carries those of DEPTH_RECENT.
	 */
	struct pictures (*draw)(struct arena *arena, const struct game_view *view,
				enum depth depth);

	/*
	 * Optional. Follows the viewing seat's clicks from the start, each the name of one that the
	 * draft before it offered. Fails for any other, and for a viewer with nothing to order.
	 */
	MUST_CHECK bool (*follow_clicks)(struct arena *arena, const struct game_view *view,
					 struct strings clicks, struct draft *draft);

	/* Optional. The seats, its own included, that the viewer's `team` talk reaches; or 0. */
	audience_t (*team)(const struct game_view *view);
	/* Optional, in place of `team`: for a game with several channels, or silenced seats. */
	struct talk_channels (*talk_channels)(struct arena *arena, const struct game_view *view);

	/*
	 * Optional. A section for each open ballot whose votes all can see, as it stands now; in
	 * the game master's view, for every one. One that is tied is urgent.
	 */
	struct sections (*vote_counts)(struct arena *arena, const struct game_view *view);

	/*
	 * Optional. Of these private events, oldest first, those that put something to the game
	 * master and have had no answer since, newest first. Each has the argument "seat".
	 */
	struct messages (*unanswered)(struct arena *arena, struct messages news);

	/* Optional. A page never folds it away, so a seat's view gives no more than the public's.
	 */
	struct seat_note (*seat_note)(struct arena *arena, const struct game_view *view,
				      seat_t seat);

	/*
	 * Optional. A sentence on those of the viewing seat's standing orders that everyone sees,
	 * for a locked phone. NULL if it can give no such order now.
	 */
	const struct message *(*open_orders)(struct arena *arena, const struct game_view *view);

	/* Optional. Who else can see such votes is for the platform to say. */
	struct ballot_secrecy (*ballot_secrecy)(const struct game_view *view);

	/* A legal message for an awaited seat. The stream is the bot's own, never the game's. */
	struct strings (*bot)(struct arena *arena, const struct game_view *view,
			      struct stream *bot_random);
};

/* These call the optional functions of their names, or give what their absence stands for. */
struct phase_info view_phase_info(const struct game_views *views, const struct game_view *view,
				  int seats);
struct strings view_sheet(struct arena *arena, const struct game_views *views,
			  const struct game_view *view);
struct pictures view_pictures(struct arena *arena, const struct game_views *views,
			      const struct game_view *view, enum depth depth);
struct talk_channels view_talk_channels(struct arena *arena, const struct game_views *views,
					const struct game_view *view);
struct sections view_vote_counts(struct arena *arena, const struct game_views *views,
				 const struct game_view *view);
struct strings view_names(struct arena *arena, const struct game_views *views,
			  const struct game_view *view);

audience_t view_order_audience(struct arena *arena, const struct game_views *views,
			       const struct game_view *view, const char *order);

/* Canonical orders with "@" before each seat, which ARG_ORDERS then shows by nickname. */
const char *view_mark_seats(struct arena *arena, const struct game_views *views,
			    const struct game_view *view, struct strings nicks, const char *orders);

/* The nicknames, by seat, that stand for seats in the viewer's orders; "" for one that does not. */
struct strings view_nicks(struct arena *arena, const struct game_views *views,
			  const struct game_view *view, struct strings nicks);

/* Returns NULL if no order of the game starts with this word. */
const struct order_word *order_word_find(const struct game_views *views, const char *word);

#endif
