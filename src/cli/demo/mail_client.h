/* The demo player's mail client: it reads the Maildir, and replies through the inbox. */
#ifndef TURNPOST_CLI_DEMO_MAIL_CLIENT_H
#define TURNPOST_CLI_DEMO_MAIL_CLIENT_H

#include "web/http/site.h"

/* Gives the demo its functions for mail. Call it before any thread starts. */
void mail_client_open(struct demo *demo);

#endif
