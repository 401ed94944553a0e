/* The examination that `doctor` and `init --mailbox` share. */
#ifndef TURNPOST_CLI_DOCTOR_H
#define TURNPOST_CLI_DOCTOR_H

#include "cli/home.h"

#define SENT_FOLDER_WARNING                                                                        \
	"A provider's Sent folder holds every secret: each role and key that Turnpost mails.\n"    \
	"Whoever can open this mailbox can read them, so a game master who also plays should\n"    \
	"use one that somebody else keeps."

/*
 * Tries each part of a home that has been read, and prints what it finds. It takes --wait from the
 * arguments. Returns the exit status.
 */
int doctor_examine(const struct arguments *arguments, struct home *home, bool has_database);

#endif
