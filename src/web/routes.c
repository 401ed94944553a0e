#include "web/routes.h"

#include <glib.h>
#include <string.h>

#include "base/language.h"
#include "web/api.h"
#include "web/cookies.h"
#include "web/dashboard/handlers.h"
#include "web/handlers.h"
#include "web/parts.h"

const struct route routes[] = {
	{"GET", "/", ACCESS_VISITOR, show_my_games},
	{"GET", "/static/*", ACCESS_STATIC, show_static_file},
	{"GET", "/rules/*", ACCESS_VISITOR, show_rulebook},
	{"GET", "/diagrams/*", ACCESS_STATIC, show_diagram},

	{"POST", "/sign-in", ACCESS_VISITOR, mail_sign_in_link, UNDER_SERVE},
	{"GET", "/sign-in/*", ACCESS_VISITOR, show_sign_in_link, UNDER_SERVE},
	{"POST", "/sign-in/*", ACCESS_VISITOR, spend_sign_in_link, UNDER_SERVE},
	{"POST", "/sign-out", ACCESS_VISITOR, sign_out, UNDER_SERVE},

	{"GET", "/games/*", ACCESS_MEMBER, show_game},
	{"POST", "/games/*", ACCESS_MEMBER, take_game_form},
	{"GET", "/games/*/stamp", ACCESS_MEMBER, show_game_stamp},
	{"GET", "/games/*/draft", ACCESS_MEMBER, show_game},
	{"POST", "/games/*/draft", ACCESS_MEMBER, follow_click, .only_reads = true},
	{"GET", "/games/*/past", ACCESS_MEMBER, show_past},

	{"GET", "/lobby", ACCESS_PERSON, show_lobby},
	{"POST", "/lobby", ACCESS_PERSON, take_lobby_form},
	{"GET", "/settings", ACCESS_PERSON, show_settings},
	{"POST", "/settings", ACCESS_PERSON, take_settings_form},

	{"GET", "/dashboard", ACCESS_PERSON, show_mastered_games},
	{"GET", "/new", ACCESS_PERSON, show_new_game},
	{"POST", "/new", ACCESS_PERSON, take_new_game},
	{"GET", "/games/*/dashboard", ACCESS_MASTER, show_overview},
	{"POST", "/games/*/dashboard", ACCESS_MASTER, take_control},
	{"GET", "/games/*/dashboard/stamp", ACCESS_MASTER, show_overview_stamp},
	{"GET", "/games/*/dashboard/view", ACCESS_MASTER, show_seat_view},
	{"GET", "/games/*/dashboard/timeline", ACCESS_MASTER, show_timeline},
	{"GET", "/games/*/dashboard/inbox", ACCESS_MASTER, show_inbox},
	{"GET", "/games/*/dashboard/outbox", ACCESS_MASTER, show_outbox},
	{"POST", "/games/*/dashboard/outbox", ACCESS_MASTER, resend_mail},

	{"POST", "/demo/games", ACCESS_PERSON, start_demo_game, UNDER_DEMO},
	{"GET", "/mailroom", ACCESS_PERSON, show_mailroom, UNDER_DEMO},
	{"GET", "/mailroom/stamp", ACCESS_PERSON, show_mailroom_stamp, UNDER_DEMO},
	{"GET", "/mailroom/*", ACCESS_PERSON, show_mail, UNDER_DEMO},
	{"POST", "/mailroom/*", ACCESS_PERSON, answer_mail, UNDER_DEMO},
	{"GET", "/mailroom/*/html", ACCESS_PERSON, show_mail_html, UNDER_DEMO},

	{"GET", "/api/games", ACCESS_PERSON, api_list_games},
	{"GET", "/api/games/*", ACCESS_MEMBER, api_show_game},
	{"POST", "/api/games/*/orders", ACCESS_MEMBER, api_take_orders, .admits_itself = true},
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

static struct response admit(struct exchange *exchange, const struct route *route, bool is_post)
{
	struct arena *arena = exchange->arena;

	exchange->visit->now = db_now(exchange->visit->db);
	recognise_visitor(exchange);
	if (is_post && !cookies_vouch_for_form(exchange))
		return respond_problem(exchange, MHD_HTTP_FORBIDDEN,
				       MESSAGE(arena, "web.problem.foreign-form"));
	if (route->access >= ACCESS_PERSON && !exchange->person)
		return offer_sign_in(exchange, MHD_HTTP_UNAUTHORIZED,
				     route->access >= ACCESS_MEMBER ? exchange->word : NULL);
	if (route->access == ACCESS_MASTER && !desk_open(exchange))
		return respond_not_found(exchange);
	if (route->access == ACCESS_MEMBER && !part_open(exchange))
		return respond_not_found(exchange);
	return route->answer(exchange);
}

static struct response admit_by_token(struct exchange *exchange, const struct route *route)
{
	const char *token = exchange_bearer(exchange);
	const struct api_caller *caller =
		api_callers_find(exchange->visit->db, (struct strings){&token, 1},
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
	exchange->visit = visit_open(exchange->site->service, true);
	recognise_visitor(exchange);
	exchange_end_visit(exchange);
}

static struct response answer_in_visit(struct exchange *exchange, const struct route *route)
{
	const struct service *service = exchange->site->service;
	bool is_post = !text_equal(route->method, "GET");

	if (is_post && !exchange->is_api && !exchange_read_form(exchange)) {
		prepare_refusal(exchange);
		return respond_problem(exchange, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE,
				       MESSAGE(exchange->arena, "web.problem.no-form"));
	}
	/* Mail scanners open links, so the database itself keeps a GET from changing anything. */
	exchange->visit = visit_open(service, !is_post || route->only_reads);

	struct response response = exchange->is_api ? admit_by_token(exchange, route)
						    : admit(exchange, route, is_post);

	if (exchange->visit && db_failed(exchange->visit->db))
		response = respond_unavailable(exchange);
	exchange_end_visit(exchange);
	return response;
}

struct response routes_answer(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	int64_t limit = exchange->site->service->limits.body_bytes;
	struct strings allowed = {0};

	find_root(exchange);
	exchange->is_api = text_starts(exchange->path, API_PATH);
	/* A program must get the same words whatever language its owner comes to choose. */
	language_use(
		exchange->is_api
			? ENGLISH
			: language_preferred(arena, exchange_header(exchange, "Accept-Language")));
	exchange->frame.is_demo = exchange->site->demo != NULL;
	exchange->frame.request_id = random_token(arena);
	if (exchange->site->demo && !names_this_machine(exchange))
		return respond_problem(exchange, MHD_HTTP_MISDIRECTED_REQUEST,
				       MESSAGE(arena, "web.problem.host"));
	if (exchange->body_size > limit) {
		prepare_refusal(exchange);
		return respond_problem(
			exchange, MHD_HTTP_CONTENT_TOO_LARGE,
			exchange->is_api
				? MESSAGE(arena, "api.too-large", ARG_NUMBER("max", limit))
				: MESSAGE(arena, "web.problem.too-large", ARG_NUMBER("n", limit)));
	}

	const struct route *route = find_route(exchange, &allowed);

	if (route)
		return route->access == ACCESS_STATIC || route->admits_itself
			       ? route->answer(exchange)
			       : answer_in_visit(exchange, route);
	prepare_refusal(exchange);
	if (!allowed.count)
		return respond_not_found(exchange);
	facts_set(arena, &exchange->headers, "Allow", strings_join(arena, allowed, ", "));
	return respond_problem(exchange, MHD_HTTP_METHOD_NOT_ALLOWED,
			       MESSAGE(arena, "web.problem.method"));
}
