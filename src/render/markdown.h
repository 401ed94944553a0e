/* Markdown as HTML. Both return a new reference to a template's value, and show HTML as text. */
#ifndef TURNPOST_RENDER_MARKDOWN_H
#define TURNPOST_RENDER_MARKDOWN_H

#include "base/json.h"

/*
 * For what users write. It loads no image, and links only to the web and to mail: any other address
 * is shown as text. The value is false if the HTML would be out of all proportion.
 */
json_t *markdown_markup(struct arena *arena, const char *markdown);

/* For our own text, whose links and images all work. */
json_t *rulebook_markup(struct arena *arena, const char *markdown);

#endif
