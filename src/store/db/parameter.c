#include "store/db/parameter.h"

#include <endian.h>
#include <inttypes.h>
#include <string.h>

#define NULL_SIZE UINT32_MAX

/* PostgreSQL never changes the numbers of its own types. */
static const struct {
	const char *name;
	uint32_t oid;
} types[] = {
	[PARAMETER_TEXT] = {"text", 25},       [PARAMETER_NUMBER] = {"bigint", 20},
	[PARAMETER_ID] = {"bigint", 20},       [PARAMETER_FLAG] = {"boolean", 16},
	[PARAMETER_SECONDS] = {"float8", 701}, [PARAMETER_TIME] = {"float8", 701},
	[PARAMETER_BYTES] = {"bytea", 17},
};

struct parameter array_of_ids(struct arena *arena, struct ids ids)
{
	struct parameters elements = {0};

	FOR_EACH (id, ids)
		PUSH(arena, elements, ID(*id));
	return ARRAY(elements);
}

int count_parameters(const struct parameter *parameters)
{
	int count = 0;

	while (parameters[count].kind != PARAMETER_END)
		count++;
	return count;
}

const char *parameter_type(enum parameter_kind kind)
{
	return types[kind].name;
}

static bool is_null(const struct parameter *parameter)
{
	if (parameter->kind == PARAMETER_TEXT || parameter->kind == PARAMETER_BYTES)
		return !parameter->bytes;
	return (parameter->kind == PARAMETER_ID && !parameter->number) ||
	       (parameter->kind == PARAMETER_TIME && parameter->seconds == 0);
}

static void add_word(struct buffer *array, uint32_t word)
{
	word = htobe32(word);
	buffer_add_bytes(array, &word, sizeof word);
}

static size_t size_of(const struct parameter *element)
{
	if (is_null(element))
		return 0;
	if (element->kind == PARAMETER_TEXT)
		return strlen(element->bytes);
	if (element->kind == PARAMETER_BYTES)
		return (size_t)element->number;
	return element->kind == PARAMETER_FLAG ? 1 : sizeof(uint64_t);
}

static void add_element(struct buffer *array, const struct parameter *element)
{
	uint64_t bits = (uint64_t)element->number;
	size_t size = size_of(element);

	if (element->kind == PARAMETER_SECONDS || element->kind == PARAMETER_TIME)
		memcpy(&bits, &element->seconds, sizeof bits);
	bits = htobe64(bits);
	add_word(array, is_null(element) ? NULL_SIZE : (uint32_t)size);
	buffer_add_bytes(
		array, element->bytes ? element->bytes : (char *)&bits + sizeof bits - size, size);
}

/* In the binary form, so that no text needs quoting. */
static struct spelling spell_array(struct arena *arena, const struct parameter *elements,
				   size_t count)
{
	const uint32_t dimensions = 1, may_hold_nulls = 1, first_index = 1;
	const uint32_t head[] = {dimensions, may_hold_nulls, types[elements->kind].oid,
				 (uint32_t)count, first_index};
	struct buffer array = {arena};
	size_t size = sizeof head;

	for (size_t i = 0; i < count; i++)
		size += sizeof(uint32_t) + size_of(&elements[i]);
	buffer_reserve(&array, size);
	for (size_t i = 0; i < COUNT_OF(head); i++)
		add_word(&array, head[i]);
	for (size_t i = 0; i < count; i++)
		add_element(&array, &elements[i]);
	return (struct spelling){array.bytes, true, (int)array.length};
}

struct spelling parameter_spell(struct arena *arena, const struct parameter *parameter)
{
	if (is_null(parameter))
		return (struct spelling){NULL};
	switch (parameter->kind) {
	case PARAMETER_NUMBER:
	case PARAMETER_ID:
		return (struct spelling){text_format(arena, "%" PRId64, parameter->number)};
	case PARAMETER_SECONDS:
	case PARAMETER_TIME:
		return (struct spelling){text_format(arena, "%.6f", parameter->seconds)};
	case PARAMETER_FLAG:
		return (struct spelling){parameter->number ? "t" : "f"};
	case PARAMETER_BYTES:
		return (struct spelling){parameter->bytes, true, (int)parameter->number};
	case PARAMETER_ARRAY:
		return spell_array(arena, parameter->bytes, (size_t)parameter->number);
	default:
		return (struct spelling){parameter->bytes};
	}
}
