/* What requests need to know of talk, beyond running its commands. */
#ifndef TURNPOST_TABLE_COMMANDS_TALK_H
#define TURNPOST_TABLE_COMMANDS_TALK_H

#include "table/commands/context.h"

/* Is not typed. Posts its text in the context's thread. */
extern const struct command_spec post_command;

/* Where a command of talk sends what. */
struct talk_target {
	struct strings conversations; /* several only where a game master writes to several seats */
	const char *text;
	audience_t
		numbered; /* the seats that it does not name by a nickname of their holders alone */
	bool names_channel;
};

/* For post_command or any that takes text. Returns NULL, or why it has none. */
MUST_CHECK const struct message *talk_target_of(const struct command_context *context,
						const struct command *command,
						struct talk_target *target);

#endif
