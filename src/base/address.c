#include "base/address.h"

#include <glib.h>
#include <string.h>

#define MAX_ADDRESS 254
#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyz0123456789"

static bool is_dotted(const char *text, const char *allowed)
{
	return *text && text[strspn(text, allowed)] == '\0' && *text != '.' &&
	       !text_ends(text, ".") && !strstr(text, "..");
}

const char *address_read(struct arena *arena, const char *typed)
{
	if (!g_utf8_validate(typed, -1, NULL))
		return NULL;

	const char *address = text_lower(arena, text_trim(arena, typed));

	if (text_starts(address, "<") && text_ends(address, ">"))
		address = text_slice(arena, address + 1, strlen(address) - 2);
	if (!strchr(address, '@') || strlen(address) > MAX_ADDRESS)
		return NULL;

	const char *local = address_local_part(arena, address);
	const char *domain =
		arena_adopt(arena, g_hostname_to_ascii(address_domain(address)), g_free);

	if (!domain || !is_dotted(local, LETTERS_AND_DIGITS ".!#$%&'*+-/=?^_`{|}~") ||
	    !is_dotted(domain, LETTERS_AND_DIGITS ".-"))
		return NULL;
	return text_format(arena, "%s@%s", local, domain);
}

const char *address_domain(const char *address)
{
	const char *at = strrchr(address, '@');

	return at ? at + 1 : "";
}

const char *address_local_part(struct arena *arena, const char *address)
{
	const char *at = strrchr(address, '@');

	return at ? text_slice(arena, address, at - address) : address;
}
