/* Sheets, drafts, corrections and zips that a program sends. */
#include <string.h>

#include "table/adjudication/reports.h"
#include "table/play/commit.h"
#include "table/request/documents/edits.h"
#include "web/api/api.h"
#include "web/api/documents.h"
#include "web/api/request_body.h"
#include "web/documents/turn_zip.h"

static bool is_absent(const json_t *value)
{
	return !value || json_is_null(value);
}

static bool is_list_of_strings(const json_t *list)
{
	for (size_t i = 0; i < json_array_size(list); i++)
		if (!json_is_string(json_array_get(list, i)))
			return false;
	return json_is_array(list);
}

static const struct message *check_types(struct arena *arena, const json_t *body)
{
	static const struct fact members[] = {
		{"text", "string"},      {"version", "string"},  {"discard", "list"},
		{"markdown", "boolean"}, {"correct", "boolean"}, {"replace", "boolean"},
	};

	for (const struct fact *member = members; member < members + COUNT_OF(members); member++) {
		const json_t *value = json_object_get(body, member->key);
		const char *type = json_is_string(value)       ? "string"
				   : json_is_boolean(value)    ? "boolean"
				   : is_list_of_strings(value) ? "list"
							       : NULL;

		if (!is_absent(value) && !text_equal(type, member->value))
			return MESSAGE(arena, "api.bad-member", ARG_TEXT("name", member->key),
				       ARG_TEXT("type", member->value));
	}
	return NULL;
}

static bool read_owner(const struct exchange *exchange, const json_t *seat, viewer_t *owner)
{
	struct vocabulary vocabulary = table_vocabulary(exchange->table, NULL);
	const char *word =
		json_is_integer(seat) ? json_write(exchange->arena, seat) : json_string_value(seat);

	return word && owner_read(exchange->arena, &vocabulary, word, owner);
}

/* `edit` comes with the kind of its route, which `correct` may change. */
static const struct message *read_edit(const struct exchange *exchange, const json_t *body,
				       struct document_edit *edit)
{
	struct arena *arena = exchange->arena;
	const json_t *turn = json_object_get(body, "turn");
	const char *text = json_text_at(body, "text");
	const struct message *wrong = check_types(arena, body);

	if (wrong)
		return wrong;
	if (!json_is_integer(turn) || json_integer_value(turn) < 0 ||
	    json_integer_value(turn) > INT32_MAX)
		return MESSAGE(arena, "api.no-turn");
	if (edit->kind == EDIT_DRAFT &&
	    !read_owner(exchange, json_object_get(body, "seat"), &edit->owner))
		return MESSAGE(arena, "api.no-seat");
	edit->turn = (int)json_integer_value(turn);
	edit->text = text ? text_clean(arena, text, strlen(text)) : NULL;
	edit->is_markdown = edit->kind == EDIT_DRAFT && json_flag_at(body, "markdown");
	edit->version = json_text_at(body, "version");
	edit->discarded = json_strings_at(arena, body, "discard");
	edit->replaces_drafts = json_flag_at(body, "replace");
	if (json_flag_at(body, "correct") && edit->kind != EDIT_SHEET)
		edit->kind = edit->kind == EDIT_DRAFT ? EDIT_CORRECTION : EDIT_CORRECTIONS_BY_ZIP;
	return NULL;
}

static const struct document *edited_document(const struct exchange *exchange,
					      const struct document_edit *edit)
{
	const struct table *table = exchange->table;

	if (edit->kind == EDIT_SHEET)
		return table_document(table, DOCUMENT_SHEET, exchange->member->seat, edit->turn);
	if (edit->kind >= EDIT_DRAFTS_BY_ZIP || edit->turn > table->phase_info.turn)
		return NULL;
	return document_among(reports_or_drafts(table, edit->turn), edit->owner);
}

static struct response take(struct exchange *exchange, enum edit_kind kind)
{
	struct arena *arena = exchange->arena;
	struct document_edit edit = {kind};
	struct request request = request_of_member(exchange);
	const char *request_id;
	json_t *body;

	if (kind == EDIT_SHEET ? !table_is_adjudicated(exchange->table) ||
					 exchange->member->role != ROLE_PLAYER
			       : !sees_all_documents(exchange))
		return respond_not_found(exchange);

	const struct message *wrong = api_body_read(exchange, arena, &body, &request_id);

	if (wrong || (wrong = read_edit(exchange, body, &edit)))
		return respond_problem(exchange, MHD_HTTP_BAD_REQUEST, wrong);
	request.attachments = upload_files(exchange->upload, NULL);
	request.is_from_program = true;
	request_set_edit(arena, &request, edit);

	struct submission done =
		submit_once(exchange, &request, api_identity(arena, request.member_id, request_id));
	json_t *answer = api_answer(exchange, &done);
	int64_t room = 0;

	json_object_set_new(
		answer, "document",
		document_json(exchange->table, edited_document(exchange, &edit), &room));
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_json(exchange, verdict_status(done.answer.verdict), answer);
}

struct response api_take_sheet(struct exchange *exchange)
{
	return take(exchange, EDIT_SHEET);
}

struct response api_take_report(struct exchange *exchange)
{
	return take(exchange, EDIT_DRAFT);
}

struct response api_take_folder(struct exchange *exchange)
{
	return take(exchange, EDIT_DRAFTS_BY_ZIP);
}
