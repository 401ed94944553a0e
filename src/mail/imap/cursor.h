/* Where the reading of a folder goes on from. */
#ifndef TURNPOST_MAIL_IMAP_CURSOR_H
#define TURNPOST_MAIL_IMAP_CURSOR_H

#include "mail/imap/folder.h"
#include "store/mail/mailbox.h"
#include "table/core/transaction.h"

/* The stored cursor if it still fits the folder, or else one that goes by dates. */
struct mailbox_cursor imap_cursor_for(struct transaction *transaction,
				      const struct account *account, const struct mailbox *mailbox,
				      enum folder_purpose purpose,
				      const struct imap_folder *folder);

/* Whether the cursor's UIDs are those of this folder. */
bool imap_cursor_fits(struct arena *arena, const struct mailbox_cursor *cursor,
		      const struct account *account, const struct imap_folder *folder);

/* Whether a message beyond the cursor is nevertheless from before the time that it covers. */
bool imap_cursor_skips(const struct mailbox_cursor *cursor, const struct imap_entry *entry);

#endif
