/* Gets a letter's files into its mail, or tells the reader how else to get them. */
#ifndef TURNPOST_MAIL_OUT_ENCLOSURES_H
#define TURNPOST_MAIL_OUT_ENCLOSURES_H

#include "files/attachment.h"
#include "model/letter.h"
#include "table/core/service.h"

struct enclosing {
	struct db *db;
	bool was_refused; /* the mail server would not take this mail with its files */
	bool has_files;   /* set if any was attached */
};

/* Loads the letter's texts, adds what must be said of its files, and returns those to attach. */
struct attachments enclosures_load(struct arena *arena, const struct service *service,
				   struct enclosing *enclosing, struct letter *letter);

/* "image/png" and so on, for the few kinds that a mail client may safely show. */
const char *enclosure_type(const char *name);

#endif
