/* Text in headers. GMime would convert it with iconv, which needs files and lacks characters. */
#ifndef TURNPOST_MAIL_PARSE_HEADER_TEXT_H
#define TURNPOST_MAIL_PARSE_HEADER_TEXT_H

#include "base/text.h"

/* Decodes the encoded words (RFC 2047) in an unfolded value. */
NEVER_NULL const char *header_text(struct arena *arena, const char *value);

/*
 * The file name in a raw Content-Disposition or Content-Type, if it is written in encoded words or
 * with a charset (RFC 2231). Otherwise NULL.
 */
const char *header_encoded_file_name(struct arena *arena, const char *value);

#endif
