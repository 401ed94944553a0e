#include "table/adjudication/commands/typed_reports.h"

#include <glib.h>
#include <string.h>

#include "files/photo.h"
#include "table/adjudication/commands/owners.h"
#include "table/adjudication/delivery.h"
#include "table/parse/talk/courtesy.h"
#include "table/parse/talk/plain_words.h"
#include "table/parse/typed.h"

#define LONGEST_VERB 24
#define NO_TURN (-1)

/* A line such as "report Ann markdown: text" or "correct Ann 12:", and the lines under it. */
struct typed_report {
	const char *line;
	bool corrects, has_colon, is_markdown;
	const char *name;
	viewer_t owner;
	bool is_known; /* the name is an owner's */
	int64_t turn;
	struct strings lines;
};

NAMED_LIST(typed_reports, struct typed_report);

static const char *next_word(struct arena *arena, const char **at)
{
	const char *start = *at + strspn(*at, " \t");
	size_t length = strcspn(start, " \t:");

	*at = start + length;
	return text_slice(arena, start, length);
}

/* Fails unless the line starts with either verb and a name. */
static bool read_heading(struct arena *arena, const struct vocabulary *vocabulary, const char *line,
			 struct typed_report *section)
{
	const char *at = line;

	if (strchr(" \t", *line) || strcspn(line, " \t") > LONGEST_VERB)
		return false;

	const char *verb = word_in_english(arena, vocabulary, next_word(arena, &at));

	*section = (struct typed_report){line, text_equal(verb, "correct"), .turn = NO_TURN};
	if (!section->corrects && !text_equal(verb, "report"))
		return false;
	section->name = next_word(arena, &at);
	if (word_is_in_any_language(arena, "document.words.for", text_fold(arena, section->name)) &&
	    !owner_read(arena, vocabulary, section->name, &section->owner))
		section->name = next_word(arena, &at);
	section->is_known = owner_read(arena, vocabulary, section->name, &section->owner);

	struct typed_report bare = *section;
	const char *after_name = at, *word;

	while (*(word = text_lower(arena, next_word(arena, &at)))) {
		if (text_equal(word, "markdown") || text_equal(word, "md")) {
			section->is_markdown = true;
		} else if (!text_number(word, 0, INT32_MAX, &section->turn)) {
			*section = bare;
			at = after_name;
			break;
		}
	}
	section->has_colon = *at == ':';
	at += section->has_colon;
	at += strspn(at, " \t");
	if (*at)
		PUSH(arena, section->lines, at);
	return *section->name;
}

static bool is_near_nick(struct arena *arena, const struct vocabulary *vocabulary, const char *name)
{
	FOR_EACH (nick, vocabulary->nicks)
		if (text_distance(text_fold(arena, *nick), text_fold(arena, name)) <=
		    (strlen(name) > 4 ? 2 : 1))
			return true;
	return false;
}

/*
 * What was meant for Bob must not stay in Ann's report, nor a part of hers become his. So a line
 * that could be either a heading or text is refused.
 */
static const struct message *judge_later_heading(struct arena *arena,
						 const struct vocabulary *vocabulary,
						 const struct typed_report *first,
						 const struct typed_report *later, bool *is_heading)
{
	bool is_shaped = later->has_colon || !later->lines.count;
	bool is_numbered = g_ascii_isdigit(*later->name);

	*is_heading = later->is_known && is_shaped && later->corrects == first->corrects &&
		      (!is_numbered || g_ascii_isdigit(*first->name));
	if (*is_heading)
		return NULL;
	if (later->is_known ? is_shaped || (viewer_is_seat(later->owner) && !is_numbered)
			    : is_shaped && (g_ascii_islower(*later->line) ||
					    is_near_nick(arena, vocabulary, later->name)))
		return typed_refusal(arena, later->line, MESSAGE(arena, "reports.heading-or-text"));
	return NULL;
}

