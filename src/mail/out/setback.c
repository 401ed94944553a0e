#include "mail/out/setback.h"

#include <glib.h>
#include <inttypes.h>

#include "base/log.h"
#include "store/service/downtime.h"
#include "table/letters/undelivered.h"
#include "table/play/commit.h"

#define LONGEST_DEFERRAL (30 * MINUTE)
/* How long a letter is refused with no reason given, before we believe that it is the cause. */
#define DOUBT_SECONDS (15 * MINUTE)
/* By a letter's second try, other waiting mail has had its first. */
#define SECOND_TRY_SECONDS 1

struct setback {
	struct senders *senders;
	struct transaction *transaction;
	const struct outbox_row *row;
	struct delivery delivery;
	struct evidence evidence;
	bool is_given_up;
};

static struct undelivered letter_of(const struct setback *setback)
{
	const struct outbox_row *row = setback->row;

	return (struct undelivered){row->id, row->member_id, row->is_turn};
}

static bool has_lasted(const struct setback *setback, int64_t seconds)
{
	return setback->evidence.seconds_refused >= (double)seconds;
}

/* A provider at its limit lets a mail through now and then, so one that passes proves little. */
static bool is_singled_out(const struct setback *setback)
{
	return setback->evidence.readers_served > setback->evidence.readers_refused;
}

static int64_t next_wait(const struct outbox_row *row, int64_t longest)
{
	return MIN(INT64_C(1) << MIN(row->attempts, 20), longest);
}

static void retry(const struct setback *setback, int64_t longest_wait)
{
	const struct outbox_row *row = setback->row;

	outbox_retry(setback->transaction->db, row->id, next_wait(row, longest_wait),
		     setback->delivery.trouble);
	/* If that report gets through, it also shows that the trouble is not everyone's. */
	if (has_lasted(setback, DOUBT_SECONDS) && !row->sending_has_stopped)
		undelivered_report_late(setback->transaction, row->person_id);
}

static void give_up(struct setback *setback, enum suspect cause)
{
	setback_note(setback->transaction->db, setback->row->id, cause);
	outbox_finish(setback->transaction->db, setback->row->id, OUTBOX_REFUSED,
		      setback->delivery.trouble);
	setback->is_given_up = true;
}

/* When talk was sent is a secret, which a notice to the game master would give away. */
static void blame_recipient(struct setback *setback)
{
	give_up(setback, SUSPECT_RECIPIENT);
	if (!setback->row->is_talk)
		undelivered_note_bounce(setback->transaction, setback->row->person_id);
}

static void set_aside(struct setback *setback)
{
	give_up(setback, SUSPECT_LETTER);
	undelivered_tell_reader(setback->transaction, letter_of(setback));
	undelivered_report_lost(setback->transaction, letter_of(setback));
}

static bool recipient_is_hopeless(const struct setback *setback)
{
	const struct evidence *evidence = &setback->evidence;

	if (setback->delivery.result == DELIVERY_REFUSED)
		return evidence->is_known_to_bounce || evidence->others_passed_since_queued ||
		       (has_lasted(setback, SECOND_TRY_SECONDS) && !evidence->readers_refused);
	return is_singled_out(setback) &&
	       has_lasted(setback, setback->delivery.result == DELIVERY_DEFERRED
					   ? setback->senders->give_up_seconds
					   : DOUBT_SECONDS);
}

/* This never counts as an outage, or whoever has two bad addresses could stop every game. */
static void suspect_recipient(struct setback *setback)
{
	const struct evidence *evidence = &setback->evidence;
	bool is_deferred = setback->delivery.result == DELIVERY_DEFERRED;

	if (recipient_is_hopeless(setback)) {
		blame_recipient(setback);
		return;
	}
	if (is_deferred && is_singled_out(setback))
		setback_prove(setback->transaction->db, setback->row->id);
	if (has_lasted(setback, SECOND_TRY_SECONDS) && evidence->readers_refused &&
	    !evidence->others_passed_since_queued)
		outage_note_failure(&setback->senders->outage, false, setback->delivery.trouble);
	retry(setback, is_deferred ? LONGEST_DEFERRAL : MINUTE);
}

