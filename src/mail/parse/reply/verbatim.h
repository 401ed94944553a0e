/*
 * Finds a reply's text for a game that takes it as it stands. Where typed.h drops whatever looks
 * like a quote or a signature, this drops only what the mail client has added.
 */
#ifndef TURNPOST_MAIL_PARSE_REPLY_VERBATIM_H
#define TURNPOST_MAIL_PARSE_REPLY_VERBATIM_H

#include "mail/parse/reply/typed.h"

struct verbatim_text {
	const char *text; /* with no blank line at either end */
	/* These are left out, and their writer should be told. Each is the start of it, or NULL. */
	const char *signature;
	const char *quote; /* unless it is plainly our whole mail, with nothing typed inside */
	bool had_struck_text;
};

/* Takes text as text_clean leaves it. */
struct verbatim_text verbatim_text(struct arena *arena, const char *text, enum wrapping wrapping);

#endif
