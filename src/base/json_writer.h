/*
 * Writes JSON straight into a buffer. Letters and events are written by the thousand, and building
 * jansson's tree for each would be a quarter of that work.
 */
#ifndef TURNPOST_BASE_JSON_WRITER_H
#define TURNPOST_BASE_JSON_WRITER_H

#include "base/text.h"

/*
 * Each of these adds a member of the open object, whose key must need no escapes. With a NULL key
 * it adds an element of the open array, or the whole value.
 */
void json_put_text(struct buffer *out, const char *key, const char *text);
void json_put_number(struct buffer *out, const char *key, int64_t number);
/* For a value that is JSON already, or the bracket that opens one. The caller closes that. */
void json_put_raw(struct buffer *out, const char *key, const char *json);

#endif
