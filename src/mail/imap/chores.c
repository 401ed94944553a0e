#include "mail/imap/chores.h"

#include <glib.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/log.h"
#include "mail/imap/cursor.h"
#include "mail/imap/intake.h"
#include "mail/imap/pause.h"
#include "mail/imap/sent.h"
#include "mail/net/stop.h"
#include "table/core/transaction.h"

#define LONGEST_PAUSE (10.0 * MINUTE)
#define REFETCH_SECONDS (5 * MINUTE)
#define FILED_AT_ONCE 100
/* So that a flood of large mail leaves the other chores their turn. */
#define FETCHED_IN_A_ROUND 5
#define JUDGING_SECONDS 1.0
#define UNTIL_WOKEN ((double)DAY)

enum chore {
	CHORE_LISTING,
	CHORE_FILING,
	CHORE_CLEARING,
	CHORE_FETCHING,
	CHORE_COUNT,
};

struct imap_chores {
	const struct imap_polling *polling;
	struct imap *imap;
	int stop, wake;
	pthread_t thread;
	struct imap_pause pauses[CHORE_COUNT];
};

struct round {
	struct imap_chores *chores;
	struct transaction *transaction;
	struct imap_directory directory;
	double seconds_to_next;
};

typedef bool folder_job_t(struct round *round, const struct imap_folder *folder,
			  const struct mailbox_cursor *cursor, struct ids uids);

static struct strings in_decimal(struct arena *arena, struct ids uids)
{
	struct strings texts = {0};

	FOR_EACH (uid, uids)
		PUSH(arena, texts, text_format(arena, "%" PRId64, *uid));
	return texts;
}

/* Opens each polled folder for which `find` gives any UIDs, and does the job on them. */
static bool in_polled_folders(struct round *round, mailbox_finder_t *find, int most,
			      folder_job_t *job)
{
	struct transaction *transaction = round->transaction;
	const char *const names[] = {
		[FOLDER_INBOX] = round->directory.inbox, [FOLDER_JUNK] = round->directory.junk};

	for (enum folder_purpose purpose = FOLDER_INBOX; purpose <= FOLDER_JUNK; purpose++) {
		struct mailbox_cursor cursor = mailbox_cursor_load(
			transaction->db, transaction->service->address, purpose);
		struct ids uids = find(transaction->db, &cursor, most);
		struct imap_folder folder;

		if (!names[purpose] || !uids.count)
			continue;
		if (!imap_folder_open_named(round->chores->imap, transaction->arena, names[purpose],
					    &folder))
			return false;
		if (!imap_cursor_fits(transaction->arena, &cursor, round->chores->polling->account,
				      &folder))
			continue;
		if (!job(round, &folder, &cursor, uids))
			return false;
		if (uids.count == (size_t)most)
			round->seconds_to_next = 0;
	}
	return true;
}

static bool list_folders(struct round *round)
{
	return imap_directory_read(round->chores->imap, round->transaction->arena,
				   round->chores->polling->account, &round->directory);
}

/* What lies in the folder for replies is in the database too, and a restart need not read it. */
static bool note_end_of_replies(struct round *round)
{
	struct transaction *transaction = round->transaction;
	struct mailbox mailbox = mailbox_load(transaction->db, transaction->service->address);
	struct imap_folder folder;

	if (!imap_folder_open_named(round->chores->imap, transaction->arena,
				    round->directory.replies, &folder))
		return false;

	struct mailbox_cursor cursor = imap_cursor_for(transaction, round->chores->polling->account,
						       &mailbox, FOLDER_REPLIES, &folder);

	cursor.last_uid = MAX(cursor.last_uid, folder.last_uid);
	mailbox_cursor_save(transaction->db, &cursor);
	return true;
}

static bool file_from(struct round *round, const struct imap_folder *folder,
		      const struct mailbox_cursor *cursor, struct ids uids)
{
	struct arena *arena = round->transaction->arena;
	struct imap_directory *directory = &round->directory;

	if (!imap_directory_add_replies(folder->imap, arena, directory))
		return false;

	/* The owner may have a filter put replies there, and Turnpost poll it. */
	bool is_there = text_equal(folder->wire_name, imap_quote(arena, directory->replies));

	if (!is_there &&
	    !imap_folder_move(folder, arena, in_decimal(arena, uids), directory->replies))
		return false;
	mailbox_forget_messages(round->transaction->db, cursor, uids);
	return is_there || note_end_of_replies(round);
}

static bool file_replies(struct round *round)
{
	return in_polled_folders(round, mailbox_find_judged, FILED_AT_ONCE, file_from);
}

static bool clear_sent(struct round *round)
{
	const struct imap_chores *chores = round->chores;

	return imap_sent_clear(round->transaction, chores->imap, chores->polling->account,
			       &round->directory, chores->stop);
}

