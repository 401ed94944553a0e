/* The mail passwords: asking for them, and keeping them out of a backup. */
#ifndef TURNPOST_CLI_SETUP_PASSWORDS_H
#define TURNPOST_CLI_SETUP_PASSWORDS_H

#include "daemon/config.h"

/* Reads a line of standard input, which a terminal does not show. */
const char *password_ask(struct arena *arena, const char *question);
/* The password as a value of the configuration, which would drop spaces and quotes at its ends. */
const char *password_spell(struct arena *arena, const char *password);

/*
 * A configuration's text with no password left in it, be it in a URL or in a comment. `sections`
 * gets "smtp" and "imap", if they had one.
 */
const char *passwords_take_out(struct arena *arena, const char *text, struct strings *sections);

/* Asks for those that the environment does not give, and adds them to `settings`. */
MUST_CHECK bool passwords_ask_again(struct arena *arena, struct strings sections,
				    struct facts *settings);

#endif
