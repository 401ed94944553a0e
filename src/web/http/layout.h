/* What every page has around it, and helpers for the values that fill a template. All are pure. */
#ifndef TURNPOST_WEB_HTTP_LAYOUT_H
#define TURNPOST_WEB_HTTP_LAYOUT_H

#include "i18n/message.h"

struct frame {
	const char *root;       /* the path that all links start with; mostly "" */
	const char *address;    /* of the person signed in, or NULL */
	const char *csrf;       /* each form returns it, to show that it came from our page */
	const char *request_id; /* new with each page, so that a form sent twice is known */
	int64_t file_bytes, upload_bytes; /* the limits */
	bool is_demo;
};

/* A page's values, so far only its title. The arena owns them. */
json_t *page_values(struct arena *arena, const struct message *title);

/* Adds the frame to the values as `site`, and fills the template. NULL means a broken one. */
const char *layout_fill(struct arena *arena, const struct frame *frame, const char *template,
			json_t *values);

void put_text(json_t *object, const char *name, const char *text);
void put_flag(json_t *object, const char *name, bool flag);
/* A template takes 0 for absent. */
void put_count(json_t *object, const char *name, int64_t count);
void put_words(struct arena *arena, json_t *object, const char *name,
	       const struct message *message);
/* Appends an object to the list of that name, which it makes if need be, and returns the object. */
json_t *put_item(json_t *object, const char *list);
/* Appends to the `options` of a drop-down list. `picked` is the value to select, or NULL. */
void put_option(json_t *field, const char *value, const char *label, const char *picked);
#define NOTHING_PICKED "…"

/* A short hash. A page fetches itself anew when the stamp of what it shows has changed. */
const char *stamp_of(struct arena *arena, const char *text);

/* Sets `file_input`, the section for web/file_input.html. Its field is named "files". */
void put_file_input(json_t *form, const char *id);

#endif
