#include "web/routes.h"

#include <glib.h>
#include <string.h>

#include "base/log.h"
#include "files/file_ref.h"
#include "i18n/language.h"
#include "table/play/commit.h"
#include "web/account/handlers.h"
#include "web/api/api.h"
#include "web/api/documents.h"
#include "web/dashboard/handlers.h"
#include "web/documents/turn_zip.h"
#include "web/http/cookies.h"
#include "web/http/held_form.h"
#include "web/http/throttle.h"
#include "web/pages/handlers.h"
#include "web/pages/membership.h"
#include "web/workplace/handlers.h"

#define TRIES_AT_LOCKED_GAME 22

const struct route routes[] = {
	{"GET", "/", ACCESS_VISITOR, show_front_page},
	{"GET", "/static/*", ACCESS_STATIC, show_static_file},
	{"GET", "/rules/*", ACCESS_VISITOR, show_rulebook},
	{"GET", "/diagrams/*", ACCESS_STATIC, show_diagram},

	{"GET", "/session", ACCESS_VISITOR, show_form_token, UNDER_SERVE},
	{"GET", "/sign-in", ACCESS_VISITOR, show_sign_in, UNDER_SERVE},
	{"POST", "/sign-in", ACCESS_VISITOR, mail_sign_in_link, UNDER_SERVE},
	{"GET", "/sign-in/*", ACCESS_VISITOR, show_sign_in_link, UNDER_SERVE},
	{"POST", "/sign-in/*", ACCESS_VISITOR, spend_sign_in_link, UNDER_SERVE},
	{"POST", "/sign-out", ACCESS_VISITOR, sign_out, UNDER_SERVE},
	{"GET", "/calendar/*", ACCESS_VISITOR, show_calendar},
	{"GET", "/unsubscribe/*", ACCESS_VISITOR, offer_to_unsubscribe, UNDER_SERVE},
	{"POST", "/unsubscribe/*", ACCESS_STATIC, take_unsubscription, UNDER_SERVE},

	{"GET", "/games/*", ACCESS_MEMBER, show_game},
	{"POST", "/games/*", ACCESS_MEMBER, take_game_form},
	{"GET", "/games/*/stamp", ACCESS_MEMBER, show_game_stamp},
	{"GET", "/games/*/draft", ACCESS_MEMBER, show_game},
	{"POST", "/games/*/draft", ACCESS_MEMBER, follow_click, .only_reads = true},
	{"GET", "/games/*/talk", ACCESS_MEMBER, show_talk},
	{"POST", "/games/*/talk", ACCESS_MEMBER, take_talk_form},
	{"GET", "/games/*/talk/stamp", ACCESS_MEMBER, show_talk_stamp},
	{"GET", "/games/*/past", ACCESS_MEMBER, show_past},
	{"GET", "/games/*/turns", ACCESS_MEMBER, show_past_turns},
	{"GET", "/games/*/record", ACCESS_MEMBER, download_record},
	{"GET", "/games/*/file", ACCESS_MEMBER, download_file},

	{"GET", "/lobby", ACCESS_PERSON, show_lobby},
	{"POST", "/lobby", ACCESS_PERSON, take_lobby_form},
	{"POST", "/invitations", ACCESS_PERSON, answer_invitation},
	{"GET", "/settings", ACCESS_PERSON, show_settings},
	{"POST", "/settings", ACCESS_PERSON, take_settings_form},

	{"GET", "/dashboard", ACCESS_PERSON, show_mastered_games},
	{"GET", "/new", ACCESS_PERSON, show_new_game},
	{"POST", "/new", ACCESS_PERSON, take_new_game},
	{"GET", "/games/*/dashboard", ACCESS_MASTER, show_overview},
	{"POST", "/games/*/dashboard", ACCESS_MASTER, take_control},
	{"GET", "/games/*/dashboard/stamp", ACCESS_MASTER, show_overview_stamp},
	{"GET", "/games/*/dashboard/orders", ACCESS_MASTER, show_seat_orders},
	{"POST", "/games/*/dashboard/orders", ACCESS_MASTER, take_seat_orders},
	{"GET", "/games/*/dashboard/view", ACCESS_MASTER, show_seat_view},
	{"GET", "/games/*/dashboard/timeline", ACCESS_MASTER, show_timeline},
	{"GET", "/games/*/dashboard/inbox", ACCESS_MASTER, show_inbox},
	{"GET", "/games/*/dashboard/outbox", ACCESS_MASTER, show_outbox},
	{"POST", "/games/*/dashboard/outbox", ACCESS_MASTER, resend_mail},
	{"GET", "/games/*/dashboard/reports", ACCESS_MASTER, show_turn},
	{"POST", "/games/*/dashboard/reports", ACCESS_MASTER, take_turn_form},
	{"GET", "/games/*/dashboard/reports/stamp", ACCESS_MASTER, show_turn_stamp},
	{"GET", "/games/*/dashboard/report", ACCESS_MASTER, show_editor},
	{"POST", "/games/*/dashboard/report", ACCESS_MASTER, take_editor_form},
	{"GET", "/games/*/dashboard/report/stamp", ACCESS_MASTER, show_editor_stamp},
	{"GET", "/games/*/dashboard/folder", ACCESS_MASTER, download_turn_zip},

	{"POST", "/demo/games", ACCESS_PERSON, start_demo_game, UNDER_DEMO},
	{"GET", "/mailroom", ACCESS_PERSON, show_demo_mail, UNDER_DEMO},
	{"GET", "/mailroom/stamp", ACCESS_PERSON, show_demo_mail_stamp, UNDER_DEMO},
	{"GET", "/mailroom/*", ACCESS_PERSON, show_mail, UNDER_DEMO},
	{"POST", "/mailroom/*", ACCESS_PERSON, answer_mail, UNDER_DEMO},
	{"GET", "/mailroom/*/html", ACCESS_PERSON, show_mail_html, UNDER_DEMO},

	{"GET", "/api/games", ACCESS_PERSON, api_list_games},
	{"GET", "/api/games/*", ACCESS_MEMBER, api_show_game},
	{"POST", "/api/games/*/join", ACCESS_PERSON, api_join_game},
	{"POST", "/api/games/*/orders", ACCESS_MEMBER, api_take_orders, .admits_itself = true},
	{"GET", "/api/games/*/conversations", ACCESS_MEMBER, api_list_conversations},
	{"GET", "/api/games/*/posts", ACCESS_MEMBER, api_list_posts},
	{"POST", "/api/games/*/posts", ACCESS_MEMBER, api_take_post, .admits_itself = true},
	{"GET", "/api/games/*/file", ACCESS_MEMBER, download_file},
	{"GET", "/api/games/*/sheets", ACCESS_MEMBER, api_list_sheets},
	{"POST", "/api/games/*/sheets", ACCESS_MEMBER, api_take_sheet},
	{"GET", "/api/games/*/reports", ACCESS_MEMBER, api_list_reports},
	{"POST", "/api/games/*/reports", ACCESS_MEMBER, api_take_report},
	{"GET", "/api/games/*/folder", ACCESS_MEMBER, download_turn_zip},
	{"POST", "/api/games/*/folder", ACCESS_MEMBER, api_take_folder},
	{"DELETE", "/api/token", ACCESS_PERSON, api_revoke_token},
	{"GET", "/healthz", ACCESS_STATIC, show_health},
	{"GET", "/metrics", ACCESS_STATIC, show_metrics},
	{0},
};

