/* The examination that `doctor` and `init --mailbox` share. */
#ifndef TURNPOST_CLI_SETUP_DOCTOR_H
#define TURNPOST_CLI_SETUP_DOCTOR_H

#include "cli/arguments.h"
#include "daemon/service_dir.h"

#define MAILBOX_WARNING                                                                            \
	"Whoever can open this mailbox can learn every secret: each role and key that Turnpost\n"  \
	"mails. It only clears its mail out of sight, so a game master who also plays should\n"    \
	"use one that somebody else keeps."

/*
 * Tries each part of a service folder that has been read, and prints what it finds. It takes --wait
 * from the arguments. Returns the exit status.
 */
int doctor_examine(const struct arguments *arguments, struct service_dir *service_dir,
		   bool has_database);

#endif
