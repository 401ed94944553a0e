/* The lines that a client puts before a quote: an attribution, a separator, a header block. */
#ifndef TURNPOST_MAIL_PARSE_REPLY_QUOTE_HEADER_H
#define TURNPOST_MAIL_PARSE_REPLY_QUOTE_HEADER_H

#include "mail/parse/reply/lines.h"

/* Returns the line after the introduction that starts at `first`, or `first` if none does. */
size_t quote_header_end(const struct lines *lines, size_t first);

#endif