/* Such as "Bob:", "tell Bob: psst", or the quoted heading of his sheet, within Ann's report. */
static bool turns_to_another(struct arena *arena, const struct vocabulary *vocabulary,
			     viewer_t owner, const char *line)
{
	if (owner == VIEWER_GM || strchr(" \t", *line))
		return false;

	const char *at = line, *name = next_word(arena, &at);
	bool is_aimed = viewer_is_seat(owner) && !g_ascii_isdigit(*name) && text_equal(at, ":");

	if (*line == '>' && text_equal(next_word(arena, &at), "==")) {
		name = next_word(arena, &at);
		is_aimed = true;
	} else if (*at == ' ' && strlen(name) <= LONGEST_VERB &&
		   text_equal(word_in_english(arena, vocabulary, name), "tell")) {
		name = next_word(arena, &at);
		is_aimed = *at == ':';
	}

	seat_t seat = is_aimed ? vocabulary_seat(arena, vocabulary, text_lower(arena, name)) : 0;

	return seat && seat != owner;
}

/* `above` gets the lines before the first heading. */
static const struct message *read_sections(const struct command_context *context, const char *text,
					   struct typed_reports *sections, struct strings *above)
{
	struct arena *arena = context->arena;
	struct vocabulary vocabulary = table_vocabulary(context->table, NULL);
	struct strings lines = text_split(arena, text, '\n');

	FOR_EACH (line, lines) {
		struct typed_report section;
		bool is_heading = read_heading(arena, &vocabulary, *line, &section);
		const struct message *wrong = NULL;

		if (is_heading && sections->count)
			wrong = judge_later_heading(arena, &vocabulary, sections->items, &section,
						    &is_heading);
		else if (is_heading)
			is_heading = section.is_known || section.has_colon ||
				     (!section.lines.count && line == lines.items);
		else if (sections->count &&
			 turns_to_another(arena, &vocabulary,
					  sections->items[sections->count - 1].owner, *line))
			wrong = typed_refusal(arena, *line,
					      MESSAGE(arena, "reports.heading-or-text"));
		if (wrong)
			return wrong;
		if (is_heading)
			PUSH(arena, *sections, section);
		else
			PUSH(arena,
			     *(sections->count ? &sections->items[sections->count - 1].lines
					       : above),
			     *line);
	}
	return NULL;
}

/* With no blank line at either end. NULL if that leaves nothing. */
static const char *text_of(struct arena *arena, struct strings lines)
{
	while (lines.count && !*text_trim(arena, lines.items[0]))
		lines = strings_from(lines, 1);
	while (lines.count && !*text_trim(arena, lines.items[lines.count - 1]))
		lines.count--;
	return lines.count ? text_format(arena, "%s\n", strings_join(arena, lines, "\n")) : NULL;
}

static bool is_talk(const struct command_context *context, struct strings above)
{
	struct vocabulary vocabulary = table_vocabulary(context->table, NULL);
	struct parsed_message parsed;

	return !message_parse(context->arena, context->commands, &vocabulary, WHO_MASTER,
			      &context->transaction->service->limits,
			      strings_join(context->arena, above, "\n"), &parsed) &&
	       parsed.commands.count &&
	       (parsed.commands.items[parsed.commands.count - 1].spec->traits & TAKES_TEXT);
}

bool has_typed_reports(const struct command_context *context, const char *text)
{
	struct typed_reports sections = {0};
	struct strings above = {0};
	bool is_refused = read_sections(context, text, &sections, &above);
	const struct typed_report *first = sections.items;

	/* In talk, "Report Bob to the king" is a sentence. */
	if (!first ||
	    (!first->has_colon && (context->thread.conversation || is_talk(context, above))))
		return false;
	/* "report Ann 12" alone asks for one. */
	return is_refused || first->has_colon || first->corrects || context->attachments.count ||
	       text_of(context->arena, first->lines);
}

/* As in a turn's folder, message.txt is the text. So is a lone text file, if there is no other. */
static const struct message *read_change(struct command_context *context,
					 const struct typed_report *section,
					 struct report_change *change)
{
	struct arena *arena = context->arena;
	struct attachments files = photos_without_places(arena, context_take_attachments(context),
							 &context->answer->paragraphs);
	const struct document *draft = table_draft(context->table, section->owner);
	bool lacks_text = section->corrects || !draft || !draft->lines;

