/* The demo player's mail client: it reads the Maildir, and replies through the inbox. */
#ifndef TURNPOST_CLI_MAILROOM_H
#define TURNPOST_CLI_MAILROOM_H

#include "web/site.h"

/* Gives the demo its functions for mail. Call it before any thread starts. */
void mailroom_open(struct demo *demo);

#endif
