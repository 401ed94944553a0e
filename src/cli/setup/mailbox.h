/* The part of `init` that sets up an ordinary mail account. */
#ifndef TURNPOST_CLI_SETUP_MAILBOX_H
#define TURNPOST_CLI_SETUP_MAILBOX_H

#include "cli/arguments.h"
#include "daemon/service_dir.h"

/* Adds what --mailbox implies to the settings, and asks for the password. Logs any failure. */
MUST_CHECK bool mailbox_add_settings(const struct arguments *arguments, struct facts *settings);

/* Checks the mail servers' settings, and notes where a polled mailbox ends. Logs any failure. */
MUST_CHECK bool mailbox_adopt(const struct service_dir *service_dir, bool may_connect);

#endif
