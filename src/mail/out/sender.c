#include "mail/out/sender.h"

#include <glib.h>
#include <inttypes.h>

#include "mail/net/stop.h"
#include "mail/out/compose.h"
#include "mail/out/maildir.h"
#include "mail/out/picking.h"
#include "mail/out/setback.h"
#include "mail/out/smtp.h"
#include "store/service/downtime.h"
#include "table/core/transaction.h"

#define LETTERS_A_STEP 16
#define QUOTA_CHECK_SECONDS 5.0
/* The first is short, since a token may only have run out. Providers lock an account that insists.
 */
#define FIRST_LOGIN_PAUSE 5
#define LOGIN_PAUSE_FACTOR 6
#define LONGEST_LOGIN_PAUSE (30 * MINUTE)

/* One thread's own. */
struct sender {
	struct senders *all;
	struct connection *connection;
	int stop;
	bool is_first; /* only this one tries a login that has been refused */
	bool has_noted_quota;
	int64_t login_pause; /* 0 unless its latest login was refused */
	instant_t login_refused_at;
};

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

static void note_login(struct sender *sender, struct db *db, enum delivery_result result)
{
	if (result == DELIVERY_LOGIN_REFUSED) {
		sender->login_pause = CLAMP(sender->login_pause * LOGIN_PAUSE_FACTOR,
					    FIRST_LOGIN_PAUSE, LONGEST_LOGIN_PAUSE);
		sender->login_refused_at = db_now(db);
		sender->all->login_is_refused = true;
	} else if (result != DELIVERY_OUTAGE) {
		sender->login_pause = 0;
		sender->all->login_is_refused = false;
	}
}

/* The service's clock runs on while a laptop sleeps. If it is put back, the wait is over. */
static double login_wait(const struct sender *sender, struct db *db)
{
	if (sender->all->login_is_refused && !sender->is_first)
		return IDLE_SECONDS;
	if (!sender->login_pause)
		return 0;

	double waited = db_now(db) - sender->login_refused_at;

	return waited < 0 ? 0 : CLAMP((double)sender->login_pause - waited, 0, IDLE_SECONDS);
}

static struct delivery compose_and_deliver(struct sender *sender, struct arena *arena,
					   const struct outbox_row *row,
					   struct enclosing *enclosing)
{
	const char *message = mail_compose(arena, sender->all->service, row, enclosing);

	/* Or else the mail would say that its files were gone. */
	if (db_failed(enclosing->db))
		return (struct delivery){DELIVERY_BLOCKED, "its files could not be read"};
	if (!message)
		return (struct delivery){DELIVERY_UNFIT, "it could not be composed"};

	struct delivery delivery = deliver(sender->all, sender->connection, arena, row, message);

	note_login(sender, enclosing->db, delivery.result);
	return delivery;
}

static void send_row(struct sender *sender, struct transaction *transaction, struct arena *arena,
		     const struct outbox_row *row)
{
	struct senders *senders = sender->all;
	struct db *db = transaction->db;

	if (row->is_void) {
		outbox_finish(db, row->id, OUTBOX_VOID, NULL);
		return;
	}

	struct enclosing enclosing = {db};
	struct delivery delivery = compose_and_deliver(sender, arena, row, &enclosing);

	/* A file that a server finds too large or suspect must not keep the turn from its reader.
	 */
	if (enclosing.has_files &&
	    (delivery.result == DELIVERY_UNFIT || delivery.result == DELIVERY_DOUBTFUL_LETTER))
		delivery = compose_and_deliver(sender, arena, row,
					       &(struct enclosing){db, .was_refused = true});
	if (delivery.result == DELIVERY_DONE) {
		outage_note_success(&senders->outage);
		outbox_finish(db, row->id, OUTBOX_SENT, NULL);
		if (row->sending_has_stopped)
			downtime_sending_resumed(db);
	} else if (stop_comes_within(sender->stop, 0) || db_failed(db)) {
		outbox_release(db, row->id, NULL);
	} else {
		setback_settle(senders, transaction, row, delivery);
		if (delivery.result == DELIVERY_LOGIN_REFUSED && !sender->is_first)
			db_notify(db, CHANNEL_OUTBOX);
	}
}

/* Returns the seconds until there may be more to send. */
static double send_one(struct sender *sender, struct transaction *transaction)
{
	struct senders *senders = sender->all;
	double wait = login_wait(sender, transaction->db);
	struct outage_state outage = outage_state(&senders->outage);
	struct outbox_choice choice = {.untried_only = outage.retries_wait > 0,
				       .in_rotation = outage.is_on};
	struct outbox_row row;

	if (wait > 0)
		return wait;
	if (outage.all_wait > 0)
		return outage.all_wait;

	enum pick pick = pick_letter(transaction->arena, senders, transaction->db, choice, &row);

	if (pick == PICK_HELD)
		return 0;
	if (pick == PICK_LEASED) {
		struct arena *arena = arena_new();

		send_row(sender, transaction, arena, &row);
		arena_free(arena);
		return 0;
	}
	if (choice.untried_only)
		return outage.retries_wait;
	return outbox_seconds_to_next(transaction->db,
				      senders->daily_quota ? QUOTA_CHECK_SECONDS : IDLE_SECONDS);
}

/* A step, as in daemon/scheduler.h. It sends several, so that each ends as the next is leased. */
static double send_some(struct sender *sender)
{
	struct transaction *transaction = transaction_prepare(sender->all->service);
	double seconds = 0;

	if (sender->is_first && !sender->has_noted_quota) {
		outbox_note_quota(transaction->db, sender->all->daily_quota);
		sender->has_noted_quota = !db_failed(transaction->db);
	}
	for (int count = 0;
	     count < LETTERS_A_STEP && seconds == 0 && !stop_comes_within(sender->stop, 0); count++)
		seconds = send_one(sender, transaction);
	if (db_failed(transaction->db))
		seconds = RETRY_SECONDS;
	transaction_end(transaction);
	return seconds;
}

void sender_run(void *context, int stop)
{
	struct senders *senders = context;
	struct listener *listener = listener_new(senders->service->pool, CHANNEL_OUTBOX);
	struct sender sender = {senders,
				senders->account ? connection_new(senders->account, stop) : NULL,
				stop, .is_first = atomic_fetch_add(&senders->started, 1) == 0};

	while (!stop_comes_within(stop, 0)) {
		double seconds = send_some(&sender);

		if (seconds > 0)
			listener_wait(listener, seconds, stop);
	}
	connection_free(sender.connection);
	listener_free(listener);
}
