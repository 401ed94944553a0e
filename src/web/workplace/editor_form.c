/* Taking the editor's form: saving a draft, sending a correction, or only showing the text. */
#include "table/play/commit.h"
#include "web/documents/shown.h"
#include "web/pages/form_submit.h"
#include "web/workplace/editor.h"
#include "web/workplace/handlers.h"

#define SAVED_TEMPLATE "web/workplace/saved.html"
/* A draft's button has this name, and a correction's boxes have a number after it. */
#define DISCARD_FIELD "discard"

static struct document_edit read_edit(const struct exchange *exchange, const struct editor *editor)
{
	const char *overwritten = exchange_field(exchange, "overwrite"), *name;
	struct document_edit edit = {
		*exchange_field(exchange, "corrects") ? EDIT_CORRECTION : EDIT_DRAFT,
		editor->turn.number,
		editor->owner,
		json_text_at(exchange->form, "report"),
		text_equal(exchange_field(exchange, "format"), "markdown"),
		*overwritten ? overwritten : exchange_field(exchange, "version"),
	};
	json_t *value;

	json_object_foreach (exchange->form, name, value)
		if (text_starts(name, DISCARD_FIELD))
			PUSH(exchange->arena, edit.discarded, json_string_value(value));
	return edit;
}

/* Shows what has come in between, and lets the next form overwrite just that. */
static void put_obstacle(const struct exchange *exchange, json_t *values,
			 const struct editor *editor, const struct document_edit *edit)
{
	struct showing showing = showing_for(exchange);
	enum turn_work meant = edit->kind == EDIT_DRAFT ? WORK_DRAFTING : WORK_CORRECTING;

	if (editor->turn.work != meant) {
		put_flag(values, "has_moved_on", editor->turn.work != WORK_NONE);
		return;
	}
	json_object_set_new(values, "theirs",
			    document_shown(&showing, editor->report, SHOWN_WHOLE));
	put_text(values, "their_version", document_version(exchange->arena, editor->report));
}

static struct response answer_with_editor(struct exchange *exchange, const struct editor *editor,
					  const struct submission *submission,
					  const struct document_edit *edit)
{
	bool is_brief = *exchange_field(exchange, "brief");
	const char *template = is_brief ? SAVED_TEMPLATE : EDITOR_TEMPLATE;
	json_t *values = editor_values(exchange, editor, is_brief);
	enum verdict verdict = submission ? submission->answer.verdict : VERDICT_ACCEPTED;

	put_flag(values, "answers_form", true);
	/* The form may have had files, which a browser does not put back. */
	put_flag(values, "has_lost_files",
		 editor->unsaved && upload_files(exchange->upload, NULL).count && !submission);
	if (!submission)
		return respond_page(exchange, MHD_HTTP_OK, template, values);
	if (verdict == VERDICT_STALE)
		put_obstacle(exchange, values, editor, edit);
	if (verdict != VERDICT_ACCEPTED || submission->answer.letter->paragraphs.count)
		return respond_with_answer(exchange, submission, template, values);
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_page(exchange, MHD_HTTP_OK, template, values);
}

static struct response go_to_next(struct exchange *exchange, const struct editor *editor)
{
	seat_t next = editor_next_missing(editor);

	return commit_and_redirect(exchange,
				   next ? editor_path(exchange, editor->turn.number, next, "")
					: turn_path(exchange, &editor->turn, ""));
}

struct response take_editor_form(struct exchange *exchange)
{
	const char *action = exchange_field(exchange, "do");
	struct editor editor;

	if (!editor_open(exchange, &editor))
		return respond_not_found(exchange);
	if (!*exchange_field(exchange, "version") || !*exchange_field(exchange, "request_id"))
		return respond_incomplete(exchange);

	struct document_edit edit = read_edit(exchange, &editor);
	struct request request = request_of_member(exchange);

	if (text_equal(action, "preview")) {
		editor.unsaved = &edit;
		return answer_with_editor(exchange, &editor, NULL, &edit);
	}
	request.attachments = upload_files(exchange->upload, "files");
	request_set_edit(exchange->arena, &request, edit);

	/* A draft that is saved twice is the same draft, so its answers need not be kept. */
	struct submission done = edit.kind == EDIT_DRAFT
					 ? submit_once(exchange, &request, (struct strings){0})
					 : send_form(exchange, &request, NULL);

	if (!editor_open(exchange, &editor))
		return respond_unavailable(exchange);
	if (done.answer.verdict != VERDICT_ACCEPTED)
		editor.unsaved = &edit;
	else if (text_equal(action, "next") && !done.answer.letter->paragraphs.count)
		return go_to_next(exchange, &editor);
	return answer_with_editor(exchange, &editor, &done, &edit);
}
