/* Regular expressions that ignore letter case and are compiled on first use. */
#ifndef TURNPOST_MAIL_PARSE_PATTERN_H
#define TURNPOST_MAIL_PARSE_PATTERN_H

#include <glib.h>

#include "base/text.h"

/* Declare one as static, with only its source. Texts must be valid UTF-8. */
struct pattern {
	const char *source;
	GRegex *compiled;
};

/* A NULL text matches nothing. */
bool pattern_in(struct pattern *pattern, const char *text);

/* The first group of the first match, or NULL. */
const char *pattern_group(struct arena *arena, struct pattern *pattern, const char *text);

/* The first group of every match. */
struct strings pattern_groups(struct arena *arena, struct pattern *pattern, const char *text);

#define ADDRESS_PATTERN "[\\w.+=%'-]{1,100}@[\\w-]+(?:\\.[\\w-]+)*"

#endif
