#include "i18n/message.h"

audience_t argument_seats(const struct argument *argument)
{
	return audience_seats(argument->seats ? *argument->seats : AUDIENCE_OF(argument->number));
}

/* Most name one seat, which takes no memory. */
struct argument argument_of_seats(struct arena *arena, const char *name, audience_t seats)
{
	seat_t first = audience_first_seat(seats);
	struct argument argument = ARG_SEAT(name, first);

	if (audience_next_seat(&seats, first))
		argument.seats = arena_copy(arena, &seats, sizeof seats);
	return argument;
}

const struct message *message_new(struct arena *arena, const char *id,
				  const struct argument *arguments)
{
	struct message *message = NEW(arena, struct message);

	message->id = id;
	for (; arguments->name; arguments++) {
		struct argument argument = *arguments;

		if (argument.seats)
			argument = argument_of_seats(arena, argument.name, *argument.seats);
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

struct messages message_attached(const struct message *message)
{
	const struct argument *files =
		message ? message_argument(message, ATTACHED_ARGUMENT) : NULL;

	return files ? files->list : (struct messages){0};
}

static json_t *seats_to_json(audience_t seats)
{
	json_t *array = json_array();

	FOR_EACH_SEAT_IN (seat, seats)
		json_array_append_new(array, json_integer(seat));
	return array;
}

/* The kinds that JSON has no form for are each an object of one member. */
static json_t *argument_to_json(const struct argument *argument)
{
	const char *text = argument->text ? argument->text : "";

	switch (argument->kind) {
	case ARGUMENT_TEXT:
		return json_text(text);
	case ARGUMENT_NUMBER:
		return json_integer(argument->number);
	case ARGUMENT_MESSAGES:
		return messages_to_json(argument->list);
	case ARGUMENT_ORDERS:
		return json_pack("{s:o}", "orders", json_text(text));
	case ARGUMENT_SEATS:
		return json_pack("{s:o}", "seats", seats_to_json(argument_seats(argument)));
	case ARGUMENT_TIME:
		return json_pack("{s:I}", "time", (json_int_t)argument->number);
	}
	return json_null();
}

json_t *message_to_json(const struct message *message)
{
	if (!message)
		return json_null();

	json_t *with = message->arguments.count ? json_object() : NULL;

	FOR_EACH (argument, message->arguments)
		json_object_set_new(with, argument->name, argument_to_json(argument));
	return json_pack("{s:o, s:o*}", "id", json_text(message->id), "with", with);
}

json_t *messages_to_json(struct messages messages)
{
	json_t *array = json_array();

	FOR_EACH (message, messages)
		json_array_append_new(array, message_to_json(*message));
	return array;
}

const char *message_write(struct arena *arena, const struct message *message)
{
	return json_write_new(arena, message_to_json(message));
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
	audience_t seats = {0};
	size_t index;

	json_array_foreach (array, index, seat)
		if (viewer_is_seat(json_integer_value(seat)))
			audience_add(&seats, json_integer_value(seat));
	return argument_of_seats(arena, name, seats);
}

const struct message *message_from_json(struct arena *arena, json_t *value)
{
	struct message *message = NEW(arena, struct message);
	json_t *arguments = json_object_get(value, "with"), *argument;
	const char *name;

	message->id = json_text_at(value, "id");
	json_object_foreach (arguments, name, argument)
		PUSH(arena, message->arguments, argument_from_json(arena, name, argument));
	return message->id ? message : NULL;
}

const struct message *message_from_store(struct arena *arena, const char *stored_form)
{
	return message_from_json(arena, json_read(arena, stored_form));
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
