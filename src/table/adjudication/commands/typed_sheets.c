#include "table/adjudication/commands/typed_sheets.h"

#include <glib.h>
#include <string.h>

#include "files/photo.h"
#include "table/adjudication/delivery.h"
#include "table/adjudication/reports.h"
#include "table/adjudication/sheets.h"
#include "table/core/settings.h"
#include "table/documents/letter_parts.h"
#include "table/parse/clauses.h"
#include "table/parse/consent.h"
#include "table/parse/talk/courtesy.h"
#include "table/parse/talk/plain_words.h"

/* No commands are so long, and reading them costs far more than storing a sheet does. */
#define LONGEST_READ_AS_COMMANDS 100000
#define LONGEST_OPENING 30
/* In words, with the command's own. */
#define LONGEST_ADDRESS 4
#define FEWEST_LIKE_ORDERS 3

/* Text, but in a form that nobody writes orders in. */
#define NO_SHEETS ".csv .tsv .json .xml .svg .htm .html .rtf .pdf .ps .eps .ics .vcf .eml .asc .kml"

static bool is_blank(const char *text)
{
	return !text[strspn(text, " \t\n")];
}

/* "sheet:" may have text after it on its line. Without the colon, the word must stand alone. */
static struct typed_sheet read_opening(const struct command_context *context, const char *text)
{
	struct arena *arena = context->arena;
	struct vocabulary vocabulary = {context->table->game->views};
	const char *start = text + strspn(text, " \t\n");
	size_t length = strcspn(start, ":\n");

	if (length > LONGEST_OPENING || (start[length] != ':' && is_blank(start + length)))
		return (struct typed_sheet){TYPED_SHEET, text};

	const char *word = word_in_english(arena, &vocabulary,
					   text_trim(arena, text_slice(arena, start, length)));
	const char *rest = start + length + (start[length] == ':');

	rest += strspn(rest, " \t");
	rest += *rest == '\n';
	if (text_equal(word, "sheet") || text_equal(word, "also"))
		return (struct typed_sheet){
			text_equal(word, "sheet") ? TYPED_REPLACEMENT : TYPED_ADDITION, rest};
	return (struct typed_sheet){TYPED_SHEET, text};
}

/* As in "say:", "tell Ann, Bob:" and "team North:", but not in "say nothing: hide". */
static bool has_colon(struct arena *arena, const struct command *talk)
{
	const char *colon = strchr(talk->typed, ':');
	size_t most_words = text_equal(talk->spec->name, "say") ? 1 : LONGEST_ADDRESS;

	return colon &&
	       text_words(arena, text_slice(arena, talk->typed, colon - talk->typed)).count <=
		       most_words;
}

/* Whether a line was ended by its writer, and not by their mail client. */
static bool has_short_line(struct arena *arena, const char *text)
{
	struct strings lines = text_split(arena, text, '\n');

	for (size_t i = 0; i + 1 < lines.count; i++)
		if (g_utf8_strlen(lines.items[i], -1) < SHORTEST_WRAPPED)
			return true;
	return false;
}

/* "Say nothing to the envoy" may be a sheet, and so may the lines under "say: good luck". */
static struct typed_sheet sort_talk(struct arena *arena, const char *text,
				    const struct command *talk)
{
	struct typed_sheet typed = {TYPED_TALK, text, talk->spec->name};
	const char *said = talk->text ? talk->text : "";

	/* No player reads the one, and the other comes back to its writer first. */
	if (text_equal(typed.talk_verb, "gm") || text_equal(typed.talk_verb, "unsigned"))
		return (struct typed_sheet){TYPED_TALK, text};
	typed.lacks_colon = *said && !has_colon(arena, talk);
	typed.may_be_sheet = typed.lacks_colon || has_short_line(arena, said);
	if (typed.lacks_colon && strchr(said, '\n'))
		typed.kind = TYPED_SHEET;
	return typed;
}

