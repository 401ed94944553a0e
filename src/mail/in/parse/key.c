#include "mail/in/parse/key.h"

#include <string.h>

#include "base/marks.h"
#include "mail/in/parse/pattern.h"

static const char *key_between(struct arena *arena, const char *text, const char *before,
			       const char *after)
{
	while (text && (text = strcasestr(text, before))) {
		size_t length = 0;

		text += strlen(before);
		while (text[length] && strchr(REPLY_KEY_ALPHABET, g_ascii_tolower(text[length])))
			length++;
		if (length == REPLY_KEY_LENGTH && text_starts(text + length, after))
			return text_lower(arena, text_slice(arena, text, length));
	}
	return NULL;
}

const char *key_of_recipient(struct arena *arena, const char *recipient)
{
	return key_between(arena, recipient, "+", "@");
}

const char *key_of_footer(struct arena *arena, const char *text)
{
	return key_between(arena, text, MARK_KEY_OPEN, MARK_KEY_CLOSE);
}

bool is_service_address(const char *address, const char *service)
{
	const char *domain = strrchr(service, '@');

	return domain && strncmp(address, service, domain - service) == 0 &&
	       strchr("+@", address[domain - service]) && text_ends(address, domain);
}

static const char *key_of_addresses(struct arena *arena, const char *header, const char *service)
{
	static struct pattern address = {"'?(" ADDRESS_PATTERN ")"};
	struct strings addresses = pattern_groups(arena, &address, header);

	FOR_EACH (each, addresses) {
		const char *key = key_of_recipient(arena, *each);

		if (key && (!service || is_service_address(text_lower(arena, *each), service)))
			return key;
	}
	return NULL;
}

static const char *key_of_headers(struct arena *arena, const struct mime *mime, const char *service)
{
	static const char *const names[] = {"delivered-to", "x-original-to", "to", "cc"};
	const char *key = NULL;

	for (size_t i = 0; i < COUNT_OF(names); i++)
		FOR_EACH (header, mime->headers)
			if (!key && text_equal(header->key, names[i]))
				key = key_of_addresses(arena, header->value, service);
	return key;
}

const char *key_of_letter(struct arena *arena, const struct mime *mime, const char *recipient,
			  const char *service)
{
	const char *key = recipient ? key_of_recipient(arena, recipient)
				    : key_of_headers(arena, mime, service);

	if (!key)
		key = key_between(arena, mime_header(mime, "in-reply-to"), MARK_MESSAGE_ID, ".");
	if (!key)
		key = key_of_footer(arena, mime->plain.text);
	return key ? key : key_of_footer(arena, mime->rich.text);
}
