#include "cli/setup/doctor_probe.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <time.h>

#include "base/address.h"
#include "mail/net/stop.h"
#include "mail/out/smtp.h"
#include "model/mail_markers.h"
#include "store/mail/mailbox.h"

#define LOOK_EVERY_SECONDS 0.5
#define HEADER_BYTES 65536

static const char *write_probe(struct arena *arena, const char *from, const struct probe *probe)
{
	time_t now = time(NULL);
	struct tm parts;
	char date[64];

	strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S +0000", gmtime_r(&now, &parts));
	return text_format(arena,
			   "From: Turnpost <%s>\r\nTo: %s\r\nSubject: Turnpost test %s\r\n"
			   "Date: %s\r\nMessage-ID: <doctor.%s@%s>\r\n"
			   "Auto-Submitted: auto-generated\r\n\r\n"
			   "\"turnpost doctor\" sent this to see that mail gets through."
			   " You can delete it.\r\n",
			   from, probe->recipient, probe->mark, date, probe->mark,
			   address_domain(from));
}

const char *probe_send(struct round_trip *trip, const struct account *smtp, enum probe_kind which)
{
	struct arena *arena = trip->arena;
	const char *address = trip->service->address;
	struct probe *probe = &trip->probes[which];
	unsigned char random[REPLY_KEY_LENGTH / 2];

	randombytes_buf(random, sizeof random);
	probe->mark = text_hex(arena, random, sizeof random);
	/* The tag is as long as a reply key, in case the server has a limit. */
	probe->recipient = which == PLAIN_PROBE ? address
						: text_format(arena, "%s+%s@%s",
							      address_local_part(arena, address),
							      probe->mark, address_domain(address));

	struct connection *connection = connection_new(smtp, -1);
	struct envelope envelope = {address, probe->recipient, write_probe(arena, address, probe)};
	struct delivery delivery = smtp_send(arena, connection, smtp, &envelope);

	connection_free(connection);
	probe->is_sent = delivery.result == DELIVERY_DONE;
	return delivery.trouble;
}

/* A probe that bounced quotes its mark too, but not among the bounce's own headers. */
static bool is_probe(struct arena *arena, const struct probe *probe, const char *message)
{
	const char *end = strstr(message, "\n\n");
	const char *subject =
		strstr(message, text_format(arena, "\nSubject: Turnpost test %s", probe->mark));

	return subject && (!end || subject < end);
}

static bool note_if_probe(struct round_trip *trip, struct arena *arena, const char *message)
{
	for (struct probe *probe = trip->probes; probe < trip->probes + PROBE_COUNT; probe++)
		if (probe->is_sent && is_probe(arena, probe, message)) {
			probe->is_back = true;
			return true;
		}
	return false;
}

static void look_in_mailbox(struct round_trip *trip, struct arena *arena)
{
	struct imap_folder folder;
	struct imap_entries entries;
	struct strings found = {0};

	if (!imap_folder_open(trip->imap, arena, trip->imap_account, &folder) ||
	    !imap_folder_list(&folder, arena, trip->last_uid, &entries))
		return;
	FOR_EACH (entry, entries) {
		const char *message;
		size_t size;

		if (!imap_folder_fetch(&folder, arena, entry->uid, HEADER_BYTES, &message, &size))
			return;
		trip->last_uid = entry->uid;
		if (message && note_if_probe(trip, arena, text_clean(arena, message, size)))
			PUSH(arena, found, text_format(arena, "%" PRId64, entry->uid));
	}
	if (found.count && !imap_folder_mark_read(&folder, arena, found))
		trip->marking_trouble = text_copy(trip->arena, imap_trouble(trip->imap));
}

static void look_in_inbox(struct round_trip *trip, struct arena *arena)
{
	struct strings messages =
		mailbox_beginnings(db_borrow(trip->service->pool, arena), trip->begun_at);

	FOR_EACH (message, messages)
		note_if_probe(trip, arena, *message);
}

static bool is_complete(const struct round_trip *trip)
{
	for (size_t i = 0; i < PROBE_COUNT; i++)
		if (trip->probes[i].is_sent && !trip->probes[i].is_back)
			return false;
	return true;
}

void probes_await(struct round_trip *trip, double seconds)
{
	double deadline = steady_seconds() + seconds;

	do {
		struct arena *arena = arena_new();

		stop_comes_within(-1, LOOK_EVERY_SECONDS);
		if (trip->imap_account)
			look_in_mailbox(trip, arena);
		else
			look_in_inbox(trip, arena);
		arena_free(arena);
	} while (!is_complete(trip) && steady_seconds() < deadline);
}
