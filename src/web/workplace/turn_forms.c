/* Taking the forms of a turn's page. */
#include "table/request/documents/edits.h"
#include "web/dashboard/common.h"
#include "web/documents/shown.h"
#include "web/pages/form_submit.h"
#include "web/workplace/handlers.h"
#include "web/workplace/turn_page.h"

/* A form with no id is one that does no more when it is sent twice. */
static struct submission submit(struct exchange *exchange, const struct request *request)
{
	return *exchange_field(exchange, "request_id")
		       ? send_form(exchange, request, NULL)
		       : submit_once(exchange, request, (struct strings){0});
}

static struct response answer_with_page(struct exchange *exchange,
					const struct submission *submission)
{
	struct worked_turn turn;

	if (!worked_turn_load(exchange, exchange_query(exchange, "turn"), &turn))
		return respond_not_found(exchange);

	json_t *values = turn_page_values(exchange, &turn);

	put_flag(values, "opens_folder", exchange->upload);
	return respond_with_answer(exchange, submission, TURN_TEMPLATE, values);
}

/* All that a release would do, so that a yes counts only for what its giver was shown. */
static const char *release_stamp(const struct exchange *exchange, const struct worked_turn *turn)
{
	struct arena *arena = exchange->arena;

	return stamp_of(arena, text_format(arena, "%s %s %s", documents_stamp(arena, turn->reports),
					   audience_write(arena, turn->missing),
					   dashboard_words(exchange->table, exchange->member,
							   ending_message(exchange->table))));
}

static struct response ask_before_release(struct exchange *exchange, const struct worked_turn *turn)
{
	struct arena *arena = exchange->arena;
	json_t *values = worked_turn_values(exchange, turn);
	bool has_changed = *exchange_field(exchange, "seen");

	put_text(values, "seen", release_stamp(exchange, turn));
	put_flag(values, "has_changed", has_changed);
	dashboard_put_words(exchange, values, "count",
			    MESSAGE(arena, "workplace.release.count",
				    ARG_NUMBER("count", turn->reports.count)));
	dashboard_put_words(exchange, values, "ending", ending_message(exchange->table));
	if (!audience_is_empty(turn->missing))
		dashboard_put_words(exchange, values, "without",
				    MESSAGE(arena, "reports.missing",
					    ARG_NUMBER("turn", turn->number),
					    ARG_SEATS("seats", turn->missing)));
	return respond_page(exchange, has_changed ? MHD_HTTP_CONFLICT : MHD_HTTP_OK,
			    "web/workplace/release.html", values);
}

static const char *winners_command(const struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct buffer seats = {arena};

	FOR_EACH_SEAT (seat, exchange->table->row.seats)
		if (*exchange_field(exchange, text_format(arena, "winner%d", seat)))
			buffer_format(&seats, " %d", seat);
	return text_format(arena, "winners%s", seats.length ? buffer_text(&seats) : " nobody");
}

static bool read_zip_form(const struct exchange *exchange, bool corrects, struct request *request)
{
	int64_t turn;

	if (!text_number(exchange_field(exchange, "turn"), 0, INT32_MAX, &turn) ||
	    (corrects && !*exchange_field(exchange, "confirmed")))
		return false;
	request->attachments = upload_files(exchange->upload, "zip");
	request_set_edit(exchange->arena, request,
			 (struct document_edit){
				 corrects ? EDIT_CORRECTIONS_BY_ZIP : EDIT_DRAFTS_BY_ZIP, (int)turn,
				 .replaces_drafts = *exchange_field(exchange, "replace")});
	return true;
}

static bool read_form(const struct exchange *exchange, const char *action, struct request *request)
{
	if (text_equal(action, "deliver") || text_equal(action, "correct"))
		return read_zip_form(exchange, text_equal(action, "correct"), request);
	if (text_equal(action, "release") || text_equal(action, "rerun"))
		request->text = action;
	else if (text_equal(action, "winners"))
		request->text = winners_command(exchange);
	else if (text_equal(action, "go-on"))
		request->text = "discard winners";
	return request->text &&
	       text_number(exchange_field(exchange, "phase"), 0, INT64_MAX, &request->phase_id);
}

struct response take_turn_form(struct exchange *exchange)
{
	const char *action = exchange_field(exchange, "do");
	struct request request = request_of_member(exchange);
	struct worked_turn present;

	if (!worked_turn_load(exchange, NULL, &present))
		return respond_not_found(exchange);
	if (!read_form(exchange, action, &request))
		return respond_incomplete(exchange);
	if (text_equal(action, "release")) {
		if (turn_is_closed(exchange->table) &&
		    request.phase_id == exchange->table->row.phase_id &&
		    !text_equal(exchange_field(exchange, "seen"),
				release_stamp(exchange, &present)))
			return ask_before_release(exchange, &present);
		request.proof = PROOF_YES;
	}

	struct submission done = submit(exchange, &request);
	bool drafts_ending = text_equal(action, "winners") || text_equal(action, "go-on");

	/* Its answer would only list what the page shows. */
	if (drafts_ending && done.answer.verdict == VERDICT_ACCEPTED)
		return commit_and_redirect(exchange, turn_path(exchange, &present, ""));
	return answer_with_page(exchange, &done);
}
