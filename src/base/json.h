/* jansson values that an arena owns. */
#ifndef TURNPOST_BASE_JSON_H
#define TURNPOST_BASE_JSON_H

#include <jansson.h>

#include "base/text.h"

/* Hands the caller's reference to the arena. */
json_t *json_in(struct arena *arena, json_t *value);

/* Returns NULL unless the text is one JSON value. */
json_t *json_read(struct arena *arena, const char *text);

/* Compact, with keys sorted, so that equal values give equal bytes. */
const char *json_write(struct arena *arena, const json_t *value);
/* Compact, with keys in the order in which they were set. Takes the reference over. */
const char *json_write_new(struct arena *arena, json_t *value);

/* A new reference to a string, with invalid UTF-8 repaired; JSON null for NULL. */
json_t *json_text(const char *text);
json_t *json_of_strings(struct strings strings);

/* Members of an object: NULL, 0, false or empty when absent or of another type. */
const char *json_text_at(const json_t *object, const char *key);
int64_t json_number_at(const json_t *object, const char *key);
bool json_flag_at(const json_t *object, const char *key);
struct strings json_strings_at(struct arena *arena, const json_t *object, const char *key);

#endif
