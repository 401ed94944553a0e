/* Reads an HTML part as the plain text that a careful client would have sent. */
#ifndef TURNPOST_MAIL_PARSE_HTML_H
#define TURNPOST_MAIL_PARSE_HTML_H

#include "base/text.h"

/*
 * Takes valid UTF-8. Quoted lines start with "> ", bold is between stars, and a link's address
 * follows its words. Struck-out text, pictures and signatures leave the signs of reply/typed.h.
 * The source of each picture that has left one is added to `pictures`, unless that is NULL.
 */
NEVER_NULL const char *html_to_text(struct arena *arena, const char *html,
				    struct strings *pictures);

#endif
