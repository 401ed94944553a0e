#include "mail/imap/cursor.h"

#include <math.h>

#include "base/log.h"
#include "table/core/transaction.h"

/* How far the server's clock may lag ours, when dates must stand in for UIDs. */
#define CLOCK_MARGIN DAY

static const char *place_of(struct arena *arena, const struct account *account,
			    const struct imap_folder *folder)
{
	return text_format(arena, "%s %s %s", account->server, account->user, folder->wire_name);
}

bool imap_cursor_fits(struct arena *arena, const struct mailbox_cursor *cursor,
		      const struct account *account, const struct imap_folder *folder)
{
	return text_equal(cursor->place, place_of(arena, account, folder)) &&
	       cursor->uid_validity == folder->uid_validity;
}

static instant_t unread_since(struct db *db, const struct mailbox *mailbox,
			      const struct mailbox_cursor *stored)
{
	instant_t since = mailbox->read_until - CLOCK_MARGIN;

	if (stored->purpose == FOLDER_SENT || stored->purpose == FOLDER_TRASH)
		return mailbox->noted_at - CLOCK_MARGIN;
	/* A spam folder that was never read may hold orders that can still count. */
	if (stored->purpose == FOLDER_JUNK && !stored->place)
		since = mailbox_oldest_open_phase(db, since);
	/* A server dates mail in whole seconds, so that from the second we began in counts as new.
	 */
	return fmax(floor(mailbox->noted_at), since);
}

struct mailbox_cursor imap_cursor_for(struct transaction *transaction,
				      const struct account *account, const struct mailbox *mailbox,
				      enum folder_purpose purpose, const struct imap_folder *folder)
{
	struct mailbox_cursor stored =
		mailbox_cursor_load(transaction->db, mailbox->address, purpose);

	if (imap_cursor_fits(transaction->arena, &stored, account, folder))
		return stored;
	if (stored.place) {
		log_info("a folder has been moved or renumbered, so its recent mail is read again");
		mailbox_forget_folder(transaction->db, &stored);
	}

	struct mailbox_cursor cursor = {
		.address = mailbox->address,
		.purpose = purpose,
		.place = place_of(transaction->arena, account, folder),
		.uid_validity = folder->uid_validity,
		.last_uid = mailbox->is_new ? folder->last_uid : 0,
		.renumbered_through = mailbox->is_new ? 0 : folder->last_uid,
		.since = unread_since(transaction->db, mailbox, &stored),
	};

	mailbox_cursor_save(transaction->db, &cursor);
	return cursor;
}

bool imap_cursor_skips(const struct mailbox_cursor *cursor, const struct imap_entry *entry)
{
	return entry->uid <= cursor->renumbered_through && entry->arrived_at < cursor->since;
}