/* The stand-in goes to the same reader, so if it passes, the fault lies in the letter. */
static void suspect_letter(struct setback *setback)
{
	const struct evidence *evidence = &setback->evidence;
	bool is_proven =
		setback->row->member_id ? evidence->stand_in_is_done : is_singled_out(setback);

	if (is_proven &&
	    (setback->delivery.result == DELIVERY_UNFIT || has_lasted(setback, DOUBT_SECONDS))) {
		set_aside(setback);
		return;
	}
	setback_yield(setback->transaction->db, setback->row->id);
	undelivered_tell_reader(setback->transaction, letter_of(setback));
	retry(setback, LONGEST_DEFERRAL);
}

static void suspect_service(struct setback *setback)
{
	const struct outbox_row *row = setback->row;
	struct outage *outage = &setback->senders->outage;
	struct db *db = setback->transaction->db;

	if (!is_singled_out(setback) || !has_lasted(setback, DOUBT_SECONDS)) {
		outage_note_failure(outage, row->attempts == 1 && row->member_id,
				    setback->delivery.trouble);
		if (row->member_id && outage_note_blocked(outage, row->person_id))
			downtime_sending_stopped(db, false);
		retry(setback, MINUTE);
	} else if (!has_lasted(setback, setback->senders->give_up_seconds)) {
		setback_yield(db, row->id);
		retry(setback, LONGEST_DEFERRAL);
	} else if (row->is_about_another) {
		blame_recipient(setback);
	} else {
		set_aside(setback);
	}
}

static enum suspect suspect_of(const struct outbox_row *row, enum delivery_result result)
{
	switch (result) {
	case DELIVERY_DEFERRED:
	case DELIVERY_REFUSED:
	case DELIVERY_DOUBTFUL_RECIPIENT:
		return SUSPECT_RECIPIENT;
	case DELIVERY_UNFIT:
	case DELIVERY_DOUBTFUL_LETTER:
		/* A few lines in our own words give a server nothing to object to. */
		return row->is_about_another ? SUSPECT_SERVICE : SUSPECT_LETTER;
	default:
		return SUSPECT_SERVICE;
	}
}

/* Nobody could be told, so the letter is not given up: its next try comes to the same point. */
static void put_off(struct transaction *transaction, const struct outbox_row *row,
		    enum suspect suspect, const char *trouble)
{
	struct db *db = transaction->db;

	transaction->locked_game = 0;
	db_roll_back(db);
	setback_note(db, row->id, suspect);
	if (suspect == SUSPECT_LETTER)
		setback_yield(db, row->id);
	outbox_retry(db, row->id, next_wait(row, MINUTE), trouble);
}

void setback_settle(struct senders *senders, struct transaction *transaction,
		    const struct outbox_row *row, struct delivery delivery)
{
	static void (*const steps[])(struct setback *) = {[SUSPECT_RECIPIENT] = suspect_recipient,
							  [SUSPECT_LETTER] = suspect_letter,
							  [SUSPECT_SERVICE] = suspect_service};

	if (delivery.result == DELIVERY_OUTAGE || delivery.result == DELIVERY_LOGIN_REFUSED) {
		/* A refused login has a pause of its own. */
		outage_note_failure(&senders->outage, delivery.result == DELIVERY_OUTAGE,
				    delivery.trouble);
		downtime_sending_stopped(transaction->db, false);
		outbox_release(transaction->db, row->id, delivery.trouble);
		return;
	}
	transaction->now = db_begin(transaction->db);
	transaction->gives_way = true;

	enum suspect suspect = suspect_of(row, delivery.result);
	struct setback setback = {senders, transaction, row, delivery,
				  setback_note(transaction->db, row->id, suspect)};

	steps[suspect](&setback);
	if (transaction_commit(transaction) && setback.is_given_up)
		log_info("letter %" PRId64 " is given up: %s", row->id, delivery.trouble);
	if (transaction->locked_game)
		put_off(transaction, row, suspect, delivery.trouble);
}
