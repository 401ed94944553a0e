/* The part of `init` that sets up an ordinary mail account. */
#ifndef TURNPOST_CLI_MAILBOX_H
#define TURNPOST_CLI_MAILBOX_H

#include "cli/home.h"

/* Adds what --mailbox implies to the settings, and asks for the password. Logs any failure. */
MUST_CHECK bool mailbox_add_settings(const struct arguments *arguments, struct facts *settings);

/* Checks the mail servers' settings, and notes where a polled mailbox ends. Logs any failure. */
MUST_CHECK bool mailbox_adopt(const struct home *home, bool may_connect);

#endif
