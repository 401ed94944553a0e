#include "mail/imap/imap.h"

#include <glib.h>
#include <inttypes.h>

#include "base/log.h"
#include "mail/imap/chores.h"
#include "mail/imap/cursor.h"
#include "mail/imap/directory.h"
#include "mail/imap/intake.h"
#include "mail/imap/pause.h"
#include "mail/net/stop.h"
#include "store/games/due_games.h"
#include "table/play/commit.h"

/* Games that fall due one after another must not hammer the server. */
#define SHORTEST_GAP_SECONDS 0.25
#define LONGEST_PAUSE_SECONDS 60
/* How long a message or side folder that the server cannot hand over may hold up every game. */
#define STUCK_SECONDS (15 * MINUTE)
/* The time may have passed in an outage, so it must also fail again after that. */
#define LATE_FAILURES 2
#define WHOLE_FOLDER (-1)
#define POLLED_FOLDERS (FOLDER_REPLIES + 1)

/* Something that keeps failing. */
struct obstacle {
	int64_t uid; /* at which the poll stops, or WHOLE_FOLDER; 0 while nothing fails */
	instant_t since;
	int late_failures; /* once its time was up */
};

struct poller {
	const struct imap_polling *polling;
	struct imap *imap;
	struct imap_chores *chores;
	int stop;
	double polled_at; /* by steady_seconds */
	struct imap_pause pause;
	bool could_not_mark;
	bool has_read_all; /* some poll has gone well */
	struct obstacle messages[POLLED_FOLDERS], folders[POLLED_FOLDERS];
};

struct taken {
	int64_t uid, id_to_file;
};

/* One folder in one pass. The lists are those of the present batch. */
struct source {
	struct imap_folder folder;
	struct mailbox_cursor cursor;
	struct imap_entries entries;
	LIST_OF(struct taken) taken;
};

/* One pass over the mailbox. */
struct pass {
	struct poller *poller;
	struct transaction *transaction;
	instant_t begun_at;
	LIST_OF(struct source) sources;
};

static void note_failure(struct obstacle *obstacle, int64_t uid, instant_t now)
{
	if (obstacle->uid != uid)
		*obstacle = (struct obstacle){uid, now};
	obstacle->late_failures += now >= obstacle->since + STUCK_SECONDS;
}

static bool is_stuck(const struct obstacle *obstacle, int64_t uid)
{
	return obstacle->uid == uid && obstacle->late_failures >= LATE_FAILURES;
}

static bool has_more(const struct source *source)
{
	return source->cursor.last_uid < source->folder.last_uid;
}

static bool open_source(struct pass *pass, const struct mailbox *mailbox,
			enum folder_purpose purpose, const char *name)
{
	struct poller *poller = pass->poller;
	struct source source = {0};

	if (!imap_folder_open_named(poller->imap, pass->transaction->arena, name, &source.folder))
		return false;
	source.cursor = imap_cursor_for(pass->transaction, poller->polling->account, mailbox,
					purpose, &source.folder);
	PUSH(pass->transaction->arena, pass->sources, source);
	return true;
}

/* The name may be NULL. Returns false if the poll must wait for the folder. */
static bool open_side_source(struct pass *pass, const struct mailbox *mailbox,
			     enum folder_purpose purpose, const char *name)
{
	struct obstacle *obstacle = &pass->poller->folders[purpose];

	if (!name || open_source(pass, mailbox, purpose, name)) {
		*obstacle = (struct obstacle){0};
		return true;
	}
	note_failure(obstacle, WHOLE_FOLDER, pass->begun_at);
	if (obstacle->late_failures == LATE_FAILURES)
		log_error("the %s folder cannot be read, and deadlines no longer wait for it: %s",
			  purpose == FOLDER_JUNK ? "spam" : "replies",
			  imap_trouble(pass->poller->imap));
	return is_stuck(obstacle, WHOLE_FOLDER);
}

/* A database that was restored lacks the replies that were filed after its backup. */
static bool open_replies(struct pass *pass, const struct mailbox *mailbox, const char *name)
{
	/* A daemon that is at its chores has read them, and may be filing more. */
	if (!mailbox_try_lock(pass->transaction->db, MAILBOX_CHORES))
		return true;

	size_t others = pass->sources.count;
	bool opened = open_side_source(pass, mailbox, FOLDER_REPLIES, name);

	mailbox_unlock(pass->transaction->db, MAILBOX_CHORES);
	/* Saving a cursor that has nothing to read could undo the chores' later one. */
	if (pass->sources.count > others && !has_more(&pass->sources.items[others]))
		pass->sources.count = others;
	return opened;
}

