#include "mail/in/inbox.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "mail/in/lanes.h"
#include "mail/in/process.h"
#include "mail/net/stop.h"
#include "mail/parse/process/parser_client.h"
#include "store/service/health.h"
#include "table/engines/workers/workers.h"
#include "table/play/commit.h"

/* How soon a lane for large mail looks again. Every short message wakes it too. */
#define LOOK_AGAIN_SECONDS 0.02
/* So that a sender who is told to come again cannot keep us busy by doing so at once. */
#define REFUSAL_SECONDS 0.02
/* The other lanes rest for a multiple of the time that they work, to leave short mail a processor.
 */
#define REST_FOR_WORK 4
#define LONGEST_REST 0.25

static const char *clean_address(struct arena *arena, const char *address)
{
	return address ? text_clean(arena, address, strlen(address)) : NULL;
}

int64_t inbox_receive(const struct service *service, const struct arrival *arrival)
{
	const struct raw_mail *mail = &arrival->mail;
	bool oversized = arrival->oversized || mail->size > (size_t)service->limits.message_bytes;
	struct transaction *transaction = transaction_prepare(service);
	struct inbox_row row = {
		.arrived_at = arrival->arrived_at,
		.recipient = clean_address(transaction->arena, mail->recipient),
		.sender = clean_address(transaction->arena, mail->sender),
		.raw = mail->bytes,
		.size = oversized ? MIN(mail->size, BEGINNING_BYTES) : mail->size,
		.oversized = oversized,
	};
	struct raw_mail kept = {row.size ? row.raw : "", row.size, row.recipient, row.sender};
	struct inbox_source source = lane_find_source(transaction, kept);

	if (source.waiting >= FLOOD_IS_FULL && arrival->can_come_again) {
		transaction_end(transaction);
		stop_comes_within(-1, REFUSAL_SECONDS);
		return 0;
	}
	row.source = source.id;

	struct lane_choice choice =
		lane_choose(transaction, kept, row.size, source.waiting >= FLOOD_BEGINS);
	int64_t id = inbox_add(transaction->db, &row, choice.lane, choice.games);

	transaction_end(transaction);
	return id;
}

static bool judge_and_commit(struct transaction *transaction, const struct inbox_row *row,
			     const struct incoming *incoming)
{
	transaction->now = db_begin(transaction->db);
	transaction->gives_way = true;

	const char *outcome = judge_settle(transaction, row, incoming);

	/* Photos would fill the disk and every backup. What gave trouble stays, to be studied. */
	if (row->size > BEGINNING_BYTES && row->attempts == 1)
		inbox_cut(transaction->db, row->id, BEGINNING_BYTES);
	inbox_wake_scheduler(transaction->db);
	if (!transaction_commit(transaction))
		return false;
	log_info("message %" PRId64 ": %s", row->id, outcome);
	return true;
}

static double judge_earliest(const struct service *service, enum lane lane)
{
	struct transaction *transaction = transaction_prepare(service);
	struct inbox_row row = inbox_take_earliest(transaction->db, lane);
	struct incoming incoming;
	bool is_blameless = false;

	if (!row.id)
		parser_stop_if_idle(IDLE_SECONDS / 2);
	else if (!judge_read(transaction, &row, &incoming))
		is_blameless = true;
	else if (!lane_give_way(transaction, &row, &incoming) &&
		 !judge_and_commit(transaction, &row, &incoming))
		is_blameless = db_fault_is_passing(transaction->db);
	/* Before the lane is free, or a later message for the game could come first. */
	if (transaction->locked_game) {
		db_roll_back(transaction->db);
		lane_put_off(transaction, row.id, &incoming, transaction->locked_game);
		is_blameless = false;
	}
	inbox_step_down(transaction->db, lane);

	bool failed = db_failed(transaction->db);

	transaction_end(transaction);
	if (is_blameless) {
		transaction = transaction_prepare(service);
		inbox_excuse(transaction->db, row.id);
		transaction_end(transaction);
	}
	return failed || is_blameless ? RETRY_SECONDS : row.id ? 0 : IDLE_SECONDS;
}

/* Takes no lock if nothing is waiting. */
static double judge_earliest_large(const struct service *service, enum lane lane)
{
	struct transaction *transaction = transaction_prepare(service);
	bool has_waiting = inbox_has_waiting(transaction->db, lane),
	     failed = db_failed(transaction->db);

	transaction_end(transaction);
	if (!has_waiting)
		return failed ? RETRY_SECONDS : IDLE_SECONDS;

	double seconds = judge_earliest(service, lane);

	/* With none to take, it is behind a short message, whose judge sends no notice. */
	return seconds == IDLE_SECONDS ? LOOK_AGAIN_SECONDS : seconds;
}

double inbox_step_in_lane(const struct service *service, enum lane lane)
{
	if (lane == LANE_SHORT)
		return judge_earliest(service, lane);

	double began_at = steady_seconds(), seconds = judge_earliest_large(service, lane);

	stop_comes_within(-1, CLAMP(REST_FOR_WORK * (steady_seconds() - began_at),
				    LOOK_AGAIN_SECONDS, LONGEST_REST));
	return seconds;
}

static bool has_mail_for(const struct service *service, const char *game)
{
	struct transaction *transaction = transaction_prepare(service);
	bool has_mail = inbox_may_have_mail_for(transaction->db, game);

	transaction_end(transaction);
	return has_mail;
}

void inbox_catch_up(const struct service *service, const char *game)
{
	for (double seconds = 0; seconds == 0;) {
		seconds = judge_earliest(service, LANE_SHORT);
		if (seconds == IDLE_SECONDS)
			seconds = judge_earliest_large(service, LANE_MEMBERS);
		if (seconds == LOOK_AGAIN_SECONDS && has_mail_for(service, game)) {
			/* The mail may wait for a check that no daemon is there to make. */
			if (engine_check_step(service, -1) != 0)
				stop_comes_within(-1, seconds);
			seconds = 0;
		}
	}
}

/* A mail server runs few pipes at once, and mail that must wait is not to fill them all. */
static enum lane lane_to_judge(const struct service *service, int64_t id)
{
	struct transaction *transaction = transaction_prepare(service);
	enum lane lane = inbox_lane_of(transaction->db, id);

	if ((lane == LANE_STRANGERS ||
	     (lane == LANE_MEMBERS && inbox_is_put_off(transaction->db, id))) &&
	    health_heart_beats(transaction->db))
		lane = LANE_COUNT;
	transaction_end(transaction);
	return lane;
}

bool inbox_judge_through(const struct service *service, int64_t id)
{
	for (enum lane lane = lane_to_judge(service, id); lane != LANE_COUNT;) {
		enum lane tried = lane;
		double seconds = judge_earliest(service, lane);

		if (seconds == IDLE_SECONDS && lane == LANE_MEMBERS &&
		    judge_earliest(service, LANE_SHORT) != RETRY_SECONDS) {
			if (engine_check_step(service, -1) != 0)
				stop_comes_within(-1, LOOK_AGAIN_SECONDS);
			seconds = 0;
		}
		lane = lane_to_judge(service, id);
		if (seconds != 0 && lane == tried)
			return false;
	}
	return true;
}
