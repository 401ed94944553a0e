#include "model/address_list.h"

#include <string.h>

#include "base/address.h"
#include "base/mime_library.h"
#include "model/mail_markers.h"

#define MAX_LIST_BYTES 10000
#define MAX_QUOTED 120
#define ADDRESS "[^\\s<>\"(),@]+@[^\\s<>\"(),]+"

/* Each turns what some program or person writes into the form of a header. */
static const struct {
	const char *pattern, *replacement;
} rewrites[] = {
	{"<mailto:[^>]*>", ""},
	{"mailto:", ""},
	{";", ","},
	/* A colon would open a group, and enough of those overflow GMime's stack. */
	{"[:\\h]", " "},
	{"\\[", "("},
	{"\\]", ")"},
	{"\\((" ADDRESS ")\\)", "<\\1>"},
	{"(@[^\\s,]+),?\\s+(?:and|&|и|i|oraz)\\s", "\\1,"},
	{"(^|,|\\n) *([^@<>\",\\n ][^@<>\",\\n]*) (" ADDRESS ") *(?=,|\\n|$)", "\\1\"\\2\" <\\3>"},
	{"(@[^\\s,]+) *\\n(?! *<)", "\\1,"},
	{"\\n", " "},
};

static const char *as_header(struct arena *arena, const char *text)
{
	for (size_t i = 0; i < COUNT_OF(rewrites) && text; i++) {
		GRegex *regex = g_regex_new(rewrites[i].pattern, G_REGEX_CASELESS, 0, NULL);

		text = arena_adopt(
			arena,
			g_regex_replace(regex, text, -1, 0, rewrites[i].replacement, 0, NULL),
			g_free);
		g_regex_unref(regex);
	}
	return text ? text : "";
}

static size_t count_at_signs(const char *text)
{
	size_t count = 0;

	for (; text && *text; text++)
		count += *text == '@';
	return count;
}

static const struct message *complain(struct arena *arena, const char *id, const char *part)
{
	return MESSAGE(
		arena, id,
		ARG_TEXT("address", text_shorten(arena, marks_scrub(arena, part), MAX_QUOTED)));
}

const struct message *address_list_read(struct arena *arena, const char *typed,
					struct strings *addresses)
{
	if (strlen(typed) > MAX_LIST_BYTES)
		return MESSAGE(arena, "address.long-list", ARG_NUMBER("n", MAX_LIST_BYTES));
	mime_library_start();

	const char *header =
		as_header(arena, text_trim(arena, text_clean(arena, typed, strlen(typed))));
	InternetAddressList *list =
		arena_adopt(arena, internet_address_list_parse(NULL, header), g_object_unref);
	size_t at_signs = 0;

	*addresses = (struct strings){0};
	for (int i = 0; list && i < internet_address_list_length(list); i++) {
		InternetAddress *entry = internet_address_list_get_address(list, i);
		const char *name = internet_address_get_name(entry);
		const char *given =
			internet_address_mailbox_get_addr(INTERNET_ADDRESS_MAILBOX(entry));
		const char *address = address_read(arena, given);

		if (!address)
			return complain(arena, "address.malformed", given);
		/* A name may repeat its address, but must not have swallowed another. */
		if (count_at_signs(name) && !strcasestr(name, given))
			return complain(arena, "address.unclear-list", name);
		at_signs += 1 + count_at_signs(name);
		if (!strings_contain(*addresses, address))
			PUSH(arena, *addresses, address);
	}
	/* GMime passes over what it cannot read. */
	if (!addresses->count || at_signs != count_at_signs(header))
		return complain(arena,
				addresses->count ? "address.unclear-list" : "address.malformed",
				text_trim(arena, typed));
	return NULL;
}
