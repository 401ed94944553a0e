#include "mail/parse/key.h"

#include <string.h>

#include "mail/parse/pattern.h"
#include "model/mail_markers.h"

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
	if (!key)
		key = key_of_footer(arena, mime->rich.text);
	/* Our HTML has the footer only within its ready-made replies. */
	if (!key)
		key = key_between(arena, mime->rich.html, "%5B%5Bkey%3A", "%5D%5D");
	return key ? key : key_of_footer(arena, mime->subject);
}

static bool shows_other_key(struct arena *arena, const char *text, const char *key)
{
	for (const char *found; (found = key_of_footer(arena, text));
	     text = strcasestr(text, found))
		if (!text_equal(found, key))
			return true;
	return false;
}

bool key_is_in_doubt(struct arena *arena, const struct mime *mime, const char *key)
{
	static struct pattern reply_subject = {"^\\W*(re|aw|sv|odp|ответ|отв)(\\[\\d+\\])? ?:"};
	const char *parent = mime_header(mime, "in-reply-to");
	const char *replied_to = key_between(arena, parent, MARK_MESSAGE_ID, ".");
	const char *text =
		key_of_footer(arena, mime->plain.text) ? mime->plain.text : mime->rich.text;

	if (!key || text_equal(replied_to, key))
		return false;
	if (key_of_footer(arena, text))
		return shows_other_key(arena, text, key);
	return replied_to || !(parent || pattern_in(&reply_subject, mime->subject));
}

const char *key_in_plain_sight(struct arena *arena, const char *recipient, const char *raw)
{
	const char *key = key_of_recipient(arena, recipient);

	if (!key)
		key = key_between(arena, raw, MARK_MESSAGE_ID, ".");
	if (!key)
		key = key_of_recipient(arena, raw);
	return key ? key : key_of_footer(arena, raw);
}
