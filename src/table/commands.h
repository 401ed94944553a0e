/* The platform's commands, as one table. Help is made from it. */
#ifndef TURNPOST_TABLE_COMMANDS_H
#define TURNPOST_TABLE_COMMANDS_H

#include "base/letter.h"
#include "store/people.h"
#include "table/table.h"

/* Who may give a command. */
enum {
	WHO_OUTSIDER = 1 << 0, /* writes with no member's key */
	WHO_WATCHER = 1 << 1,
	WHO_PLAYER = 1 << 2,
	WHO_MASTER = 1 << 3,
	WHO_MEMBER = WHO_WATCHER | WHO_PLAYER | WHO_MASTER,
	WHO_ALL = WHO_OUTSIDER | WHO_MEMBER,
};

/* What the door checks before a command runs. */
enum {
	TAKES_TEXT = 1 << 0, /* the rest of the message */
	TAKES_SEAT = 1 << 1, /* before its text */
	NEEDS_YES = 1 << 2,
	NEEDS_PROOF = 1 << 3, /* of the address: a key, or else a yes */
	NEEDS_LOBBY = 1 << 4,
	NEEDS_START = 1 << 5,
	NEEDS_RUNNING = 1 << 6,
	NEEDS_THIS_PHASE = 1 << 7,
	NEEDS_SIGHT = 1 << 8,  /* a game master who is not blind */
	COMES_LAST = 1 << 9,   /* it changes the phase or the key that the message was checked by */
	CORRECTS = 1 << 10,    /* adds to the corrections that are checked together */
	NEEDS_VOICE = 1 << 11, /* a game master whom everyone may hear */
};

struct command_spec;

/* One command as it was given. The words leave out its name. */
struct command {
	const struct command_spec *spec;
	const char *typed;
	struct strings words;       /* evened out, as in an order */
	struct strings typed_words; /* as typed, for names and addresses */
	const char *text;
};

/* One message being carried out. */
struct call {
	struct visit *visit;
	struct arena *arena;
	struct person *person;
	struct table *table; /* NULL for an outsider */
	struct member *member;
	struct letter *answer; /* commands add what they have to say */
	bool by_operator;
	int64_t written_for; /* the phase whose mail or page it answers */
	/*
	 * Orders are judged but not played while the commands beside them are tried out. Otherwise
	 * a command's refusal, which undoes the orders, could tell for free what they would have
	 * done.
	 */
	bool rehearses;
	/* Once orders have ended the phase: the seat's view as it wrote them and its commands. */
	const struct game_view *view_when_written;
	bool shows_position, shows_news, shows_all_news;

	/* `set` and `unset` gather here, and the position is checked once they are done. */
	struct facts corrected;
	struct strings corrections;
};

struct command_spec {
	const char *name;
	unsigned who, traits;
	size_t min_words, max_words;
	const char *usage;
	const char *help; /* a message id */
	/* Returns NULL, or why it refused. The door then undoes the whole message. */
	const struct message *(*run)(struct call *call, const struct command *command);
	/* Optional: tells the command from chat that starts with the same word. */
	bool (*is_meant)(struct strings words);
};

/* Each ends at one with no name. */
extern const struct command_spec personal_commands[], player_commands[], talk_commands[],
	master_commands[], clock_commands[], pin_commands[];

/* Is not typed. Its words are a game master's orders to the game, one each. */
extern const struct command_spec masters_orders;

/* Returns NULL if none of `who` has such a command. */
const struct command_spec *command_find(const char *name, unsigned who);
/* One line for each command that `who` has. */
struct messages commands_help(struct arena *arena, unsigned who);
/* Says how the command is written. */
const struct message *command_misused(struct arena *arena, const struct command *command);

/* A typed word without the punctuation that ended its sentence. */
const char *command_word(struct arena *arena, const struct command *command, size_t index);
/* Reads that word as an address. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *command_address(struct arena *arena, const struct command *command,
						 size_t index, const char **address);

/* Reads a nickname or number, as evened out, as a seat. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *call_read_seat(const struct call *call, const char *word,
						seat_t *seat);

unsigned member_who(const struct member *member);

/* Adds a paragraph to the answer. Returns NULL, so that a command can end with it. */
const struct message *call_say(struct call *call, const struct message *message);

/* Checks and applies the corrections gathered so far. Returns NULL, or why it refused. */
MUST_CHECK const struct message *call_finish_corrections(struct call *call);

#endif
