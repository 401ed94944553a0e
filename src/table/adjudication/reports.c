#include "table/adjudication/reports.h"

#include "i18n/language.h"
#include "table/documents/letter_parts.h"
#include "table/documents/recorded.h"
#include "table/documents/turn_folder.h"
#include "table/engines/runs.h"
#include "table/letters/brevity.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"
#include "table/play/phases.h"

const char *word_in_english(struct arena *arena, const struct vocabulary *vocabulary,
			    const char *word)
{
	for (const struct language *language = languages; language->code; language++) {
		const char *english = order_word_to_english(
			arena, game_order_words(arena, vocabulary, language), word, 0);

		if (english ||
		    (english = order_word_to_english(
			     arena, translated_words_of(language, COMMAND_SCOPE), word, 0)))
			return english;
	}
	return text_lower(arena, word);
}

bool owner_read(struct arena *arena, const struct vocabulary *vocabulary, const char *word,
		viewer_t *owner)
{
	*owner = vocabulary_seat(arena, vocabulary, text_lower(arena, word));
	/* English first, which spares loading the other languages. */
	return *owner || reader_read(text_lower(arena, word), 0, owner) ||
	       reader_read(word_in_english(arena, vocabulary, word), 0, owner);
}

static const struct message *store_change(struct table *table, struct document *report,
					  struct report_change change)
{
	struct arena *arena = table->arena;
	int64_t most = table->transaction->service->limits.file_bytes;
	const struct message *wrong = NULL;

	FOR_EACH (name, change.discarded)
		if (!document_drop_file(arena, report, *name))
			return MESSAGE(arena, "document.no-file", ARG_TEXT("name", *name));
	if (change.text)
		wrong = document_put_text(table, report, change.text, change.is_markdown);
	FOR_EACH (file, change.files) {
		if (!wrong && (int64_t)file->size > most)
			wrong = MESSAGE(arena, "limit.file", ARG_TEXT("name", file->name),
					ARG_MESSAGE("size", file_size_message(arena, file->size)),
					ARG_MESSAGE("limit", file_size_message(arena, most)));
		wrong = wrong ? wrong : document_put_file(table, report, file);
	}
	return wrong;
}

static bool is_empty(const struct document *report)
{
	return !report->text.ref.id && !report->files.count;
}

void draft_replace(const struct table *table, const struct document *draft)
{
	const struct document *former = table_draft(table, draft->owner);

	/* In this order, the files that they share stay. */
	if (!is_empty(draft))
		document_add(table->transaction->db, table->row.id, draft);
	if (former)
		document_remove(table->transaction->db, former);
}

const struct message *draft_change(struct table *table, viewer_t owner, struct report_change change)
{
	struct document draft = document_after(table, table_draft(table, owner),
					       (struct document){0, DOCUMENT_REPORT, DOCUMENT_DRAFT,
								 table->phase_info.turn, owner});

	if (table->row.stage != STAGE_RUNNING)
		return MESSAGE(table->arena, "refusal.over");

	const struct message *wrong = engine_bars_drafts(table);

	if (!wrong && !(wrong = store_change(table, &draft, change)))
		draft_replace(table, &draft);
	return wrong;
}

bool draft_discard(const struct table *table, viewer_t owner)
{
	const struct document *draft = table_draft(table, owner);

	if (draft)
		document_remove(table->transaction->db, draft);
	return draft != NULL;
}

void ending_draft(const struct table *table, const audience_t *winners)
{
	ending_save(table->transaction->db, table->row.id, table->phase_info.turn, winners);
}

bool ending_is_drafted(const struct table *table, audience_t *winners)
{
	return ending_load(table->transaction->db, table->row.id, table->phase_info.turn, winners);
}

audience_t seats_without_drafts(const struct table *table)
{
	struct documents drafts = table_drafts(table);
	audience_t seats = seats_to_report_to(table);

	FOR_EACH (draft, drafts)
		audience_remove(&seats, draft->owner);
	FOR_EACH (bot, table->members)
		if (!(*bot)->person_id && (*bot)->standing == STANDING_ACTIVE)
			audience_remove(&seats, (*bot)->seat);
	return seats;
}

void letter_add_drafts(struct letter *letter, const struct table *table)
{
	struct arena *arena = table->arena;
	struct documents drafts = table_drafts(table);
	audience_t missing = seats_without_drafts(table), winners, unread = {0};
	struct argument turn = ARG_NUMBER("turn", table->phase_info.turn);

	FOR_EACH (draft, drafts)
		if (audience_has(table->phase_info.out, draft->owner))
			audience_add(&unread, draft->owner);
	if (!audience_is_empty(unread))
		PUSH_MESSAGE(arena, letter->paragraphs, "reports.for-left-seats",
			     seats_in_brief(arena, unread));
	letter->list = (struct messages){0};
	FOR_EACH (draft, drafts)
		PUSH(arena, letter->list, document_summary(arena, "document.line", draft));
	PUSH_MESSAGE(arena, letter->paragraphs,
		     audience_is_empty(missing) ? "reports.complete" : "reports.missing", turn,
		     ARG_SEATS("seats", missing));
	if (ending_is_drafted(table, &winners))
		PUSH_MESSAGE(arena, letter->paragraphs,
			     audience_is_empty(winners) ? "reports.ends-unwon" : "reports.ends",
			     ARG_SEATS("seats", winners));
	PUSH_MESSAGE(arena, letter->paragraphs,
		     turn_is_open(table) ? "reports.turn-is-open" : "reports.unreleased", turn);
}

