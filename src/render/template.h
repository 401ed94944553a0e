/*
 * A small subset of Mustache, filled from JSON.
 *
 *     {{name}} {{a.b}} {{.}}   a value, escaped unless the template's name ends in .txt
 *     {{#name}}...{{/name}}    once for a value that is there, or once for each item of a list
 *     {{^name}}...{{/name}}    once for one that is absent, false or empty
 *     {{>mail/parts.html}}     another template
 *     {{%mail.news}}           a message from the catalogue, escaped like a value
 *     {{! comment }}
 *
 * A template cannot turn escaping off. A line that holds only a section tag, a partial or a
 * comment leaves no line behind.
 */
#ifndef TURNPOST_RENDER_TEMPLATE_H
#define TURNPOST_RENDER_TEMPLATE_H

#include "base/json.h"

/* A file in this folder then replaces the template of the same name. Call it before any thread. */
void templates_override_from(const char *folder);

/* The text of a file of templates/, by its name there; NULL if there is none. */
const char *template_source(struct arena *arena, const char *name);

/* A new reference to a value that goes in unescaped. It is for markup that render/ has made. */
json_t *template_markup(const char *markup);

/* Returns NULL after logging what is wrong with the template. */
const char *template_fill(struct arena *arena, const char *name, json_t *values);

#endif
