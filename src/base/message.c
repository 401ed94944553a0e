#include "base/message.h"

#include "base/json_writer.h"

const struct message *message_new(struct arena *arena, const char *id,
				  const struct argument *arguments)
{
	struct message *message = NEW(arena, struct message);

	message->id = id;
	for (; arguments->name; arguments++) {
		struct argument argument = *arguments;

		if (argument.one)
			PUSH(arena, argument.list, argument.one);
		PUSH(arena, message->arguments, argument);
	}
	return message;
}

const struct argument *message_argument(const struct message *message, const char *name)
{
	FOR_EACH (argument, message->arguments)
		if (text_equal(argument->name, name))
			return argument;
	return NULL;
}

static void put_seats(struct buffer *out, audience_t seats)
{
	json_put_raw(out, "seats", "[");
	FOR_EACH_SEAT (seat, MAX_SEATS)
		if (seats & AUDIENCE_OF(seat))
			json_put_number(out, NULL, seat);
	buffer_add(out, "]");
}

/* The kinds that JSON has no form for are each an object of one member. */
static void put_argument(struct buffer *out, const struct argument *argument)
{
	const char *text = argument->text ? argument->text : "";

	switch (argument->kind) {
	case ARGUMENT_TEXT:
		json_put_text(out, argument->name, text);
		return;
	case ARGUMENT_NUMBER:
		json_put_number(out, argument->name, argument->number);
		return;
	case ARGUMENT_MESSAGES:
		messages_put(out, argument->name, argument->list);
		return;
	case ARGUMENT_ORDERS:
		json_put_raw(out, argument->name, "{");
		json_put_text(out, "orders", text);
		break;
	case ARGUMENT_SEATS:
		json_put_raw(out, argument->name, "{");
		put_seats(out, argument->number);
		break;
	case ARGUMENT_TIME:
		json_put_raw(out, argument->name, "{");
		json_put_number(out, "time", argument->number);
		break;
	}
	buffer_add(out, "}");
}

void message_put(struct buffer *out, const char *key, const struct message *message)
{
	if (!message || message->stored_form) {
		json_put_raw(out, key, message ? message->stored_form : "null");
		return;
	}
	json_put_raw(out, key, "{");
	json_put_text(out, "id", message->id);
	if (message->arguments.count) {
		json_put_raw(out, "with", "{");
		FOR_EACH (argument, message->arguments)
			put_argument(out, argument);
		buffer_add(out, "}");
	}
	buffer_add(out, "}");
}

void messages_put(struct buffer *out, const char *key, struct messages messages)
{
	json_put_raw(out, key, "[");
	FOR_EACH (message, messages)
		message_put(out, NULL, *message);
	buffer_add(out, "]");
}

static struct argument argument_from_json(struct arena *arena, const char *name, json_t *value)
{
	if (json_is_string(value))
		return ARG_TEXT(name, json_string_value(value));
	if (json_is_integer(value))
		return ARG_NUMBER(name, json_integer_value(value));
	if (json_is_array(value))
		return ARG_LIST(name, messages_from_json(arena, value));
	if (json_text_at(value, "orders"))
		return ARG_ORDERS(name, json_text_at(value, "orders"));
	if (json_object_get(value, "time"))
		return ARG_TIME(name, json_number_at(value, "time"));

	json_t *array = json_object_get(value, "seats"), *seat;
	audience_t seats = 0;
	size_t index;

	json_array_foreach (array, index, seat)
		if (viewer_is_seat(json_integer_value(seat)))
			seats |= AUDIENCE_OF(json_integer_value(seat));
	return ARG_SEATS(name, seats);
}

static struct message *read_message(struct arena *arena, json_t *value)
{
	struct message *message = NEW(arena, struct message);
	json_t *arguments = json_object_get(value, "with"), *argument;
	const char *name;

	message->id = json_text_at(value, "id");
	json_object_foreach (arguments, name, argument)
		PUSH(arena, message->arguments, argument_from_json(arena, name, argument));
	return message;
}

const struct message *message_from_json(struct arena *arena, json_t *value)
{
	return json_text_at(value, "id") ? read_message(arena, value) : NULL;
}

static struct message *copy_whole(struct arena *arena, const struct message *message)
{
	struct message *copy = NEW(arena, struct message);

	copy->id = text_copy(arena, message->id);
	FOR_EACH (original, message->arguments) {
		struct argument argument = {original->name, original->kind,
					    .number = original->number};

		argument.text = original->text ? text_copy(arena, original->text) : NULL;
		FOR_EACH (part, original->list)
			if (*part)
				PUSH(arena, argument.list, copy_whole(arena, *part));
		PUSH(arena, copy->arguments, argument);
	}
	return copy;
}

const struct message *message_to_store(struct arena *arena, const struct message *message)
{
	struct message *copy = copy_whole(arena, message);
	struct buffer json = {arena};

	message_put(&json, NULL, copy);
	copy->stored_form = buffer_text(&json);
	return copy;
}

const struct message *message_from_store(struct arena *arena, const char *stored_form)
{
	json_t *value = json_read(arena, stored_form);
	struct message *message = json_text_at(value, "id") ? read_message(arena, value) : NULL;

	if (message)
		message->stored_form = stored_form;
	return message;
}

struct messages messages_from_json(struct arena *arena, json_t *array)
{
	struct messages messages = {0};
	json_t *value;
	size_t index;

	json_array_foreach (array, index, value) {
		const struct message *message = message_from_json(arena, value);

		if (message)
			PUSH(arena, messages, message);
	}
	return messages;
}
