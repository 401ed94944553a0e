#include "store/service/health.h"

#include "store/db/query.h"
#include "store/mail/outbox.h"
#include "store/mail/setbacks.h"
#include "store/service/downtime.h"

#define SECONDS_SINCE(time) "greatest(extract(epoch FROM service_now() - " time "), 0)"
#define INBOX_AGE SECONDS_SINCE("min(arrived_at)")
#define OUTBOX_AGE SECONDS_SINCE("min(queued_at)")

static void read_figures(struct rows rows, double *const *figures)
{
	if (rows_next(&rows))
		for (; *figures; figures++)
			**figures = read_time(&rows);
}

#define LOAD(db, sql, ...) read_figures(QUERY(db, sql), (double *const[]){__VA_ARGS__, NULL})

struct health health_load(struct db *db)
{
	struct health health = {0};

	LOAD(db, "SELECT count(*), " INBOX_AGE " FROM inbox WHERE outcome IS NULL",
	     &health.inbox_waiting, &health.inbox_age);
	LOAD(db,
	     "SELECT count(*), count(trouble), " OUTBOX_AGE " FROM outbox WHERE outcome IS NULL",
	     &health.outbox_waiting, &health.outbox_failing, &health.outbox_age);
	LOAD(db,
	     "SELECT count(*) FROM outbox WHERE outcome = 'refused' AND suspect <> 'recipient'"
	     " AND done_at > (SELECT service_now() - interval '24 hours')",
	     &health.outbox_set_aside);
	LOAD(db, "SELECT " SECONDS_SINCE("min(due_at)") " FROM game", &health.scheduler_lag);
	LOAD(db, "SELECT " SECONDS_SINCE("min(bots_due_at)") " FROM game", &health.bots_lag);
	LOAD(db, "SELECT " SECONDS_SINCE("heartbeat_at") " FROM service", &health.heartbeat_age);
	LOAD(db, "SELECT count(*) FROM outage WHERE ended_at IS NULL", &health.outages);
	LOAD(db,
	     "SELECT count(*) FILTER (WHERE stage = 'lobby'),"
	     " count(*) FILTER (WHERE stage = 'running'),"
	     " count(*) FILTER (WHERE stage = 'over') FROM game",
	     &health.games_in_lobby, &health.games_running, &health.games_over);
	return health;
}

const struct mail_trouble_name mail_trouble_names[MAIL_TROUBLE_COUNT] = {
	[MAIL_NOT_SENT] = {"not_sent", "mail cannot go out"},
	[MAIL_NOT_READ] = {"not_read", "the mailbox cannot be read"},
	[MAIL_TURNS_STUCK] = {"turns_stuck", "turn mail has waited for over 15 minutes"},
	[MAIL_PROVIDER_LIMIT] = {"provider_limit",
				 "the provider has sent mail back, as its limit was reached"},
	[MAIL_QUOTA_SPENT] = {"quota_spent", "the daily quota is spent: all mail waits"},
	[MAIL_QUOTA_SHORT] = {"quota_short",
			      "the daily quota is short: mail beyond a share of it waits"},
};

struct mail_health health_of_mail(struct db *db)
{
	struct mail_health health = {0};
	/* Neither a stranger's mail nor secret talk may show here by itself. */
	struct rows rows = QUERY(
		db,
		"SELECT daily_quota,"
		" EXISTS (SELECT FROM outage WHERE cause = 'sending' AND ended_at IS NULL),"
		" EXISTS (SELECT FROM outage WHERE cause = 'reading' AND ended_at IS NULL),"
		" EXISTS (SELECT FROM outbox WHERE outcome IS NULL AND kind = 'turn' AND NOT is_held"
		"  AND queued_at < (SELECT service_now() - interval '15 minutes')"
		"  AND NOT " READER_IS_AT_FAULT(
			"outbox") "),"
				  " EXISTS (SELECT FROM outbox WHERE outcome IS NULL AND attempts > 0 AND returns > 0"
				  "  AND member_id IS NOT NULL AND kind <> 'talk'),"
				  " EXISTS (SELECT FROM outbox WHERE outcome IS NULL AND is_held AND attempts = 0"
				  "  AND game_id IS NOT NULL AND kind <> 'talk') FROM service");

	if (!rows_next(&rows))
		return health;
	health.quota = read_number(&rows);
	health.has[MAIL_NOT_SENT] = read_flag(&rows);
	health.has[MAIL_NOT_READ] = read_flag(&rows);
	health.has[MAIL_TURNS_STUCK] = read_flag(&rows);
	health.has[MAIL_PROVIDER_LIMIT] = read_flag(&rows);
	health.sent = health.quota ? outbox_count_sent(db) : 0;

	bool is_spent = health.quota && health.sent >= health.quota;
	bool holds_some = read_flag(&rows);

	health.has[MAIL_QUOTA_SPENT] = is_spent;
	health.has[MAIL_QUOTA_SHORT] =
		health.quota && !is_spent && (holds_some || 4 * health.sent >= 3 * health.quota);
	/* The quota makes an outage too, and is then the better explanation. */
	health.has[MAIL_NOT_SENT] &= !is_spent;
	return health;
}

bool health_heart_beats(struct db *db)
{
	return first_number(QUERY(db,
				  "SELECT 1 FROM service"
				  " WHERE heartbeat_at > service_now() - make_interval(secs => $1)",
				  NUMBER(BRIEF_OUTAGE_SECONDS)));
}
