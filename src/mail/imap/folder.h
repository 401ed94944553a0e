/*
 * One folder of a mailbox. Several may be open on one connection. UIDs in strings are in decimal.
 * After a failure, imap_trouble says why.
 */
#ifndef TURNPOST_MAIL_IMAP_FOLDER_H
#define TURNPOST_MAIL_IMAP_FOLDER_H

#include "i18n/time_text.h"
#include "mail/imap/wire.h"

struct imap_folder {
	struct imap *imap;
	const char *name;      /* in quotes, to be shown */
	const char *wire_name; /* as a command quotes it */
	int64_t uid_validity;
	int64_t last_uid; /* as it was when opened; 0 if it was empty */
};

/* Opens the folder that the account's URL names, for reading only, so that nothing in it changes.
 */
MUST_CHECK bool imap_folder_open(struct imap *imap, struct arena *arena,
				 const struct account *account, struct imap_folder *folder);

/* The same for a name from directory.h. */
MUST_CHECK bool imap_folder_open_named(struct imap *imap, struct arena *arena, const char *name,
				       struct imap_folder *folder);

struct imap_entry {
	int64_t uid;
	int64_t size;         /* -1 if the server does not say */
	instant_t arrived_at; /* 0 if the server's date cannot be read */
};

struct imap_entries {
	struct imap_entry *items;
	size_t count;
};

/* Lists some of the next messages after this UID, in order. With none, last_uid is reached. */
MUST_CHECK bool imap_folder_list(const struct imap_folder *folder, struct arena *arena,
				 int64_t after, struct imap_entries *entries);

MUST_CHECK bool imap_folder_list_range(const struct imap_folder *folder, struct arena *arena,
				       int64_t first, int64_t last, struct imap_entries *entries);

/* Gets up to `limit` bytes of a message. Sets `bytes` to NULL if the server gives none. */
MUST_CHECK bool imap_folder_fetch(const struct imap_folder *folder, struct arena *arena,
				  int64_t uid, size_t limit, const char **bytes, size_t *size);

struct imap_headers {
	int64_t uid;
	const char *text;
	bool is_in_gmail_inbox;
};

struct imap_headers_list {
	struct imap_headers *items;
	size_t count;
};

/* `names` has spaces between. A message for which the server gives nothing is left out. */
MUST_CHECK bool imap_folder_fetch_headers(const struct imap_folder *folder, struct arena *arena,
					  struct strings uids, const char *names, bool is_gmail,
					  struct imap_headers_list *list);

MUST_CHECK bool imap_folder_mark_read(const struct imap_folder *folder, struct arena *arena,
				      struct strings uids);

/*
 * A server without UIDPLUS can only purge all that is marked as deleted, the owner's mail too. So
 * there these two leave the messages marked, for the owner's client to purge.
 */
MUST_CHECK bool imap_folder_delete(const struct imap_folder *folder, struct arena *arena,
				   struct strings uids);
MUST_CHECK bool imap_folder_move(const struct imap_folder *folder, struct arena *arena,
				 struct strings uids, const char *destination);

#endif
