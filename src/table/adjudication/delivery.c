#include "table/adjudication/delivery.h"

#include <string.h>

#include "files/folder.h"
#include "files/photo.h"
#include "files/zip.h"
#include "table/adjudication/reports.h"
#include "table/documents/turn_folder.h"
#include "table/engines/runs.h"
#include "table/parse/typed.h"

#define MOST_FILES 20000
#define MOST_UNZIPPED_BYTES 250000000
#define MOST_NAMED 10

struct delivery {
	struct table *table;
	struct arena *arena;
	enum delivery_mode mode;
	struct vocabulary vocabulary;
	struct documents reports;
	audience_t with_message; /* the owners whose text has come */
	struct strings passed_over;
	struct strings stripped_photos; /* each name once */
	bool ends_game;
	audience_t winners;
};

bool is_markdown_name(struct arena *arena, const char *name)
{
	const char *lower = text_lower(arena, name);

	return text_ends(lower, ".md") || text_ends(lower, ".md.txt") ||
	       text_ends(lower, ".markdown");
}

/* Windows hides the extension that it adds. */
static bool is_text_extension(struct arena *arena, const char *extension)
{
	return strings_contain(text_words(arena, ".txt .md .markdown .txt.txt .md.txt"),
			       text_lower(arena, extension));
}

bool is_message_name(struct arena *arena, const char *name)
{
	return text_starts(text_lower(arena, name), FOLDER_MESSAGE ".") &&
	       is_text_extension(arena, name + strlen(FOLDER_MESSAGE));
}

static const struct message *not_text(struct arena *arena, const char *name)
{
	return MESSAGE(arena, "document.not-text", ARG_TEXT("name", text_copy(arena, name)));
}

const struct message *text_of_file(struct arena *arena, const struct attachment *file,
				   const char **text)
{
	*text = attachment_text(arena, file);
	return *text && !text_starts(*text, "{\\rtf") ? NULL : not_text(arena, file->name);
}

static const struct message *take_winners(struct delivery *delivery, struct arena *scratch,
					  const struct attachment *file)
{
	const char *text;

	if (text_of_file(scratch, file, &text))
		return not_text(delivery->arena, file->name);

	char *spaced = text_copy(scratch, text);

	for (char *at = spaced; (at = strpbrk(at, ",;"));)
		*at = ' ';

	struct strings words = text_words(scratch, spaced);

	delivery->ends_game = true;
	FOR_EACH (word, words) {
		seat_t seat =
			vocabulary_seat(scratch, &delivery->vocabulary, text_lower(scratch, *word));

		if (!seat)
			return MESSAGE(delivery->arena, "folder.no-winner",
				       ARG_TEXT("word", text_copy(delivery->arena,
								  typed_quote(scratch, *word))));
		audience_add(&delivery->winners, seat);
	}
	return NULL;
}

static struct document *report_for(struct delivery *delivery, viewer_t owner)
{
	const struct table *table = delivery->table;
	bool corrects = delivery->mode == DELIVER_CORRECTIONS;

	FOR_EACH (report, delivery->reports)
		if (report->owner == owner)
			return report;
	PUSH(delivery->arena, delivery->reports,
	     {0, DOCUMENT_REPORT, corrects ? DOCUMENT_STANDING : DOCUMENT_DRAFT,
	      corrects ? turn_last_released(table) : table->phase_info.turn, owner,
	      .at = table->transaction->now});
	return &delivery->reports.items[delivery->reports.count - 1];
}

static const struct message *take_message(struct delivery *delivery, struct arena *scratch,
					  viewer_t owner, const struct attachment *file)
{
	const char *text;

	if (audience_has(delivery->with_message, owner))
		return MESSAGE(delivery->arena, "folder.two-messages",
			       ARG_TEXT("path", text_copy(delivery->arena, file->name)));
	if (text_of_file(scratch, file, &text))
		return not_text(delivery->arena, file->name);
	audience_add(&delivery->with_message, owner);
	return document_put_text(delivery->table, report_for(delivery, owner), text,
				 is_markdown_name(scratch, file->name));
}

/* Files of one name in two of the owner's folders are both kept. */
static const struct message *take_attachment(struct delivery *delivery, struct arena *scratch,
					     viewer_t owner, const struct attachment *file)
{
	struct document *report = report_for(delivery, owner);
	struct attachments named = {0};
	struct bare_photo bare;
	bool had_place = photo_strip(scratch, file, &bare) && bare.had_place;

	FOR_EACH (taken, report->files)
		PUSH(scratch, named, {taken->ref.name});
	attachments_add(scratch, &named, had_place ? bare.file : *file);
	file = &named.items[named.count - 1];
	if (had_place && !strings_contain(delivery->stripped_photos, file->name))
		PUSH(delivery->arena, delivery->stripped_photos,
		     text_copy(delivery->arena, file->name));
	return document_put_file(delivery->table, report, file);
}

