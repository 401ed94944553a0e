#include "mail/out/sender.h"

#include <glib.h>
#include <inttypes.h>

#include "base/log.h"
#include "mail/out/compose.h"
#include "mail/out/maildir.h"
#include "mail/out/smtp.h"
#include "mail/stop.h"
#include "store/downtime.h"
#include "table/post.h"
#include "table/scheduler.h"

#define LEASE_SECONDS (INT64_C(2) * EXCHANGE_SECONDS)
#define LONGEST_DEFERRAL (30 * MINUTE)
#define LETTERS_A_STEP 16
#define QUOTA_CHECK_SECONDS 5.0
/* One part in this many of the quota is kept for turn mail. */
#define TURN_SHARE 4
/* How long a letter is refused, while others go out, before we believe that it is the cause. */
#define DOUBT_SECONDS (15 * MINUTE)

enum quota_state {
	QUOTA_OPEN,
	QUOTA_TURNS_ONLY,
	QUOTA_SPENT,
};

static enum quota_state check_quota(struct senders *senders, struct db *db)
{
	int64_t left = senders->daily_quota - outbox_count_sent(db);
	enum quota_state state = QUOTA_OPEN;

	if (left <= senders->daily_quota / TURN_SHARE)
		state = left > 0 ? QUOTA_TURNS_ONLY : QUOTA_SPENT;
	if (!db_failed(db) && atomic_exchange(&senders->quota_state, state) < (int)state)
		log_info("the daily quota of %" PRId64 " mails is %s", senders->daily_quota,
			 state == QUOTA_SPENT ? "spent: all mail waits"
					      : "nearly spent: only turn mail goes out");
	return state;
}

static bool lease(struct senders *senders, struct db *db, struct outbox_choice choice,
		  struct outbox_row *row)
{
	if (!senders->daily_quota)
		return outbox_lease(db, choice, LEASE_SECONDS, row);
	outbox_lock_quota(db);

	enum quota_state quota = check_quota(senders, db);

	choice.turn_mail_only = quota == QUOTA_TURNS_ONLY;
	if (quota != QUOTA_OPEN)
		downtime_sending_stopped(db, quota == QUOTA_TURNS_ONLY);

	bool leased = quota != QUOTA_SPENT && outbox_lease(db, choice, LEASE_SECONDS, row);

	outbox_unlock_quota(db);
	return leased;
}

static struct delivery deliver(const struct senders *senders, struct connection *connection,
			       struct arena *arena, const struct outbox_row *row,
			       const char *message)
{
	if (senders->account)
		return smtp_send(
			arena, connection, senders->account,
			&(struct envelope){senders->service->address, row->address, message});

	/* The same for every attempt, so that a crash leaves no second copy. */
	const char *name = text_format(arena, "%" PRId64 ".%012" PRId64 "_%s.turnpost",
				       (int64_t)row->queued_at, row->id, row->token);

	return maildir_deliver(arena, senders->maildir, name, message);
}

static int64_t back_off(const struct outbox_row *row, int64_t longest)
{
	return MIN(INT64_C(1) << MIN(row->attempts, 20), longest);
}

/* When talk was sent is a secret, which a notice to the game master would give away. */
static void give_up(struct visit *visit, const struct outbox_row *row, const char *trouble)
{
	visit->now = db_begin(visit->db);
	outbox_finish(visit->db, row->id, OUTBOX_REFUSED, trouble);
	if (!row->is_talk)
		post_note_bounce(visit, row->person_id);
	if (visit_commit(visit))
		log_info("letter %" PRId64 " is given up: %s", row->id, trouble);
}

static bool is_hopeless(const struct senders *senders, struct db *db, const struct outbox_row *row,
			enum delivery_result result)
{
	if (result == DELIVERY_DEFERRED)
		return row->seconds_refused >= (double)senders->give_up_seconds;
	if (result == DELIVERY_DOUBTFUL)
		return row->seconds_refused >= DOUBT_SECONDS && outbox_others_passed(db, row->id);
	return result == DELIVERY_REFUSED;
}

