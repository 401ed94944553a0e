/* The words of a mail: its subject, and the same content as plain text and as HTML. */
#ifndef TURNPOST_MAIL_OUT_BODY_H
#define TURNPOST_MAIL_OUT_BODY_H

#include "model/letter.h"
#include "render/picture/png.h"

/* How the reader gets back to us. All but reply_to may be NULL. */
struct way_back {
	const char *reply_to;
	const char *key;
	const char *game_link, *rulebook_link, *sign_in_link;
	const char *mail_id; /* "TOKEN@DOMAIN", by which its pictures differ from other mails' */
	struct strings thread_addresses; /* for each of the letter's, or none where +tags fail */
};

struct inline_image {
	const char *content_id;
	struct png png;
};

struct body {
	const char *subject, *text, *html;
	const char *proofs; /* whole and signed, for a header; the text has them in brief */
	const char *sender; /* the name to show, or NULL for the service's */
	LIST_OF(struct inline_image) images; /* those that the HTML shows */
};

/* Fails for a letter or a template that cannot be read. */
MUST_CHECK bool body_write(struct arena *arena, const struct letter *letter,
			   const struct way_back *way_back, struct body *body);

/* A mailto: link whose message holds the orders and, for where plus addresses fail, the key. */
const char *mailto_link(struct arena *arena, const struct way_back *way_back, const char *subject,
			const char *orders);

#endif
