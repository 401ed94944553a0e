/*
 * A message is what we have to say, before it is put in words: an id from the catalogue, and
 * named arguments. Events, receipts and refusals are stored in this form and worded for each
 * reader, so an id that has been stored must stay in the catalogue with the same arguments.
 *
 *     MESSAGE(arena, "talk.tell", ARG_SEAT("from", 3), ARG_TEXT("text", typed))
 */
#ifndef TURNPOST_I18N_MESSAGE_H
#define TURNPOST_I18N_MESSAGE_H

#include "base/json.h"
#include "base/seat.h"

struct message;

NAMED_LIST(messages, const struct message *);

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
	const audience_t *seats; /* without it, `number` is the one seat, or 0 */
};

struct message {
	const char *id;
	LIST_OF(struct argument) arguments;
};

#define ARG_TEXT(key, value) ((struct argument){key, ARGUMENT_TEXT, .text = (value)})
#define ARG_ORDERS(key, value) ((struct argument){key, ARGUMENT_ORDERS, .text = (value)})
#define ARG_NUMBER(key, value) ((struct argument){key, ARGUMENT_NUMBER, .number = (value)})
/* It lasts until the end of its block, unless a message is made of it. */
#define ARG_SEATS(key, set) ((struct argument){key, ARGUMENT_SEATS, .seats = (audience_t[]){set}})
#define ARG_SEAT(key, seat) ((struct argument){key, ARGUMENT_SEATS, .number = (seat)})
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
/* Any message may have a list of files under this name, which are worded after it, a line each. */
#define ATTACHED_ARGUMENT "attached"
/* The message may be NULL. */
struct messages message_attached(const struct message *message);
/* ARG_SEATS that lasts as long as the arena. */
struct argument argument_of_seats(struct arena *arena, const char *name, audience_t seats);
audience_t argument_seats(const struct argument *argument);

/* The stored form. Writers return a new reference; readers borrow the value's strings. */
json_t *message_to_json(const struct message *message);
json_t *messages_to_json(struct messages messages);
const struct message *message_from_json(struct arena *arena, json_t *value);
struct messages messages_from_json(struct arena *arena, json_t *array);

/* The stored form as text. */
const char *message_write(struct arena *arena, const struct message *message);
/* Returns NULL if the text is no message. */
const struct message *message_from_store(struct arena *arena, const char *stored_form);

/* PUSH_MESSAGE(arena, list, id, arguments...) adds a new message to a list. */
#define PUSH_MESSAGE(arena, list, ...) PUSH(arena, list, MESSAGE(arena, __VA_ARGS__))

#endif