static bool path_fits(struct exchange *exchange, const char *pattern)
{
	const char *at = exchange->path;

	for (; *pattern; pattern++) {
		size_t length = *pattern == '*' ? strcspn(at, "/") : *pattern == *at;

		if (!length)
			return false;
		if (*pattern == '*')
			exchange->word = text_slice(exchange->arena, at, length);
		at += length;
	}
	return !*at;
}

/* Without a route, `allowed` has the methods that the path does take. */
static const struct route *find_route(struct exchange *exchange, struct strings *allowed)
{
	enum presence here = exchange->site->demo ? UNDER_DEMO : UNDER_SERVE;

	for (const struct route *route = routes; route->method; route++) {
		if ((route->presence != ALWAYS && route->presence != here) ||
		    !path_fits(exchange, route->path))
			continue;
		if (text_equal(route->method, exchange->method))
			return route;
		if (!strings_contain(*allowed, route->method))
			PUSH(exchange->arena, *allowed, route->method);
	}
	return NULL;
}

/* The public URL may have a path, which a proxy may or may not have taken off. */
static void find_root(struct exchange *exchange)
{
	const char *url = exchange->site->service->public_url;
	const char *host = url ? strstr(url, "//") : NULL;
	const char *root = host ? strchrnul(host + 2, '/') : "";

	exchange->frame.root = root;
	if (text_equal(exchange->path, root))
		exchange->path = "/";
	else if (text_starts(exchange->path, root) && exchange->path[strlen(root)] == '/')
		exchange->path += strlen(root);
}

