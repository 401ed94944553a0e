/* How the platform's commands are declared and typed. */
#ifndef TURNPOST_TABLE_PARSE_COMMAND_H
#define TURNPOST_TABLE_PARSE_COMMAND_H

#include "i18n/message.h"
#include "model/options.h"

/* Who may give a command. */
enum {
	WHO_OUTSIDER = 1 << 0, /* writes with no member's key */
	WHO_WATCHER = 1 << 1,
	WHO_PLAYER = 1 << 2,
	WHO_MASTER = 1 << 3,
	WHO_MEMBER = WHO_WATCHER | WHO_PLAYER | WHO_MASTER,
	WHO_ALL = WHO_OUTSIDER | WHO_MEMBER,
};

/* What request_submit checks before a command runs. */
enum {
	TAKES_TEXT = 1 << 0, /* the rest of the message */
	TAKES_SEAT = 1 << 1, /* before its text */
	NEEDS_YES = 1 << 2,
	NEEDS_PROOF = 1 << 3, /* of the address: a key, or else a yes */
	NEEDS_LOBBY = 1 << 4,
	NEEDS_START = 1 << 5,
	NEEDS_RUNNING = 1 << 6,
	NEEDS_THIS_PHASE = 1 << 7,
	NEEDS_SIGHT = 1 << 8, /* a game master who is not blind */
	COMES_LAST = 1 << 9,  /* it changes the phase or the key that the message was checked by */
	CORRECTS = 1 << 10,   /* adds to the corrections that are checked together */
	NEEDS_AUDIENCE = 1 << 11, /* a game master whom everyone may hear */
	TAKES_LIST = 1 << 12,     /* its text is addresses, which may run over ";" and line ends */
	BEFORE_REVIEW = 1 << 13,  /* it may be given while a restored game awaits its master */
	NEEDS_ENTRY = 1 << 20,    /* a game that takes players, as any does in its lobby */
	DRAWS_CHANCE = 1 << 21,   /* so it is rehearsed, and no later command's refusal undoes it */
	RANKS_SEATS = 1 << 23,    /* its text is a list of them; it is chat outside a lobby */
	TAKES_ORDERS = 1 << 22,   /* a seat's, up to the next such command or the message's end */
};

struct command_spec;

/* One command as it was given. The words leave out its name. */
struct command {
	const struct command_spec *spec;
	const char *typed;
	struct strings words;       /* evened out, as in an order */
	struct strings typed_words; /* as typed, for names and addresses */
	const char *text;
	bool was_wrapped; /* so its end may be a line of something else */
};

struct command_context;

struct command_spec {
	const char *name;
	unsigned who, traits;
	size_t min_words, max_words;
	const char *usage;
	const char *help; /* a message id */
	/* Returns NULL, or why it refused. The whole message is then undone. */
	const struct message *(*run)(struct command_context *context,
				     const struct command *command);
	/* Optional: tells the command from chat that starts with the same word. */
	bool (*is_meant)(struct strings words);
	/* Optional, in place of that: it reads its own line, which need not start with its name. */
	bool (*claims)(struct arena *arena, const char *typed);
	const char *setting; /* that must be on in the game, or NULL */
};

struct command_table {
	const struct command_spec *const *groups; /* ends in NULL; each ends at one with no name */
	/* Is not typed. Its words are a game master's orders to the game, one each. */
	const struct command_spec *masters_orders;
};

/* Returns NULL if none of `who` has such a command. */
const struct command_spec *command_find(const struct command_table *table, const char *name,
					unsigned who);
/* The command of `who` that claims what was typed, or NULL. */
const struct command_spec *command_claiming(struct arena *arena, const struct command_table *table,
					    const char *typed, unsigned who);
/* One line for each command that `who` has, but for those whose name or setting is among `off`. */
struct messages commands_help(struct arena *arena, const struct command_table *table, unsigned who,
			      struct strings off);
/* Says how the command is written. */
const struct message *command_misused(struct arena *arena, const struct command *command);

/* An `is_meant` for a command that takes a single word. */
bool is_word_and_one_more(struct strings words);

/* Each command_word from `first`. A line among these options, which may be NULL, keeps its commas.
 */
struct strings command_options(struct arena *arena, const struct command *command, size_t first,
			       const struct option_spec *specs);
/* A typed word without the punctuation that ended its sentence. */
const char *command_word(struct arena *arena, const struct command *command, size_t index);
/* The words as they were typed, from this index on, without the punctuation at their end. */
const char *command_rest(struct arena *arena, const struct command *command, size_t index);
/* Reads that word as an address. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *command_address(struct arena *arena, const struct command *command,
						 size_t index, const char **address);

#endif
