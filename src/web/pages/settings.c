/* What a person sets for all their games. */
#include <glib.h>
#include <string.h>

#include "i18n/language.h"
#include "store/mail/quota.h"
#include "store/people/api_tokens.h"
#include "store/people/sign_ins.h"
#include "table/play/commit.h"
#include "web/http/cookies.h"
#include "web/pages/form_submit.h"
#include "web/pages/handlers.h"

#define MAX_TOKENS 20
#define LONGEST_TOKEN_LABEL 60

/* Each is sent by a button of its name, and completed by a field of its name if it takes a word. */
static const struct setting {
	const char *command;
	bool takes_word;
} settings[] = {
	{"language", true}, {"timezone", true}, {"delivery", true}, {"alias", true}, {"stop"}};

static void put_tokens(const struct exchange *exchange, json_t *values, const struct person *person)
{
	struct api_tokens tokens = api_tokens_of(exchange->transaction->db, person->id);

	FOR_EACH (token, tokens) {
		json_t *item = put_item(values, "tokens");

		put_text(item, "handle", token->handle);
		put_text(item, "label", token->label);
		put_text(item, "made",
			 token->made_at ? time_words(exchange->arena, (int64_t)token->made_at,
						     person->zone)
					: NULL);
	}
}

static void put_calendar(const struct exchange *exchange, json_t *values,
			 const struct person *person)
{
	instant_t made_at = calendar_made_at(exchange->transaction->db, person->id);

	put_text(values, "calendar_made",
		 made_at ? time_words(exchange->arena, (int64_t)made_at, person->zone) : NULL);
}

static void put_deliveries(const struct exchange *exchange, json_t *values,
			   const struct person *person)
{
	static const char *const labels[] = {
		[TALK_EACH] = "web.settings.delivery.each",
		[TALK_DIGEST] = "web.settings.delivery.digest",
		[TALK_PAGE] = "web.settings.delivery.page",
	};
	enum talk_delivery chosen =
		person->delivery == TALK_AS_SET ? TALK_DIGEST : person->delivery;

	for (enum talk_delivery delivery = TALK_EACH; delivery < COUNT_OF(labels); delivery++) {
		json_t *item = put_item(values, "deliveries");

		put_text(item, "word", talk_delivery_names[delivery]);
		put_words(exchange->arena, item, "label",
			  MESSAGE(exchange->arena, labels[delivery]));
		put_flag(item, "selected", delivery == chosen);
	}
	put_flag(values, "has_quota", quota_readers_load(exchange->transaction->db).quota);
}

static json_t *settings_values(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	/* A request has its own copy of the person, which a form may just have changed. */
	const struct person *fresh = person_load(exchange->transaction->db, exchange->person->id);
	const struct person *person = fresh ? fresh : exchange->person;

	if (person->language)
		language_use(language_find(person->language));

	json_t *values = page_values(arena, MESSAGE(arena, "web.settings.title"));

	for (const struct language *language = languages; language->code; language++) {
		json_t *item = put_item(values, "languages");

		put_text(item, "code", language->code);
		put_text(item, "name", language->name);
		put_flag(item, "selected", language == language_in_use());
	}
	put_deliveries(exchange, values, person);
	put_tokens(exchange, values, person);
	put_calendar(exchange, values, person);
	put_text(values, "timezone", person->zone);
	json_object_set_new(values, "aliases",
			    json_of_strings(aliases_of(exchange->transaction->db, person->id)));
	return values;
}

struct response show_settings(struct exchange *exchange)
{
	return respond_page(exchange, MHD_HTTP_OK, "web/settings.html", settings_values(exchange));
}

static struct response change(struct exchange *exchange, const struct setting *setting)
{
	struct arena *arena = exchange->arena;
	const char *word = text_trim(arena, exchange_field(exchange, setting->command));
	struct request request = request_of_person(
		exchange, setting->takes_word ? text_format(arena, "%s %s", setting->command, word)
					      : setting->command);
	struct submission submission = send_form(
		exchange, &request, setting->takes_word ? unless_one_word(arena, word) : NULL);
	json_t *values = settings_values(exchange);

