/* Turns the bytes of a mail or a file into UTF-8, as their label says. */
#ifndef TURNPOST_FILES_CHARSET_H
#define TURNPOST_FILES_CHARSET_H

#include "base/text.h"

/* U+FFFD, which stands for bytes that the charset has no character for. */
#define UNDECODED "\ufffd"

/*
 * Without a label that ICU knows, the bytes are UTF-8. A byte-order mark overrules the label.
 * The result is as text_clean leaves it.
 */
NEVER_NULL const char *charset_decode(struct arena *arena, const char *bytes, size_t size,
				      const char *label);

/* The label if it is fit for a header, and otherwise "utf-8". It may be NULL. */
NEVER_NULL const char *charset_label(const char *label);

#endif