static bool open_sources(struct pass *pass, const struct mailbox *mailbox)
{
	struct poller *poller = pass->poller;
	struct imap_directory directory;

	if (!imap_directory_read(poller->imap, pass->transaction->arena, poller->polling->account,
				 &directory) ||
	    !open_source(pass, mailbox, FOLDER_INBOX, directory.inbox) ||
	    !open_side_source(pass, mailbox, FOLDER_JUNK, directory.junk))
		return false;
	return poller->has_read_all || text_equal(directory.replies, directory.inbox) ||
	       open_replies(pass, mailbox, directory.replies);
}

/* Returns false if the poll must end at this message. */
static bool take(struct pass *pass, struct arena *arena, struct source *source,
		 const struct imap_entry *entry)
{
	struct obstacle *obstacle = &pass->poller->messages[source->cursor.purpose];
	bool is_filed = source->cursor.purpose == FOLDER_REPLIES;
	struct intake intake = {is_filed ? INTAKE_LEFT : INTAKE_PUT_OFF};

	if (imap_cursor_skips(&source->cursor, entry))
		return true;
	if (is_stuck(obstacle, entry->uid))
		log_error("the server cannot hand over the message with UID %" PRId64
			  " in %s; it is left unread for now, and deadlines no longer wait for it",
			  entry->uid, source->folder.name);
	else
		intake = imap_intake(pass->transaction, &source->folder, entry, !is_filed);
	if (intake.outcome == INTAKE_NOT_FETCHED)
		note_failure(obstacle, entry->uid, pass->begun_at);
	if (intake.outcome == INTAKE_NOT_FETCHED || intake.outcome == INTAKE_NOT_STORED)
		return false;
	*obstacle = (struct obstacle){0};
	if (intake.outcome == INTAKE_PUT_OFF)
		mailbox_put_off(pass->transaction->db, &source->cursor, entry->uid, 0);
	if (intake.outcome == INTAKE_STORED)
		PUSH(arena, source->taken, {entry->uid, is_filed ? 0 : intake.id_to_file});
	return true;
}

/*
 * The cursor moves last, so that after a crash the batch is read again and marked. But a folder
 * that cannot be marked twice running must not stop the games.
 */
static bool finish_batch(struct pass *pass, struct arena *arena, const struct source *source)
{
	struct db *db = pass->transaction->db;
	struct strings uids = {0};

	FOR_EACH (each, source->taken)
		PUSH(arena, uids, text_format(arena, "%" PRId64, each->uid));

	bool marked = !uids.count || imap_folder_mark_read(&source->folder, arena, uids);
	bool moves_on = marked || pass->poller->could_not_mark;

	if (uids.count)
		pass->poller->could_not_mark = !marked;
	if (!moves_on)
		return false;
	db_open(db, false);
	FOR_EACH (each, source->taken)
		if (each->id_to_file)
			mailbox_note_taken(db, &source->cursor, each->uid, each->id_to_file);
	mailbox_cursor_save(db, &source->cursor);
	return (db_commit(db) || imap_fail(pass->poller->imap, "the database failed")) && marked;
}

/* The last message was there a moment ago, so a list without it is not believed at once. */
static bool list_batch(struct pass *pass, struct arena *arena, struct source *source)
{
	struct obstacle *obstacle = &pass->poller->messages[source->cursor.purpose];
	int64_t last_read = source->cursor.last_uid;
	bool answered = imap_folder_list(&source->folder, arena, last_read, &source->entries);

	source->taken.count = 0;
	if (answered && (source->entries.count || !has_more(source)))
		return true;
	if (answered)
		imap_fail(pass->poller->imap, "the server did not list its newest message");
	note_failure(obstacle, last_read + 1, pass->begun_at);
	if (!is_stuck(obstacle, last_read + 1) ||
	    (!answered && source->cursor.purpose == FOLDER_INBOX))
		return false;
	source->folder.last_uid = last_read;
	return true;
}

/* The folder whose next message came first, or NULL once that takes another batch to tell. */
static struct source *earliest_source(const struct pass *pass)
{
	struct source *earliest = NULL;

	FOR_EACH (source, pass->sources) {
		if (!source->entries.count && has_more(source))
			return NULL;
		if (source->entries.count &&
		    (!earliest ||
		     source->entries.items->arrived_at < earliest->entries.items->arrived_at))
			earliest = source;
	}
	return earliest;
}