	*change = (struct report_change){text_of(arena, section->lines), section->is_markdown};
	FOR_EACH (file, files) {
		bool is_markdown = is_markdown_name(arena, file->name);
		bool is_text = is_markdown || text_ends(text_lower(arena, file->name), ".txt");
		bool is_message = is_message_name(arena, file->name);

		if (change->text && is_message)
			return MESSAGE(arena, "folder.two-messages", ARG_TEXT("path", file->name));
		if (change->text || !(is_message || (is_text && lacks_text && files.count == 1))) {
			PUSH(arena, change->files, *file);
			continue;
		}

		const struct message *wrong = text_of_file(arena, file, &change->text);

		if (wrong)
			return wrong;
		change->is_markdown |= is_markdown;
	}
	if (change->text || change->files.count)
		return NULL;
	return typed_refusal(arena, section->line, MESSAGE(arena, "reports.empty"));
}

static const struct message *take_section(struct command_context *context,
					  const struct typed_report *section)
{
	struct arena *arena = context->arena;
	struct table *table = context->table;
	int turn = section->turn != NO_TURN ? (int)section->turn
		   : section->corrects      ? turn_last_released(table)
					    : table->phase_info.turn;
	struct report_change change;
	viewer_t owner;
	const struct message *wrong = context_read_owner(context, section->name, &owner);

	if (wrong || (wrong = read_change(context, section, &change)))
		return wrong;
	if (section->corrects) {
		wrong = report_correct(table, owner, turn, change);
		return wrong ? wrong
			     : SAY(context, "reports.corrected", ARG_NUMBER("turn", turn),
				   ARG_MESSAGE("owners", owner_message(arena, owner)));
	}
	if (turn != table->phase_info.turn)
		return typed_refusal(arena, section->line,
				     MESSAGE(arena, "reports.other-turn",
					     ARG_NUMBER("turn", table->phase_info.turn)));
	context->shows_drafts = true;
	return draft_change(table, owner, change);
}

/* It is no part of the report, and nor should reports go out that their writer has yet to see. */
static void leave_out_release(struct command_context *context, struct strings *lines)
{
	struct vocabulary vocabulary = {context->table->game->views};
	size_t end = lines->count;

	while (end && !*text_trim(context->arena, lines->items[end - 1]))
		end--;
	if (end && text_equal(word_in_english(context->arena, &vocabulary,
					      text_trim(context->arena, lines->items[end - 1])),
			      "release")) {
		lines->count = end - 1;
		SAY(context, "reports.release-apart");
	}
}

const struct message *typed_reports_take(struct command_context *context, const char *text,
					 bool is_late)
{
	struct arena *arena = context->arena;
	struct vocabulary vocabulary = table_vocabulary(context->table, NULL);
	struct reader_state reader = {arena, context->commands, &vocabulary, WHO_MASTER,
				      &context->transaction->service->limits};
	struct typed_reports sections = {0};
	struct strings above = {0};
	audience_t owners = {0};
	const struct message *wrong = read_sections(context, text, &sections, &above);
	const char *opening = text_of(arena, above);

	if (wrong || !sections.count)
		return wrong;
	if (opening && !text_is_courtesy(&reader, opening))
		return typed_refusal(arena, opening, MESSAGE(arena, "reports.comes-first"));
	if (is_late && !sections.items->corrects)
		return MESSAGE(arena, "reports.late");
	if (sections.count > 1 && context->attachments.count)
		return MESSAGE(arena, "reports.whose-files");
	leave_out_release(context, &sections.items[sections.count - 1].lines);
	FOR_EACH (section, sections) {
		if (section->is_known && audience_has(owners, section->owner))
			return typed_refusal(arena, section->line, MESSAGE(arena, "reports.twice"));
		if ((wrong = take_section(context, section)))
			return wrong;
		audience_add(&owners, section->owner);
	}
	context->owes_answer = true;
	return NULL;
}
