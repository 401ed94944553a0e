/* Reads an HTML part as the plain text that a careful client would have sent. */
#ifndef TURNPOST_MAIL_IN_PARSE_HTML_H
#define TURNPOST_MAIL_IN_PARSE_HTML_H

#include "base/text.h"

/* Takes valid UTF-8. Quoted lines start with "> ". */
NEVER_NULL const char *html_to_text(struct arena *arena, const char *html);

#endif
