/* A signature that has no delimiter, and is known by its phone number or addresses. */
#ifndef TURNPOST_MAIL_PARSE_REPLY_SIGN_OFF_H
#define TURNPOST_MAIL_PARSE_REPLY_SIGN_OFF_H

#include "mail/parse/reply/lines.h"

/* Drops one that ends just before the line `end`. It starts no earlier than `first`. */
void sign_off_drop(struct lines *lines, size_t first, size_t end);

bool starts_postscript(const char *line);

#endif
