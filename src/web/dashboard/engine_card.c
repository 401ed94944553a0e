#include "web/dashboard/engine_card.h"

#include "table/engines/runs.h"
#include "table/letters/letters.h"
#include "web/dashboard/common.h"

void engine_card_put(const struct exchange *exchange, json_t *values, const char *path)
{
	const struct table *table = exchange->table;
	struct run_row run = engine_present_run(table);

	if (!run.id || table->row.awaits_review)
		return;

	struct letter *letter = letter_for(table, exchange->member, LETTER_NOTICE);
	json_t *card = json_object();

	letter_add_engine_run(letter, table, exchange->member);
	/* A mail's first sentence goes on to name the commands for which a page has buttons. */
	if (run.stage == RUN_DONE)
		letter->paragraphs.items[0] = MESSAGE(exchange->arena, "workplace.engine.done",
						      ARG_NUMBER("turn", table->phase_info.turn));
	FOR_EACH (paragraph, letter->paragraphs)
		dashboard_put_words(exchange, put_item(card, "sentences"), "text", *paragraph);
	put_text(card, "output", dashboard_scrub(exchange, letter->document));
	put_text(card, "action", path);
	put_flag(card, "has_failed", run.stage == RUN_FAILED);
	put_flag(card, "is_done", run.stage == RUN_DONE);
	json_object_set_new(values, "engine", card);
}