static struct typed_sheet sort_commands(struct arena *arena, const char *text,
					const struct parsed_message *parsed, bool is_refused)
{
	const struct command *last = &parsed->commands.items[parsed->commands.count - 1];
	const char *trimmed = text_trim(arena, text);
	bool is_talk = last->spec->traits & TAKES_TEXT;
	/* A command that is badly written is still one, if it is all that there is. */
	bool is_alone = is_refused ? text_starts(trimmed, parsed->commands.items->typed) &&
					     (is_talk || !strchr(trimmed, '\n'))
				   : parsed->is_courtesy && !parsed->after_end;
	bool has_roll = false;

	FOR_EACH (command, parsed->commands)
		has_roll |= (command->spec->traits & DRAWS_CHANCE) != 0;
	if (!is_alone || parsed->orders.count)
		return (struct typed_sheet){TYPED_SHEET, text, .has_roll = has_roll};
	return is_talk ? sort_talk(arena, text, last) : (struct typed_sheet){TYPED_COMMANDS, text};
}

struct typed_sheet typed_sheet_read(const struct command_context *context, const char *text)
{
	struct arena *arena = context->arena;
	struct typed_sheet typed = read_opening(context, text);
	struct vocabulary vocabulary = table_vocabulary(context->table, NULL);
	struct parsed_message parsed;

	if (typed.kind != TYPED_SHEET || strlen(text) > LONGEST_READ_AS_COMMANDS)
		return typed;
	if (is_blank(text))
		return (struct typed_sheet){TYPED_NOTHING, ""};

	bool is_refused = message_parse(arena, context->commands, &vocabulary, WHO_PLAYER,
					&context->transaction->service->limits, text, &parsed);

	if (parsed.commands.count)
		return sort_commands(arena, text, &parsed, is_refused);

	bool is_courtesy = !is_refused && parsed.is_courtesy && !parsed.after_end;
	enum consent consent = consent_in(arena, text_trim(arena, text));

	if ((consent == CONSENT_GIVEN || consent == CONSENT_DENIED) &&
	    (is_courtesy || plain_words(arena, text, 3).count < 3))
		typed.kind = TYPED_CONSENT;
	else if (is_courtesy)
		typed.kind = courtesy_is_thanks(arena, text) ? TYPED_THANKS : TYPED_COURTESY;
	return typed;
}

static const struct document *standing_sheet(const struct command_context *context)
{
	return table_document(context->table, DOCUMENT_SHEET, context->member->seat,
			      context->table->phase_info.turn);
}

bool typed_sheet_is_meant(const struct command_context *context, struct typed_sheet typed)
{
	if (typed.kind >= TYPED_SHEET || typed.kind == TYPED_CONSENT)
		return true;
	if (context->attachments.count)
		return typed.kind != TYPED_TALK;
	return typed.kind == TYPED_COURTESY && turn_is_open(context->table) &&
	       !standing_sheet(context);
}

bool is_named_as_sheet(struct arena *arena, const char *name)
{
	struct strings stems = words_in_every_language(arena, "document.words.orders");

	FOR_EACH (stem, stems)
		if (strstr(text_fold(arena, name), *stem))
			return true;
	return false;
}

/* A .txt file counts even if it cannot be read, so that its sender is told why. */
static bool is_text_file(struct arena *arena, const struct attachment *file)
{
	const char *extension = strrchr(text_lower(arena, file->name), '.');

	if (strings_contain(text_words(arena, NO_SHEETS), extension))
		return false;
	return text_equal(extension, ".txt") || attachment_text(arena, file);
}

void typed_talk_check(struct command_context *context, struct typed_sheet typed)
{
	bool has_text_file = false;

	FOR_EACH (file, context->attachments)
		has_text_file |= is_text_file(context->arena, file);
	if (typed.talk_verb && (typed.may_be_sheet || has_text_file))
		PUSH_MESSAGE(context->arena, context->question.reasons, "sheet.or-talk",
			     ARG_ORDERS("command", typed.talk_verb));
	/* One who has sent their orders as a note must learn that they have no sheet. */
	context->owes_answer |=
		!typed.talk_verb && turn_is_open(context->table) && !standing_sheet(context);
}

