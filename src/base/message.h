/*
 * A message is what we have to say, before it is put in words: an id from the catalogue, and
 * named arguments. Events, receipts and refusals are stored in this form and worded for each
 * reader, so an id that has been stored must stay in the catalogue with the same arguments.
 *
 *     MESSAGE(arena, "talk.tell", ARG_SEAT("from", 3), ARG_TEXT("text", typed))
 */
#ifndef TURNPOST_BASE_MESSAGE_H
#define TURNPOST_BASE_MESSAGE_H

#include "base/json.h"
#include "base/seat.h"

struct message;

struct messages {
	const struct message **items;
	size_t count;
};

enum argument_kind {
	ARGUMENT_TEXT,     /* shown as it is */
	ARGUMENT_NUMBER,   /* the one named "n" picks the plural form */
	ARGUMENT_SEATS,    /* a set of seats, shown by nickname */
	ARGUMENT_TIME,     /* Unix seconds, shown in the reader's zone */
	ARGUMENT_MESSAGES, /* worded in turn and joined by commas */
	ARGUMENT_ORDERS,   /* canonical, and shown in the words of the reader's language */
};

struct argument {
	const char *name;
	enum argument_kind kind;
	const char *text;
	int64_t number;
	const struct message *one; /* shorthand for a list of one */
	struct messages list;
};

struct message {
	const char *id;
	LIST_OF(struct argument) arguments;
	const char *stored_form; /* as JSON; NULL unless it has been stored */
};

#define ARG_TEXT(key, value) ((struct argument){key, ARGUMENT_TEXT, .text = (value)})
#define ARG_ORDERS(key, value) ((struct argument){key, ARGUMENT_ORDERS, .text = (value)})
#define ARG_NUMBER(key, value) ((struct argument){key, ARGUMENT_NUMBER, .number = (value)})
#define ARG_SEATS(key, set) ((struct argument){key, ARGUMENT_SEATS, .number = (set)})
#define ARG_SEAT(key, seat) ARG_SEATS(key, AUDIENCE_OF(seat))
#define ARG_TIME(key, value) ((struct argument){key, ARGUMENT_TIME, .number = (value)})
#define ARG_LIST(key, value) ((struct argument){key, ARGUMENT_MESSAGES, .list = (value)})
#define ARG_MESSAGE(key, value) ((struct argument){key, ARGUMENT_MESSAGES, .one = (value)})

/* MESSAGE(arena, id, arguments...). The id and the texts are not copied. */
#define MESSAGE(arena, ...) MESSAGE_(arena, __VA_ARGS__, (struct argument){0})
#define MESSAGE_(arena, id, ...) message_new(arena, id, (const struct argument[]){__VA_ARGS__})

/* The arguments end at one with no name. */
NEVER_NULL const struct message *message_new(struct arena *arena, const char *id,
					     const struct argument *arguments);

const struct argument *message_argument(const struct message *message, const char *name);

/* The stored form. Writers work as those of json_writer.h; readers borrow the value's strings. */
void message_put(struct buffer *out, const char *key, const struct message *message);
void messages_put(struct buffer *out, const char *key, struct messages messages);
const struct message *message_from_json(struct arena *arena, json_t *value);
struct messages messages_from_json(struct arena *arena, json_t *array);

/* A whole copy with its stored form, which letters to many readers then need not work out. */
NEVER_NULL const struct message *message_to_store(struct arena *arena,
						  const struct message *message);
/* Returns NULL if the text is no message. */
const struct message *message_from_store(struct arena *arena, const char *stored_form);

#endif
