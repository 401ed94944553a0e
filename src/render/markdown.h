/* Rulebooks as HTML. */
#ifndef TURNPOST_RENDER_MARKDOWN_H
#define TURNPOST_RENDER_MARKDOWN_H

#include "base/json.h"

/* A new reference to a template's value. HTML in the Markdown is shown as text. */
json_t *markdown_markup(struct arena *arena, const char *markdown);

#endif
