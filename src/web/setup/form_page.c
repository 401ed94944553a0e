#include "web/setup/form_page.h"

#include "table/core/settings.h"
#include "web/http/held_form.h"
#include "web/setup/edits.h"
#include "web/setup/option_form.h"
#include "web/setup/preview.h"
#include "web/setup/source_form.h"
#include "web/setup/win_rates.h"
#include "web/setup/work_queue.h"

/* The platform's options that most masters set. The rest are folded away. */
#define COMMON_OPTIONS "period at zone entry blind press anonymous"

static void put_options(const struct setup_draft *draft, json_t *values)
{
	struct arena *arena = draft->arena;
	struct strings common = text_words(arena, COMMON_OPTIONS);

	for (const struct option_spec *spec = draft->game->options; spec->name; spec++)
		if (spec->kind != OPTION_FIXED && spec != draft_cast_option(draft) &&
		    spec != draft_document_option(draft))
			option_field_put(arena, draft->fields, values, "own_options", spec, NULL);
	put_flag(values, "has_own_options", json_object_get(values, "own_options"));
	for (const struct option_spec *spec = table_options; spec->name; spec++)
		option_field_put(arena, draft->fields, values,
				 strings_contain(common, spec->name) ? "common_options"
								     : "rare_options",
				 spec, NULL);
}

static json_t *form_values(const struct setup_draft *draft)
{
	struct arena *arena = draft->arena;
	json_t *values = page_values(arena, MESSAGE(arena, "dashboard.new.title"));

	put_text(values, "kind", draft->game->id);
	put_words(arena, values, "title", MESSAGE(arena, draft->game->title));
	put_words(arena, values, "summary", MESSAGE(arena, draft->game->summary));
	put_flag(values, "is_dashboard", true);
	put_flag(values, "is_setup", true);
	json_object_set(values, "draft", draft->fields);
	return values;
}

static struct response respond_busy(struct exchange *exchange)
{
	const struct message *reason = MESSAGE(exchange->arena, "builder.held.busy");

	if (!exchange->form)
		return respond_problem(exchange, MHD_HTTP_TOO_MANY_REQUESTS, reason);
	put_text(exchange->form, "edit", "check");
	return respond_held(exchange, MHD_HTTP_TOO_MANY_REQUESTS, reason);
}

struct response form_page_show(struct exchange *exchange, struct setup_draft *draft,
			       unsigned status, const struct message *trouble)
{
	struct arena *arena = exchange->arena;
	struct queued_job job = {exchange->person->id,
				 !trouble && text_equal(draft_field(draft, "edit"), "rates")};
	json_t *values = form_values(draft);
	instant_t now = exchange->transaction->now;
	struct game_setup setup;

	if (db_failed(exchange->transaction->db))
		return respond_unavailable(exchange);
	put_words(arena, values, "trouble", draft_reword(draft, trouble));
	exchange_end_transaction(exchange);

	bool has_turn = work_queue_enter(&job);

	if (!has_turn && job.runs_bots) {
		put_words(arena, values, "rates_trouble", MESSAGE(arena, "builder.rates.busy"));
		status = MHD_HTTP_TOO_MANY_REQUESTS;
		job.runs_bots = false;
		has_turn = work_queue_enter(&job);
	}
	if (!has_turn)
		return respond_busy(exchange);
	if (trouble)
		json_object_del(draft->fields, "undo.source");
	else
		put_words(arena, values, "edit_note", draft_edit(draft));
	put_options(draft, values);
	if (draft->game->builder)
		source_form_put(draft, values);
	if (preview_put(draft, values, now, &setup) && job.runs_bots)
		win_rates_put(draft, &setup, values);

	struct response response = respond_page(exchange, status, "web/setup/form.html", values);

	work_queue_leave(&job);
	return response;
}
