#include "web/http/exchange.h"

#include <glib.h>
#include <string.h>

#include "i18n/format.h"

/* Far more than any page has. Each costs memory before we know who sent it. */
#define MAX_FIELDS 4000

const char *exchange_header(const struct exchange *exchange, const char *name)
{
	return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *exchange_cookie(const struct exchange *exchange, const char *name)
{
	return MHD_lookup_connection_value(exchange->connection, MHD_COOKIE_KIND, name);
}

const char *exchange_query(const struct exchange *exchange, const char *name)
{
	const char *value =
		MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, name);

	return value ? text_clean(exchange->arena, value, strlen(value)) : NULL;
}

static const char *escaped(struct arena *arena, const char *text, const char *spared)
{
	return arena_adopt(arena, g_uri_escape_string(text ? text : "", spared, false), g_free);
}

static enum MHD_Result add_argument(void *context, enum MHD_ValueKind kind, const char *name,
				    const char *value)
{
	struct buffer *query = context;

	(void)kind;
	buffer_format(query, "%c%s=%s", query->length ? '&' : '?',
		      escaped(query->arena, name, NULL), escaped(query->arena, value, NULL));
	return MHD_YES;
}

const char *exchange_url(const struct exchange *exchange)
{
	struct buffer query = {exchange->arena};

	MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, add_argument,
				  &query);
	return text_format(exchange->arena, "%s%s", escaped(exchange->arena, exchange->path, "/"),
			   buffer_text(&query));
}

const char *exchange_bearer(const struct exchange *exchange)
{
	const char *header = exchange_header(exchange, "Authorization");
	struct strings words = text_words(exchange->arena, header ? header : "");

	return words.count == 2 && g_ascii_strcasecmp(words.items[0], "Bearer") == 0
		       ? words.items[1]
		       : NULL;
}

const char *exchange_field(const struct exchange *exchange, const char *name)
{
	const char *value = json_text_at(exchange->form, name);

	return value ? value : "";
}

static const char *decode(struct arena *arena, const char *encoded, size_t length)
{
	char *bytes = g_strdelimit(text_slice(arena, encoded, length), "+", ' ');

	return text_clean(arena, bytes, MHD_http_unescape(bytes));
}

bool exchange_read_form(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const char *type = exchange_header(exchange, "Content-Type");
	const char *body = buffer_text(&exchange->body);
	int fields = 0;

	if (exchange->upload) {
		exchange->form = upload_fields(exchange->upload);
		return upload_fault(exchange->upload) == UPLOAD_SOUND;
	}
	if (!type || !text_starts(text_lower(arena, type), "application/x-www-form-urlencoded") ||
	    strlen(body) != exchange->body.length)
		return false;
	exchange->form = json_in(arena, json_object());
	for (const char *at = body; *at; at += *at == '&') {
		size_t length = strcspn(at, "&"), name = strcspn(at, "=&");

		if (++fields > MAX_FIELDS)
			return false;
		if (name < length)
			json_object_set_new(
				exchange->form, decode(arena, at, name),
				json_text(decode(arena, at + name + 1, length - name - 1)));
		at += length;
	}
	return true;
}

void exchange_begin_transaction(struct exchange *exchange, bool only_reads)
{
	exchange->transaction = transaction_open(exchange->site->service, only_reads);
	exchange->transaction->gives_way = true;
}

void exchange_end_transaction(struct exchange *exchange)
{
	if (exchange->transaction) {
		exchange->met_locked_game = exchange->transaction->locked_game;
		transaction_end(exchange->transaction);
	}
	exchange_leave_transaction(exchange);
}

void exchange_leave_transaction(struct exchange *exchange)
{
	exchange->transaction = NULL;
	exchange->person = NULL;
	exchange->table = NULL;
	exchange->member = NULL;
}

struct response respond_text(const char *text)
{
	return (struct response){MHD_HTTP_OK, "text/plain; charset=utf-8", text};
}

struct response respond_broken(void)
{
	struct response failure = respond_text("This page is broken. The server's log says why.\n");

	failure.status = MHD_HTTP_INTERNAL_SERVER_ERROR;
	return failure;
}

struct response respond_html(unsigned status, const char *page)
{
	return page ? (struct response){status, "text/html; charset=utf-8", page}
		    : respond_broken();
}

static void put_unsent(const struct exchange *exchange, json_t *values)
{
	static const char *const boxes[] = {"sheet", "report", "typed", "talk", "text"};
	struct strings texts = {0};

	for (size_t i = 0; i < COUNT_OF(boxes); i++)
		if (*text_trim(exchange->arena, exchange_field(exchange, boxes[i])))
			PUSH(exchange->arena, texts, exchange_field(exchange, boxes[i]));
	put_text(values, "unsent", strings_join(exchange->arena, texts, "\n"));
	put_flag(values, "unsent_may_be_cut", upload_fault(exchange->upload) != UPLOAD_SOUND);
}

struct response respond_page(struct exchange *exchange, unsigned status, const char *template,
			     json_t *values)
{
	bool is_ours = status != MHD_HTTP_FORBIDDEN ||
		       text_equal(exchange_header(exchange, "Sec-Fetch-Site"), "same-origin");

	/* What was typed comes back if we could not act on it, unless another site sent it. */
	if (status >= MHD_HTTP_BAD_REQUEST && is_ours)
		put_unsent(exchange, values);
	return respond_html(status,
			    layout_fill(exchange->arena, &exchange->frame, template, values));
}

struct response respond_json(struct exchange *exchange, unsigned status, const json_t *value)
{
	return (struct response){status, "application/json", json_write(exchange->arena, value)};
}

struct response respond_redirect(struct exchange *exchange, const char *path)
{
	struct response response = respond_text("");

	response.status = MHD_HTTP_SEE_OTHER;
	facts_set(exchange->arena, &exchange->headers, "Location",
		  text_format(exchange->arena, "%s%s", exchange->frame.root, path));
	return response;
}

struct response respond_problem(struct exchange *exchange, unsigned status,
				const struct message *reason)
{
	struct arena *arena = exchange->arena;

	if (exchange->is_api)
		return respond_json(
			exchange, status,
			json_in(arena, json_pack("{s:o}", "error",
						 json_text(message_words(arena, reason, NULL)))));

	json_t *values = page_values(arena, MESSAGE(arena, "web.problem.title"));

	put_text(values, "status",
		 text_format(arena, "%u %s", status, MHD_get_reason_phrase_for(status)));
	put_words(arena, values, "reason", reason);
	return respond_page(exchange, status, "web/problem.html", values);
}

struct response respond_not_found(struct exchange *exchange)
{
	return respond_problem(exchange, MHD_HTTP_NOT_FOUND,
			       MESSAGE(exchange->arena, "web.problem.not-found"));
}

struct response respond_unavailable(struct exchange *exchange)
{
	exchange->headers = (struct facts){0};
	facts_set(exchange->arena, &exchange->headers, "Retry-After", "30");
	return respond_problem(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
			       MESSAGE(exchange->arena, exchange->is_api
								? "api.unavailable"
								: "web.problem.unavailable"));
}

struct response respond_no_token(struct exchange *exchange, const struct message *reason)
{
	facts_set(exchange->arena, &exchange->headers, "WWW-Authenticate", "Bearer");
	return respond_problem(exchange, MHD_HTTP_UNAUTHORIZED, reason);
}
