#include "table/adjudication/commands/entered_sheets.h"

#include <string.h>

#include "table/adjudication/delivery.h"
#include "table/adjudication/reports.h"
#include "table/adjudication/sheets.h"
#include "table/commands/seat_orders.h"
#include "table/parse/typed.h"

/* The command's word and the seat's, as far as the colon or the line's end. */
static struct strings heading_of(struct arena *arena, const char *text)
{
	const char *start = text + strspn(text, " \t\n");

	return text_words(
		arena,
		text_shorten(arena, text_slice(arena, start, strcspn(start, ":\n")), MAX_QUOTED));
}

bool opens_entered_sheet(const struct command_context *context, const char *text)
{
	struct arena *arena = context->arena;
	struct vocabulary vocabulary = table_vocabulary(context->table, NULL);
	struct strings heading = heading_of(arena, text);

	return heading.count > 1 &&
	       text_equal(word_in_english(arena, &vocabulary, heading.items[0]),
			  SEAT_ORDERS_COMMAND) &&
	       vocabulary_seat(arena, &vocabulary, text_lower(arena, heading.items[1]));
}

/* With nothing typed, a lone text file is the sheet. */
static const struct message *read_change(struct command_context *context, const char *text,
					 struct sheet_change *change)
{
	struct arena *arena = context->arena;
	struct attachments files = context_take_attachments(context);

	*change = (struct sheet_change){.is_by_master = true};
	if (*text_trim(arena, text))
		change->text = text_ends(text, "\n") ? text : text_format(arena, "%s\n", text);
	else if (files.count == 1 && text_ends(text_lower(arena, files.items->name), ".txt"))
		return text_of_file(arena, files.items, &change->text);
	change->files = files;
	return NULL;
}

const struct message *entered_sheet_take(struct command_context *context, const char *text)
{
	struct arena *arena = context->arena;
	const char *rest = typed_after_word(typed_after_word(text + strspn(text, " \t\n")));
	struct member *player;
	struct sheet_change change;
	bool is_new;

	rest += strspn(rest, " \t");
	rest += *rest == '\n';

	const struct message *wrong =
		seat_orders_find_player(context, heading_of(arena, text).items[1], &player);

	if (wrong || (wrong = read_change(context, rest, &change)))
		return wrong;
	if (!change.text && !change.files.count)
		return MESSAGE(arena, "seat-orders.none", ARG_SEAT("seat", player->seat));

	const struct message *news =
		MESSAGE(arena, "seat-orders.sheet", ARG_SEAT("seat", player->seat),
			ARG_NUMBER("turn", context->table->phase_info.turn));

	context_say(context, news);
	if ((wrong = sheet_take(context->table, player, change, context->answer, &is_new)))
		return wrong;
	seat_orders_tell_player(context->table, player, news);
	context->owes_answer = true;
	return NULL;
}
