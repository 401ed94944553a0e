/* Which folder of a mailbox is which. Names are as the server spells them, and NULL if unknown. */
#ifndef TURNPOST_MAIL_IMAP_DIRECTORY_H
#define TURNPOST_MAIL_IMAP_DIRECTORY_H

#include "mail/imap/wire.h"

#define REPLIES_FOLDER "Turnpost replies"

struct imap_directory {
	const char *typed; /* the name that the account's URL gives, in UTF-8 */
	const char *inbox; /* that folder, whether it exists or not */
	const char *junk;  /* NULL too if it is that folder */
	const char *sent, *trash, *replies;
};

/* It connects anew if a connection that was kept turns out to be dead. */
MUST_CHECK bool imap_directory_read(struct imap *imap, struct arena *arena,
				    const struct account *account,
				    struct imap_directory *directory);

/* Creates the folder for replies, if there is none. */
MUST_CHECK bool imap_directory_add_replies(struct imap *imap, struct arena *arena,
					   struct imap_directory *directory);

#endif
