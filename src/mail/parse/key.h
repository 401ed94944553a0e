/* Finds the reply key. Each function returns it in lower case, or NULL. */
#ifndef TURNPOST_MAIL_PARSE_KEY_H
#define TURNPOST_MAIL_PARSE_KEY_H

#include "mail/parse/mime.h"

/* In LOCAL+KEY@DOMAIN. The address may be NULL. It needs no parser, so any process may call it. */
const char *key_of_recipient(struct arena *arena, const char *recipient);

/* In the topmost footer mark. */
const char *key_of_footer(struct arena *arena, const char *text);

/* In the first place that has one. With no recipient, the headers are searched for `service`. */
const char *key_of_letter(struct arena *arena, const struct mime *mime, const char *recipient,
			  const char *service);

/*
 * Whether the message may be no reply to the mail that had this key. An address book remembers
 * Reply-To addresses, and offers them for new mail.
 */
bool key_is_in_doubt(struct arena *arena, const struct mime *mime, const char *key);

/* The address is the service's, with or without a plus tag. Both are in lower case. */
bool is_service_address(const char *address, const char *service);

/* The first that shows in a message that has not been parsed. Nothing is decoded. */
const char *key_in_plain_sight(struct arena *arena, const char *recipient, const char *raw);

#endif