static bool fetch_one(struct transaction *transaction, const struct imap_folder *folder,
		      const struct mailbox_cursor *cursor, int64_t uid)
{
	struct intake intake = {INTAKE_LEFT};
	struct ids just_it = {&uid, 1};
	struct imap_entries entries;

	/* It goes to the back first, so that one that keeps failing stands in no other's way. */
	mailbox_put_off(transaction->db, cursor, uid, REFETCH_SECONDS);
	if (!imap_folder_list_range(folder, transaction->arena, uid, uid, &entries))
		return false;
	if (entries.count)
		intake = imap_intake(transaction, folder, entries.items, false);
	if (intake.outcome == INTAKE_NOT_FETCHED || intake.outcome == INTAKE_NOT_STORED)
		return false;
	if (intake.id_to_file)
		mailbox_note_taken(transaction->db, cursor, uid, intake.id_to_file);
	else
		mailbox_forget_messages(transaction->db, cursor, just_it);
	return intake.outcome != INTAKE_STORED ||
	       imap_folder_mark_read(folder, transaction->arena,
				     in_decimal(transaction->arena, just_it));
}

static bool fetch_from(struct round *round, const struct imap_folder *folder,
		       const struct mailbox_cursor *cursor, struct ids uids)
{
	FOR_EACH (uid, uids)
		if (!stop_comes_within(round->chores->stop, 0) &&
		    !fetch_one(round->transaction, folder, cursor, *uid))
			return false;
	return true;
}

static bool fetch_put_off(struct round *round)
{
	return in_polled_folders(round, mailbox_find_put_off, FETCHED_IN_A_ROUND, fetch_from);
}

static const struct {
	bool (*run)(struct round *);
	const char *failure;
} chore_table[CHORE_COUNT] = {
	[CHORE_LISTING] = {list_folders, "the mailbox cannot be tidied"},
	[CHORE_FILING] = {file_replies, "judged replies cannot be moved to \"" REPLIES_FOLDER "\""},
	[CHORE_CLEARING] = {clear_sent, "our letters cannot be removed from the Sent folder"},
	[CHORE_FETCHING] = {fetch_put_off, "a message that was put off cannot be fetched yet"},
};

/* Returns whether it was done. */
static bool attempt(struct round *round, enum chore chore)
{
	struct imap_chores *chores = round->chores;
	struct imap_pause *pause = &chores->pauses[chore];

	if (imap_pause_left(pause, round->transaction->now) > 0 ||
	    stop_comes_within(chores->stop, 0))
		return false;
	if (chore_table[chore].run(round)) {
		*pause = (struct imap_pause){0};
		return true;
	}
	if (!pause->seconds && !stop_comes_within(chores->stop, 0))
		log_error("%s: %s", chore_table[chore].failure, imap_trouble(chores->imap));
	imap_pause_begin(pause, chores->imap, LONGEST_PAUSE, round->transaction->now);
	return false;
}

static void do_all(struct round *round)
{
	const struct imap_pause *filing = &round->chores->pauses[CHORE_FILING];
	struct transaction *transaction = round->transaction;

	transaction->now = db_now(transaction->db);
	if (!attempt(round, CHORE_LISTING))
		return;
	for (enum chore chore = CHORE_FILING; chore < CHORE_COUNT; chore++)
		attempt(round, chore);
	if (!filing->seconds &&
	    mailbox_has_more_to_file(transaction->db, transaction->service->address))
		round->seconds_to_next = MIN(round->seconds_to_next, JUDGING_SECONDS);
}

/* Returns the seconds until the next round, if no poll asks for one sooner. */
static double do_round(struct imap_chores *chores)
{
	struct round round = {chores, transaction_prepare(chores->polling->service),
			      .seconds_to_next = UNTIL_WOKEN};

	if (mailbox_try_lock(round.transaction->db, MAILBOX_CHORES)) {
		do_all(&round);
		mailbox_unlock(round.transaction->db, MAILBOX_CHORES);
	}
	transaction_end(round.transaction);
	return round.seconds_to_next;
}

static void *run(void *context)
{
	struct imap_chores *chores = context;
	eventfd_t calls;

	for (double seconds = UNTIL_WOKEN;; seconds = do_round(chores)) {
		if (descriptor_wait(chores->wake, POLLIN, seconds, chores->stop))
			eventfd_read(chores->wake, &calls);
		if (stop_comes_within(chores->stop, 0))
			return NULL;
	}
}

struct imap_chores *imap_chores_start(const struct imap_polling *polling, int stop)
{
	struct imap_chores *chores = g_new(struct imap_chores, 1);

	*chores = (struct imap_chores){polling, imap_new(polling->account, stop), stop,
				       eventfd(0, EFD_CLOEXEC)};
	if (chores->wake < 0 || pthread_create(&chores->thread, NULL, run, chores) != 0) {
		log_error("cannot start a thread");
		abort();
	}
	return chores;
}

void imap_chores_wake(const struct imap_chores *chores)
{
	eventfd_write(chores->wake, 1);
}

void imap_chores_end(struct imap_chores *chores)
{
	pthread_join(chores->thread, NULL);
	close(chores->wake);
	imap_free(chores->imap);
	g_free(chores);
}
