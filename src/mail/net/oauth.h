/* OAuth bearer tokens, from a command of the operator's. */
#ifndef TURNPOST_MAIL_NET_OAUTH_H
#define TURNPOST_MAIL_NET_OAUTH_H

#include "base/text.h"

/* Runs the command in a shell. Returns NULL unless it promptly prints one word and succeeds. */
const char *token_fetch(struct arena *arena, const char *command, int stop);

#endif
