/* What a load balancer and Prometheus ask. doc/operators/monitoring.md explains the figures. */
#include <sodium.h>
#include <string.h>

#include "base/counters.h"
#include "store/service/health.h"
#include "web/api/api.h"

/* Returns whether mail is stuck, and not merely short. */
static bool add_mail_troubles(struct buffer *page, const struct mail_health *mail)
{
	bool is_stuck = false;

	for (int trouble = 0; trouble < MAIL_TROUBLE_COUNT; trouble++)
		if (mail->has[trouble]) {
			buffer_format(page, "%s\n", mail_trouble_names[trouble].sentence);
			is_stuck |= trouble != MAIL_QUOTA_SHORT;
		}
	return is_stuck;
}

struct response show_health(struct exchange *exchange)
{
	exchange->transaction = transaction_prepare(exchange->site->service);

	struct db *db = exchange->transaction->db;
	struct buffer reasons = {exchange->arena};
	struct mail_health mail = {0};
	bool beats = health_heart_beats(db);

	/* A load balancer must keep the pages up, which players need most when mail is stuck. */
	if (!text_equal(exchange_query(exchange, "mail"), "off"))
		mail = health_of_mail(db);
	if (db_failed(db))
		buffer_add(&reasons, "the database does not answer\n");
	else if (!beats)
		buffer_add(&reasons, "the scheduler has stopped\n");

	bool is_well = !add_mail_troubles(&reasons, &mail) && beats && !db_failed(db);
	struct response response = respond_text(
		text_format(exchange->arena, "%s%s", is_well ? "ok\n" : "", buffer_text(&reasons)));

	exchange_end_transaction(exchange);
	if (!is_well)
		response.status = MHD_HTTP_SERVICE_UNAVAILABLE;
	return response;
}

static void describe(struct buffer *page, const char *name, const char *help)
{
	buffer_format(page, "# HELP turnpost_%s %s\n# TYPE turnpost_%s %s\n", name, help, name,
		      text_ends(name, "_total") ? "counter" : "gauge");
}

static void add_sample(struct buffer *page, const char *name, double value)
{
	buffer_format(page, "turnpost_%s %.15g\n", name, value);
}

static void add_figure(struct buffer *page, const char *name, double value, const char *help)
{
	describe(page, name, help);
	add_sample(page, name, value);
}

static void add_health(struct buffer *page, const struct health *health)
{
	add_figure(page, "inbox_waiting", health->inbox_waiting, "Messages awaiting judgement.");
	add_figure(page, "inbox_oldest_seconds", health->inbox_age, "The age of the oldest.");
	add_figure(page, "outbox_waiting", health->outbox_waiting, "Mails not yet sent.");
	add_figure(page, "outbox_oldest_seconds", health->outbox_age, "The age of the oldest.");
	add_figure(page, "outbox_failing", health->outbox_failing,
		   "Those that were tried in vain.");
	add_figure(page, "outbox_set_aside", health->outbox_set_aside,
		   "Mails given up in the last day, through no fault of their readers.");
	add_figure(page, "scheduler_lag_seconds", health->scheduler_lag,
		   "How long the most overdue game has waited.");
	add_figure(page, "bots_lag_seconds", health->bots_lag,
		   "How long a game has waited for its bots.");
	add_figure(page, "heartbeat_age_seconds", health->heartbeat_age,
		   "The time since any scheduler was at work.");
	add_figure(page, "outages", health->outages, "Outages that hold up deadlines now.");
	describe(page, "games", "Games, by stage.");
	add_sample(page, "games{stage=\"lobby\"}", health->games_in_lobby);
	add_sample(page, "games{stage=\"running\"}", health->games_running);
	add_sample(page, "games{stage=\"over\"}", health->games_over);
}

static void add_mail_health(struct buffer *page, const struct mail_health *mail)
{
	describe(page, "mail_trouble", "Whether mail is stuck or short, by cause.");
	for (int trouble = 0; trouble < MAIL_TROUBLE_COUNT; trouble++)
		add_sample(page,
			   text_format(page->arena, "mail_trouble{cause=\"%s\"}",
				       mail_trouble_names[trouble].label),
			   mail->has[trouble]);
	if (!mail->quota)
		return;
	add_figure(page, "quota_mails", (double)mail->quota, "Mails allowed in any 24 hours.");
	add_figure(page, "quota_used_mails", (double)mail->sent, "Mails sent in the last 24.");
}

static double counted(enum counter counter)
{
	return (double)counter_read(counter);
}

static void add_counters(struct buffer *page)
{
	describe(page, "orders_total", "Messages with orders that this daemon has judged.");
	add_sample(page, "orders_total{verdict=\"accepted\"}", counted(COUNTER_ORDERS_ACCEPTED));
	add_sample(page, "orders_total{verdict=\"refused\"}", counted(COUNTER_ORDERS_REFUSED));
	add_figure(page, "errors_total", counted(COUNTER_ERRORS), "Errors that it has logged.");
	describe(page, "web_responses_total", "Its web responses.");
	add_sample(page, "web_responses_total{outcome=\"answered\"}",
		   counted(COUNTER_WEB_ANSWERED));
	add_sample(page, "web_responses_total{outcome=\"refused\"}", counted(COUNTER_WEB_REFUSED));
	add_sample(page, "web_responses_total{outcome=\"failed\"}", counted(COUNTER_WEB_FAILED));
	add_figure(page, "web_dropped_total", counted(COUNTER_WEB_DROPPED),
		   "Connections that it closed for want of room.");
	add_figure(page, "database_round_trips_total", counted(COUNTER_ROUND_TRIPS),
		   "Times that it has waited for the database.");
}

static bool is_token(const char *offered, const char *token)
{
	return offered && strlen(offered) == strlen(token) &&
	       sodium_memcmp(offered, token, strlen(token)) == 0;
}

/*
 * The counters would show a player when others act in secret. Behind a proxy every client comes
 * from loopback, so only a token can tell the operator.
 */
struct response show_metrics(struct exchange *exchange)
{
	const char *token = exchange->site->metrics_token;
	struct buffer page = {exchange->arena};

	if (!token)
		return respond_not_found(exchange);
	if (!is_token(exchange_bearer(exchange), token))
		return respond_no_token(exchange, MESSAGE(exchange->arena, "api.no-metrics-token"));
	exchange->transaction = transaction_prepare(exchange->site->service);

	struct health health = health_load(exchange->transaction->db);
	struct mail_health mail = health_of_mail(exchange->transaction->db);
	bool is_up = !db_failed(exchange->transaction->db);

	exchange_end_transaction(exchange);
	add_figure(&page, "database_up", is_up, "Whether the database answers.");
	if (is_up) {
		add_health(&page, &health);
		add_mail_health(&page, &mail);
	}
	add_counters(&page);
	return (struct response){MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
				 buffer_text(&page)};
}
