#include "table/letters/digests.h"

#include <glib.h>

#include "model/talk_share.h"
#include "store/mail/quota.h"
#include "table/letters/digest_times.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"
#include "table/letters/thread_parts.h"

/* Gathering has reached its longest after so many mails. */
#define MAILS_RECALLED 12

/* One reader's turn to be mailed. */
struct mailing {
	struct table *table;
	struct member *member;
	struct member_threads threads;
	enum talk_delivery delivery;
	struct digest_pace pace;
};

NAMED_LIST(due_threads, struct member_thread *);

static int64_t gathering_of(const struct table *table, enum talk_delivery delivery)
{
	int64_t seconds = option_seconds(&table->settings, "digest");

	if (delivery == TALK_EACH)
		return 0;
	return seconds || (facts_get(&table->settings, "digest") && delivery == TALK_AS_SET)
		       ? seconds
		       : GATHERING_WIDENS;
}

static struct mailing mailing_for(struct table *table, struct member *member, int64_t allowance)
{
	const struct game_clock *clock = &table->row.clock;
	struct talk_reader reader =
		talk_reader_load(table->transaction->db, member, MAX(allowance, MAILS_RECALLED));

	return (struct mailing){table,
				member,
				member_threads_read(table->arena, member),
				reader.delivery,
				{table->transaction->now,
				 clock->opened_at,
				 clock->paused_at ? 0 : clock->deadline,
				 gathering_of(table, reader.delivery),
				 allowance,
				 {reader.mailed.items, reader.mailed.count}}};
}

/* The others get their talk with the turn mail, or on the page. */
static bool takes_threads(const struct mailing *mailing)
{
	const struct member *member = mailing->member;

	return mailing->delivery != TALK_PAGE && !member->away_until &&
	       !mailing->table->row.awaits_review &&
	       (member->role != ROLE_WATCHER || mailing->delivery != TALK_AS_SET);
}

static instant_t due_at(const struct mailing *mailing, struct member_thread *thread)
{
	if (!thread->since)
		return 0;
	/* If the clock has been put back, only talk_due_at moved with it, and that time has come.
	 */
	if (thread->since > mailing->pace.now)
		thread->since = mailing->pace.now - DAY;
	if (thread->mailed_at > mailing->pace.now)
		thread->mailed_at = 0;
	return digest_due(&mailing->pace, (struct gathered_talk){thread_is_public(thread),
								 thread->since, thread->mailed_at});
}

/* The public ones come first. */
static struct due_threads due_now(struct mailing *mailing)
{
	struct due_threads due = {0};

	for (int public_only = 1; public_only >= 0; public_only--)
		FOR_EACH (thread, mailing->threads)
			if (thread->since && thread_is_public(thread) == public_only &&
			    due_at(mailing, thread) <= mailing->pace.now)
				PUSH(mailing->table->arena, due, thread);
	return due;
}

static bool has_others_items(const struct thread *thread)
{
	FOR_EACH (item, thread->items)
		if (!item->is_own)
			return true;
	return thread->left_out;
}

static void send_letter(struct mailing *mailing, struct letter_threads threads)
{
	struct table *table = mailing->table;
	struct letter *letter = letter_for(table, mailing->member, LETTER_TALK);
	bool is_one = threads.count == 1;

	threads_fit(threads, THREAD_ROOM);
	letter->threads = threads;
	letter->subject = is_one ? threads.items->subject : MESSAGE(table->arena, "subject.talk");
	letter->route = is_one ? threads.items->route : 0;
	letter->offers_unsubscribe |= table->transaction->service->public_url != NULL;
	letter->unsubscribes_from_talk = mailing->member->role != ROLE_WATCHER;
	if (!is_one || !threads.items->is_public)
		PUSH_MESSAGE(table->arena, letter->headline, "thread.cover",
			     ARG_TEXT("name", table->row.name));
	if (!is_one)
		PUSH_MESSAGE(table->arena, letter->headline, "thread.gathered");
	if (letter->game.deadline)
		PUSH_MESSAGE(table->arena, letter->footnotes, "thread.deadline",
			     ARG_TIME("deadline", letter->game.deadline));
	PUSH_MESSAGE(table->arena, letter->footnotes, "thread.hint");
	letter_send(table, mailing->member, letter,
		    table->row.stage == STAGE_RUNNING ? NEED_TALK : NEED_EXTRA);
	PUSH(table->arena, mailing->pace.mailed, mailing->pace.now);
}

static enum thread_portion portion_for(const struct mailing *mailing, int64_t mails_to_spare)
{
	if (mails_to_spare <= FEW_MAILS)
		return PORTION_ALL;
	return mailing->pace.gathering ? PORTION_ONE_MAIL : PORTION_ONE_POST;
}

/* Where the reader has fewer mails left than conversations, the last mail takes all the rest. */
static void send_due(struct mailing *mailing)
{
	struct due_threads due = due_now(mailing);
	int64_t left = digest_mails_left(&mailing->pace);
	enum thread_portion portion = portion_for(mailing, left - (int64_t)due.count);
	struct letter_threads gathered = {0};

	FOR_EACH (waiting, due) {
		struct thread thread = thread_take(mailing->table, mailing->member,
						   mailing->threads, *waiting, portion);

		/* What is left of a digest that was too long is due at once. */
		if (!(*waiting)->since)
			(*waiting)->mailed_at = mailing->pace.now;
		if (has_others_items(&thread))
			PUSH(mailing->table->arena, gathered, thread);
		if (gathered.count && left > 1) {
			send_letter(mailing, gathered);
			gathered = (struct letter_threads){0};
			left--;
		}
	}
	if (gathered.count)
		send_letter(mailing, gathered);
}

static void attend_to(struct table *table, struct member *member, int64_t allowance)
{
	struct mailing mailing = mailing_for(table, member, allowance);

	member->talk_due_at = 0;
	if (!takes_threads(&mailing))
		return;
	table->transaction->caused_by = member->digest_caused_by;
	send_due(&mailing);
	table->transaction->caused_by = 0;
	FOR_EACH (thread, mailing.threads)
		member->talk_due_at = earlier(member->talk_due_at, due_at(&mailing, thread));
	member_threads_write(table, member, mailing.threads);
}

static int64_t talk_allowance(struct db *db)
{
	struct quota_readers load = quota_readers_load(db);

	return load.quota ? talk_share_of(load.quota, load.readers).each : 0;
}

void table_send_threads(struct table *table, instant_t due_by)
{
	struct members due = {0};

	FOR_EACH (member, table->members)
		if (member_reads_mail(*member) && (*member)->talk_due_at &&
		    (*member)->talk_due_at <= due_by)
			PUSH(table->arena, due, *member);

	int64_t allowance = due.count ? talk_allowance(table->transaction->db) : 0;

	FOR_EACH (member, due)
		attend_to(table, *member, allowance);
}