static void settle(struct senders *senders, struct visit *visit, const struct outbox_row *row,
		   struct delivery delivery)
{
	struct db *db = visit->db;

	if (delivery.result == DELIVERY_DONE) {
		outage_note_success(&senders->outage);
		outbox_finish(db, row->id, OUTBOX_SENT, NULL);
		if (row->sending_has_stopped)
			downtime_sending_resumed(db);
	} else if (is_hopeless(senders, db, row, delivery.result)) {
		give_up(visit, row, delivery.trouble);
	} else if (delivery.result == DELIVERY_DEFERRED) {
		outbox_note_refusal(db, row->id);
		outbox_retry(db, row->id, back_off(row, LONGEST_DEFERRAL), delivery.trouble);
	} else if (delivery.result == DELIVERY_OUTAGE) {
		outage_note_failure(&senders->outage, true, delivery.trouble);
		downtime_sending_stopped(db, false);
		outbox_release(db, row->id, delivery.trouble);
	} else {
		outage_note_failure(&senders->outage, row->attempts == 1, delivery.trouble);
		if (delivery.result == DELIVERY_DOUBTFUL)
			outbox_note_refusal(db, row->id);
		else if (outage_note_blocked(&senders->outage, row->person_id))
			downtime_sending_stopped(db, false);
		outbox_retry(db, row->id, back_off(row, MINUTE), delivery.trouble);
	}
}

static void send_row(struct senders *senders, struct connection *connection, struct visit *visit,
		     struct arena *arena, const struct outbox_row *row, int stop)
{
	if (row->is_void) {
		outbox_finish(visit->db, row->id, OUTBOX_VOID, NULL);
		return;
	}

	const char *message = mail_compose(arena, senders->service, row);

	if (!message) {
		settle(senders, visit, row,
		       (struct delivery){DELIVERY_DOUBTFUL, "it could not be composed"});
		return;
	}

	struct delivery delivery = deliver(senders, connection, arena, row, message);

	if (delivery.result != DELIVERY_DONE && stop_comes_within(stop, 0))
		outbox_release(visit->db, row->id, NULL);
	else
		settle(senders, visit, row, delivery);
}

/* Returns the seconds until there may be more to send. */
static double send_one(struct senders *senders, struct connection *connection, struct visit *visit,
		       int stop)
{
	struct outage_state outage = outage_state(&senders->outage);
	struct outbox_choice choice = {.untried_only = outage.retries_wait > 0,
				       .in_rotation = outage.is_on};
	struct outbox_row row;

	if (outage.all_wait > 0)
		return outage.all_wait;
	if (lease(senders, visit->db, choice, &row)) {
		struct arena *arena = arena_new();

		send_row(senders, connection, visit, arena, &row, stop);
		arena_free(arena);
		return 0;
	}
	if (choice.untried_only)
		return outage.retries_wait;
	return outbox_seconds_to_next(
		visit->db, senders->quota_state == QUOTA_OPEN ? IDLE_SECONDS : QUOTA_CHECK_SECONDS);
}

/* A step, as in table/scheduler.h. It sends several, so that each ends as the next is leased. */
static double send_some(struct senders *senders, struct connection *connection, int stop)
{
	struct visit *visit = visit_prepare(senders->service);
	double seconds = 0;

	for (int count = 0; count < LETTERS_A_STEP && seconds == 0 && !stop_comes_within(stop, 0);
	     count++)
		seconds = send_one(senders, connection, visit, stop);
	if (db_failed(visit->db))
		seconds = RETRY_SECONDS;
	visit_end(visit);
	return seconds;
}

void sender_run(void *context, int stop)
{
	struct senders *senders = context;
	struct listener *listener = listener_new(senders->service->pool, CHANNEL_OUTBOX);
	struct connection *connection =
		senders->account ? connection_new(senders->account, stop) : NULL;

	while (!stop_comes_within(stop, 0)) {
		double seconds = send_some(senders, connection, stop);

		if (seconds > 0)
			listener_wait(listener, seconds, stop);
	}
	connection_free(connection);
	listener_free(listener);
}