/* One player's messages can lie in both folders, and must keep their order. */
static bool take_batch(struct pass *pass, struct arena *arena)
{
	bool went_well = true;

	FOR_EACH (source, pass->sources)
		if (!list_batch(pass, arena, source))
			return false;
	for (struct source *source; went_well && (source = earliest_source(pass));) {
		went_well = !stop_comes_within(pass->poller->stop, 0) &&
			    take(pass, arena, source, source->entries.items);
		if (went_well) {
			source->cursor.last_uid = source->entries.items++->uid;
			source->entries.count--;
		}
	}
	FOR_EACH (source, pass->sources)
		went_well &= finish_batch(pass, arena, source);
	return went_well;
}

static bool take_all(struct pass *pass)
{
	bool went_well = true;

	FOR_EACH (source, pass->sources)
		while (went_well && has_more(source) && !db_failed(pass->transaction->db)) {
			struct arena *arena = arena_new();

			went_well = take_batch(pass, arena);
			arena_free(arena);
		}
	return went_well;
}

static bool poll_mailbox(struct poller *poller, struct transaction *transaction)
{
	struct pass pass = {poller, transaction, transaction->now};
	struct mailbox mailbox = mailbox_load(transaction->db, transaction->service->address);

	if (!open_sources(&pass, &mailbox) || !take_all(&pass))
		return false;
	db_open(transaction->db, false);
	mailbox_note_poll(transaction->db, mailbox.address, pass.begun_at);
	poll_note_finished(transaction->db, pass.begun_at);
	return db_commit(transaction->db) || imap_fail(poller->imap, "the database failed");
}

static void note_outcome(struct poller *poller, bool went_well, instant_t now)
{
	poller->polled_at = steady_seconds();
	if (went_well) {
		if (poller->pause.seconds)
			log_info("the mailbox can be read again");
		poller->pause = (struct imap_pause){0};
		poller->has_read_all = true;
		imap_chores_wake(poller->chores);
	} else if (!stop_comes_within(poller->stop, 0)) {
		if (!poller->pause.seconds)
			log_error("the mailbox cannot be read, and deadlines will wait: %s",
				  imap_trouble(poller->imap));
		imap_pause_begin(&poller->pause, poller->imap, LONGEST_PAUSE_SECONDS, now);
	}
}

static double seconds_to_poll(const struct poller *poller, struct db *db)
{
	double elapsed = steady_seconds() - poller->polled_at;

	if (!poller->polled_at)
		return 0;
	if (poller->pause.seconds)
		return imap_pause_left(&poller->pause, db_now(db));

	double seconds = mailbox_seconds_to_need(db, poller->polling->interval - elapsed);

	return MAX(seconds, SHORTEST_GAP_SECONDS - elapsed);
}

/*
 * A step, as in daemon/scheduler.h. It keeps a connection for the lock while inbox_receive borrows
 * another. That cannot drain the pool, since only the chores' thread does the same.
 */
static double step(struct poller *poller)
{
	struct transaction *transaction = transaction_prepare(poller->polling->service);
	double seconds = seconds_to_poll(poller, transaction->db);

	if (seconds <= 0 && mailbox_try_lock(transaction->db, MAILBOX_POLLING)) {
		transaction->now = db_now(transaction->db);

		bool went_well = poll_mailbox(poller, transaction);

		note_outcome(poller, went_well, went_well ? 0 : db_now(transaction->db));
		mailbox_unlock(transaction->db, MAILBOX_POLLING);
	} else if (seconds <= 0) {
		seconds = RETRY_SECONDS;
	}
	transaction_end(transaction);
	return MIN(seconds, IDLE_SECONDS);
}

void imap_run(void *context, int stop)
{
	const struct imap_polling *polling = context;
	struct poller poller = {polling, imap_new(polling->account, stop),
				imap_chores_start(polling, stop), stop};
	struct listener *listener = listener_new(polling->service->pool, CHANNEL_CLOCK);

	while (!stop_comes_within(stop, 0)) {
		double seconds = step(&poller);

		if (seconds > 0)
			listener_wait(listener, seconds, stop);
	}
	listener_free(listener);
	imap_free(poller.imap);
	imap_chores_end(poller.chores);
}

bool imap_note_end(const struct service *service, const struct account *account, bool may_ask)
{
	struct imap_polling polling = {service, account};
	struct poller poller = {&polling, imap_new(account, -1)};
	struct pass pass = {&poller, transaction_begin(service)};
	struct mailbox mailbox = mailbox_load(pass.transaction->db, service->address);

	if (mailbox.is_new && may_ask && !open_sources(&pass, &mailbox))
		log_info("the mailbox cannot be read yet: %s", imap_trouble(poller.imap));
	imap_free(poller.imap);

	bool noted = transaction_commit(pass.transaction);

	transaction_end(pass.transaction);
	return noted;
}
