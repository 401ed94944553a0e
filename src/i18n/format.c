#include "i18n/format.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "i18n/order_words.h"
#include "i18n/time_text.h"

bool catalogue_has(const char *id)
{
	return phrase_find(ENGLISH, id, 1) != NULL;
}

const struct message *seat_byline(struct arena *arena, seat_t seat, const char *seat_name,
				  const char *nick)
{
	if (!nick || !*nick)
		return MESSAGE(arena, seat_name ? seat_name : "seat.anonymous",
			       ARG_NUMBER("seat", seat));
	if (!seat_name)
		return MESSAGE(arena, "seat.nick", ARG_TEXT("nick", nick));
	return MESSAGE(arena, "seat.held", ARG_MESSAGE("name", MESSAGE(arena, seat_name)),
		       ARG_TEXT("nick", nick));
}

static const char *of_seat(struct strings list, seat_t seat)
{
	return (size_t)seat <= list.count ? list.items[seat - 1] : NULL;
}

const struct message *seat_in_words(struct arena *arena, seat_t seat, const struct reader *reader)
{
	const char *name = reader ? of_seat(reader->seat_names, seat) : NULL;
	const char *nick = reader ? of_seat(reader->nicks, seat) : NULL;

	if (name || (nick && !*nick))
		return seat_byline(arena, seat, name, nick);
	return MESSAGE(arena, nick ? "seat.named" : "seat.unnamed", ARG_NUMBER("seat", seat),
		       ARG_TEXT("nick", nick));
}

/* A game's own messages start with its id. */
static const char *game_of(struct arena *arena, const struct message *message,
			   const struct reader *reader)
{
	return reader && reader->game
		       ? reader->game
		       : text_slice(arena, message->id, strcspn(message->id, "." EDITION_MARK));
}

static const char *argument_words(struct arena *arena, const struct message *whole,
				  const struct argument *argument, const struct reader *reader)
{
	struct strings parts = {0};

	switch (argument->kind) {
	case ARGUMENT_TEXT:
		return argument->text ? argument->text : "";
	case ARGUMENT_ORDERS:
		return order_words_show_named(arena, game_of(arena, whole, reader),
					      reader ? reader->nicks : (struct strings){0},
					      argument->text ? argument->text : "");
	case ARGUMENT_NUMBER:
		return text_format(arena, "%" PRId64, argument->number);
	case ARGUMENT_TIME:
		return time_words(arena, argument->number, reader ? reader->zone : NULL);
	case ARGUMENT_SEATS: {
		audience_t seats = argument_seats(argument);

		FOR_EACH_SEAT_IN (seat, seats)
			PUSH(arena, parts,
			     message_words(arena, seat_in_words(arena, seat, reader), reader));
		break;
	}
	case ARGUMENT_MESSAGES:
		FOR_EACH (message, argument->list)
			PUSH(arena, parts, message_words(arena, *message, reader));
		break;
	}
	return strings_join(arena, parts, ", ");
}

static void add_argument(struct buffer *words, const struct message *message, char *name,
			 const struct reader *reader)
{
	bool capital = g_ascii_isupper(*name);

	*name = g_ascii_tolower(*name);

	const struct argument *argument = message_argument(message, name);

	if (!argument) {
		buffer_format(words, CATALOGUE_GAP "%s⟧", name);
		return;
	}

	const char *value = argument_words(words->arena, message, argument, reader);

	/* A nickname is spelt as its owner spells it. */
	if (capital && *value &&
	    !(argument->kind == ARGUMENT_SEATS && reader && reader->nicks.count)) {
		char letter[8];
		gunichar first = g_unichar_totitle(g_utf8_get_char(value));

		buffer_add_bytes(words, letter, g_unichar_to_utf8(first, letter));
		value = g_utf8_next_char(value);
	}
	buffer_add(words, value);
}

static void add_placeholder(struct buffer *words, const struct message *message, char *name,
			    const struct reader *reader)
{
	struct arena *arena = words->arena;
	char *yours = strchr(name, '?');

	if (!yours) {
		add_argument(words, message, name, reader);
		return;
	}
	*yours++ = '\0';

	const struct argument *seats = message_argument(message, text_lower(arena, name));
	seat_t you = reader ? reader->seat : 0;
	size_t length = strcspn(yours, "|");

	if (seats && seats->kind == ARGUMENT_SEATS && audience_has(argument_seats(seats), you)) {
		audience_t rest = audience_without(argument_seats(seats), you);
		struct argument others = ARG_SEATS(name, rest);

		buffer_add_bytes(words, yours, length);
		if (!audience_is_empty(rest))
			buffer_format(words, ", %s",
				      argument_words(arena, message, &others, reader));
		return;
	}
	for (const char *at = yours[length] ? yours + length + 1 : "#"; *at; at++)
		if (*at == '#')
			add_argument(words, message, name, reader);
		else
			buffer_add_bytes(words, at, 1);
}

const char *message_words(struct arena *arena, const struct message *message,
			  const struct reader *reader)
{
	if (!message)
		return "";

	const struct argument *count = message_argument(message, "n");
	int64_t n = count ? count->number : 1;
	const char *pattern = phrase_find(language_in_use(), message->id, n), *open, *close;

	if (!pattern && !(pattern = phrase_find(ENGLISH, message->id, n)) &&
	    !(pattern = wording_in_id(message->id)))
		return text_format(arena, CATALOGUE_GAP "%s⟧", message->id);

	struct buffer words = {arena};

	while ((open = strchr(pattern, '{')) && (close = strchr(open, '}'))) {
		buffer_add_bytes(&words, pattern, open - pattern);
		add_placeholder(&words, message, text_slice(arena, open + 1, close - open - 1),
				reader);
		pattern = close + 1;
	}
	buffer_add(&words, pattern);

	struct messages files = message_attached(message);

	FOR_EACH (file, files)
		buffer_format(&words, "\n%s", message_words(arena, *file, reader));
	return buffer_text(&words);
}