/* An editor's backup may hold what its writer took out again. */
static bool is_litter(struct arena *arena, struct strings parts)
{
	const char *name = text_lower(arena, parts.items[parts.count - 1]);

	FOR_EACH (part, parts)
		if (**part == '.' || text_equal(*part, "__MACOSX"))
			return true;
	return text_ends(name, "~") || text_starts(name, "~$") || text_ends(name, ".bak") ||
	       (*name == '#' && text_ends(name, "#")) || text_equal(name, "thumbs.db") ||
	       text_equal(name, "desktop.ini");
}

/* As when the folder that was zipped is itself called "all". */
static bool is_anothers_message(const struct delivery *delivery, struct arena *scratch,
				struct strings parts, viewer_t owner)
{
	viewer_t inner;

	return parts.count > 3 && is_message_name(scratch, parts.items[parts.count - 1]) &&
	       owner_read(scratch, &delivery->vocabulary, parts.items[parts.count - 2], &inner) &&
	       inner != owner;
}

/* The file's name is its path in the turn's folder. */
static const struct message *take_file(void *context, struct arena *scratch,
				       const struct attachment *file)
{
	struct delivery *delivery = context;
	struct strings parts = text_split(scratch, file->name, '/');
	const char *top = text_lower(scratch, parts.items[0]);
	viewer_t owner;

	if (text_equal(top, FOLDER_WINNERS) || text_equal(top, FOLDER_WINNERS ".txt"))
		return take_winners(delivery, scratch, file);
	if (!text_equal(top, FOLDER_REPORTS) || parts.count < 2)
		return NULL;
	if (is_litter(scratch, parts)) {
		PUSH(delivery->arena, delivery->passed_over,
		     text_copy(delivery->arena, file->name));
		return NULL;
	}

	/* reports/Ann.txt serves for reports/Ann/message.txt. */
	const char *place = parts.items[1];
	size_t length = parts.count == 2 ? strcspn(place, ".") : strlen(place);

	if (!owner_read(scratch, &delivery->vocabulary, text_slice(scratch, place, length), &owner))
		return MESSAGE(delivery->arena, "folder.no-seat",
			       ARG_TEXT("path", text_copy(delivery->arena, file->name)));
	if (is_anothers_message(delivery, scratch, parts, owner))
		return MESSAGE(delivery->arena, "folder.nested",
			       ARG_TEXT("path", text_copy(delivery->arena, file->name)));
	if (parts.count == 2 ? is_text_extension(scratch, place + length)
			     : parts.count == 3 && is_message_name(scratch, parts.items[2]))
		return take_message(delivery, scratch, owner, file);
	return take_attachment(delivery, scratch, owner, file);
}

/* A folder that is used again may still hold reports that have gone out. */
static void note_repeats(const struct delivery *delivery, struct messages *notes)
{
	int turn = turn_last_released(delivery->table);
	struct arena *lasting = db_begin_scratch(delivery->table->transaction->db);
	struct documents released = table_reports(delivery->table, turn);
	struct messages owners = {0};

	FOR_EACH (report, delivery->reports)
		FOR_EACH (earlier, released)
			if (earlier->owner == report->owner && documents_are_alike(earlier, report))
				PUSH(delivery->arena, owners,
				     owner_message(delivery->arena, report->owner));
	db_end_scratch(delivery->table->transaction->db, lasting);
	if (owners.count)
		PUSH_MESSAGE(delivery->arena, *notes, "folder.repeats", ARG_LIST("owners", owners),
			     ARG_NUMBER("turn", turn));
}

static void keep_drafts(const struct delivery *delivery, struct messages *notes)
{
	const struct table *table = delivery->table;
	bool is_all = delivery->mode == DELIVER_ONLY_DRAFTS;
	struct documents former = is_all ? table_drafts(table) : (struct documents){0};

	FOR_EACH (draft, former)
		document_remove(table->transaction->db, draft);
	FOR_EACH (report, delivery->reports) {
		struct arena *lasting = db_begin_scratch(table->transaction->db);

		draft_replace(table, report);
		db_end_scratch(table->transaction->db, lasting);
	}
	if (delivery->ends_game || is_all)
		ending_draft(table, delivery->ends_game ? &delivery->winners : NULL);
	note_repeats(delivery, notes);
}

