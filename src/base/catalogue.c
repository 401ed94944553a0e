#include "base/catalogue.h"

#include <glib.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "base/assets.h"
#include "base/clock.h"

struct entry {
	struct buffer id, forms[2];
};

/* Filled once and kept for the life of the process. */
static struct arena *storage;
static GHashTable *entries;
static pthread_once_t loaded = PTHREAD_ONCE_INIT;

static void add_quoted(struct buffer *buffer, const char *line)
{
	const char *open = strchr(line, '"'), *close = strrchr(line, '"');

	if (!buffer || open == close)
		return;

	char *text = g_strcompress(text_slice(storage, open + 1, close - open - 1));

	buffer_add(buffer, text);
	g_free(text);
}

static void load_file(const char *text)
{
	struct strings lines = text_split(storage, text, '\n');
	struct entry *entry = NULL;
	struct buffer *filling = NULL;

	FOR_EACH (line, lines) {
		if (text_starts(*line, "msgid ")) {
			entry = NEW(storage, struct entry);
			*entry = (struct entry){{storage}, {{storage}, {storage}}};
			filling = &entry->id;
		} else if (entry && text_starts(*line, "msgstr")) {
			filling = &entry->forms[text_starts(*line, "msgstr[1]")];
			g_hash_table_insert(entries, (char *)buffer_text(&entry->id), entry);
		} else if (**line != '"') {
			filling = NULL;
		}
		add_quoted(filling, *line);
	}
}

static void load(void)
{
	storage = arena_new();
	entries = g_hash_table_new(g_str_hash, g_str_equal);
	for (const struct asset *asset = assets; asset->path; asset++)
		if (text_ends(asset->path, "/en.po"))
			load_file(asset->bytes);
}

static const struct entry *find_entry(const char *id)
{
	pthread_once(&loaded, load);
	return g_hash_table_lookup(entries, id);
}

bool catalogue_has(const char *id)
{
	return find_entry(id) != NULL;
}

static const char *seat_words(struct arena *arena, seat_t seat, const struct reader *reader)
{
	const struct message *name = MESSAGE(arena, "seat.unnamed", ARG_NUMBER("seat", seat));

	if (reader && (size_t)seat <= reader->nicks.count)
		name = MESSAGE(arena, "seat.named", ARG_NUMBER("seat", seat),
			       ARG_TEXT("nick", reader->nicks.items[seat - 1]));
	return message_words(arena, name, reader);
}

static const char *argument_words(struct arena *arena, const struct argument *argument,
				  const struct reader *reader)
{
	struct strings parts = {0};

	switch (argument->kind) {
	case ARGUMENT_TEXT:
	case ARGUMENT_ORDERS:
		return argument->text ? argument->text : "";
	case ARGUMENT_NUMBER:
		return text_format(arena, "%" PRId64, argument->number);
	case ARGUMENT_TIME:
		return time_words(arena, argument->number, reader ? reader->zone : NULL);
	case ARGUMENT_SEATS:
		FOR_EACH_SEAT (seat, MAX_SEATS)
			if (argument->number & AUDIENCE_OF(seat))
				PUSH(arena, parts, seat_words(arena, seat, reader));
		break;
	case ARGUMENT_MESSAGES:
		FOR_EACH (message, argument->list)
			PUSH(arena, parts, message_words(arena, *message, reader));
		break;
	}
	return strings_join(arena, parts, ", ");
}

static void add_placeholder(struct buffer *words, const struct message *message, char *name,
			    const struct reader *reader)
{
	bool capital = g_ascii_isupper(*name);

	*name = g_ascii_tolower(*name);

	const struct argument *argument = message_argument(message, name);

	if (!argument) {
		buffer_format(words, CATALOGUE_GAP "%s⟧", name);
		return;
	}

	const char *value = argument_words(words->arena, argument, reader);

	if (capital && *value) {
		char letter[8];
		gunichar first = g_unichar_totitle(g_utf8_get_char(value));

		buffer_add_bytes(words, letter, g_unichar_to_utf8(first, letter));
		value = g_utf8_next_char(value);
	}
	buffer_add(words, value);
}

const char *message_words(struct arena *arena, const struct message *message,
			  const struct reader *reader)
{
	if (!message)
		return "";

	const struct entry *entry = find_entry(message->id);

	if (!entry)
		return text_format(arena, CATALOGUE_GAP "%s⟧", message->id);

	const struct argument *count = message_argument(message, "n");
	bool plural = entry->forms[1].length && count && count->number != 1;
	const char *pattern = buffer_text(&entry->forms[plural]), *open, *close;
	struct buffer words = {arena};

	while ((open = strchr(pattern, '{')) && (close = strchr(open, '}'))) {
		buffer_add_bytes(&words, pattern, open - pattern);
		add_placeholder(&words, message, text_slice(arena, open + 1, close - open - 1),
				reader);
		pattern = close + 1;
	}
	buffer_add(&words, pattern);
	return buffer_text(&words);
}
