#include "web/api/documents.h"

#include "i18n/format.h"
#include "render/letter_json.h"
#include "table/adjudication/reports.h"
#include "table/engines/runs.h"
#include "web/documents/own_documents.h"
#include "web/documents/turn_zip.h"

#define TEXT_BYTES_PER_ANSWER 2000000

static json_t *owner_json(struct arena *arena, viewer_t owner)
{
	return viewer_is_seat(owner) ? json_integer(owner) : json_text(reader_word(arena, owner));
}

json_t *document_json(const struct table *table, const struct document *document, int64_t *room)
{
	if (!document)
		return json_null();

	struct arena *arena = table->arena;
	struct file_ref text = document->text.ref;
	bool fits = text.size <= *room;
	json_t *text_files = json_in(arena, files_json((struct file_refs){&text, text.id != NULL}));

	*room -= fits ? text.size : 0;
	return json_pack("{s:i, s:o, s:I, s:b, s:b, s:s, s:I, s:o, s:O?, s:o}", "turn",
			 document->turn, "seat", owner_json(arena, document->owner), "at",
			 (json_int_t)document->at, "draft", document->state == DOCUMENT_DRAFT,
			 "markdown", document_is_markdown(document), "version",
			 document_version(arena, document), "lines", (json_int_t)document->lines,
			 "text", json_text(fits ? document_text(table, arena, document) : NULL),
			 "text_file", json_array_get(text_files, 0), "files",
			 files_json(document_file_refs(arena, document)));
}

/* Only a game master who sees them all can ask for another's. Without a name they get everyone's.
 */
static bool read_owner(const struct exchange *exchange, viewer_t *owner)
{
	const struct table *table = exchange->table;
	struct vocabulary vocabulary = table_vocabulary(table, NULL);
	const char *word = exchange_query(exchange, "seat");
	viewer_t own = table_viewer(table, exchange->member);

	*owner = sees_all_documents(exchange) ? EVERY_OWNER : own;
	return !word || (owner_read(exchange->arena, &vocabulary, word, owner) &&
			 (sees_all_documents(exchange) || *owner == own));
}

static struct documents find_documents(const struct exchange *exchange, enum document_kind kind,
				       viewer_t owner, struct turn_range range)
{
	const struct table *table = exchange->table;
	struct document_search search = {kind, DOCUMENT_STANDING, owner, range.first, range.last};

	if (!sees_all_documents(exchange))
		return own_documents(table, kind, owner, range);

	struct documents found = table_documents(table, search);

	search.state = DOCUMENT_DRAFT;

	struct documents drafts = table_documents(table, search);

	FOR_EACH (draft, drafts)
		PUSH(table->arena, found, *draft);
	return found;
}

static json_t *run_json(const struct table *table)
{
	static const char *const stages[] = {[RUN_DUE] = "due",
					     [RUN_RUNNING] = "running",
					     [RUN_FAILED] = "failed",
					     [RUN_DONE] = "done"};
	struct run_row run = engine_present_run(table);

	if (!run.id)
		return json_null();
	return json_pack(
		"{s:s, s:o, s:o}", "stage", stages[run.stage], "failure",
		json_text(run.failure ? message_words(table->arena, run.failure, NULL) : NULL),
		"output", json_text(run.output));
}

static void put_progress(const struct exchange *exchange, json_t *body)
{
	audience_t winners;

	json_object_set_new(body, "engine", run_json(exchange->table));
	json_object_set_new(body, "missing", seats_json(seats_without_drafts(exchange->table)));
	json_object_set_new(body, "winners",
			    ending_is_drafted(exchange->table, &winners) ? seats_json(winners)
									 : json_null());
}

static struct response list_documents(struct exchange *exchange, enum document_kind kind)
{
	const struct table *table = exchange->table;
	int64_t room = TEXT_BYTES_PER_ANSWER;
	struct turn_range range;
	viewer_t owner;

	if (!table_is_adjudicated(table) || !read_owner(exchange, &owner) ||
	    !turn_range_read(exchange, owner == EVERY_OWNER ? 1 : TURNS_PER_PAGE, &range))
		return respond_not_found(exchange);

	struct documents documents = find_documents(exchange, kind, owner, range);
	json_t *list = json_array();

	for (int turn = range.last; turn >= range.first; turn--)
		FOR_EACH (document, documents)
			if (document->turn == turn)
				json_array_append_new(list, document_json(table, document, &room));

	json_t *body = json_in(
		exchange->arena,
		json_pack("{s:o, s:i, s:b, s:o}", kind == DOCUMENT_SHEET ? "sheets" : "reports",
			  list, "turn", table->phase_info.turn, "open", turn_is_open(table),
			  "earlier", range.first ? json_integer(range.first - 1) : json_null()));

	if (kind == DOCUMENT_REPORT && sees_all_documents(exchange) &&
	    table->row.stage == STAGE_RUNNING)
		put_progress(exchange, body);
	return respond_json(exchange, MHD_HTTP_OK, body);
}

struct response api_list_sheets(struct exchange *exchange)
{
	return list_documents(exchange, DOCUMENT_SHEET);
}

struct response api_list_reports(struct exchange *exchange)
{
	return list_documents(exchange, DOCUMENT_REPORT);
}
