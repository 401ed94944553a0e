/* The folder that an account's URL names. After a failure, imap_trouble says why. */
#ifndef TURNPOST_MAIL_IN_IMAP_FOLDER_H
#define TURNPOST_MAIL_IN_IMAP_FOLDER_H

#include "base/clock.h"
#include "mail/in/imap_wire.h"

struct imap_folder {
	struct imap *imap;
	const char *name; /* as a command quotes it */
	int64_t uid_validity;
	int64_t last_uid; /* as it was when opened; 0 if it was empty */
};

/* Opens it for reading only, so that nothing in it changes. */
MUST_CHECK bool imap_folder_open(struct imap *imap, struct arena *arena,
				 const struct account *account, struct imap_folder *folder);

struct imap_entry {
	int64_t uid, size;
	instant_t arrived_at; /* 0 if the server's date cannot be read */
};

struct imap_entries {
	struct imap_entry *items;
	size_t count;
};

/* Lists some of the next messages after this UID, in order. With none, last_uid is reached. */
MUST_CHECK bool imap_folder_list(const struct imap_folder *folder, struct arena *arena,
				 int64_t after, struct imap_entries *entries);

/* Gets up to `limit` bytes of a message. Sets `bytes` to NULL if it is no longer there. */
MUST_CHECK bool imap_folder_fetch(const struct imap_folder *folder, struct arena *arena,
				  int64_t uid, size_t limit, const char **bytes, size_t *size);

/* The UIDs are in decimal. */
MUST_CHECK bool imap_folder_mark_read(const struct imap_folder *folder, struct arena *arena,
				      struct strings uids);

#endif
