/*
 * A game's functions come in two sets. The rules half, here, sees the state. The view
 * half, in view.h, sees only what `view` copied out of the state for one viewer. A game keeps the
 * header of its state to the files of its rules half, so code that would leak does not compile.
 *
 * A game knows nothing of mail, SQL, HTTP or time. Its functions are pure, and draw only from the
 * chance they are given, so a seed, the options and the recorded orders replay a game exactly.
 * A state lives in the arena it was made in.
 *
 * A game runs as: start, then for each phase any number of apply and one resolve, until is_over.
 * Where orders end the phase themselves, as a seat's turn ends, it has no resolve.
 */
#ifndef TURNPOST_GAMES_API_GAME_H
#define TURNPOST_GAMES_API_GAME_H

#include "games/api/view.h"
#include "model/options.h"

/* Opaque here. A game casts it to its own state type. */
struct game_state;

struct outline;
struct game_builder;

/* When the audience is mailed an event. */
enum urgency {
	WITH_NEXT_MAIL,
	WITH_TALK,         /* in the thread of the table, or of the channel with that audience */
	WITH_MASTERS_TALK, /* it brings on a digest for the game masters who are not blind */
};

/*
 * Something that happened, told as a whole sentence to its audience alone. Where some may know
 * more than others, a game adds one event for everyone and another for those few.
 */
struct event {
	audience_t audience;
	const struct message *message;
	enum urgency urgency;
};

struct events {
	struct event *items;
	size_t count;
};

/* Adds an event for the next mail. If `events` is NULL, not even its message is built. */
#define EVENTS_TELL(arena, events, audience, ...)                                                  \
	do {                                                                                       \
		if (events)                                                                        \
			PUSH(arena, *(events),                                                     \
			     (struct event){audience, MESSAGE(arena, __VA_ARGS__)});               \
	} while (0)

enum outcome {
	ORDERS_REFUSED,     /* and nothing has changed */
	ORDERS_TAKEN,       /* the phase goes on */
	ORDERS_ENDED_PHASE, /* the next has opened, or the game is over */
};

enum redeal {
	REDEAL_ALL,   /* every secret */
	REDEAL_QUIET, /* only secrets that resolving this phase would not bring to light */
};

struct game_rules {
	/* Optional. Judges what the option table cannot. Returns NULL, or what is wrong. */
	const struct message *(*check_setup)(struct arena *arena, const struct game_setup *setup);

	/*
	 * Optional. Fills in what it knows of an outline (outline.h). If that is neither a size nor
	 * a misfit, each size is put to `check_setup`.
	 */
	void (*outline)(struct arena *arena, const struct game_setup *setup,
			struct outline *outline);

	/* Optional. Whether it cannot be played without a game master who sees everything. */
	bool (*needs_master)(struct arena *arena, const struct game_setup *setup);

	struct game_state *(*start)(struct arena *arena, const struct game_setup *setup,
				    const struct chance *chance, struct events *events);

	/*
	 * Takes all of a seat's message, or refuses it as the view half's `check` does. It may draw
	 * from the chance only when it ends the phase. The sender is VIEWER_GM only in a game with
	 * order words for the game master.
	 */
	MUST_CHECK enum outcome (*apply)(struct arena *arena, struct game_state *state,
					 viewer_t sender, struct strings orders,
					 const struct chance *chance, struct events *events,
					 struct refusal *refusal);

	/* The deadline passes: ends the phase and opens the next. Not when UNTIMED or over. */
	void (*resolve)(struct arena *arena, struct game_state *state, const struct chance *chance,
			struct events *events);

	/*
	 * Optional. A game that has it takes new players while it runs, and goes on without those
	 * who leave. It tells the state how many seats there have been, and which have no player
	 * now. It may be told the same again, and must then change nothing. `max_seats` bounds the
	 * seats that have a player, and `read` must take a position that was written with fewer
	 * seats.
	 */
	void (*reseat)(struct arena *arena, struct game_state *state, int seats, audience_t left);

	bool (*is_over)(const struct game_state *state);
	audience_t (*winners)(const struct game_state *state);
	/* The word under which a seat's wins are counted, such as its team. */
	const char *(*side)(const struct game_state *state, seat_t seat);

	/*
	 * The whole state as facts, and back. This is the stored snapshot and the form in which a
	 * position is corrected, so `read` trusts nothing: it returns NULL, with the reason, for a
	 * position that the rules could not go on from.
	 */
	struct facts (*write)(struct arena *arena, const struct game_state *state);
	MUST_CHECK struct game_state *(*read)(struct arena *arena, const struct game_setup *setup,
					      const struct facts *facts,
					      const struct message **wrong);

	/* Builds a view by copying in what the viewer may know. Once over, that is everything. */
	const struct game_view *(*view)(struct arena *arena, const struct game_state *state,
					viewer_t viewer);

	/*
	 * Optional, for a game whose state keeps only its recent past, so that a late phase costs
	 * no more than an early one. While the state lacks some of its past, `recall` is given the
	 * facts with which each earlier phase opened, newest first. The state is then only for
	 * views.
	 */
	bool (*lacks_past)(const struct game_state *state);
	void (*recall)(struct arena *arena, struct game_state *state, const struct facts *earlier);

	/*
	 * Changes at random what the rulebook hides from the viewer, leaving a position that `read`
	 * accepts. It must not consult `view`: it is the second opinion by which the twin test
	 * proves that no output depends on a secret. NULL in a game that hides nothing.
	 */
	void (*redeal)(struct arena *arena, struct game_state *state, viewer_t viewer,
		       enum redeal what, struct stream *stream);
};

struct game {
	const char *id;      /* as typed in commands */
	const char *title;   /* a message id */
	const char *summary; /* a message id: one sentence */
	int rules_version;   /* the newest; its functions play every earlier one too */
	int min_seats, max_seats;
	int demo_seats;
	const struct option_spec *options;
	const struct game_rules *rules;
	const struct game_views *views;
	const struct game_builder *builder; /* optional; see builder.h */
	/* Optional. What it switches on where its master has not said: "dice=on alliances=master".
	 */
	const char *usual_settings;
	const char *const *seat_names; /* optional; a message id for each seat */

	/* In a game that is a script (games/lua/scripts.h). */
	const char *script;   /* its whole text */
	const char *rulebook; /* optional; a message id, whose wording is Markdown as it stands */
};

/* The OPTION_FIXED of such a game, which holds the hash of its text. */
#define SCRIPT_OPTION "script"
/* So much of that hash names an edition for people. */
#define EDITION_DIGITS 12

/* Puts typed lines of facts in lower case, but for a script's values, in which case can matter. */
NEVER_NULL const char *game_fold_facts(struct arena *arena, const struct game *game,
				       const char *typed);

bool game_has_version(const struct game *game, int64_t rules_version);

/* Checks the number of seats, and the options against it. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *game_check_setup(struct arena *arena, const struct game *game,
						  const struct game_setup *setup);

/* Refuses a position, made by hand, that has other players than these. Returns NULL, or why. */
MUST_CHECK const struct message *game_check_seating(struct arena *arena, const struct game *game,
						    struct game_state *state, int seats,
						    audience_t left);

/* Whether any of the game's orders is for the game master. */
bool game_takes_masters_orders(const struct game *game);

/* Reads a seat number, "public" or "gm". */
MUST_CHECK bool viewer_read(const char *word, int seats, viewer_t *viewer);

#endif