	if (verdict_status(submission.answer.verdict) >= MHD_HTTP_BAD_REQUEST)
		put_text(values, setting->command, word);
	return respond_with_answer(exchange, &submission, "web/settings.html", values);
}

/* It is shown this once, and so does not go as a request, whose answer would be stored. */
static struct response make_token(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct db *db = exchange->transaction->db;
	const char *label = text_trim(arena, exchange_field(exchange, "label")), *token = NULL;
	const struct message *trouble = NULL;

	if (g_utf8_strlen(label, -1) > LONGEST_TOKEN_LABEL)
		trouble = MESSAGE(arena, "web.settings.token.long-label",
				  ARG_NUMBER("max", LONGEST_TOKEN_LABEL));
	else if (api_tokens_of(db, exchange->person->id).count >= MAX_TOKENS)
		trouble = MESSAGE(arena, "web.settings.token.too-many",
				  ARG_NUMBER("max", MAX_TOKENS));
	else if (form_is_repeat(exchange, "token", label))
		trouble = MESSAGE(arena, "web.settings.token.shown");
	else
		token = api_token_add(db, exchange->person->id, *label ? label : NULL);

	json_t *values = settings_values(exchange);

	put_text(values, "new_token", token);
	put_text(values, "token_label", trouble ? label : NULL);
	put_words(arena, values, "token_trouble", trouble);
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_page(exchange, trouble ? MHD_HTTP_UNPROCESSABLE_CONTENT : MHD_HTTP_OK,
			    "web/settings.html", values);
}

/* Like a token, its address is shown only this once. A reload must not end the one just copied. */
static struct response make_calendar(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const char *site = exchange->site->service->public_url,
		   *host = exchange_header(exchange, "Host");

	if (form_is_repeat(exchange, "calendar", ""))
		return respond_redirect(exchange, "/settings#calendar");
	if (!site)
		site = text_format(arena, "http://%s",
				   host ? text_clean(arena, host, strlen(host)) : "localhost");

	const char *url =
		text_format(arena, "%s/calendar/%s.ics", site,
			    calendar_begin(exchange->transaction->db, exchange->person->id));
	json_t *values = settings_values(exchange);

	put_text(values, "new_calendar", url);
	put_text(values, "subscription", text_format(arena, "webcal%s", strchr(url, ':')));
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_page(exchange, MHD_HTTP_OK, "web/settings.html", values);
}

struct response take_settings_form(struct exchange *exchange)
{
	const char *send = exchange_field(exchange, "send");

	for (size_t i = 0; i < COUNT_OF(settings); i++)
		if (text_equal(send, settings[i].command))
			return change(exchange, &settings[i]);
	if (text_equal(send, "forget")) {
		alias_remove(exchange->transaction->db, exchange->person->id,
			     exchange_field(exchange, "address"));
		return commit_and_redirect(exchange, "/settings");
	}
	if (text_equal(send, "token"))
		return make_token(exchange);
	if (text_equal(send, "revoke")) {
		api_token_revoke_by_handle(exchange->transaction->db, exchange->person->id,
					   exchange_field(exchange, "handle"));
		return commit_and_redirect(exchange, "/settings#tokens");
	}
	if (text_equal(send, "calendar"))
		return make_calendar(exchange);
	if (text_equal(send, "end-calendar")) {
		calendar_end(exchange->transaction->db, exchange->person->id);
		return commit_and_redirect(exchange, "/settings#calendar");
	}
	if (text_equal(send, "sign-out")) {
		sign_out_everywhere(exchange->transaction->db, exchange->person->id);
		cookies_sign_out(exchange);
		return commit_and_redirect(exchange, "/");
	}
	return respond_incomplete(exchange);
}
