/* What a person sets for all their games. */
#include "base/language.h"
#include "store/sign_ins.h"
#include "web/cookies.h"
#include "web/handlers.h"
#include "web/sending.h"

/* Each is sent by a button of its name, and completed by a field of its name if it takes a word. */
static const struct setting {
	const char *command;
	bool takes_word;
} settings[] = {{"language", true}, {"timezone", true}, {"alias", true}, {"stop"}};

static json_t *settings_values(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	/* The door has its own copy of the person, which a form may just have changed. */
	const struct person *fresh = person_load(exchange->visit->db, exchange->person->id);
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
	put_text(values, "timezone", person->zone);
	json_object_set_new(values, "aliases",
			    json_of_strings(aliases_of(exchange->visit->db, person->id)));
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

struct response take_settings_form(struct exchange *exchange)
{
	const char *send = exchange_field(exchange, "send");

	for (size_t i = 0; i < COUNT_OF(settings); i++)
		if (text_equal(send, settings[i].command))
			return change(exchange, &settings[i]);
	if (text_equal(send, "forget")) {
		alias_remove(exchange->visit->db, exchange->person->id,
			     exchange_field(exchange, "address"));
		return commit_and_redirect(exchange, "/settings");
	}
	if (text_equal(send, "sign-out")) {
		sign_out_everywhere(exchange->visit->db, exchange->person->id);
		cookies_sign_out(exchange);
		return commit_and_redirect(exchange, "/");
	}
	return respond_incomplete(exchange);
}
