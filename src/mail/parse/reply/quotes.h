/* The old messages that a reply quotes, with marks or without. */
#ifndef TURNPOST_MAIL_PARSE_REPLY_QUOTES_H
#define TURNPOST_MAIL_PARSE_REPLY_QUOTES_H

#include "mail/parse/reply/lines.h"
#include "mail/parse/reply/typed.h"

/* Drops them, and what introduces them. */
void quotes_drop(struct lines *lines, enum wrapping wrapping);

/*
 * The part of the lines that a mail client has quoted, from its introduction to the end of our
 * mail. Whatever looks like a quote outside it was typed. It shares their storage.
 */
struct lines quotes_of_client(const struct lines *lines);

#endif
