/* What a load balancer and Prometheus ask. doc/monitoring.md explains the figures. */
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "base/tally.h"
#include "store/vitals.h"
#include "web/api.h"

struct response show_health(struct exchange *exchange)
{
	exchange->visit = visit_prepare(exchange->site->service);

	bool beats = vitals_heart_beats(exchange->visit->db);
	struct response response =
		respond_text(db_failed(exchange->visit->db) ? "the database does not answer\n"
			     : beats                        ? "ok\n"
							    : "the scheduler has stopped\n");

	exchange_end_visit(exchange);
	if (!beats)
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

static void add_vitals(struct buffer *page, const struct vitals *vitals)
{
	add_figure(page, "inbox_waiting", vitals->inbox_waiting, "Messages awaiting judgement.");
	add_figure(page, "inbox_oldest_seconds", vitals->inbox_age, "The age of the oldest.");
	add_figure(page, "outbox_waiting", vitals->outbox_waiting, "Mails not yet sent.");
	add_figure(page, "outbox_oldest_seconds", vitals->outbox_age, "The age of the oldest.");
	add_figure(page, "outbox_failing", vitals->outbox_failing,
		   "Those that were tried in vain.");
	add_figure(page, "scheduler_lag_seconds", vitals->scheduler_lag,
		   "How long the most overdue game has waited.");
	add_figure(page, "bots_lag_seconds", vitals->bots_lag,
		   "How long a game has waited for its bots.");
	add_figure(page, "heartbeat_age_seconds", vitals->heartbeat_age,
		   "The time since any scheduler was at work.");
	add_figure(page, "outages", vitals->outages, "Outages that hold up deadlines now.");
	describe(page, "games", "Games, by stage.");
	add_sample(page, "games{stage=\"lobby\"}", vitals->games_in_lobby);
	add_sample(page, "games{stage=\"running\"}", vitals->games_running);
	add_sample(page, "games{stage=\"over\"}", vitals->games_over);
}

static double counted(enum tally tally)
{
	return (double)tally_read(tally);
}

static void add_tallies(struct buffer *page)
{
	describe(page, "orders_total", "Messages with orders that this daemon has judged.");
	add_sample(page, "orders_total{verdict=\"accepted\"}", counted(TALLY_ORDERS_ACCEPTED));
	add_sample(page, "orders_total{verdict=\"refused\"}", counted(TALLY_ORDERS_REFUSED));
	add_figure(page, "errors_total", counted(TALLY_ERRORS), "Errors that it has logged.");
	describe(page, "web_responses_total", "Its web responses.");
	add_sample(page, "web_responses_total{outcome=\"answered\"}", counted(TALLY_WEB_ANSWERED));
	add_sample(page, "web_responses_total{outcome=\"refused\"}", counted(TALLY_WEB_REFUSED));
	add_sample(page, "web_responses_total{outcome=\"failed\"}", counted(TALLY_WEB_FAILED));
	add_figure(page, "web_dropped_total", counted(TALLY_WEB_DROPPED),
		   "Connections that it closed for want of room.");
	add_figure(page, "database_round_trips_total", counted(TALLY_ROUND_TRIPS),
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
	exchange->visit = visit_prepare(exchange->site->service);

	struct vitals vitals = vitals_load(exchange->visit->db);
	bool is_up = !db_failed(exchange->visit->db);

	exchange_end_visit(exchange);
	add_figure(&page, "database_up", is_up, "Whether the database answers.");
	if (is_up)
		add_vitals(&page, &vitals);
	add_tallies(&page);
	return (struct response){MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
				 buffer_text(&page)};
}
