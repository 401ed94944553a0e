#include "base/json.h"

#include <glib.h>
#include <stdlib.h>

static void release(void *value)
{
	json_decref(value);
}

json_t *json_in(struct arena *arena, json_t *value)
{
	return arena_adopt(arena, value, release);
}

json_t *json_read(struct arena *arena, const char *text)
{
	return text ? json_in(arena, json_loads(text, JSON_DECODE_ANY, NULL)) : NULL;
}

const char *json_write(struct arena *arena, const json_t *value)
{
	char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);

	return arena_adopt(arena, text, free);
}

const char *json_write_new(struct arena *arena, json_t *value)
{
	char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);

	json_decref(value);
	return arena_adopt(arena, text, free);
}

json_t *json_text(const char *text)
{
	if (!text)
		return json_null();

	json_t *value = json_string(text);

	if (!value) {
		char *valid = g_utf8_make_valid(text, -1);

		value = json_string(valid);
		g_free(valid);
	}
	return value;
}

json_t *json_of_strings(struct strings strings)
{
	json_t *array = json_array();

	FOR_EACH (item, strings)
		json_array_append_new(array, json_text(*item));
	return array;
}

const char *json_text_at(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

int64_t json_number_at(const json_t *object, const char *key)
{
	return json_integer_value(json_object_get(object, key));
}

bool json_flag_at(const json_t *object, const char *key)
{
	return json_is_true(json_object_get(object, key));
}

struct strings json_strings_at(struct arena *arena, const json_t *object, const char *key)
{
	struct strings strings = {0};
	const json_t *array = json_object_get(object, key), *item;
	size_t index;

	json_array_foreach (array, index, item)
		if (json_is_string(item))
			PUSH(arena, strings, json_string_value(item));
	return strings;
}
