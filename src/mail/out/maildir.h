/* Delivery to a folder, for a service with no SMTP server. */
#ifndef TURNPOST_MAIL_OUT_MAILDIR_H
#define TURNPOST_MAIL_OUT_MAILDIR_H

#include "base/text.h"
#include "mail/out/delivery.h"

/* Makes the Maildir as far as it is missing. A failure leaves its cause in errno. */
MUST_CHECK bool maildir_create(struct arena *arena, const char *folder);

/* Puts the message in new/NAME with LF line ends, and is done only once it is on the disk. */
struct delivery maildir_deliver(struct arena *arena, const char *folder, const char *name,
				const char *message);

#endif
