#include "mail/in/imap.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

#include "base/log.h"
#include "mail/in/imap_folder.h"
#include "mail/in/imap_sift.h"
#include "mail/in/inbox.h"
#include "mail/stop.h"
#include "store/agenda.h"
#include "store/mailbox.h"
#include "table/scheduler.h"

/* Games that fall due one after another must not hammer the server. */
#define SHORTEST_GAP_SECONDS 0.25
#define LONGEST_PAUSE_SECONDS 60
/* How far the server's clock may lag ours, when dates must stand in for UIDs. */
#define CLOCK_MARGIN DAY
/* How long one message that the server cannot hand over may hold up every game. */
#define STUCK_SECONDS (15 * MINUTE)
/* The time may have passed in an outage, so the fetch must also fail again after it. */
#define LATE_FAILURES 2

struct poller {
	const struct imap_polling *polling;
	struct imap *imap;
	int stop;
	double polled_at; /* by steady_seconds */
	double pause;     /* 0 unless the last poll failed */
	bool could_not_mark;
	int64_t stuck_uid;
	instant_t stuck_since;
	int late_failures; /* of fetches of it, once its time was up */
};

/* One pass over the mailbox. */
struct pass {
	struct poller *poller;
	const struct service *service;
	struct db *db;
	instant_t begun_at;
	struct imap_folder folder;
	struct mailbox_cursor cursor;
};

static void aim_cursor(struct arena *arena, const struct account *account,
		       const struct imap_folder *folder, bool is_new, struct mailbox_cursor *cursor)
{
	const char *place =
		text_format(arena, "%s %s %s", account->server, account->user, folder->name);

	if (text_equal(cursor->place, place) && cursor->uid_validity == folder->uid_validity)
		return;
	if (cursor->place)
		log_info(
			"the mailbox has been moved or renumbered, so its recent mail is read again");
	cursor->place = place;
	cursor->uid_validity = folder->uid_validity;
	cursor->last_uid = is_new ? folder->last_uid : 0;
	cursor->renumbered_through = is_new ? 0 : folder->last_uid;
}

/* A server dates a message in whole seconds, so one from the second we began in counts as new. */
static bool is_old(const struct mailbox_cursor *cursor, const struct imap_entry *entry)
{
	return entry->uid <= cursor->renumbered_through &&
	       entry->arrived_at < MAX(floor(cursor->noted_at), cursor->read_until - CLOCK_MARGIN);
}

static bool is_stuck(const struct pass *pass, int64_t uid)
{
	if (pass->poller->stuck_uid != uid || pass->poller->late_failures < LATE_FAILURES)
		return false;
	log_error("the server cannot hand over the message with UID %" PRId64
		  ", which is left unread in the mailbox",
		  uid);
	return true;
}

/* Commits the message if it is ours. */
static enum sifting take(struct pass *pass, struct arena *arena, const struct imap_entry *entry)
{
	struct poller *poller = pass->poller;
	size_t limit = (size_t)pass->service->limits.message_bytes;
	struct arrival arrival = {.arrived_at = entry->arrived_at};
	struct raw_mail *mail = &arrival.mail;

	if (is_old(&pass->cursor, entry) || is_stuck(pass, entry->uid))
		return SIFTED_THEIRS;
	/* One byte more shows that it is over the limit. Servers only estimate the size. */
	if (!imap_folder_fetch(&pass->folder, arena, entry->uid, limit + 1, &mail->bytes,
			       &mail->size)) {
		if (poller->stuck_uid != entry->uid) {
			poller->stuck_since = pass->begun_at;
			poller->late_failures = 0;
		}
		poller->late_failures += pass->begun_at >= poller->stuck_since + STUCK_SECONDS;
		poller->stuck_uid = entry->uid;
		return SIFTED_NOT_YET;
	}
	poller->stuck_uid = 0;
	if (!mail->bytes)
		return SIFTED_THEIRS;

	enum sifting sifting = imap_sift(arena, pass->service, pass->db, mail);

	if (sifting == SIFTED_OURS && !inbox_receive(pass->service, &arrival))
		sifting = SIFTED_NOT_YET;
	if (sifting == SIFTED_NOT_YET)
		imap_fail(poller->imap, "a message could not be stored");
	return sifting;
}

/*
 * The cursor moves last, so that after a crash the batch is read again and marked. But a folder
 * that cannot be marked twice running must not stop the games.
 */
static bool finish_batch(struct pass *pass, struct arena *arena, struct strings taken)
{
	bool marked = !taken.count || imap_folder_mark_read(&pass->folder, arena, taken);

	if (marked || pass->poller->could_not_mark)
		mailbox_save(pass->db, &pass->cursor);
	if (taken.count)
		pass->poller->could_not_mark = !marked;
	return marked;
}

