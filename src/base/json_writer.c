#include "base/json_writer.h"

#include <inttypes.h>
#include <string.h>

#include "base/json.h"

void json_put_raw(struct buffer *out, const char *key, const char *json)
{
	if (out->length && !strchr("{[", out->bytes[out->length - 1]))
		buffer_add(out, ",");
	if (key)
		buffer_format(out, "\"%s\":", key);
	buffer_add(out, json);
}

void json_put_number(struct buffer *out, const char *key, int64_t number)
{
	json_put_raw(out, key, "");
	buffer_format(out, "%" PRId64, number);
}

void json_put_text(struct buffer *out, const char *key, const char *text)
{
	if (!text || !text_is_plain(text, strlen(text))) {
		json_put_raw(out, key,
			     json_write(out->arena, json_in(out->arena, json_text(text))));
		return;
	}
	json_put_raw(out, key, "\"");
	for (size_t length; text[length = strcspn(text, "\n\"\\")]; text += length + 1) {
		buffer_add_bytes(out, text, length);
		buffer_add_bytes(out, (char[]){'\\', text[length] == '\n' ? 'n' : text[length]}, 2);
	}
	buffer_add(out, text);
	buffer_add(out, "\"");
}