static void send_corrections(const struct delivery *delivery, struct messages *notes)
{
	struct messages owners = {0};

	FOR_EACH (report, delivery->reports)
		if (report_replace(delivery->table, report))
			PUSH(delivery->arena, owners,
			     owner_message(delivery->arena, report->owner));
		else
			document_remove(delivery->table->transaction->db, report);
	PUSH_MESSAGE(delivery->arena, *notes,
		     owners.count ? "reports.corrected" : "reports.same-correction",
		     ARG_LIST("owners", owners),
		     ARG_NUMBER("turn", turn_last_released(delivery->table)));
}

static const struct message *begin(struct delivery *delivery, struct table *table,
				   enum delivery_mode mode)
{
	*delivery = (struct delivery){table, table->arena, mode, table_vocabulary(table, NULL)};
	if (mode == DELIVER_CORRECTIONS)
		return turn_last_released(table) < 0 ? MESSAGE(table->arena, "reports.not-released")
						     : NULL;
	if (table->row.stage != STAGE_RUNNING)
		return MESSAGE(table->arena, "refusal.over");
	return mode == DELIVER_DRAFTS ? engine_bars_drafts(table) : NULL;
}

static const struct message *finish(struct delivery *delivery, struct messages *notes)
{
	struct arena *arena = delivery->arena;
	struct strings passed_over = delivery->passed_over;

	if (!delivery->reports.count && !delivery->ends_game &&
	    delivery->mode != DELIVER_ONLY_DRAFTS)
		return MESSAGE(arena, "folder.no-reports");
	if (passed_over.count > MOST_NAMED) {
		passed_over.items[MOST_NAMED - 1] = "…";
		passed_over.count = MOST_NAMED;
	}
	if (passed_over.count)
		PUSH_MESSAGE(arena, *notes, "folder.passed-over",
			     ARG_TEXT("paths", strings_join(arena, passed_over, ", ")));
	FOR_EACH (name, delivery->stripped_photos)
		PUSH_MESSAGE(arena, *notes, "attached.place-removed", ARG_TEXT("name", *name));
	if (delivery->mode == DELIVER_CORRECTIONS)
		send_corrections(delivery, notes);
	else
		keep_drafts(delivery, notes);
	return NULL;
}

static bool is_delivered(struct arena *arena, const char *name)
{
	return strings_contain(
		text_words(arena, FOLDER_REPORTS " " FOLDER_WINNERS " " FOLDER_WINNERS ".txt"),
		text_lower(arena, name));
}

const struct message *deliver_folder(struct table *table, const char *folder,
				     enum delivery_mode mode, struct messages *notes)
{
	struct delivery delivery;
	struct folder_reader reader = {is_delivered, take_file, &delivery, MOST_FILES,
				       table->transaction->service->limits.file_bytes};
	const struct message *wrong = begin(&delivery, table, mode);

	if (wrong || (wrong = folder_read(table->arena, folder, &reader)))
		return wrong;
	return finish(&delivery, notes);
}

static bool has_reports_folder(struct arena *arena, struct attachments files)
{
	FOR_EACH (file, files)
		if (text_starts(text_lower(arena, file->name), FOLDER_REPORTS "/") ||
		    text_equal(file->name, FOLDER_SEATS))
			return true;
	return false;
}

const struct message *deliver_zip(struct table *table, const struct attachment *zip,
				  enum delivery_mode mode, struct messages *notes)
{
	struct arena *arena = table->arena;
	struct zip_limits limits = {MOST_FILES, table->transaction->service->limits.file_bytes,
				    MOST_UNZIPPED_BYTES};
	struct strings expected = text_words(arena, FOLDER_REPORTS " Reports all gm");
	struct delivery delivery;
	struct attachments files;
	const struct message *wrong = begin(&delivery, table, mode);

	if (wrong || (wrong = zip_read(arena, zip, limits, &files)))
		return wrong;
	FOR_EACH (nick, delivery.vocabulary.nicks) {
		PUSH(arena, expected, *nick);
		PUSH(arena, expected, text_lower(arena, *nick));
	}
	zip_drop_top_folders(files, expected);

	bool is_whole = has_reports_folder(arena, files);

	FOR_EACH (file, files) {
		struct arena *scratch = arena_new();

		if (!is_whole && !is_delivered(scratch, file->name))
			file->name = text_format(arena, FOLDER_REPORTS "/%s", file->name);
		wrong = wrong ? wrong : take_file(&delivery, scratch, file);
		arena_free(scratch);
	}
	return wrong ? wrong : finish(&delivery, notes);
}