static bool take_batch(struct pass *pass, struct arena *arena, struct imap_entries entries)
{
	struct strings taken = {0};
	enum sifting sifting = SIFTED_THEIRS;

	FOR_EACH (entry, entries) {
		struct arena *own = arena_new();

		sifting = stop_comes_within(pass->poller->stop, 0) ? SIFTED_NOT_YET
								   : take(pass, own, entry);
		arena_free(own);
		if (sifting == SIFTED_NOT_YET)
			break;
		pass->cursor.last_uid = entry->uid;
		if (sifting == SIFTED_OURS)
			PUSH(arena, taken, text_format(arena, "%" PRId64, entry->uid));
	}
	return finish_batch(pass, arena, taken) && sifting != SIFTED_NOT_YET;
}

static bool take_all(struct pass *pass)
{
	for (bool has_more = true; has_more && !db_failed(pass->db);) {
		struct arena *arena = arena_new();
		struct imap_entries entries;
		bool went_well =
			imap_folder_list(&pass->folder, arena, pass->cursor.last_uid, &entries) &&
			take_batch(pass, arena, entries);

		has_more = entries.count > 0;
		arena_free(arena);
		if (!went_well)
			return false;
	}
	return true;
}

static bool poll_mailbox(struct poller *poller, struct visit *visit)
{
	const struct account *account = poller->polling->account;
	struct pass pass = {poller, visit->service, visit->db, db_now(visit->db)};
	bool is_new = mailbox_load(pass.db, pass.service->address, &pass.cursor);

	if (!imap_folder_open(poller->imap, visit->arena, account, &pass.folder))
		return false;
	aim_cursor(visit->arena, account, &pass.folder, is_new, &pass.cursor);
	if (!take_all(&pass))
		return false;
	pass.cursor.read_until = pass.begun_at;
	db_begin(pass.db);
	mailbox_save(pass.db, &pass.cursor);
	agenda_poll_finished(pass.db, pass.begun_at);
	return db_commit(pass.db) || imap_fail(poller->imap, "the database failed");
}

static void note_outcome(struct poller *poller, bool went_well)
{
	poller->polled_at = steady_seconds();
	if (went_well && poller->pause)
		log_info("the mailbox can be read again");
	if (!went_well && !poller->pause && !stop_comes_within(poller->stop, 0))
		log_error("the mailbox cannot be read, and deadlines will wait: %s",
			  imap_trouble(poller->imap));
	poller->pause = went_well ? 0 : CLAMP(poller->pause * 2, 1, LONGEST_PAUSE_SECONDS);
}

static double seconds_to_poll(const struct poller *poller, struct db *db)
{
	double elapsed = steady_seconds() - poller->polled_at;

	if (!poller->polled_at)
		return 0;
	if (poller->pause)
		return poller->pause - elapsed;

	double seconds = mailbox_seconds_to_need(db, poller->polling->interval - elapsed);

	return MAX(seconds, SHORTEST_GAP_SECONDS - elapsed);
}

/*
 * A step, as in table/scheduler.h. It keeps a connection for the lock while inbox_receive borrows
 * another. That cannot drain the pool, since no other thread of a process does the same.
 */
static double step(struct poller *poller)
{
	struct visit *visit = visit_prepare(poller->polling->service);
	double seconds = seconds_to_poll(poller, visit->db);

	if (seconds <= 0 && mailbox_try_lock(visit->db)) {
		note_outcome(poller, poll_mailbox(poller, visit));
		mailbox_unlock(visit->db);
	} else if (seconds <= 0) {
		seconds = RETRY_SECONDS;
	}
	visit_end(visit);
	return MIN(seconds, IDLE_SECONDS);
}

void imap_run(void *context, int stop)
{
	const struct imap_polling *polling = context;
	struct poller poller = {polling, imap_new(polling->account, stop), stop};
	struct listener *listener = listener_new(polling->service->pool, CHANNEL_CLOCK);

	while (!stop_comes_within(stop, 0)) {
		double seconds = step(&poller);

		if (seconds > 0)
			listener_wait(listener, seconds, stop);
	}
	listener_free(listener);
	imap_free(poller.imap);
}

bool imap_note_end(const struct service *service, const struct account *account, bool may_ask)
{
	struct visit *visit = visit_begin(service);
	struct imap *imap = imap_new(account, -1);
	struct mailbox_cursor cursor;
	struct imap_folder folder;

	if (mailbox_load(visit->db, service->address, &cursor) && may_ask) {
		if (imap_folder_open(imap, visit->arena, account, &folder)) {
			aim_cursor(visit->arena, account, &folder, true, &cursor);
			mailbox_save(visit->db, &cursor);
		} else {
			log_info("the mailbox cannot be read yet: %s", imap_trouble(imap));
		}
	}
	imap_free(imap);

	bool noted = visit_commit(visit);

	visit_end(visit);
	return noted;
}