void letter_add_preview(struct letter *letter, const struct table *table, viewer_t owner)
{
	const struct document *own = table_draft(table, owner);
	const struct document *common =
		owner == VIEWER_PUBLIC ? NULL : table_draft(table, VIEWER_PUBLIC);

	if (own)
		letter_add_document(letter, table->arena, own);
	if (common)
		letter_add_document(letter, table->arena, common);
}

static const char *release_order(const struct table *table)
{
	struct buffer order = {table->arena};
	audience_t winners;

	if (!ending_is_drafted(table, &winners))
		return RELEASE_ORDER;
	buffer_add(&order, LAST_RELEASE_ORDER);
	FOR_EACH_SEAT_IN (seat, winners)
		buffer_format(&order, " %d", seat);
	return buffer_text(&order);
}

/* Lets each owner read their draft, in place of any earlier report. Returns the hashes by owner. */
static json_t *open_drafts(struct table *table)
{
	struct db *db = table->transaction->db;
	struct arena *lasting = db_begin_scratch(db);
	struct documents drafts = table_drafts(table);
	/* A game master can set the turn back, and release it a second time. */
	struct documents earlier = table_reports(table, table->phase_info.turn);
	json_t *hashes = json_object();

	table_begin_scratch(table);
	FOR_EACH (report, earlier)
		document_mark_replaced(db, report->id);
	FOR_EACH (draft, drafts) {
		report_set_readable(table, draft, true);
		json_object_set_new(hashes, reader_word(table->arena, draft->owner),
				    json_of_strings(document_as_recorded(table, draft)));
	}
	db_end_scratch(db, lasting);
	table_end_scratch(table);
	return hashes;
}

const struct message *reports_release(struct table *table)
{
	struct arena *arena = table->arena;
	struct db *db = table->transaction->db;
	int turn = table->phase_info.turn;

	if (!turn_is_closed(table))
		return MESSAGE(arena, turn_is_open(table) ? "reports.turn-is-open" : "refusal.over",
			       ARG_NUMBER("turn", turn));

	const struct message *wrong = engine_bars_drafts(table);

	if (wrong)
		return wrong;

	const char *order = release_order(table);
	json_t *hashes = open_drafts(table);

	drafts_mark_released(db, table->row.id, turn, table->transaction->now);
	ending_draft(table, NULL);
	return table_release(table, order, json_pack("{s:o}", "reports", hashes));
}

/* One who is away gets it with their next turn mail. */
static void send_correction(struct table *table, const struct document *report)
{
	struct arena *arena = table->arena;

	FOR_EACH (each, table->members) {
		const struct member *member = *each;

		if (!member_reads_mail(member) || member->away_until ||
		    (report->owner != VIEWER_PUBLIC &&
		     report->owner != table_viewer(table, member)))
			continue;

		struct letter *letter = letter_for(table, member, LETTER_NOTICE);

		letter->subject = MESSAGE(arena, "subject.corrected-report",
					  ARG_NUMBER("turn", report->turn));
		PUSH_MESSAGE(arena, letter->headline, "headline.corrected-report",
			     ARG_NUMBER("turn", report->turn));
		if (is_empty(report))
			PUSH_MESSAGE(arena, letter->paragraphs, "reports.withdrawn");
		letter_add_document(letter, arena, report);
		letter_add_sheet(letter, table);
		letter_send(table, member, letter, NEED_TURN);
	}
}

bool report_replace(struct table *table, const struct document *report)
{
	struct arena *arena = table->arena;
	const struct document *former =
		table_document(table, DOCUMENT_REPORT, report->owner, report->turn);

	if (former ? documents_are_alike(former, report) : is_empty(report))
		return false;
	if (former) {
		report_set_readable(table, former, false);
		document_mark_replaced(table->transaction->db, former->id);
	}
	report_set_readable(table, report, true);
	if (!is_empty(report))
		document_add(table->transaction->db, table->row.id, report);
	table_record_intervention(table, "report",
				  json_pack("{s:i, s:s, s:o}", "turn", report->turn, "for",
					    reader_word(arena, report->owner), "hashes",
					    json_of_strings(document_as_recorded(table, report))));

	const struct message *news =
		MESSAGE(arena, "event.report-corrected", ARG_NUMBER("turn", report->turn));

	/* Once a phase, or the players could count the corrections. */
	if (!phase_has_news(table->transaction->db, &table->row, news))
		table_announce(table, AUDIENCE_ALL, news);
	send_correction(table, report);
	return true;
}

const struct message *report_correct(struct table *table, viewer_t owner, int turn,
				     struct report_change change)
{
	if (turn < 0 || turn > turn_last_released(table))
		return MESSAGE(table->arena, "reports.not-released");

	struct document report = document_after(
		table, table_document(table, DOCUMENT_REPORT, owner, turn),
		(struct document){0, DOCUMENT_REPORT, DOCUMENT_STANDING, turn, owner});
	struct document_files former_files = report.files;

	FOR_EACH (former, former_files) {
		bool is_sent_again = false;

		FOR_EACH (file, change.files)
			is_sent_again |= text_equal(file->name, former->ref.name);
		if (change.files.count && !change.keeps_files && !is_sent_again)
			document_drop_file(table->arena, &report, former->ref.name);
	}

	const struct message *wrong = store_change(table, &report, change);

	if (wrong || report_replace(table, &report))
		return wrong;
	return MESSAGE(table->arena, "reports.same-correction");
}
