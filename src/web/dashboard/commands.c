/* Taking what a game master sends from a control or the box, and asking first if it is grave. */
#include <string.h>

#include "table/commands/commands.h"
#include "table/parse/message.h"
#include "table/parse/typed.h"
#include "web/dashboard/common.h"
#include "web/dashboard/control_form.h"
#include "web/dashboard/game_orders.h"
#include "web/dashboard/overview.h"
#include "web/pages/form_submit.h"

struct gravity {
	struct messages warnings;
	/* A command wants a yes, and our page does not say what it would be a yes to. */
	bool needs_mail;
};

static const char *warning_of(const struct table *table, const struct command *command)
{
	const struct control *control = control_find(command->spec->name);

	if (command->spec != &masters_orders)
		return control ? control->warning : NULL;
	FOR_EACH (order, command->words) {
		const struct order_word *word =
			order_word_find(table->game->views, typed_first_word(table->arena, *order));

		if (word && word->is_grave)
			return "dashboard.warn.order";
	}
	return NULL;
}

static struct gravity weigh(const struct exchange *exchange, const char *text)
{
	struct arena *arena = exchange->arena;
	struct vocabulary vocabulary = table_vocabulary(exchange->table, exchange->member);
	struct gravity gravity = {0};
	struct strings given = {0};
	struct parsed_message parsed;

	if (message_parse(arena, &all_commands, &vocabulary, WHO_MASTER,
			  &exchange->site->service->limits, text, &parsed))
		return (struct gravity){.needs_mail = true};
	FOR_EACH (command, parsed.commands) {
		const char *warning = warning_of(exchange->table, command);

		gravity.needs_mail |= !warning && (command->spec->traits & NEEDS_YES);
		if (warning && !strings_contain(given, warning)) {
			PUSH(arena, given, warning);
			PUSH(arena, gravity.warnings, MESSAGE(arena, warning));
		}
	}
	return gravity;
}

/* The page sends the same form again, so it names the same phase and can be refilled if refused. */
static struct response ask_first(struct exchange *exchange, const struct request *request,
				 struct messages warnings)
{
	json_t *values = dashboard_values(exchange, ""), *value;
	const char *name;

	put_text(values, "text", text_trim(exchange->arena, request->text));
	put_flag(values, "is_stale", request->phase_id != exchange->table->row.phase_id);
	FOR_EACH (warning, warnings)
		dashboard_put_words(exchange, put_item(values, "warnings"), "text", *warning);
	if (request->attachments.count)
		put_file_input(values, "files");
	json_object_foreach (exchange->form, name, value) {
		json_t *field = put_item(values, "fields");

		put_text(field, "name", name);
		json_object_set(field, "value", value);
	}
	return respond_page(exchange, MHD_HTTP_OK, "web/dashboard/confirm.html", values);
}

static struct response send_and_answer(struct exchange *exchange, const struct request *request,
				       const struct message *objection)
{
	struct submission done = send_form(exchange, request, objection);
	bool is_refused = verdict_status(done.answer.verdict) >= MHD_HTTP_BAD_REQUEST;

	/* They have deleted the game, or left it. */
	if (exchange->member->standing != STANDING_ACTIVE)
		return commit_and_redirect(exchange, "/dashboard");

	json_t *values = overview_values(exchange, is_refused ? exchange->form : NULL);
	bool had_blanks = strchr(text_trim(exchange->arena, request->text), ' ');

	/* Where the control has gone meanwhile, the box takes what was typed in it. */
	if (is_refused && had_blanks && !overview_refills_control(values))
		put_text(values, "typed", request->text);
	put_text(values, "sent_form", exchange_field(exchange, "form"));
	return respond_with_answer(exchange, &done, OVERVIEW_TEMPLATE, values);
}

struct response take_control(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const char *named = exchange_field(exchange, "control");
	const struct control *control = control_find(named);
	struct request request = request_of_member(exchange);

	request.attachments = upload_files(exchange->upload, "files");
	request.text = game_orders_read(exchange);
	if (!request.text)
		request.text = exchange_field(exchange, "typed");
	if ((*named && !control) || !*exchange_field(exchange, "request_id") ||
	    !text_number(exchange_field(exchange, "phase"), 0, INT64_MAX, &request.phase_id))
		return respond_incomplete(exchange);

	const struct message *wrong =
		control ? control_form_read(exchange, control, &request.text) : NULL;

	if (!wrong && !*text_trim(arena, request.text))
		wrong = MESSAGE(arena, "dashboard.nothing");
	if (wrong)
		return send_and_answer(exchange, &request, wrong);

	struct gravity gravity = weigh(exchange, request.text);

	if (gravity.warnings.count && !*exchange_field(exchange, "confirmed"))
		return ask_first(exchange, &request, gravity.warnings);
	if (gravity.warnings.count && !gravity.needs_mail)
		request.proof = PROOF_YES;
	return send_and_answer(exchange, &request, NULL);
}
