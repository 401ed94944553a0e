#include "web/http/layout.h"

#include <sodium.h>
#include <string.h>

#include "files/file_ref.h"
#include "i18n/format.h"
#include "render/template.h"

json_t *page_values(struct arena *arena, const struct message *title)
{
	json_t *values = json_in(arena, json_object());

	put_words(arena, values, "page_title", title);
	return values;
}

const char *layout_fill(struct arena *arena, const struct frame *frame, const char *template,
			json_t *values)
{
	json_t *site = json_object();

	put_text(site, "root", frame->root);
	put_text(site, "address", frame->address);
	put_text(site, "csrf", frame->csrf);
	put_text(site, "request_id", frame->request_id);
	json_object_set_new(site, "file_bytes", json_integer(frame->file_bytes));
	json_object_set_new(site, "upload_bytes", json_integer(frame->upload_bytes));
	put_words(arena, site, "too_large",
		  MESSAGE(arena, "web.files.too-large",
			  ARG_MESSAGE("file", file_size_message(arena, frame->file_bytes)),
			  ARG_MESSAGE("all", file_size_message(arena, frame->upload_bytes))));
	put_flag(site, "is_demo", frame->is_demo);
	json_object_set_new(values, "site", site);
	return template_fill(arena, template, values);
}

void put_text(json_t *object, const char *name, const char *text)
{
	json_object_set_new(object, name, json_text(text ? text : ""));
}

void put_flag(json_t *object, const char *name, bool flag)
{
	json_object_set_new(object, name, json_boolean(flag));
}

void put_count(json_t *object, const char *name, int64_t count)
{
	json_object_set_new(object, name, count ? json_integer(count) : json_false());
}

void put_words(struct arena *arena, json_t *object, const char *name, const struct message *message)
{
	put_text(object, name, message_words(arena, message, NULL));
}

json_t *put_item(json_t *object, const char *list)
{
	json_t *item = json_object();

	if (!json_object_get(object, list))
		json_object_set_new(object, list, json_array());
	json_array_append_new(json_object_get(object, list), item);
	return item;
}

void put_option(json_t *field, const char *value, const char *label, const char *picked)
{
	json_t *option = put_item(field, "options");

	put_text(option, "value", value);
	put_text(option, "label", label);
	put_flag(option, "selected", text_equal(value, picked));
}

const char *stamp_of(struct arena *arena, const char *text)
{
	unsigned char hash[crypto_generichash_BYTES_MIN];

	crypto_generichash(hash, sizeof hash, (const unsigned char *)text, strlen(text), NULL, 0);
	return text_hex(arena, hash, sizeof hash);
}

void put_file_input(json_t *form, const char *id)
{
	json_object_set_new(form, "file_input", json_pack("{s:s, s:s}", "id", id, "name", "files"));
}
