/* A mail that the service sends to itself, to see whether it comes back. */
#ifndef TURNPOST_CLI_SETUP_DOCTOR_PROBE_H
#define TURNPOST_CLI_SETUP_DOCTOR_PROBE_H

#include "mail/imap/folder.h"
#include "table/core/service.h"

struct probe {
	const char *recipient;
	const char *mark; /* in its subject, and in no other mail */
	bool is_sent, is_back;
};

enum probe_kind {
	PLAIN_PROBE,
	PLUS_PROBE,
	PROBE_COUNT
};

struct round_trip {
	struct arena *arena;
	const struct service *service;
	const struct account *imap_account; /* NULL to look in the inbox table */
	struct imap *imap;
	int64_t last_uid; /* of the mail that was there before */
	instant_t begun_at;
	const char *marking_trouble; /* why a probe could not be marked as read, or NULL */
	struct probe probes[PROBE_COUNT];
};

/* Returns NULL, or why the server did not take it. */
MUST_CHECK const char *probe_send(struct round_trip *trip, const struct account *smtp,
				  enum probe_kind which);

/* Looks for the probes that were sent, until all are back or the time is up. */
void probes_await(struct round_trip *trip, double seconds);

#endif