/* Whether several of its lines are short, and end as no sentence does. */
static bool reads_like_orders(struct arena *arena, const char *text)
{
	struct strings lines = text_split(arena, text, '\n');
	size_t count = 0;

	FOR_EACH (each, lines) {
		const char *line = text_trim(arena, *each);

		count += *line && g_utf8_strlen(line, -1) < SHORTEST_WRAPPED &&
			 g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(line + strlen(line))));
	}
	return count >= FEWEST_LIKE_ORDERS;
}

/* An engine's sheets all start with one line, which may hold a password. */
static bool opens_like_last_sheet(const struct command_context *context, const char *text)
{
	const struct table *table = context->table;
	const struct document *sheet = standing_sheet(context);
	size_t length = strcspn(text, "\n");

	if (!sheet)
		sheet = table_document(table, DOCUMENT_SHEET, context->member->seat,
				       table->phase_info.turn - 1);
	return sheet && text[length] &&
	       strncmp(document_text(table, context->arena, sheet), text, length + 1) == 0;
}

void typed_post_check(struct command_context *context, const char *text)
{
	if (turn_is_open(context->table) && !text_starts(context->thread.conversation, "notes-") &&
	    (reads_like_orders(context->arena, text) || opens_like_last_sheet(context, text)))
		PUSH_MESSAGE(context->arena, context->question.reasons, "sheet.or-post");
}

/* Returns NULL, or why it is not clear which is the sheet. With none, `chosen` is NULL. */
static const struct message *choose_text_file(struct arena *arena, struct attachments files,
					      const struct attachment **chosen)
{
	const struct attachment *any = NULL, *named = NULL;
	struct strings names = {0};
	size_t named_count = 0;

	FOR_EACH (file, files) {
		if (!is_text_file(arena, file))
			continue;
		any = file;
		PUSH(arena, names, file->name);
		if (is_named_as_sheet(arena, file->name)) {
			named = file;
			named_count++;
		}
	}
	*chosen = names.count == 1 ? any : named_count == 1 ? named : NULL;
	if (*chosen || !names.count)
		return NULL;
	return MESSAGE(arena, "sheet.which-file",
		       ARG_TEXT("names", strings_join(arena, names, ", ")));
}

/* A mail's last line has its end taken off with the blank lines after it. */
static const char *as_lines(const struct command_context *context, const char *text)
{
	return context->by_mail && *text && !text_ends(text, "\n")
		       ? text_format(context->arena, "%s\n", text)
		       : text;
}

/* Makes the text file the sheet, and what was typed its note. */
static const struct message *use_text_file(struct command_context *context,
					   struct typed_sheet typed, const struct attachment *file,
					   struct sheet_change *change)
{
	struct arena *arena = context->arena;
	struct attachments others = {0};
	const struct message *wrong = text_of_file(arena, file, &change->text);

	if (wrong)
		return wrong;
	if (is_blank(change->text))
		return MESSAGE(arena, "sheet.empty-file", ARG_TEXT("name", file->name));
	FOR_EACH (other, change->files)
		if (other != file)
			PUSH(arena, others, *other);
	SAY(context, "sheet.from-file", ARG_TEXT("name", file->name));
	if (typed.kind == TYPED_SHEET) {
		const char *note = as_lines(context, typed.text);

		attachments_add(arena, &others,
				(struct attachment){SHEET_NOTE, note, strlen(note)});
		SAY(context, "sheet.note", ARG_TEXT("name", others.items[others.count - 1].name));
	}
	change->files = others;
	return NULL;
}

static const struct message *read_change(struct command_context *context, struct typed_sheet typed,
					 struct sheet_change *change, bool *is_typed)
{
	bool is_explicit = typed.kind > TYPED_SHEET && !is_blank(typed.text);
	const struct attachment *file = NULL;
	const struct message *wrong = NULL;

