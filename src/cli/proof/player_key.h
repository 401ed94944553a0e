/* The file that holds a player's secret key. */
#ifndef TURNPOST_CLI_PROOF_PLAYER_KEY_H
#define TURNPOST_CLI_PROOF_PLAYER_KEY_H

#include "cli/arguments.h"
#include "proof/chain.h"

#define PLAYER_KEY_FLAG                                                                            \
	{                                                                                          \
		"key", "FILE", "your secret key (default: player.key in DIR)"                      \
	}

const char *player_key_path(const struct arguments *arguments);

/* Both log any failure. The second leaves a file that exists as it is. */
MUST_CHECK bool player_key_read(struct arena *arena, const char *path, struct signing_key *key);
MUST_CHECK bool player_key_create(struct arena *arena, const char *path);

#endif
