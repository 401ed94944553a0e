#include "mail/imap/sent.h"

#include <inttypes.h>
#include <string.h>

#include "base/address.h"
#include "mail/imap/cursor.h"
#include "mail/net/stop.h"
#include "model/mail_markers.h"
#include "store/mail/outbox.h"
#include "table/core/transaction.h"

#define HEADERS_WANTED "FROM TO CC MESSAGE-ID LIST-ID AUTO-SUBMITTED RESENT-FROM RESENT-TO"

/* One pass over one folder. */
struct sweep {
	struct transaction *transaction;
	const struct account *account;
	bool is_gmail;
	const char *move_to; /* NULL to delete */
	int stop;
	struct imap_folder folder;
	struct mailbox_cursor cursor;
	bool missed_one; /* the cursor then stays, so that the next pass comes back to it */
};

/* Its value in lower case, with any further lines, or "". No MIME parser may run in the daemon. */
static const char *header(struct arena *arena, const char *headers, const char *name)
{
	const char *label = text_format(arena, "\n%s:", name);
	const char *start = strstr(text_format(arena, "\n%s", text_lower(arena, headers)), label);

	if (!start)
		return "";
	start += strlen(label);

	const char *end = strchrnul(start, '\n');

	while (*end && (end[1] == ' ' || end[1] == '\t'))
		end = strchrnul(end + 1, '\n');
	return text_trim(arena, text_slice(arena, start, end - start));
}

/* What stands in the last angle brackets, or all of it. */
static const char *bracketed(struct arena *arena, const char *value)
{
	const char *open = strrchr(value, '<');

	return open ? text_slice(arena, open + 1, strcspn(open + 1, ">")) : value;
}

/* The same for all the spellings that reach one mailbox. NULL for what is not one address. */
static const char *mailbox_of(struct arena *arena, const char *written)
{
	const char *address = address_read(arena, bracketed(arena, written));

	if (!address)
		return NULL;

	const char *local = address_local_part(arena, address), *domain = address_domain(address);

	local = text_slice(arena, local, strcspn(local, "+"));
	if (!text_equal(domain, "gmail.com") && !text_equal(domain, "googlemail.com"))
		return text_format(arena, "%s@%s", local, domain);
	return text_format(arena, "%s@gmail.com",
			   strings_join(arena, text_split(arena, local, '.'), ""));
}

static bool is_owners(const struct sweep *sweep, struct arena *arena, const char *mailbox)
{
	return mailbox &&
	       (text_equal(mailbox, mailbox_of(arena, sweep->transaction->service->address)) ||
		text_equal(mailbox, mailbox_of(arena, sweep->account->user)));
}

/* A provider may rewrite the Message-ID or the From, and the outbox forgets old letters. */
static bool is_our_letter(const struct sweep *sweep, struct arena *arena, const char *headers)
{
	const char *list = text_format(arena, "turnpost.%s",
				       address_domain(sweep->transaction->service->address));
	const char *token =
		message_id_token(arena, bracketed(arena, header(arena, headers, "message-id")));

	if (*header(arena, headers, "resent-from") || *header(arena, headers, "resent-to"))
		return false;
	if (text_starts(header(arena, headers, "auto-submitted"), "auto-") &&
	    text_ends(bracketed(arena, header(arena, headers, "list-id")), list) &&
	    is_owners(sweep, arena, mailbox_of(arena, header(arena, headers, "from"))))
		return true;
	return token && outbox_knows(sweep->transaction->db, token, NULL);
}

/* In Gmail, a letter that reached the owner by any address is one message with its sent copy. */
static bool must_go(const struct sweep *sweep, struct arena *arena,
		    const struct imap_headers *message)
{
	const char *reader = mailbox_of(arena, header(arena, message->text, "to"));

	return reader && !is_owners(sweep, arena, reader) && !message->is_in_gmail_inbox &&
	       !*header(arena, message->text, "cc") && is_our_letter(sweep, arena, message->text);
}

static bool sweep_batch(struct sweep *sweep, struct arena *arena, struct imap_entries entries)
{
	struct strings recent = {0}, ours = {0};
	struct imap_headers_list messages = {0};

	FOR_EACH (entry, entries)
		if (!imap_cursor_skips(&sweep->cursor, entry) && entry->size != 0)
			PUSH(arena, recent, text_format(arena, "%" PRId64, entry->uid));
	if (recent.count && !imap_folder_fetch_headers(&sweep->folder, arena, recent,
						       HEADERS_WANTED, sweep->is_gmail, &messages))
		return false;
	sweep->missed_one |= messages.count < recent.count;
	FOR_EACH (message, messages)
		if (must_go(sweep, arena, message))
			PUSH(arena, ours, text_format(arena, "%" PRId64, message->uid));
	if (!ours.count)
		return true;
	return sweep->move_to ? imap_folder_move(&sweep->folder, arena, ours, sweep->move_to)
			      : imap_folder_delete(&sweep->folder, arena, ours);
}

static bool sweep_folder(struct sweep sweep, struct imap *imap, const char *name,
			 enum folder_purpose purpose)
{
	struct transaction *transaction = sweep.transaction;
	struct mailbox mailbox = mailbox_load(transaction->db, transaction->service->address);
	bool went_well = imap_folder_open_named(imap, transaction->arena, name, &sweep.folder);

	if (went_well)
		sweep.cursor = imap_cursor_for(transaction, sweep.account, &mailbox, purpose,
					       &sweep.folder);
	for (bool has_more = true; went_well && has_more && !db_failed(transaction->db);) {
		struct arena *arena = arena_new();
		struct imap_entries entries;

		went_well =
			imap_folder_list(&sweep.folder, arena, sweep.cursor.last_uid, &entries) &&
			sweep_batch(&sweep, arena, entries);
		has_more = entries.count && !stop_comes_within(sweep.stop, 0);
		if (went_well && entries.count) {
			sweep.cursor.last_uid = entries.items[entries.count - 1].uid;
			if (!sweep.missed_one)
				mailbox_cursor_save(transaction->db, &sweep.cursor);
		}
		arena_free(arena);
	}
	return went_well;
}

bool imap_sent_clear(struct transaction *transaction, struct imap *imap,
		     const struct account *account, const struct imap_directory *directory,
		     int stop)
{
	struct imap_abilities abilities;

	if (!directory->sent)
		return true;
	if (!imap_abilities(imap, transaction->arena, &abilities))
		return false;

	struct sweep deleting = {transaction, account, abilities.is_gmail, .stop = stop};
	struct sweep trashing = deleting;

	if (!abilities.is_gmail)
		return sweep_folder(deleting, imap, directory->sent, FOLDER_SENT);

	/* Gmail's folders are labels: a message leaves All Mail only by way of the trash. */
	if (!directory->trash)
		return imap_fail(imap,
				 "Gmail hides its trash; tick \"Show in IMAP\" for that label");
	trashing.move_to = directory->trash;
	return sweep_folder(trashing, imap, directory->sent, FOLDER_SENT) &&
	       sweep_folder(deleting, imap, directory->trash, FOLDER_TRASH);
}