	*change = (struct sheet_change){
		.files = photos_without_places(context->arena, context_take_attachments(context),
					       &context->answer->paragraphs)};
	if (!is_explicit && (wrong = choose_text_file(context->arena, change->files, &file)))
		return wrong;
	if (file)
		return use_text_file(context, typed, file, change);
	*is_typed = is_explicit || typed.kind == TYPED_SHEET ||
		    (typed.kind == TYPED_COURTESY && !change->files.count);
	if (*is_typed)
		change->text = as_lines(context, typed.text);
	else if (!change->files.count)
		return MESSAGE(context->arena,
			       typed.kind == TYPED_CONSENT ? "sheet.bare-consent" : "sheet.empty");
	return NULL;
}

static void ask_about_text(struct command_context *context, struct typed_sheet typed,
			   const struct document *standing)
{
	struct arena *arena = context->arena;
	struct needed_yes *question = &context->question;

	question->text = text_format(arena, REPLACING_OPENING "%s", typed.text);
	question->shown = typed.text;
	question->headline =
		MESSAGE(arena, standing ? "headline.sheet-unchanged" : "headline.sheet-waits");
	PUSH(arena, question->reasons,
	     standing ? document_summary(arena, "sheet.replace-or-add", standing)
		      : MESSAGE(arena, "sheet.is-it",
				ARG_NUMBER("turn", context->table->phase_info.turn)));
	if (standing)
		PUSH_MESSAGE(arena, question->replies, "document.words.also");
}

const struct message *typed_sheet_take(struct command_context *context, struct typed_sheet typed,
				       const struct message *doubt)
{
	struct arena *arena = context->arena;
	const struct document *standing = standing_sheet(context);
	struct sheet_change change;
	bool is_typed = false, is_new;
	const struct message *wrong = sheet_check_seat(context->table, context->member->seat);

	if (wrong || (wrong = read_change(context, typed, &change, &is_typed)))
		return wrong;

	const char *former = standing ? document_text(context->table, arena, standing) : "";
	bool would_wipe = *former && !text_equal(former, change.text);

	if (doubt) {
		context->question.headline = MESSAGE(arena, "headline.sheet-waits");
		PUSH(arena, context->question.reasons, doubt);
	}
	if (is_typed && typed.kind <= TYPED_SHEET &&
	    (would_wipe || doubt || typed.kind == TYPED_COURTESY))
		ask_about_text(context, typed, would_wipe ? standing : NULL);
	if (typed.talk_verb)
		PUSH_MESSAGE(arena,
			     *(context->question.headline ? &context->question.reasons
							  : &context->answer->paragraphs),
			     "sheet.like-talk", ARG_ORDERS("command", typed.talk_verb));
	if (typed.has_roll && table_offers(context->table, DICE_SETTING))
		PUSH_MESSAGE(arena,
			     *(context->question.headline ? &context->question.reasons
							  : &context->answer->paragraphs),
			     "dice.in-sheet");
	if (context->question.headline)
		return NULL;
	if (typed.kind == TYPED_ADDITION && change.text && *former)
		change.text = text_format(arena, "%s%s%s", former,
					  text_ends(former, "\n") ? "" : "\n", change.text);
	if ((wrong = sheet_take(context->table, context->member, change, context->answer, &is_new)))
		return wrong;
	context->took_sheet = context->owes_answer = true;
	context->must_be_told |= is_new;
	return NULL;
}

bool asks_to_add(struct arena *arena, const char *answer)
{
	struct strings words = plain_words(arena, answer, 4);
	struct strings adding = words_in_every_language(arena, "document.words.add");
	bool adds = false;

	FOR_EACH (word, words) {
		if (strings_contain(adding, *word))
			adds = true;
		else if (!word_is_in_any_language(arena, "document.words.beside-add", *word))
			return false;
	}
	return adds && words.count < 4;
}