/* A demo trusts every visitor, so a site that points its own name at us must not count as one. */
static bool names_this_machine(const struct exchange *exchange)
{
	const char *host = exchange_header(exchange, "Host");

	return host && g_regex_match_simple("^(localhost|127\\.0\\.0\\.1|\\[::1\\])(:[0-9]+)?$",
					    host, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void recognise_visitor(struct exchange *exchange)
{
	cookies_identify(exchange);
	if (exchange->person && exchange->person->language)
		language_use(language_find(exchange->person->language));
}

static struct response turn_form_away(struct exchange *exchange, const struct route *route)
{
	if (!cookies_form_may_be_ours(exchange) || exchange->site->demo)
		return respond_problem(exchange, MHD_HTTP_FORBIDDEN,
				       MESSAGE(exchange->arena, "web.problem.foreign-form"));
	return route->access >= ACCESS_PERSON || cookies_form_is_persons(exchange)
		       ? respond_held_for_sign_in(exchange)
		       : refuse_stale_form(exchange);
}

static struct response admit(struct exchange *exchange, const struct route *route, bool is_post)
{
	exchange->transaction->now = db_now(exchange->transaction->db);
	recognise_visitor(exchange);
	if (is_post && !cookies_vouch_for_form(exchange))
		return turn_form_away(exchange, route);
	if (route->access >= ACCESS_PERSON && !exchange->person)
		return ask_to_sign_in(exchange);
	if (route->access == ACCESS_MASTER && !dashboard_open(exchange))
		return respond_not_found(exchange);
	if (route->access == ACCESS_MEMBER && !part_open(exchange))
		return respond_not_found(exchange);
	if (exchange->table && exchange->table->fault)
		return respond_unreadable(exchange);
	if (route->access == ACCESS_MEMBER && exchange->table && exchange->table->row.awaits_review)
		return respond_awaiting_review(exchange);
	return route->answer(exchange);
}

static struct response admit_by_token(struct exchange *exchange, const struct route *route)
{
	const char *token = exchange_bearer(exchange);
	const struct api_caller *caller =
		api_callers_find(exchange->transaction->db, (struct strings){&token, 1},
				 (struct strings){&exchange->word, 1});
	struct response refusal;

	return api_admit(exchange, caller, route->access >= ACCESS_MEMBER, &refusal)
		       ? route->answer(exchange)
		       : refusal;
}

/* For a request that reaches no handler. Without the database it is worded as for a stranger. */
static void prepare_refusal(struct exchange *exchange)
{
	if (exchange->is_api || !cookies_may_identify(exchange))
		return;
	exchange_begin_transaction(exchange, true);
	recognise_visitor(exchange);
	exchange_end_transaction(exchange);
}

/* One who is refused a game's page cannot play, but that refusal commits nothing. */
static void stop_clock_of(const struct service *service, int64_t unreadable_game_id)
{
	struct transaction *transaction = transaction_begin(service);

	transaction->gives_way = true;
	if (table_open(transaction, unreadable_game_id) && !transaction_commit(transaction))
		log_info("the clock of a game that cannot be read has yet to be stopped");
	transaction_end(transaction);
}

static struct response answer_in_transaction(struct exchange *exchange, const struct route *route)
{
	bool is_post = !text_equal(route->method, "GET");

	if (is_post && !exchange->is_api && !exchange_read_form(exchange)) {
		prepare_refusal(exchange);
		return respond_problem(exchange, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE,
				       MESSAGE(exchange->arena, "web.problem.no-form"));
	}
	/* Mail scanners open links, so the database itself keeps a GET from changing anything. */
	exchange_begin_transaction(exchange, !is_post || route->only_reads);

	struct response response = exchange->is_api ? admit_by_token(exchange, route)
						    : admit(exchange, route, is_post);

	if (exchange->transaction && db_failed(exchange->transaction->db))
		response = respond_unavailable(exchange);

	const struct table *table = exchange->table;
	int64_t newly_unreadable =
		table && table->fault && !table->row.was_unreadable ? table->row.id : 0;

	exchange_end_transaction(exchange);
	if (newly_unreadable)
		stop_clock_of(exchange->site->service, newly_unreadable);
	return response;
}

/* A request for a game that is locked waits here, with no connection, for about half a minute. */
static struct response answer_when_free(struct exchange *exchange, const struct route *route)
{
	for (int tries = 1;; tries++) {
		struct response response = route->access == ACCESS_STATIC || route->admits_itself
						   ? route->answer(exchange)
						   : answer_in_transaction(exchange, route);

		if (!exchange->met_locked_game || tries == TRIES_AT_LOCKED_GAME)
			return response;
		exchange->met_locked_game = false;
		exchange->headers = (struct facts){0};
		g_usleep(tries * G_USEC_PER_SEC / 10);
	}
}

void routes_admit_large_upload(struct exchange *exchange)
{
	const char *token = exchange_bearer(exchange), *no_game = NULL;

	if (!token && !cookies_may_identify(exchange)) {
		upload_drop_files(exchange->upload);
		return;
	}
	exchange_begin_transaction(exchange, true);

	struct db *db = exchange->transaction->db;

	if (token)
		exchange->person = api_callers_find(db, (struct strings){&token, 1},
						    (struct strings){&no_game, 1})
					   ->person;
	if (!exchange->person)
		cookies_identify(exchange);
	if (db_failed(db))
		upload_fail(exchange->upload, UPLOAD_CROWDED_OUT);
	else if (!exchange->person)
		upload_drop_files(exchange->upload);
	exchange_end_transaction(exchange);
}

/* The page gives back what was typed, as far as it came. */
static struct response refuse_upload(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	enum upload_fault fault = upload_fault(exchange->upload);

	exchange->form = upload_fields(exchange->upload);
	prepare_refusal(exchange);
	if (fault == UPLOAD_CROWDED_OUT)
		return respond_unavailable(exchange);
	if (fault == UPLOAD_FROM_STRANGER)
		return exchange->is_api ? respond_no_token(exchange, MESSAGE(arena, "api.no-token"))
					: respond_problem(exchange, MHD_HTTP_UNAUTHORIZED,
							  MESSAGE(arena, "web.files.sign-in"));
	return respond_problem(
		exchange, MHD_HTTP_CONTENT_TOO_LARGE,
		MESSAGE(arena, "web.files.too-much", ARG_NUMBER("max", MOST_ATTACHMENTS),
			ARG_MESSAGE("all",
				    file_size_message(arena, exchange->frame.upload_bytes))));
}

static void prepare(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;

	find_root(exchange);
	exchange->is_api = text_starts(exchange->path, API_PATH);
	/* A program must get the same words whatever language its owner comes to choose. */
	language_use(
		exchange->is_api
			? ENGLISH
			: language_preferred(arena, exchange_header(exchange, "Accept-Language")));
	exchange->frame.is_demo = exchange->site->demo != NULL;
	exchange->frame.file_bytes = exchange->site->service->limits.file_bytes;
	exchange->frame.upload_bytes = exchange->site->service->limits.message_bytes;
	exchange->frame.request_id = random_token(arena);
}

static struct response dispatch(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	int64_t limit = exchange->site->service->limits.body_bytes;
	struct strings allowed = {0};

	if (exchange->site->demo && !names_this_machine(exchange))
		return respond_problem(exchange, MHD_HTTP_MISDIRECTED_REQUEST,
				       MESSAGE(arena, "web.problem.host"));
	if (upload_fault(exchange->upload) > UPLOAD_MALFORMED)
		return refuse_upload(exchange);
	if (!exchange->upload && exchange->body_size > limit) {
		prepare_refusal(exchange);
		return respond_problem(
			exchange, MHD_HTTP_CONTENT_TOO_LARGE,
			exchange->is_api
				? MESSAGE(arena, "api.too-large", ARG_NUMBER("max", limit))
				: MESSAGE(arena, "web.problem.too-large", ARG_NUMBER("n", limit)));
	}

	const struct route *route = find_route(exchange, &allowed);

	if (route)
		return answer_when_free(exchange, route);
	prepare_refusal(exchange);
	if (!allowed.count)
		return respond_not_found(exchange);
	facts_set(arena, &exchange->headers, "Allow", strings_join(arena, allowed, ", "));
	return respond_problem(exchange, MHD_HTTP_METHOD_NOT_ALLOWED,
			       MESSAGE(arena, "web.problem.method"));
}

static struct response refuse_for_now(struct exchange *exchange, int64_t wait)
{
	bool has_form = !exchange->is_api && find_route(exchange, &(struct strings){0}) &&
			(exchange->upload ||
			 exchange->body_size <= exchange->site->service->limits.body_bytes) &&
			exchange_read_form(exchange);

	return respond_too_many(exchange, wait, has_form);
}

struct response routes_answer(struct exchange *exchange)
{
	prepare(exchange);

	struct charge charge = throttle_charge(exchange);
	struct response response =
		charge.wait ? refuse_for_now(exchange, charge.wait) : dispatch(exchange);

	throttle_settle(exchange, charge);
	return response;
}
