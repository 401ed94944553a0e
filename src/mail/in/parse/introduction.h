/* The lines that a client puts before a quote: an attribution, a separator, a header block. */
#ifndef TURNPOST_MAIL_IN_PARSE_INTRODUCTION_H
#define TURNPOST_MAIL_IN_PARSE_INTRODUCTION_H

#include "mail/in/parse/lines.h"

/* Returns the line after the introduction that starts at `first`, or `first` if none does. */
size_t introduction_end(const struct lines *lines, size_t first);

#endif
