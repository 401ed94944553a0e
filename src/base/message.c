#include "base/message.h"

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

static json_t *seats_to_json(audience_t seats)
{
	json_t *array = json_array();

	FOR_EACH_SEAT (seat, MAX_SEATS)
		if (seats & AUDIENCE_OF(seat))
			json_array_append_new(array, json_integer(seat));
	return json_pack("{s:o}", "seats", array);
}

static json_t *argument_to_json(const struct argument *argument)
{
	switch (argument->kind) {
	case ARGUMENT_TEXT:
		return json_text(argument->text ? argument->text : "");
	case ARGUMENT_ORDERS:
		return json_pack("{s:o}", "orders",
				 json_text(argument->text ? argument->text : ""));
	case ARGUMENT_NUMBER:
		return json_integer(argument->number);
	case ARGUMENT_SEATS:
		return seats_to_json(argument->number);
	case ARGUMENT_TIME:
		return json_pack("{s:I}", "time", (json_int_t)argument->number);
	case ARGUMENT_MESSAGES:
		break;
	}
	return messages_to_json(argument->list);
}

json_t *message_to_json(const struct message *message)
{
	if (!message)
		return json_null();

	json_t *value = json_pack("{s:s}", "id", message->id);

	if (message->arguments.count) {
		json_t *arguments = json_object();

		FOR_EACH (argument, message->arguments)
			json_object_set_new(arguments, argument->name, argument_to_json(argument));
		json_object_set_new(value, "with", arguments);
	}
	return value;
}

json_t *messages_to_json(struct messages messages)
{
	json_t *array = json_array();

	FOR_EACH (message, messages)
		json_array_append_new(array, message_to_json(*message));
	return array;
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

const struct message *message_to_store(struct arena *arena, const struct message *message)
{
	json_t *value = json_in(arena, message_to_json(message));
	struct message *copy = read_message(arena, value);

	copy->stored_form = json_write(arena, value);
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
